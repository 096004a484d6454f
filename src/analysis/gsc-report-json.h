#pragma once

#include "analysis/gsc-report.h"

/* Adds its keys to the open object. */
void gsc_report_add_json(GscJson *json, const GscReport *report);
