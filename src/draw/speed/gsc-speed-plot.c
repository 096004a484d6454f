/* The axes span what has been measured, so they grow during a sweep. Each rung is named in the
 * right margin, as near the height of its last point as its neighbours allow. Everything is laid
 * out at one type size and scaled up on a large canvas, which is what a projector gives it. */
#include "draw/speed/gsc-speed-plot.h"

#include "base/gsc-text.h"
#include "draw/gsc-image-export.h"
#include "draw/speed/gsc-speed-words.h"

#include <glib/gi18n.h>
#include <math.h>

#define TEXT 12.5
#define LINE 17.0
#define MARKER 4.0
#define REACH 14.0
/* Keeps the outermost markers off the axes. */
#define PADDING 10.0
#define SMALLEST_STEPS 3

typedef struct {
    const GscSpeedPlot *plot;
    double scale, width, height;
    GscRect area;
    guint64 first_size, last_size;
    double low, high; /* the rate axis, as logarithms to base 10 */
    double ceiling;   /* 0 until it is measured */
} Frame;

typedef struct {
    const GscBenchPoint *last;
    double y;
} Label;

static guint count_points(const GscSpeedPlot *self)
{
    return self->bench ? self->bench->points->len : 0;
}

/* NULL for a point that has no place in the plot. */
static const GscBenchPoint *get_point(const GscSpeedPlot *self, guint index)
{
    const GscBenchPoint *point = g_ptr_array_index(self->bench->points, index);
    return point->ladder == self->ladder && point->rate > 0 && isfinite(point->rate) ? point : NULL;
}

static guint get_rung_index(const GscBenchPoint *point)
{
    return (guint)(point->rung - point->ladder->rungs);
}

static void span_points(Frame *self)
{
    const GscLadder *ladder = self->plot->ladder;
    self->first_size = self->last_size = ladder->first_size;
    for (guint step = 0; step < SMALLEST_STEPS; step++)
        self->last_size *= ladder->factor;
    double fastest = self->ceiling > 0 ? self->ceiling : 10, slowest = fastest / 10;
    for (guint i = 0; i < count_points(self->plot); i++) {
        const GscBenchPoint *point = get_point(self->plot, i);
        if (!point)
            continue;
        self->first_size = MIN(self->first_size, point->size);
        self->last_size = MAX(self->last_size, point->size);
        slowest = MIN(slowest, point->rate);
        fastest = MAX(fastest, point->rate);
    }
    double span = log10(fastest / slowest);
    self->low = log10(slowest) - span * 0.06;
    self->high = log10(fastest) + span * 0.1;
}

static Frame lay_out(const GscSpeedPlot *plot, GscPen *pen, double width, double height)
{
    Frame self = {plot, CLAMP(MIN(width / 640, height / 360), 1, 2)};
    self.width = width / self.scale;
    self.height = height / self.scale;
    self.ceiling = plot->bench ? gsc_bench_get_ceiling(plot->bench, plot->ladder) : 0;
    span_points(&self);
    double names = 0;
    for (const GscRung *rung = plot->ladder->rungs; rung->name; rung++)
        names = MAX(names, gsc_pen_measure(pen, TEXT, GSC_TEXT_BOLD, _(rung->title)));
    double margin = plot->bench ? MIN(names + 42, self.width * 0.36) : 24;
    self.area = (GscRect){58, 34, MAX(self.width - 58 - margin, 1), MAX(self.height - 80, 1)};
    return self;
}

static double get_x(const Frame *self, guint64 size)
{
    double share = log((double)size / (double)self->first_size) /
                   log((double)self->last_size / (double)self->first_size);
    return self->area.x + PADDING + share * (self->area.width - 2 * PADDING);
}

static double get_y(const Frame *self, double rate)
{
    return self->area.y + (self->high - log10(rate)) / (self->high - self->low) * self->area.height;
}

void gsc_speed_plot_paint_marker(GscPen *pen, guint index, double x, double y, double radius)
{
    static const struct {
        guint corners;
        double turn, outer, inner; /* corners lie at the two radii by turns */
    } shapes[] = {{24, 0, 1, 1},      {4, 0.125, 1.25, 1.25}, {3, 0.75, 1.4, 1.4},
                  {4, 0, 1.35, 1.35}, {3, 0.25, 1.4, 1.4},    {10, 0.75, 1.6, 0.75}};
    guint shape = index % G_N_ELEMENTS(shapes);
    cairo_new_path(pen->cr);
    for (guint i = 0; i < shapes[shape].corners; i++) {
        double angle = 2 * G_PI * (shapes[shape].turn + (double)i / shapes[shape].corners);
        double reach = radius * (i % 2 ? shapes[shape].inner : shapes[shape].outer);
        cairo_line_to(pen->cr, x + reach * cos(angle), y + reach * sin(angle));
    }
    GscColour colour = gsc_theme_get_group_colour(pen->theme, index);
    cairo_set_source_rgb(pen->cr, colour.red, colour.green, colour.blue);
    cairo_fill(pen->cr);
}

static void paint_size_axis(const Frame *self, GscPen *pen)
{
    const GscLadder *ladder = self->plot->ladder;
    GscRect area = self->area;
    double bottom = area.y + area.height, free_from = 0;
    gsc_pen_line(pen, area.x, bottom, area.x + area.width, bottom, pen->theme->dim, 1);
    for (guint64 size = ladder->first_size; size <= self->last_size; size *= ladder->factor) {
        g_autofree char *text = gsc_speed_format_size(size);
        double x = get_x(self, size);
        gsc_pen_line(pen, x, bottom, x, bottom + 4, pen->theme->dim, 1);
        if (x >= free_from && self->plot->bench)
            free_from = x + 6 + gsc_pen_text(pen, x, bottom + 14, TEXT, 0, pen->theme->dim, text);
    }
    gsc_pen_text(pen, area.x + area.width / 2, bottom + 32, TEXT, GSC_TEXT_BOLD, pen->theme->dim,
                 _(ladder->size_label));
}

static void paint_rate_mark(const Frame *self, GscPen *pen, int digit, int power)
{
    double rate = digit * pow(10, power), y = get_y(self, rate);
    if (y < self->area.y || y > self->area.y + self->area.height)
        return;
    g_autofree char *text = g_strdup_printf("%.*f", MAX(-power, 0), rate);
    gsc_pen_line(pen, self->area.x, y, self->area.x + self->area.width, y, pen->theme->faint, 0.8);
    gsc_pen_fit(pen, (GscRect){4, y - LINE / 2, self->area.x - 11, LINE}, TEXT, GSC_TEXT_RIGHT,
                pen->theme->dim, text);
}

static void paint_rate_axis(const Frame *self, GscPen *pen)
{
    GscRect area = self->area;
    gboolean roomy = area.height / (self->high - self->low) > 5 * LINE;
    gsc_pen_text(pen, 12, 17, TEXT, GSC_TEXT_LEFT | GSC_TEXT_BOLD, pen->theme->dim,
                 self->plot->ladder->unit);
    gsc_pen_line(pen, area.x, area.y, area.x, area.y + area.height, pen->theme->dim, 1);
    for (int power = (int)floor(self->low); self->ceiling > 0 && power <= self->high; power++) {
        paint_rate_mark(self, pen, 1, power);
        if (roomy)
            paint_rate_mark(self, pen, 3, power);
    }
}

static void paint_ceiling(const Frame *self, GscPen *pen)
{
    GscRect area = self->area;
    double y = get_y(self, self->ceiling);
    g_autofree char *rate = gsc_speed_format_rate(self->ceiling);
    /* Translators: a number and its unit, such as "21.5 GB/s". */
    g_autofree char *text =
        g_strdup_printf(_("Memory’s ceiling: %s %s"), rate, self->plot->ladder->unit);
    gsc_pen_fill(pen, (GscRect){area.x, area.y, area.width, y - area.y}, 0,
                 gsc_theme_tint(pen->theme, pen->theme->dim, 0.08));
    gsc_pen_dashes(pen, area.x, y, area.x + area.width, y, pen->theme->ink);
    gsc_pen_fit(pen, (GscRect){area.x + 8, y - LINE - 1, area.width - 16, LINE}, TEXT,
                GSC_TEXT_LEFT, pen->theme->ink, text);
}

static void paint_rung(const Frame *self, GscPen *pen, const GscRung *rung)
{
    gboolean chosen = rung == self->plot->rung;
    const GscBenchPoint *before = NULL;
    for (guint i = 0; i < count_points(self->plot); i++) {
        const GscBenchPoint *point = get_point(self->plot, i);
        if (!point || point->rung != rung)
            continue;
        double x = get_x(self, point->size), y = get_y(self, point->rate);
        GscColour colour = gsc_theme_get_group_colour(pen->theme, get_rung_index(point));
        if (before)
            gsc_pen_line(pen, get_x(self, before->size), get_y(self, before->rate), x, y, colour,
                         chosen ? 3 : 1.3);
        gsc_speed_plot_paint_marker(pen, get_rung_index(point), x, y, MARKER + (chosen ? 1 : 0));
        if (!point->right)
            gsc_pen_cross(pen, x, y, 2 * MARKER, pen->theme->wrong);
        if (point == self->plot->hovered)
            gsc_pen_outline(pen, (GscRect){x - 10, y - 10, 20, 20}, 10, pen->theme->ink, 1.5);
        before = point;
    }
}

static int compare_labels(gconstpointer a, gconstpointer b)
{
    double first = ((const Label *)a)->y, second = ((const Label *)b)->y;
    return (first > second) - (first < second);
}

/* Pushes them apart downwards, then back up where they ran past the axis. */
static GArray *place_labels(const Frame *self)
{
    GArray *labels = g_array_new(FALSE, FALSE, sizeof(Label));
    for (const GscRung *rung = self->plot->ladder->rungs; rung->name; rung++) {
        const GscBenchPoint *last = gsc_speed_find_point(self->plot->bench, rung, 0);
        if (last)
            g_array_append_vals(labels, &(Label){last, get_y(self, last->rate)}, 1);
    }
    g_array_sort(labels, compare_labels);
    double limit = self->area.y;
    for (guint i = 0; i < labels->len; i++) {
        Label *label = &g_array_index(labels, Label, i);
        label->y = MAX(label->y, limit);
        limit = label->y + LINE;
    }
    limit = self->area.y + self->area.height;
    for (guint i = labels->len; i-- > 0;) {
        Label *label = &g_array_index(labels, Label, i);
        label->y = MIN(label->y, limit);
        limit = label->y - LINE;
    }
    return labels;
}

static void paint_labels(const Frame *self, GscPen *pen)
{
    g_autoptr(GArray) labels = place_labels(self);
    double edge = self->area.x + self->area.width;
    for (guint i = 0; i < labels->len; i++) {
        Label label = g_array_index(labels, Label, i);
        guint index = get_rung_index(label.last);
        GscColour colour = gsc_theme_get_group_colour(pen->theme, index);
        GscColour leader = gsc_theme_tint(pen->theme, colour, 0.55);
        double y = get_y(self, label.last->rate);
        cairo_set_dash(pen->cr, (const double[]){1, 3}, 2, 0);
        gsc_pen_line(pen, get_x(self, label.last->size), y, edge, y, leader, 1);
        gsc_pen_line(pen, edge, y, edge + 14, label.y, leader, 1);
        cairo_set_dash(pen->cr, NULL, 0, 0);
        gsc_speed_plot_paint_marker(pen, index, edge + 21, label.y, MARKER);
        const GscRung *rung = label.last->rung;
        GscRect box = {edge + 32, label.y - LINE / 2, self->width - edge - 40, LINE};
        guint style = GSC_TEXT_LEFT | (rung == self->plot->rung ? GSC_TEXT_BOLD : 0);
        if (!gsc_pen_fit(pen, box, TEXT, style, colour, _(rung->title)))
            gsc_pen_paragraph(pen, box, TEXT, style, colour, _(rung->title));
    }
}

static void paint_measurements(const Frame *self, GscPen *pen)
{
    const GscSpeedPlot *plot = self->plot;
    g_autofree char *device = gsc_speed_describe_device(plot->bench);
    gsc_pen_paragraph(pen, (GscRect){84, 9, self->width - 96, LINE}, TEXT, 0, pen->theme->dim,
                      device);
    if (plot->size > 0)
        gsc_pen_line(pen, get_x(self, plot->size), self->area.y, get_x(self, plot->size),
                     self->area.y + self->area.height, pen->theme->accent, 1);
    paint_labels(self, pen);
    for (const GscRung *rung = plot->ladder->rungs; rung->name; rung++) {
        if (rung != plot->rung)
            paint_rung(self, pen, rung);
    }
    paint_rung(self, pen, plot->rung);
}

void gsc_speed_plot_paint(const GscSpeedPlot *self, cairo_t *cr, const GscTheme *theme,
                          double width, double height)
{
    g_auto(GscPen) pen = gsc_pen_new(cr, theme);
    Frame frame = lay_out(self, &pen, width, height);
    cairo_save(cr);
    cairo_scale(cr, frame.scale, frame.scale);
    if (frame.ceiling > 0)
        paint_ceiling(&frame, &pen);
    paint_rate_axis(&frame, &pen);
    paint_size_axis(&frame, &pen);
    if (self->bench)
        paint_measurements(&frame, &pen);
    cairo_restore(cr);
}

const GscBenchPoint *gsc_speed_plot_hit(const GscSpeedPlot *self, double width, double height,
                                        double x, double y)
{
    g_auto(GscPen) pen = gsc_pen_new(NULL, gsc_theme_get(FALSE));
    Frame frame = lay_out(self, &pen, width, height);
    const GscBenchPoint *nearest = NULL;
    double reach = REACH;
    for (guint i = 0; i < count_points(self); i++) {
        const GscBenchPoint *point = get_point(self, i);
        if (!point)
            continue;
        double distance = hypot(get_x(&frame, point->size) - x / frame.scale,
                                get_y(&frame, point->rate) - y / frame.scale);
        if (distance < reach) {
            reach = distance;
            nearest = point;
        }
    }
    return nearest;
}

static void paint_sheet(cairo_t *cr, const GscTheme *theme, double width, double height, guint page,
                        gpointer data)
{
    const GscSpeedPlot *self = data;
    g_auto(GscPen) pen = gsc_pen_new(cr, theme);
    gsc_pen_text(&pen, 40, 42, 30, GSC_TEXT_LEFT | GSC_TEXT_BOLD, theme->ink,
                 _(self->ladder->title));
    cairo_save(cr);
    cairo_translate(cr, 20, 64);
    gsc_speed_plot_paint(self, cr, theme, width - 40, height - 76);
    cairo_restore(cr);
}

static gboolean check_measured(const GscSpeedPlot *self, GError **error)
{
    return count_points(self) > 0 ||
           gsc_fail(error, GSC_ERROR_INPUT, _("There is no result to export yet."));
}

gboolean gsc_speed_plot_export(const GscSpeedPlot *self, const GscTheme *theme, const char *path,
                               GError **error)
{
    GscSpeedPlot still = {self->ladder, self->bench, self->rung};
    return check_measured(self, error) &&
           gsc_image_export_write(&(GscImageExport){theme, 1280, 720, 1, paint_sheet, &still}, path,
                                  error);
}

gboolean gsc_speed_plot_save_figures(const GscSpeedPlot *self, const char *path, GError **error)
{
    if (!check_measured(self, error))
        return FALSE;
    g_autofree char *csv = gsc_bench_to_csv(self->bench);
    return gsc_text_save(path, csv, error);
}
