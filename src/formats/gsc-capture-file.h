/* Reading a capture; model/gsc-capture-records.h has the format. */
#pragma once

#include "model/gsc-capture.h"

/* Returns the record after `previous`, the first for NULL, and NULL at the end. A record that it
 * returns lies within `file`, which must start with a header. */
const GscRecordStart *gsc_capture_file_next(GBytes *file, const GscRecordStart *previous);
/* A record's tail as valid UTF-8: up to its first zero for part 0, and after that for part 1. */
char *gsc_capture_file_get_text(const GscRecordStart *record, guint part);

GscCapture *gsc_capture_file_read(GBytes *file, GError **error);
GscCapture *gsc_capture_file_open(const char *path, GError **error);
/* Only its owner may read the file, as it holds the program's data. */
gboolean gsc_capture_file_save(const GscCapture *capture, const char *path, GError **error);
