/* Lines of rates against size, both on logarithmic axes, under the memory's ceiling. */
#pragma once

#include "draw/gsc-pen.h"

typedef struct {
    guint line;
    guint64 size;
    double rate; /* a point without one is left out */
    gboolean right, hovered;
} GscSpeedPoint;

/* It owns its two arrays and `device`. */
typedef struct {
    const char *title, *size_label, *unit;
    guint64 first_size, factor; /* of the marks on the size axis */
    GPtrArray *lines;           /* their names */
    GArray *points;             /* GscSpeedPoint; each line's are by rising size */
    char *device;               /* NULL before anything is measured */
    double ceiling;             /* 0 until it is measured */
    int chosen;                 /* the line that is drawn heavier, or -1 */
    guint64 size;               /* marked by an upright line, unless 0 */
} GscSpeedPlot;

void gsc_speed_plot_clear(GscSpeedPlot *self);
void gsc_speed_plot_paint(const GscSpeedPlot *self, cairo_t *cr, const GscTheme *theme,
                          double width, double height);
/* The index of the point near a position, or -1. */
int gsc_speed_plot_hit(const GscSpeedPlot *self, const GscTheme *theme, double width, double height,
                       double x, double y);
/* See gsc-image-export.h. */
gboolean gsc_speed_plot_export(const GscSpeedPlot *self, const GscTheme *theme, const char *path,
                               GError **error);
/* The shape and colour of the line at `index`. */
void gsc_speed_plot_paint_marker(GscPen *pen, guint index, double x, double y, double radius);

/* Three significant digits, and never an exponent. */
char *gsc_speed_format_rate(double rate);
/* A large power of two as one, such as "2²⁶". */
char *gsc_speed_format_size(guint64 size);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(GscSpeedPlot, gsc_speed_plot_clear)
