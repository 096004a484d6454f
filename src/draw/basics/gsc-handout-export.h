/* A lesson's handout as 16:9 pages: each step's words, source and picture. */
#pragma once

#include "draw/gsc-theme.h"
#include "model/gsc-handout.h"

/* Fails unless `path` names a PDF. */
gboolean gsc_handout_check_name(const char *path, GError **error);
gboolean gsc_handout_export(const GscHandout *self, const GscTheme *theme, const char *path,
                            GError **error);
