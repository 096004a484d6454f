/* The lines in which two texts differ. */
#pragma once

#include <glib.h>

/* Each line starts with "- ", "+ " or, for the one before and after a change, "  ". A line "⋯"
 * stands for others. The indentation that all of them share is left out. */
GStrv gsc_diff_lines(const char *before, const char *after);
