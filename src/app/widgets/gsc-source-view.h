/* OpenCL source in a GtkSourceView: highlighting that follows the style, and marked lines. */
#pragma once

#include "draw/gsc-headline.h"

#include <gtksourceview/gtksource.h>

/* With line numbers; read-only until the caller says otherwise. */
GtkSourceView *gsc_source_view_new(void);
/* Replaces the text, unless it is the same, and dims the lines that only serve the pictures. */
void gsc_source_view_show(GtkSourceView *self, const char *source);
/* Lines count from 1. */
void gsc_source_view_mark_line(GtkSourceView *self, guint line, GscTone tone);
void gsc_source_view_clear_marks(GtkSourceView *self);
void gsc_source_view_reveal_line(GtkSourceView *self, guint line);

gboolean gsc_source_line_is_probe(const char *line);
/* The first line that holds `text`, or 0. */
guint gsc_source_find_line(const char *source, const char *text);
