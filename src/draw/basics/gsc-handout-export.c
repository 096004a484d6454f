#include "draw/basics/gsc-handout-export.h"

#include "base/gsc-error.h"
#include "draw/gsc-cost-picture.h"
#include "draw/gsc-headline.h"
#include "draw/gsc-image-export.h"
#include "draw/gsc-listing.h"
#include "draw/gsc-slide.h"

#include <glib/gi18n.h>

#define MARGIN 28.0
#define SOURCE_WIDTH 490.0
#define SOURCE_COLUMNS 52 /* that fit into that width */
#define TALLEST_LINE 21.0
#define SHORTEST_LINE 17.0

/* Takes `height` off the top. */
static void use_up(GscRect *area, double height)
{
    area->y += height;
    area->height -= height;
}

static void paint_words(GscPen *pen, GscRect *area, double size, guint style, GscColour colour,
                        const char *text)
{
    GscRect box = {area->x, area->y, area->width, MIN(area->height, 6 * size)};
    if (*text)
        use_up(area, gsc_pen_paragraph(pen, box, size, style, colour, text) + size / 3);
}

static gboolean is_on_tab(const GscHandoutPage *page, const char *tab)
{
    return g_str_equal(page->tab, tab);
}

static guint count_lines(const char *source)
{
    guint count = 1;
    for (const char *c = source; *c; c++)
        count += c[0] == '\n' && c[1];
    return count;
}

/* As many lines as fit, around those from `first` to `last`. A bar stands beside those. */
static void paint_source(GscPen *pen, GscRect *area, const char *text, guint first, guint last,
                         guint marked)
{
    g_autofree char *source = g_strchomp(g_strdup(text));
    guint total = count_lines(source);
    guint count = CLAMP((guint)(MAX(area->height, 0) / SHORTEST_LINE), 1, total);
    int spare = MAX((int)count - (int)(last - first + 1), 0);
    int top = CLAMP((int)first - spare / 2, 1, (int)(total - count + 1));
    GscRect box = {area->x, area->y, area->width, MIN(area->height, count * TALLEST_LINE)};
    gsc_listing_paint(&(GscListing){source, (guint)top, count, &marked, 1, pen->theme->accent}, pen,
                      box);
    double pitch = box.height / count;
    if (last > first)
        gsc_pen_fill(pen,
                     (GscRect){box.x, box.y + ((int)first - top) * pitch, 4,
                               MIN(last - first + 1, count) * pitch},
                     2, pen->theme->accent);
    use_up(area, box.height + 12);
}

/* Source that has the area to itself grows to fill it. */
static void paint_large(GscPen *pen, GscRect area, const char *text, guint first, guint last,
                        guint marked)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    double width = SOURCE_WIDTH;
    for (char **line = lines; *line; line++)
        width = MAX(width, SOURCE_WIDTH * (double)strlen(*line) / SOURCE_COLUMNS);
    double scale =
        MAX(MIN(area.height / (count_lines(text) * TALLEST_LINE), MIN(area.width / width, 2)), 1);
    cairo_save(pen->cr);
    cairo_translate(pen->cr, area.x, area.y);
    cairo_scale(pen->cr, scale, scale);
    g_auto(GscPen) large = gsc_pen_new(pen->cr, pen->theme);
    paint_source(&large, &(GscRect){0, 0, area.width / scale, area.height / scale}, text, first,
                 last, marked);
    cairo_restore(pen->cr);
}

static char *describe_aside(const GscHandoutPage *page, const GscHandoutRun *run)
{
    GString *text = g_string_new(NULL);
    const GArray *costs = is_on_tab(page, "cost") && run->trace ? run->trace->costs : NULL;
    for (guint i = 0; costs && i < costs->len; i++) {
        const GscLineCost *cost = &g_array_index(costs, GscLineCost, i);
        g_autofree char *words = gsc_line_cost_describe(cost);
        if (*words) {
            g_string_append_printf(text, _("Line %u: %s"), cost->line, words);
            g_string_append_c(text, '\n');
        }
    }
    if (is_on_tab(page, "report") && run->checked && run->checked->findings->len > 0)
        g_string_append(text,
                        ((GscFinding *)g_ptr_array_index(run->checked->findings, 0))->message);
    return g_strchomp(g_string_free(text, FALSE));
}

/* The first of the step's lines that has a picture. */
static gboolean paint_cost(GscPen *pen, GscRect area, const GscHandoutPage *page,
                           const GscHandoutRun *run)
{
    const GArray *costs = run->trace->costs;
    for (guint i = 0; costs && i < costs->len; i++) {
        const GscLineCost *cost = &g_array_index(costs, GscLineCost, i);
        double height = gsc_cost_picture_measure(cost, pen->theme, area.width);
        if (cost->line < page->first_line || height == 0)
            continue;
        paint_words(pen, &area, 19, GSC_TEXT_BOLD, pen->theme->ink, run->title);
        cairo_save(pen->cr);
        cairo_translate(pen->cr, area.x, area.y + 8);
        gsc_cost_picture_paint(pen->cr, cost, pen->theme, area.width, MIN(height, area.height - 8));
        cairo_restore(pen->cr);
        return TRUE;
    }
    return FALSE;
}

static void paint_result(GscPen *pen, GscRect area, const GscHandoutPage *page,
                         const GscHandoutRun *run)
{
    if (!run->trace) {
        paint_words(pen, &area, 19, GSC_TEXT_BOLD, pen->theme->ink, run->title);
        paint_words(pen, &area, 19, 0, pen->theme->wrong, run->problem);
        return;
    }
    if (is_on_tab(page, "cost") && paint_cost(pen, area, page, run))
        return;
    g_autoptr(GscHistogram) histogram = NULL;
    if (page->shows_repeats && run->repeats) {
        gboolean simulated = run->trace->simulated;
        histogram = gsc_histogram_new(run->experiment);
        gsc_histogram_start(histogram, simulated,
                            simulated ? _("Simulator · random schedules") : run->trace->engine);
        for (guint i = 0; i < run->repeats->len; i++) {
            GscSample sample = gsc_sample_new(run->experiment, g_ptr_array_index(run->repeats, i));
            gsc_histogram_add(histogram, &sample);
        }
    }
    GscPanel panel = {
        .title = run->title,
        .experiment = run->experiment,
        .trace = run->trace,
        .checked = run->checked,
        .sound = run->sound,
        .viewport = GSC_VIEWPORT_WHOLE,
        .histogram = histogram,
        .hides_source = !page->runs[1],
        .diagram = is_on_tab(page, "order") && run->order ? run->order : run->flow,
    };
    guint n_steps = panel.diagram->stops->len;
    gsc_panel_paint(&panel, pen, area, n_steps, n_steps);
}

static void paint_run(GscPen *pen, GscRect area, const GscHandoutPage *page, guint side)
{
    const GscHandoutRun *run = page->runs[side];
    gboolean focused = side == 0 && page->first_line > 0;
    guint first = focused ? page->first_line : run->key_line;
    guint last = focused ? page->last_line : run->key_line;
    if (page->concealed) {
        paint_large(pen, area, run->source, first, last, 0);
        return;
    }
    gboolean host = is_on_tab(page, "host");
    if (run->trace && (host || is_on_tab(page, "source"))) {
        paint_words(pen, &area, 19, GSC_TEXT_BOLD, pen->theme->ink, run->title);
        g_auto(GscHeadline) headline = gsc_headline_new(run->experiment, run->trace);
        g_autofree char *engine = gsc_trace_describe_engine(run->trace);
        g_autofree char *result = g_strjoin(" · ", headline.figure, headline.detail, engine, NULL);
        paint_words(pen, &area, 15, 0, pen->theme->ink, result);
        if (host)
            paint_large(pen, area, run->host, 0, 0, 0);
        else
            paint_large(pen, area, run->source, first, last, run->key_line);
        return;
    }
    if (!page->runs[1]) {
        GscRect column = {area.x, area.y, SOURCE_WIDTH, area.height};
        g_autofree char *aside = describe_aside(page, run);
        double reserved = *aside ? 130 : 0;
        column.height -= reserved;
        paint_source(pen, &column, run->source, first, last, run->key_line);
        column.height += reserved;
        gsc_pen_paragraph(pen, column, 17, GSC_TEXT_BOLD, pen->theme->ink, aside);
        area.x += SOURCE_WIDTH + MARGIN;
        area.width -= SOURCE_WIDTH + MARGIN;
    }
    paint_result(pen, area, page, run);
}

static void paint_page(cairo_t *cr, const GscTheme *theme, double width, double height, guint index,
                       gpointer data)
{
    const GscHandout *self = data;
    const GscHandoutPage *page = &g_array_index(self->pages, GscHandoutPage, index);
    g_auto(GscPen) pen = gsc_pen_new(cr, theme);
    GscRect area = gsc_rect_inset((GscRect){0, 0, width, height}, MARGIN, 14);
    g_autofree char *place =
        g_strdup_printf("%s · %u/%u", self->title, index + 1, self->pages->len);
    paint_words(&pen, &area, 14, 0, theme->dim, place);
    paint_words(&pen, &area, 25, GSC_TEXT_BOLD, theme->ink, page->title);
    paint_words(&pen, &area, 18, 0, theme->ink, page->text);
    paint_words(&pen, &area, 18, GSC_TEXT_BOLD, theme->accent, page->prompt);
    use_up(&area, 6);
    guint sides = page->runs[1] ? 2 : 1;
    double pitch = (area.width + MARGIN) / sides;
    for (guint side = 0; side < sides; side++)
        paint_run(&pen, (GscRect){area.x + side * pitch, area.y, pitch - MARGIN, area.height}, page,
                  side);
}

gboolean gsc_handout_check_name(const char *path, GError **error)
{
    g_autofree char *name = g_ascii_strdown(path, -1);
    return g_str_has_suffix(name, ".pdf") ||
           gsc_fail(error, GSC_ERROR_INPUT,
                    _("A whole lesson has many pages, so the file’s name must end in .pdf."));
}

gboolean gsc_handout_export(const GscHandout *self, const GscTheme *theme, const char *path,
                            GError **error)
{
    GscImageExport export = {theme, 1280, 720, self->pages->len, paint_page, (gpointer)self};
    return gsc_handout_check_name(path, error) && gsc_image_export_write(&export, path, error);
}
