/* Writes anything that paints on cairo to a PNG, SVG or PDF file, chosen by the file's extension.
 */
#pragma once

#include "draw/gsc-theme.h"

#include <cairo.h>

/* The paper is already painted. */
typedef void (*GscPaintFunc)(cairo_t *cr, const GscTheme *theme, double width, double height,
                             guint page, gpointer data);

typedef struct {
    const GscTheme *theme;
    double width, height; /* a PNG has twice as many pixels each way */
    guint n_pages;        /* a PDF has them all, PNG and SVG the last */
    GscPaintFunc paint;
    gpointer data;
} GscImageExport;

/* Fails if the name has none of the three extensions. */
gboolean gsc_image_export_check_name(const char *path, GError **error);
/* The file is replaced whole or not at all. */
gboolean gsc_image_export_write(const GscImageExport *self, const char *path, GError **error);
