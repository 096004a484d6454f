/* A ladder's measurements and what is picked out in them, as a plot. */
#pragma once

#include "analysis/gsc-bench.h"
#include "draw/speed/gsc-speed-plot.h"

/* Owns nothing. */
typedef struct {
    const GscLadder *ladder;
    const GscBench *bench; /* NULL before anything is measured */
    const GscRung *rung;   /* drawn heavier; may be NULL */
    guint64 size;          /* marked by an upright line, unless 0 */
    const GscBenchPoint *hovered;
} GscLadderChart;

void gsc_ladder_chart_paint(const GscLadderChart *self, cairo_t *cr, const GscTheme *theme,
                            double width, double height);
/* The measured point near a position, or NULL. */
const GscBenchPoint *gsc_ladder_chart_hit(const GscLadderChart *self, const GscTheme *theme,
                                          double width, double height, double x, double y);
/* The picture as PNG, SVG or PDF, and its figures as CSV. Both fail if nothing is measured. */
gboolean gsc_ladder_chart_export(const GscLadderChart *self, const GscTheme *theme,
                                 const char *path, GError **error);
gboolean gsc_ladder_chart_save_figures(const GscLadderChart *self, const char *path,
                                       GError **error);
