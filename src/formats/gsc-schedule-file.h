/* A move list in a file: JSON, or the text of gsc-moves-text.h. See docs/stepping.md. */
#pragma once

#include "model/gsc-move-list.h"

/* As text if the name ends in ".schedule". */
gboolean gsc_schedule_file_save(const GscMoveList *list, const GscExperiment *experiment,
                                const char *path, GError **error);
/* Fails if the file says that it is for another kernel or other sizes. */
gboolean gsc_schedule_file_load(GscMoveList *out, const GscExperiment *experiment, const char *path,
                                GError **error);
