/* A trace for other programs to read. docs/files.md describes both forms. */
#pragma once

#include "model/gsc-trace.h"

char *gsc_export_json(const GscExperiment *experiment, const GscTrace *trace);
char *gsc_export_csv(const GscExperiment *experiment, const GscTrace *trace);

/* Atomic. The name's ending, .json or .csv, picks the form. */
gboolean gsc_export_save(const GscExperiment *experiment, const GscTrace *trace, const char *path,
                         GError **error);

/* Appends a quoted cell. An apostrophe keeps a spreadsheet from taking the text for a formula. */
void gsc_export_csv_text(GString *csv, const char *text);
