#pragma once

#include "analysis/watch/gsc-watch.h"

char *gsc_watch_report_text(const GscWatch *watch);
/* `output` is what the program printed, or NULL. */
char *gsc_watch_report_json(const GscWatch *watch, const char *output);
