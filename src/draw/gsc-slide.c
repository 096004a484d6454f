#include "draw/gsc-slide.h"

#include "draw/flow/gsc-flow-picture.h"
#include "draw/gsc-headline.h"
#include "draw/gsc-image-export.h"
#include "draw/gsc-listing.h"

#include <glib/gi18n.h>
#include <math.h>

#define MARGIN 28.0
#define RESULT_HEIGHT 84.0
#define SOURCE_LINE 19.0
/* A panel this wide has its words and its source side by side. */
#define WIDE_PANEL 900.0
/* With more steps than this, the pages are spread evenly over them. */
#define MOST_PAGES 256

typedef struct {
    GscSlide slide;
    guint n_steps, n_pages;
    gboolean paged;
} Deck;

static GscColour get_tone_colour(const GscTheme *theme, GscTone tone)
{
    const GscColour colours[] = {[GSC_TONE_NEUTRAL] = theme->dim,
                                 [GSC_TONE_GOOD] = theme->right,
                                 [GSC_TONE_DOUBTFUL] = theme->doubt,
                                 [GSC_TONE_BAD] = theme->wrong};
    return colours[tone];
}

/* Frees the badge's text, and returns its width. */
static double paint_badge(GscPen *pen, double right, double y, GscBadge badge)
{
    g_autofree char *text = badge.text;
    GscColour colour = get_tone_colour(pen->theme, badge.tone);
    double width = gsc_pen_measure(pen, 14, GSC_TEXT_BOLD, text) + 22;
    GscRect rect = {right - width, y, width, 23};
    gsc_pen_fill(pen, rect, 13, gsc_theme_tint(pen->theme, colour, 0.13));
    gsc_pen_fit(pen, rect, 14, GSC_TEXT_BOLD, colour, text);
    return width;
}

static void paint_result(GscPen *pen, const GscPanel *panel, const GscHeadline *headline,
                         GscRect area)
{
    const GscTheme *theme = pen->theme;
    g_autofree char *engine = gsc_headline_name_engine(panel->trace);
    GscBadge answer = gsc_badge_for_answer(headline->verdict.answer, panel->sound);
    gsc_pen_paragraph(pen, (GscRect){area.x, area.y, area.width, 1}, 19, GSC_TEXT_BOLD, theme->ink,
                      panel->title);
    double x = area.x + 14 +
               gsc_pen_text(pen, area.x, area.y + 53, strlen(headline->figure) > 7 ? 28 : 38,
                            GSC_TEXT_LEFT | GSC_TEXT_BOLD, get_tone_colour(theme, answer.tone),
                            headline->figure);
    double right = area.x + area.width, first = paint_badge(pen, right, area.y + 28, answer);
    double second = paint_badge(pen, right, area.y + 54, gsc_badge_for_check(panel->checked));
    gsc_pen_paragraph(pen, (GscRect){x, area.y + 33, right - first - 8 - x, 1}, 16, 0, theme->ink,
                      headline->detail);
    gsc_pen_fit(pen, (GscRect){x, area.y + 55, right - second - 8 - x, 18}, 13, GSC_TEXT_LEFT,
                theme->dim, engine);
}

/* What the check found, where this run does not show it; or NULL. */
static const GscFinding *find_unseen(const GscPanel *panel)
{
    gboolean found = panel->checked && panel->checked->findings->len > 0;
    return found && !panel->explanation && panel->diagram->line == 0
               ? g_ptr_array_index(panel->checked->findings, 0)
               : NULL;
}

/* The selected line or, on the way, that of the latest stores; at the end, the summary's. */
static guint choose_line(const GscPanel *panel, double step, gboolean *faulty)
{
    const GscDiagram *diagram = panel->diagram;
    guint stop = (guint)CLAMP(ceil(step), 1, diagram->stops->len) - 1;
    if (panel->selection && panel->selection->line > 0)
        return panel->selection->line;
    guint line = find_unseen(panel) ? find_unseen(panel)->lines[0] : diagram->line;
    *faulty = stop + 1 == diagram->stops->len && line > 0;
    return *faulty ? line : g_array_index(diagram->stops, GscStop, stop).line;
}

/* Returns the height that they took. */
static double paint_words(GscPen *pen, const GscPanel *panel, const GscHeadline *headline,
                          GscRect area)
{
    const GscTheme *theme = pen->theme;
    const char *summary = panel->selection ? panel->selection->summary : panel->diagram->summary;
    g_autofree char *sentence = g_strjoin(" ", summary, headline->rounding, NULL);
    double top = area.y;
    const char *texts[] = {sentence,
                           find_unseen(panel) ? find_unseen(panel)->message : panel->explanation,
                           panel->diagram->remark};
    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++) {
        double height = !texts[i]
                            ? 0
                            : gsc_pen_paragraph(pen, area, area.width > WIDE_PANEL / 1.5 ? 16 : 14,
                                                i == 0 ? GSC_TEXT_BOLD : 0,
                                                i == 2 ? theme->dim : theme->ink, texts[i]);
        area.y += height;
        area.height -= height;
    }
    return area.y - top;
}

static double measure_words(const GscTheme *theme, const GscPanel *panel,
                            const GscHeadline *headline, double width)
{
    g_auto(GscPen) pen = gsc_pen_new(NULL, theme);
    return paint_words(&pen, panel, headline, (GscRect){0, 0, width, 130});
}

void gsc_panel_paint(const GscPanel *self, GscPen *pen, GscRect area, double step, guint n_steps)
{
    g_auto(GscHeadline) headline = gsc_headline_new(self->experiment, self->trace);
    paint_result(pen, self, &headline, area);
    if (self->histogram) {
        area.height -= gsc_histogram_get_height(self->histogram);
        cairo_save(pen->cr);
        cairo_translate(pen->cr, area.x, area.y + area.height);
        gsc_histogram_paint(self->histogram, pen->cr, pen->theme, area.width);
        cairo_restore(pen->cr);
    }
    GscFrame frame = {
        pen->theme, area.width,     area.height - RESULT_HEIGHT,  step,
        n_steps,    self->viewport, .selection = self->selection, .comparison = self->comparison};

    gboolean faulty = FALSE, wide = area.width > WIDE_PANEL;
    guint line = self->hides_source ? 0 : choose_line(self, step, &faulty), n_lines = line == 0 ? 0
                                                                                      : wide    ? 5
                                                                                                : 3;
    GscRect source = {area.x + (wide ? area.width * 0.52 : 0),
                      area.y + area.height - n_lines * SOURCE_LINE, area.width * (wide ? 0.48 : 1),
                      n_lines * SOURCE_LINE};
    GscRect words = {area.x, 0, area.width * (wide && line > 0 ? 0.5 : 1)};
    words.height =
        MAX(measure_words(pen->theme, self, &headline, words.width) + 6, wide ? source.height : 0);
    words.y = (wide ? area.y + area.height : source.y) - words.height;
    paint_words(pen, self, &headline, words);
    GscListing listing = {self->experiment->source,
                          line - MIN(line, n_lines / 2),
                          n_lines,
                          &line,
                          1,
                          faulty ? pen->theme->wrong : pen->theme->accent};
    if (line > 0)
        gsc_listing_paint(&listing, pen, source);

    frame.height = words.y - 8 - area.y - RESULT_HEIGHT;
    cairo_save(pen->cr);
    cairo_translate(pen->cr, area.x, area.y + RESULT_HEIGHT);
    gsc_flow_picture_paint(self->diagram, pen->cr, &frame);
    cairo_restore(pen->cr);
}

static void paint_page(cairo_t *cr, const GscTheme *theme, double width, double height, guint page,
                       gpointer data)
{
    const Deck *deck = data;
    const GscSlide *slide = &deck->slide;
    double step = deck->paged ? round((page + 1.0) * deck->n_steps / deck->n_pages)
                              : MIN(slide->step, deck->n_steps);
    g_auto(GscPen) pen = gsc_pen_new(cr, theme);
    const GscPanel *longest = &slide->panels[slide->panels[0].diagram->stops->len < deck->n_steps];
    g_autofree char *position = gsc_diagram_describe_step(longest->diagram, (guint)ceil(step));
    double room = width - 2 * MARGIN - 16, top = slide->heading ? 58 : 18;
    if (deck->paged || step < deck->n_steps)
        room -= gsc_pen_text(&pen, width - MARGIN, slide->heading ? 32 : 12, 15, GSC_TEXT_RIGHT,
                             theme->dim, position);
    if (slide->heading)
        gsc_pen_fit(&pen, (GscRect){MARGIN, 14, room, 36}, 25, GSC_TEXT_LEFT | GSC_TEXT_BOLD,
                    theme->ink, slide->heading);
    double pitch = (width - MARGIN) / slide->n_panels;
    for (guint p = 0; p < slide->n_panels; p++)
        gsc_panel_paint(&slide->panels[p], &pen,
                        (GscRect){MARGIN + p * pitch, top, pitch - MARGIN, height - top - 14}, step,
                        deck->n_steps);
}

gboolean gsc_slide_export(const GscSlide *self, const char *path, GError **error)
{
    g_autofree char *name = g_ascii_strdown(path, -1);
    Deck deck = {*self, 1, .paged = g_str_has_suffix(name, ".pdf")};
    GscComparison both[2];
    gboolean compares = self->n_panels == 2;
    if (compares)
        gsc_diagrams_compare(self->panels[0].diagram, self->panels[1].diagram, both);
    for (guint p = 0; p < self->n_panels; p++) {
        deck.n_steps = MAX(deck.n_steps, self->panels[p].diagram->stops->len);
        if (compares)
            deck.slide.panels[p].comparison = &both[p];
    }
    deck.n_pages = MIN(deck.n_steps, MOST_PAGES);
    return gsc_image_export_write(
        &(GscImageExport){self->theme, 1280, 720, deck.n_pages, paint_page, &deck}, path, error);
}
