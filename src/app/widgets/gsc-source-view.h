/* OpenCL source in a GtkSourceView: highlighting that follows the style, marked and dimmed lines,
 * and a margin of costs. Lines count from 1. */
#pragma once

#include "draw/gsc-headline.h"

#include <gtksourceview/gtksource.h>

/* With line numbers; read-only until the caller says otherwise. */
GtkSourceView *gsc_source_view_new(void);
/* Wraps long lines, with the rest of each to the right of most code. */
void gsc_source_view_wrap(GtkSourceView *self);
/* Replaces the text, unless it is the same. Returns whether it did. */
gboolean gsc_source_view_show(GtkSourceView *self, const char *source);
void gsc_source_view_mark_line(GtkSourceView *self, guint line, GscTone tone);
void gsc_source_view_clear_marks(GtkSourceView *self);
void gsc_source_view_reveal_line(GtkSourceView *self, guint line);
void gsc_source_view_reveal_lines(GtkSourceView *self, guint first, guint last);
/* Dims these lines, guint32, as never run, and no others. NULL for none. */
void gsc_source_view_dim_lines(GtkSourceView *self, const GArray *lines);
/* Shows each line's GscLineCost in a margin, or with NULL takes the margin away. */
void gsc_source_view_set_costs(GtkSourceView *self, GArray *costs);

/* The first line that holds `text`, or 0. */
guint gsc_source_find_line(const char *source, const char *text);
