#include "app/speed/gsc-ladder-chart.h"

#include "app/speed/gsc-speed-words.h"
#include "base/gsc-error.h"
#include "base/gsc-text.h"

#include <glib/gi18n.h>

static guint count_points(const GscLadderChart *self)
{
    return self->bench ? self->bench->points->len : 0;
}

/* It has a point for each of the bench's, in order. */
static GscSpeedPlot make_plot(const GscLadderChart *self)
{
    const GscLadder *ladder = self->ladder;
    GscSpeedPlot plot = {_(ladder->title),
                         _(ladder->size_label),
                         ladder->unit,
                         ladder->first_size,
                         ladder->factor,
                         g_ptr_array_new(),
                         g_array_new(FALSE, FALSE, sizeof(GscSpeedPoint)),
                         .chosen = self->rung ? (int)(self->rung - ladder->rungs) : -1,
                         .size = self->size};
    for (const GscRung *rung = ladder->rungs; rung->name; rung++)
        g_ptr_array_add(plot.lines, _(rung->title));
    for (guint i = 0; i < count_points(self); i++) {
        const GscBenchPoint *point = g_ptr_array_index(self->bench->points, i);
        GscSpeedPoint plain = {(guint)(point->rung - point->ladder->rungs), point->size,
                               point->ladder == ladder ? point->rate : 0, point->right,
                               point == self->hovered};
        g_array_append_val(plot.points, plain);
    }
    if (self->bench) {
        plot.device = gsc_speed_describe_device(self->bench);
        plot.ceiling = gsc_bench_get_ceiling(self->bench, ladder);
    }
    return plot;
}

void gsc_ladder_chart_paint(const GscLadderChart *self, cairo_t *cr, const GscTheme *theme,
                            double width, double height)
{
    g_auto(GscSpeedPlot) plot = make_plot(self);
    gsc_speed_plot_paint(&plot, cr, theme, width, height);
}

const GscBenchPoint *gsc_ladder_chart_hit(const GscLadderChart *self, const GscTheme *theme,
                                          double width, double height, double x, double y)
{
    g_auto(GscSpeedPlot) plot = make_plot(self);
    int index = gsc_speed_plot_hit(&plot, theme, width, height, x, y);
    return index < 0 ? NULL : g_ptr_array_index(self->bench->points, index);
}

static gboolean check_measured(const GscLadderChart *self, GError **error)
{
    return count_points(self) > 0 ||
           gsc_fail(error, GSC_ERROR_INPUT, _("There is no result to export yet."));
}

gboolean gsc_ladder_chart_export(const GscLadderChart *self, const GscTheme *theme,
                                 const char *path, GError **error)
{
    g_auto(GscSpeedPlot) plot = make_plot(&(GscLadderChart){self->ladder, self->bench, self->rung});
    return check_measured(self, error) && gsc_speed_plot_export(&plot, theme, path, error);
}

gboolean gsc_ladder_chart_save_figures(const GscLadderChart *self, const char *path, GError **error)
{
    if (!check_measured(self, error))
        return FALSE;
    g_autofree char *csv = gsc_bench_to_csv(self->bench);
    return gsc_text_save(path, csv, error);
}
