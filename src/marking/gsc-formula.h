/* The sizes in an exercise file, such as "3*group + 2": sums and products of numbers and names. */
#pragma once

#include <glib.h>

/* What the names `n`, `group` and `groups` stand for. */
typedef struct {
    gsize n, group;
} GscSizes;

/* NaN if the text is no formula, or uses `n` or `groups` while sizes.n is 0. */
double gsc_sizes_evaluate(const char *text, GscSizes sizes);
