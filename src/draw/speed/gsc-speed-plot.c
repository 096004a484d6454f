/* The axes span what has been measured, so they grow during a sweep. Each line is named in the
 * right margin, as near the height of its last point as its neighbours allow. Everything is laid
 * out at one type size and scaled up on a large canvas, which is what a projector gives it. */
#include "draw/speed/gsc-speed-plot.h"

#include "draw/gsc-image-export.h"

#include <glib/gi18n.h>
#include <math.h>

#define TEXT 12.5
#define LINE 18.0
#define MARKER 4.0
#define REACH 14.0
/* Keeps the outermost markers off the axes. */
#define PADDING 10.0
#define SMALLEST_STEPS 3
#define LARGEST_PLAIN_SIZE 1024

typedef struct {
    const GscSpeedPlot *plot;
    double scale, width, height;
    GscRect area;
    guint64 first_size, last_size;
    double low, high; /* the rate axis, as logarithms to base 10 */
} Frame;

typedef struct {
    const GscSpeedPoint *last;
    double y;
} Label;

void gsc_speed_plot_clear(GscSpeedPlot *self)
{
    g_clear_pointer(&self->lines, g_ptr_array_unref);
    g_clear_pointer(&self->points, g_array_unref);
    g_clear_pointer(&self->device, g_free);
}

char *gsc_speed_format_rate(double rate)
{
    int decimals = rate > 0 ? 2 - (int)floor(log10(rate)) : 0;
    return g_strdup_printf("%.*f", CLAMP(decimals, 0, 9), rate);
}

char *gsc_speed_format_size(guint64 size)
{
    static const char *const raised[] = {"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"};
    if (size <= LARGEST_PLAIN_SIZE || (size & (size - 1)) != 0)
        return g_strdup_printf("%" G_GUINT64_FORMAT, size);
    int power = ilogb((double)size);
    return g_strconcat("2", raised[power / 10], raised[power % 10], NULL);
}

/* NULL for a point that has no place in the plot. */
static const GscSpeedPoint *get_point(const GscSpeedPlot *self, guint index)
{
    const GscSpeedPoint *point = &g_array_index(self->points, GscSpeedPoint, index);
    return point->rate > 0 && isfinite(point->rate) ? point : NULL;
}

static void span_points(Frame *self)
{
    const GscSpeedPlot *plot = self->plot;
    self->first_size = self->last_size = plot->first_size;
    for (guint step = 0; step < SMALLEST_STEPS; step++)
        self->last_size *= plot->factor;
    double fastest = self->plot->ceiling > 0 ? self->plot->ceiling : 10, slowest = fastest / 10;
    for (guint i = 0; i < self->plot->points->len; i++) {
        const GscSpeedPoint *point = get_point(self->plot, i);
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
    span_points(&self);
    double names = 0;
    for (guint line = 0; line < plot->lines->len; line++)
        names = MAX(names, gsc_pen_measure(pen, TEXT, GSC_TEXT_BOLD, plot->lines->pdata[line]));
    double margin = plot->device ? MIN(names + 42, self.width * 0.36) : 24;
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
    const GscSpeedPlot *plot = self->plot;
    GscRect area = self->area;
    double bottom = area.y + area.height, free_from = 0;
    gsc_pen_line(pen, area.x, bottom, area.x + area.width, bottom, pen->theme->dim, 1);
    for (guint64 size = plot->first_size; size <= self->last_size; size *= plot->factor) {
        g_autofree char *text = gsc_speed_format_size(size);
        double x = get_x(self, size);
        gsc_pen_line(pen, x, bottom, x, bottom + 4, pen->theme->dim, 1);
        if (x >= free_from && self->plot->device)
            free_from = x + 6 + gsc_pen_text(pen, x, bottom + 14, TEXT, 0, pen->theme->dim, text);
    }
    gsc_pen_text(pen, area.x + area.width / 2, bottom + 32, TEXT, GSC_TEXT_BOLD, pen->theme->dim,
                 plot->size_label);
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
                 self->plot->unit);
    gsc_pen_line(pen, area.x, area.y, area.x, area.y + area.height, pen->theme->dim, 1);
    for (int power = (int)floor(self->low); self->plot->ceiling > 0 && power <= self->high;
         power++) {
        paint_rate_mark(self, pen, 1, power);
        if (roomy)
            paint_rate_mark(self, pen, 3, power);
    }
}

static void paint_ceiling(const Frame *self, GscPen *pen)
{
    GscRect area = self->area;
    double y = get_y(self, self->plot->ceiling);
    g_autofree char *rate = gsc_speed_format_rate(self->plot->ceiling);
    /* Translators: a number and its unit, such as "21.5 GB/s". */
    g_autofree char *text = g_strdup_printf(_("Memory’s ceiling: %s %s"), rate, self->plot->unit);
    gsc_pen_fill(pen, (GscRect){area.x, area.y, area.width, y - area.y}, 0,
                 gsc_theme_tint(pen->theme, pen->theme->dim, 0.08));
    gsc_pen_dashes(pen, area.x, y, area.x + area.width, y, pen->theme->ink);
    gsc_pen_fit(pen, (GscRect){area.x + 8, y - LINE - 1, area.width - 16, LINE}, TEXT,
                GSC_TEXT_LEFT, pen->theme->ink, text);
}

static void paint_line(const Frame *self, GscPen *pen, int line)
{
    gboolean chosen = line == self->plot->chosen;
    const GscSpeedPoint *before = NULL;
    for (guint i = 0; i < self->plot->points->len; i++) {
        const GscSpeedPoint *point = get_point(self->plot, i);
        if (!point || (int)point->line != line)
            continue;
        double x = get_x(self, point->size), y = get_y(self, point->rate);
        GscColour colour = gsc_theme_get_group_colour(pen->theme, point->line);
        if (before)
            gsc_pen_line(pen, get_x(self, before->size), get_y(self, before->rate), x, y, colour,
                         chosen ? 3 : 1.3);
        gsc_speed_plot_paint_marker(pen, point->line, x, y, MARKER + (chosen ? 1 : 0));
        if (!point->right)
            gsc_pen_cross(pen, x, y, 2 * MARKER, pen->theme->wrong);
        if (point->hovered)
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
    for (guint line = 0; line < self->plot->lines->len; line++) {
        const GscSpeedPoint *last = NULL;
        for (guint i = 0; i < self->plot->points->len; i++) {
            const GscSpeedPoint *point = get_point(self->plot, i);
            last = point && point->line == line ? point : last;
        }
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
        guint index = label.last->line;
        GscColour colour = gsc_theme_get_group_colour(pen->theme, index);
        GscColour leader = gsc_theme_tint(pen->theme, colour, 0.55);
        double y = get_y(self, label.last->rate);
        cairo_set_dash(pen->cr, (const double[]){1, 3}, 2, 0);
        gsc_pen_line(pen, get_x(self, label.last->size), y, edge, y, leader, 1);
        gsc_pen_line(pen, edge, y, edge + 14, label.y, leader, 1);
        cairo_set_dash(pen->cr, NULL, 0, 0);
        gsc_speed_plot_paint_marker(pen, index, edge + 21, label.y, MARKER);
        const char *name = self->plot->lines->pdata[index];
        GscRect box = {edge + 32, label.y - LINE / 2, self->width - edge - 40, LINE};
        guint style = GSC_TEXT_LEFT | ((int)index == self->plot->chosen ? GSC_TEXT_BOLD : 0);
        if (!gsc_pen_fit(pen, box, TEXT, style, colour, name))
            gsc_pen_paragraph(pen, box, TEXT, style, colour, name);
    }
}

static void paint_measurements(const Frame *self, GscPen *pen)
{
    const GscSpeedPlot *plot = self->plot;
    gsc_pen_paragraph(pen, (GscRect){84, 9, self->width - 96, LINE}, TEXT, 0, pen->theme->dim,
                      plot->device);
    if (plot->size > 0)
        gsc_pen_line(pen, get_x(self, plot->size), self->area.y, get_x(self, plot->size),
                     self->area.y + self->area.height, pen->theme->accent, 1);
    paint_labels(self, pen);
    for (int line = 0; line < (int)plot->lines->len; line++) {
        if (line != plot->chosen)
            paint_line(self, pen, line);
    }
    paint_line(self, pen, plot->chosen);
}

void gsc_speed_plot_paint(const GscSpeedPlot *self, cairo_t *cr, const GscTheme *theme,
                          double width, double height)
{
    g_auto(GscPen) pen = gsc_pen_new(cr, theme);
    Frame frame = lay_out(self, &pen, width, height);
    cairo_save(cr);
    cairo_scale(cr, frame.scale, frame.scale);
    if (self->ceiling > 0)
        paint_ceiling(&frame, &pen);
    paint_rate_axis(&frame, &pen);
    paint_size_axis(&frame, &pen);
    if (self->device)
        paint_measurements(&frame, &pen);
    cairo_restore(cr);
}

int gsc_speed_plot_hit(const GscSpeedPlot *self, const GscTheme *theme, double width, double height,
                       double x, double y)
{
    g_auto(GscPen) pen = gsc_pen_new(NULL, theme);
    Frame frame = lay_out(self, &pen, width, height);
    int nearest = -1;
    double reach = REACH;
    for (guint i = 0; i < self->points->len; i++) {
        const GscSpeedPoint *point = get_point(self, i);
        if (!point)
            continue;
        double distance = hypot(get_x(&frame, point->size) - x / frame.scale,
                                get_y(&frame, point->rate) - y / frame.scale);
        if (distance < reach) {
            reach = distance;
            nearest = (int)i;
        }
    }
    return nearest;
}

static void paint_sheet(cairo_t *cr, const GscTheme *theme, double width, double height, guint page,
                        gpointer data)
{
    const GscSpeedPlot *self = data;
    g_auto(GscPen) pen = gsc_pen_new(cr, theme);
    gsc_pen_text(&pen, 40, 42, 30, GSC_TEXT_LEFT | GSC_TEXT_BOLD, theme->ink, self->title);
    cairo_save(cr);
    cairo_translate(cr, 20, 64);
    gsc_speed_plot_paint(self, cr, theme, width - 40, height - 76);
    cairo_restore(cr);
}

gboolean gsc_speed_plot_export(const GscSpeedPlot *self, const GscTheme *theme, const char *path,
                               GError **error)
{
    return gsc_image_export_write(
        &(GscImageExport){theme, 1280, 720, 1, paint_sheet, (gpointer)self}, path, error);
}
