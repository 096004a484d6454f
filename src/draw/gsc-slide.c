#include "draw/gsc-slide.h"

#include "draw/gsc-headline.h"
#include "draw/gsc-image-export.h"

#include <glib/gi18n.h>
#include <math.h>

#define MARGIN 28.0
#define TEXT_HEIGHT 88.0
/* With more passes than this, the pages are spread evenly over them. */
#define MOST_PAGES 256

typedef struct {
    const GscSlide *slide;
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
static double paint_badge(GscPen *pen, double x, double y, GscBadge badge)
{
    g_autofree char *text = badge.text;
    GscColour colour = get_tone_colour(pen->theme, badge.tone);
    GscRect rect = {x, y, gsc_pen_measure(pen, 14, GSC_TEXT_BOLD, text) + 22, 26};
    gsc_pen_fill(pen, rect, 13, gsc_theme_tint(pen->theme, colour, 0.13));
    gsc_pen_fit(pen, rect, 14, GSC_TEXT_BOLD, colour, text);
    return rect.width;
}

static double paint_result(GscPen *pen, const GscPanel *panel, GscRect area)
{
    const GscTheme *theme = pen->theme;
    g_auto(GscHeadline) headline = gsc_headline_new(panel->experiment, panel->trace);
    g_autofree char *engine = gsc_headline_name_engine(panel->trace);
    GscBadge answer = gsc_badge_for_answer(headline.verdict.answer, panel->sound);
    gsc_pen_paragraph(pen, (GscRect){area.x, area.y, area.width, 26}, 19, GSC_TEXT_BOLD, theme->ink,
                      panel->title);
    gsc_pen_paragraph(pen, (GscRect){area.x, area.y + 26, area.width, 18}, 13, 0, theme->dim,
                      engine);
    double x = area.x + 14 +
               gsc_pen_text(pen, area.x, area.y + 68, 40, GSC_TEXT_LEFT | GSC_TEXT_BOLD,
                            get_tone_colour(theme, answer.tone), headline.figure);

    gsc_pen_fit(pen, (GscRect){x, area.y + 62, area.x + area.width - x, 24}, 16, GSC_TEXT_LEFT,
                theme->dim, headline.detail);
    x = area.x + 8 + paint_badge(pen, area.x, area.y + 95, answer);
    x += 10 + paint_badge(pen, x, area.y + 95, gsc_badge_for_check(panel->checked));
    if (headline.rounding)
        gsc_pen_paragraph(pen, (GscRect){x, area.y + 93, area.x + area.width - x, 34}, 12, 0,
                          theme->dim, headline.rounding);
    return 130;
}

void gsc_panel_paint(const GscPanel *self, GscPen *pen, GscRect area, double step, guint n_steps)
{
    double top = paint_result(pen, self, area);
    if (self->histogram) {
        area.height -= gsc_histogram_get_height(self->histogram);
        cairo_save(pen->cr);
        cairo_translate(pen->cr, area.x, area.y + area.height);
        gsc_histogram_paint(self->histogram, pen->cr, pen->theme, area.width);
        cairo_restore(pen->cr);
    }
    GscFrame frame = {pen->theme, area.width, area.height - top - TEXT_HEIGHT,
                      step,       n_steps,    self->viewport};
    cairo_save(pen->cr);
    cairo_translate(pen->cr, area.x, area.y + top);
    gsc_picture_paint(self->picture, pen->cr, &frame);
    cairo_restore(pen->cr);
    GscRect text = {area.x, area.y + area.height - TEXT_HEIGHT + 8, area.width, 20};
    text.y += gsc_pen_paragraph(pen, text, 14, GSC_TEXT_BOLD, pen->theme->ink,
                                gsc_picture_get_summary(self->picture));
    text.height = area.y + area.height - text.y;
    if (self->explanation)
        gsc_pen_paragraph(pen, text, 14, 0, pen->theme->ink, self->explanation);
}

static void paint_page(cairo_t *cr, const GscTheme *theme, double width, double height, guint page,
                       gpointer data)
{
    const Deck *deck = data;
    const GscSlide *slide = deck->slide;
    double step = deck->paged ? round((page + 1.0) * deck->n_steps / deck->n_pages)
                              : MIN(slide->step, deck->n_steps);
    g_auto(GscPen) pen = gsc_pen_new(cr, theme);
    g_autofree char *position =
        g_strdup_printf(_("pass %u of %u"), (guint)ceil(step), deck->n_steps);
    double room = width - 2 * MARGIN - 16 -
                  gsc_pen_text(&pen, width - MARGIN, 32, 15, GSC_TEXT_RIGHT, theme->dim, position);
    gsc_pen_fit(&pen, (GscRect){MARGIN, 14, room, 36}, 25, GSC_TEXT_LEFT | GSC_TEXT_BOLD,
                theme->ink, slide->heading ? slide->heading : "Groupscope");
    double pitch = (width - MARGIN) / slide->n_panels;
    for (guint p = 0; p < slide->n_panels; p++)
        gsc_panel_paint(&slide->panels[p], &pen,
                        (GscRect){MARGIN + p * pitch, 62, pitch - MARGIN, height - 72}, step,
                        deck->n_steps);
}

gboolean gsc_slide_export(const GscSlide *self, const char *path, GError **error)
{
    g_autofree char *name = g_ascii_strdown(path, -1);
    Deck deck = {self, 1, .paged = g_str_has_suffix(name, ".pdf")};
    for (guint p = 0; p < self->n_panels; p++)
        deck.n_steps = MAX(deck.n_steps, gsc_picture_count_steps(self->panels[p].picture));
    deck.n_pages = MIN(deck.n_steps, MOST_PAGES);
    return gsc_image_export_write(
        &(GscImageExport){self->theme, 1280, 720, deck.n_pages, paint_page, &deck}, path, error);
}
