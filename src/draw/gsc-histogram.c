#include "draw/gsc-histogram.h"

#include "model/gsc-verdict.h"

#include <glib/gi18n.h>
#include <math.h>

#define N_BINS 64
#define WIDEST_BAR 11 /* bins */
#define LABEL_HEIGHT 19.0
#define BARS_HEIGHT 56.0 /* shared by the rows */
#define POSSIBLE_HEIGHT 14.0
#define AXIS_HEIGHT 19.0
#define MARGIN 6.0

typedef struct {
    char *engine; /* NULL if the row is not shown */
    GArray *outcomes;
    guint n_wrong;
} Row;

struct GscHistogram {
    GscMeasure measure;
    Row rows[GSC_HISTOGRAM_N_ROWS];
    gboolean has_target;
    double target;
    double spare; /* the height beyond what it asks for */
};

typedef struct {
    double low, high;
} Span;

GscSample gsc_sample_new(const GscExperiment *experiment, const GscTrace *trace)
{
    GscVerdict verdict = gsc_verdict_judge(experiment, trace);
    return (GscSample){gsc_verdict_measure(&verdict, experiment, trace),
                       verdict.answer == GSC_ANSWER_WRONG || trace->unfinished,
                       trace->simulated ? GSC_HISTOGRAM_SIMULATOR : GSC_HISTOGRAM_DEVICE,
                       trace->schedule};
}

GscHistogram *gsc_histogram_new(const GscExperiment *experiment)
{
    GscHistogram *self = g_new0(GscHistogram, 1);
    self->measure = gsc_verdict_choose_measure(experiment);
    const GscArray *expected =
        self->measure == GSC_MEASURE_SUM
            ? NULL
            : gsc_experiment_get_output(experiment, gsc_verdict_find_main_output(experiment))
                  ->expected;
    self->has_target = expected != NULL;
    if (expected && self->measure == GSC_MEASURE_VALUE)
        self->target = gsc_array_get(expected, 0);
    self->has_target &= isfinite(self->target) != 0;
    for (guint r = 0; r < GSC_HISTOGRAM_N_ROWS; r++)
        self->rows[r].outcomes = g_array_new(FALSE, FALSE, sizeof(GscSample));
    return self;
}

void gsc_histogram_free(GscHistogram *self)
{
    for (guint r = 0; r < GSC_HISTOGRAM_N_ROWS; r++) {
        g_free(self->rows[r].engine);
        g_array_unref(self->rows[r].outcomes);
    }
    g_free(self);
}

void gsc_histogram_drop(GscHistogram *self, GscHistogramRow row)
{
    g_clear_pointer(&self->rows[row].engine, g_free);
    g_array_set_size(self->rows[row].outcomes, 0);
    self->rows[row].n_wrong = 0;
}

void gsc_histogram_start(GscHistogram *self, GscHistogramRow row, const char *engine)
{
    gsc_histogram_drop(self, row);
    self->rows[row].engine = g_strdup(engine);
}

void gsc_histogram_add(GscHistogram *self, const GscSample *outcome)
{
    Row *row = &self->rows[outcome->row];
    g_array_append_val(row->outcomes, *outcome);
    row->n_wrong += outcome->wrong != FALSE;
}

guint gsc_histogram_count(const GscHistogram *self, GscHistogramRow row)
{
    return self->rows[row].outcomes->len;
}

/* The rows from the top. */
static GscHistogramRow get_row_at(guint place)
{
    return (place + GSC_HISTOGRAM_POSSIBLE) % GSC_HISTOGRAM_N_ROWS;
}

static double get_row_height(const GscHistogram *self, GscHistogramRow row)
{
    gboolean both =
        self->rows[GSC_HISTOGRAM_DEVICE].engine && self->rows[GSC_HISTOGRAM_SIMULATOR].engine;
    if (!self->rows[row].engine)
        return 0;
    return LABEL_HEIGHT + (row == GSC_HISTOGRAM_POSSIBLE
                               ? POSSIBLE_HEIGHT
                               : BARS_HEIGHT / (both ? 2 : 1.3) + self->spare / (both ? 2 : 1));
}

double gsc_histogram_get_height(const GscHistogram *self)
{
    double height = 0;
    for (GscHistogramRow row = 0; row < GSC_HISTOGRAM_N_ROWS; row++)
        height += get_row_height(self, row);
    return height > 0 ? height + AXIS_HEIGHT : 0;
}

void gsc_histogram_stretch(GscHistogram *self, double height)
{
    self->spare = 0;
    self->spare = MAX(height - gsc_histogram_get_height(self), 0);
}

static Span find_span(const GscHistogram *self)
{
    Span span = self->has_target ? (Span){self->target, self->target} : (Span){INFINITY, -INFINITY};
    for (guint r = 0; r < GSC_HISTOGRAM_N_ROWS; r++) {
        for (guint i = 0; i < self->rows[r].outcomes->len; i++) {
            double value = g_array_index(self->rows[r].outcomes, GscSample, i).value;
            if (isfinite(value))
                span = (Span){MIN(span.low, value), MAX(span.high, value)};
        }
    }
    /* The axis starts at zero, unless that would put results that differ into one bar. */
    double width = span.high - span.low;
    if (!(width > 0 && width < MAX(fabs(span.low), fabs(span.high)) / 16))
        span = (Span){MIN(span.low, 0), MAX(span.high, 0)};
    if (span.high == span.low)
        span.high += 1;
    return span;
}

/* What is not a number goes in the first bin. */
static guint find_bin(Span span, double value)
{
    double share = (value - span.low) / (span.high - span.low);
    return share > 0 ? (guint)lround(MIN(share, 1) * (N_BINS - 1)) : 0;
}

static guint fill_bins(const Row *row, Span span, GscBar bins[N_BINS])
{
    guint tallest = 1;
    for (guint i = 0; i < row->outcomes->len; i++) {
        const GscSample *outcome = &g_array_index(row->outcomes, GscSample, i);
        GscBar *bar = &bins[find_bin(span, outcome->value)];
        if (bar->count++ == 0)
            *bar = (GscBar){*outcome, outcome->value, outcome->value, 1};
        else if (outcome->wrong && !bar->example.wrong)
            bar->example = *outcome;
        bar->low = MIN(bar->low, outcome->value);
        bar->high = MAX(bar->high, outcome->value);
        tallest = MAX(tallest, bar->count);
    }
    return tallest;
}

typedef struct {
    Span span;
    double left, pitch; /* of the bins' middles */
    double bar;         /* its width */
} Scale;

/* Bars that stand far apart grow into the empty bins around them. */
static Scale find_scale(const GscHistogram *self, double width)
{
    Span span = find_span(self);
    GscBar bins[N_BINS] = {0};
    for (guint r = 0; r < GSC_HISTOGRAM_N_ROWS; r++)
        fill_bins(&self->rows[r], span, bins);
    bins[find_bin(span, self->target)].count += self->has_target;
    double bar = WIDEST_BAR;
    for (guint b = 0, last = N_BINS; b < N_BINS; b++) {
        if (bins[b].count == 0)
            continue;
        bar = last < b ? CLAMP((b - last) * 0.7, 1, bar) : bar;
        last = b;
    }
    double pitch = (width - 2 * MARGIN) / (N_BINS - 1 + bar);
    return (Scale){span, MARGIN + bar * pitch / 2, pitch, bar * pitch};
}

static double get_bin_x(const Scale *scale, guint bin)
{
    return scale->left + scale->pitch * bin;
}

static void paint_bar(GscPen *pen, GscRect bar, GscColour colour, guint count, double room)
{
    gsc_pen_fill(pen, bar, 1.5, colour);
    GscNumberText text = gsc_number_format(GSC_TYPE_UINT, count);
    gboolean inside = bar.height > LABEL_HEIGHT;
    if (room > 2 * LABEL_HEIGHT &&
        gsc_pen_measure(pen, 12.5, GSC_TEXT_BOLD, text.text) + 4 < bar.width)
        gsc_pen_text(pen, bar.x + bar.width / 2, bar.y + LABEL_HEIGHT * (inside ? 0.5 : -0.5), 12.5,
                     GSC_TEXT_BOLD, inside ? pen->theme->paper : pen->theme->ink, text.text);
}

static char *describe_row(const GscHistogram *self, const Row *row)
{
    guint count = row->outcomes->len;
    if (row == &self->rows[GSC_HISTOGRAM_POSSIBLE])
        return g_strdup_printf(
            ngettext("Possible: %u result · %s", "Possible: %u results · %s", count), count,
            row->engine);
    g_autofree char *text =
        count == 0 ? g_strdup_printf(_("To come: %s"), row->engine)
        : self->has_target
            ? g_strdup_printf(
                  ngettext("%u of %u run wrong · %s", "%u of %u runs wrong · %s", count),
                  row->n_wrong, count, row->engine)
            : g_strdup_printf(ngettext("%u run · %s", "%u runs · %s", count), count, row->engine);
    return self->rows[GSC_HISTOGRAM_POSSIBLE].engine && count > 0
               ? g_strdup_printf(_("Seen: %s"), text)
               : g_steal_pointer(&text);
}

static void paint_row(const GscHistogram *self, GscPen *pen, const Row *row, const Scale *scale,
                      GscRect area)
{
    const GscTheme *theme = pen->theme;
    g_autofree char *label = describe_row(self, row);
    gsc_pen_paragraph(pen, (GscRect){0, area.y, area.width, LABEL_HEIGHT}, 12.5, GSC_TEXT_BOLD,
                      row->n_wrong > 0 ? theme->wrong : theme->dim, label);
    GscBar bins[N_BINS] = {0};
    guint tallest = fill_bins(row, scale->span, bins);
    double floor_y = area.y + area.height - 1, room = area.height - LABEL_HEIGHT - 2;
    if (self->has_target) {
        guint bin = find_bin(scale->span, self->target);
        double x = get_bin_x(scale, bin),
               above = room * bins[bin].count / tallest + LABEL_HEIGHT + 3;
        double bottom =
            bins[bin].count > 0 && room > 2 * LABEL_HEIGHT ? floor_y - above : floor_y + 3;
        if (bottom > area.y + LABEL_HEIGHT)
            gsc_pen_dashes(pen, x, area.y + LABEL_HEIGHT, x, bottom, theme->right);
    }
    for (guint b = 0; b < N_BINS; b++) {
        double height = MAX(3, room * bins[b].count / tallest),
               x = get_bin_x(scale, b) - scale->bar / 2;
        GscColour colour = bins[b].example.wrong ? theme->wrong
                           : self->has_target    ? theme->right
                                                 : theme->accent;
        if (bins[b].count > 0 && bins[b].example.row == GSC_HISTOGRAM_POSSIBLE)
            gsc_pen_outline(pen, (GscRect){x + 1, floor_y - room + 1, scale->bar - 2, room - 2}, 2,
                            colour, 1.5);
        else if (bins[b].count > 0)
            paint_bar(pen, (GscRect){x + 0.5, floor_y - height, scale->bar - 1, height}, colour,
                      bins[b].count, room);
    }
    gsc_pen_line(pen, 0, floor_y, area.width, floor_y, theme->faint, 1);
}

static GscNumberText format_value(double value)
{
    return gsc_number_shorten((float)value == value ? GSC_TYPE_FLOAT : GSC_TYPE_DOUBLE, value, 12);
}

/* Unless it would touch one of those that have `taken` their places. */
static void add_tick(GscPen *pen, GArray *taken, double x, GscRect area, gboolean right,
                     const char *text)
{
    double half = gsc_pen_measure(pen, 12, right ? GSC_TEXT_BOLD : 0, text) / 2;
    x = CLAMP(x, half, area.width - half);
    for (guint i = 0; i < taken->len; i++) {
        if (x + half > g_array_index(taken, Span, i).low &&
            x - half < g_array_index(taken, Span, i).high)
            return;
    }
    g_array_append_vals(taken, (&(Span){x - half - 6, x + half + 6}), 1);
    gsc_pen_text(pen, x, area.y, 12, right ? GSC_TEXT_BOLD : 0,
                 right ? pen->theme->right : pen->theme->dim, text);
}

static void paint_axis(const GscHistogram *self, GscPen *pen, const Scale *scale, double width,
                       double y)
{
    Span span = scale->span;
    GscRect area = {0, y, width};
    guint target = find_bin(span, self->target);
    GscBar bins[N_BINS] = {0};
    for (guint r = 0; r < GSC_HISTOGRAM_N_ROWS; r++)
        fill_bins(&self->rows[r], span, bins);
    const char *titles[] = {[GSC_MEASURE_VALUE] = _("result"),
                            [GSC_MEASURE_WRONG] = _("wrong values in a run"),
                            [GSC_MEASURE_SUM] = _("sum of the outputs")};
    g_autoptr(GArray) taken = g_array_new(FALSE, FALSE, sizeof(Span));
    if (self->has_target) {
        g_autofree char *text = g_strconcat("✓ ", format_value(self->target).text, NULL);
        add_tick(pen, taken, get_bin_x(scale, target), area, TRUE, text);
    }
    if (self->measure != GSC_MEASURE_VALUE)
        add_tick(pen, taken, width / 2, area, FALSE, titles[self->measure]);
    add_tick(pen, taken, get_bin_x(scale, 0), area, FALSE, format_value(span.low).text);
    add_tick(pen, taken, get_bin_x(scale, N_BINS - 1), area, FALSE, format_value(span.high).text);
    for (guint b = 0; b < N_BINS; b++) {
        if (bins[b].count > 0 && bins[b].low == bins[b].high)
            add_tick(pen, taken, get_bin_x(scale, b), area, FALSE, format_value(bins[b].low).text);
    }
    add_tick(pen, taken, width / 2, area, FALSE, titles[self->measure]);
}

void gsc_histogram_paint(const GscHistogram *self, cairo_t *cr, const GscTheme *theme, double width)
{
    g_auto(GscPen) pen = gsc_pen_new(cr, theme);
    Scale scale = find_scale(self, width);
    GscRect area = {0, 0, width};
    for (guint place = 0; place < GSC_HISTOGRAM_N_ROWS; place++) {
        area.height = get_row_height(self, get_row_at(place));
        if (area.height > 0)
            paint_row(self, &pen, &self->rows[get_row_at(place)], &scale, area);
        area.y += area.height;
    }
    paint_axis(self, &pen, &scale, width, area.y + AXIS_HEIGHT / 2 + 1);
}

gboolean gsc_histogram_hit(const GscHistogram *self, double width, double x, double y, GscBar *bar)
{
    Scale scale = find_scale(self, width);
    for (guint place = 0; place < GSC_HISTOGRAM_N_ROWS && y >= 0; place++) {
        y -= get_row_height(self, get_row_at(place));
        if (y >= 0)
            continue;
        GscBar bins[N_BINS] = {0};
        fill_bins(&self->rows[get_row_at(place)], scale.span, bins);
        for (guint b = 0; b < N_BINS; b++) {
            if (bins[b].count > 0 && fabs(x - get_bin_x(&scale, b)) <= scale.bar / 2) {
                *bar = bins[b];
                return TRUE;
            }
        }
        break;
    }
    return FALSE;
}

gboolean gsc_histogram_find_next(const GscHistogram *self, int direction, GscBar *bar)
{
    GscHistogramRow row = gsc_histogram_count(self, GSC_HISTOGRAM_POSSIBLE) > 0
                              ? GSC_HISTOGRAM_POSSIBLE
                              : GSC_HISTOGRAM_SIMULATOR;
    Span span = find_span(self);
    GscBar bins[N_BINS] = {0};
    fill_bins(&self->rows[row], span, bins);
    guint bin = bar->count > 0  ? find_bin(span, bar->low) + direction
                : direction > 0 ? 0
                                : N_BINS - 1;
    while (bin < N_BINS && bins[bin].count == 0)
        bin += direction;
    if (bin < N_BINS)
        *bar = bins[bin];
    return bin < N_BINS;
}

char *gsc_histogram_describe(const GscHistogram *self)
{
    GString *text = g_string_new(NULL);
    for (guint r = 0; r < GSC_HISTOGRAM_N_ROWS; r++) {
        g_autofree char *row = self->rows[r].engine ? describe_row(self, &self->rows[r]) : NULL;
        if (row)
            g_string_append_printf(text, text->len > 0 ? "\n%s" : "%s", row);
    }
    return g_string_free(text, FALSE);
}

char *gsc_histogram_describe_bar(const GscHistogram *self, const GscBar *bar)
{
    g_autofree char *values =
        bar->low < bar->high
            ? g_strdup_printf("%s … %s", format_value(bar->low).text, format_value(bar->high).text)
            : g_strdup(format_value(bar->low).text);
    if (bar->example.row == GSC_HISTOGRAM_POSSIBLE)
        return g_strdup_printf(_("Some order gives %s"), values);
    return g_strdup_printf(ngettext("%u run gave %s", "%u runs gave %s", bar->count), bar->count,
                           values);
}
