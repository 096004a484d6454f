#pragma once

#include "analysis/gsc-report.h"

/* A summary for people; JSON has everything. */
char *gsc_report_write_text(const GscReport *report);
