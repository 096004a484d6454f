/* The lines in which two texts differ. */
#pragma once

#include <glib.h>

/* Each line starts with "-" or "+", and a line "⋯" stands between two places. The indentation that
 * all of them share is left out. */
GStrv gsc_diff_lines(const char *before, const char *after);
