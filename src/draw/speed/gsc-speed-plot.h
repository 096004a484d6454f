/* One ladder's rates against size, both on logarithmic axes, under the memory's ceiling. */
#pragma once

#include "analysis/gsc-bench.h"
#include "draw/gsc-pen.h"

/* Owns nothing. */
typedef struct {
    const GscLadder *ladder;
    const GscBench *bench; /* NULL before anything is measured */
    const GscRung *rung;   /* drawn heavier; may be NULL */
    guint64 size;          /* marked by an upright line, unless 0 */
    const GscBenchPoint *hovered;
} GscSpeedPlot;

void gsc_speed_plot_paint(const GscSpeedPlot *self, cairo_t *cr, const GscTheme *theme,
                          double width, double height);
/* The measured point near a position, or NULL. */
const GscBenchPoint *gsc_speed_plot_hit(const GscSpeedPlot *self, double width, double height,
                                        double x, double y);
/* The picture as PNG, SVG or PDF, and its figures as CSV. Both fail if nothing is measured. */
gboolean gsc_speed_plot_export(const GscSpeedPlot *self, const GscTheme *theme, const char *path,
                               GError **error);
gboolean gsc_speed_plot_save_figures(const GscSpeedPlot *self, const char *path, GError **error);

/* The shape and colour of the rung at `index` in its ladder. */
void gsc_speed_plot_paint_marker(GscPen *pen, guint index, double x, double y, double radius);
