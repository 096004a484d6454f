#include "draw/step/gsc-board-picture.h"

#include "draw/gsc-image-export.h"
#include "draw/step/gsc-board-launch.h"
#include "draw/step/gsc-board-memory.h"
#include "draw/step/gsc-board-units.h"
#include "draw/step/gsc-step-text.h"

#include <glib/gi18n.h>

#define SHEET_WIDTH 960.0
#define SHEET_MARGIN 24.0
#define SHEET_HEADING 112.0
#define SHEET_GAP 10.0
#define SHEET_PART_HEIGHT 2400.0 /* at most */

double gsc_board_paint(GscCanvas *canvas, GscBoardPart part)
{
    static double (*const painters[])(GscCanvas *) = {
        [GSC_BOARD_LAUNCH] = gsc_board_paint_launch,
        [GSC_BOARD_UNITS] = gsc_board_paint_units,
        [GSC_BOARD_MEMORY] = gsc_board_paint_memory,
    };
    canvas->focus = (GscRect){0};
    return painters[part](canvas);
}

static const char *describe_move(GscMoveKind kind)
{
    static const char *const names[] = {
        [GSC_MOVE_ITEM_STEP] = N_("Move this item one step (S)"),
        [GSC_MOVE_ITEM_BARRIER] = N_("Move this item to its next barrier or its end (B)"),
        [GSC_MOVE_GROUP_STEP] = N_("Move each item of this group one step (Shift+S)"),
        [GSC_MOVE_GROUP_BARRIER] = N_("Move this group to its next barrier or its end (Shift+B)"),
    };
    return _(names[kind]);
}

char *gsc_spot_describe(const GscSpot *self, const GscStepState *moment)
{
    if (self->kind == GSC_SPOT_MOVE) {
        const char *obstacle = gsc_step_state_find_obstacle(moment, self->pick);
        return g_strdup(obstacle ? obstacle : describe_move(self->pick.kind));
    }
    if (self->kind == GSC_SPOT_EVENT)
        return gsc_step_text_tell_event(moment, self->event);
    if (self->kind == GSC_SPOT_VALUE)
        return gsc_step_text_tell_place(moment, self->place);
    if (self->kind == GSC_SPOT_FOLD)
        return g_strdup(_("Show more or fewer values"));
    if (self->kind == GSC_SPOT_GROUP)
        return gsc_step_text_name_group(moment, self->pick.group);
    g_autofree char *name = gsc_step_text_name_item(moment, self->pick.group, self->pick.item);
    g_autofree char *state = gsc_step_text_tell_item(moment, self->pick.group, self->pick.item);
    return g_strjoin("\n", name, state, NULL);
}

typedef struct {
    const GscBoard *board;
    const char *title;
} Page;

static void paint_heading(GscPen *pen, const Page *page, double width)
{
    const GscStepState *moment = page->board->moment;
    const GscTheme *theme = pen->theme;
    g_autofree char *engine = gsc_trace_describe_engine(moment->trace);
    GscBadge news = gsc_board_tell(page->board);
    double used = gsc_pen_text(pen, width, 12, 13, GSC_TEXT_RIGHT, theme->dim, engine);
    gsc_pen_fit(pen, (GscRect){0, 0, width - used - 16, 24}, 20, GSC_TEXT_LEFT | GSC_TEXT_BOLD,
                theme->ink, page->title);
    used = 0;
    if (moment->snapshot->finished) {
        g_auto(GscHeadline) headline = gsc_headline_new(moment->experiment, moment->trace);
        gboolean wrong = headline.verdict.answer == GSC_ANSWER_WRONG;
        used = gsc_pen_text(pen, 0, 50, 30, GSC_TEXT_LEFT | GSC_TEXT_BOLD,
                            wrong ? theme->wrong : theme->ink, headline.figure);
        double detail = gsc_pen_text(pen, 0, 76, 13, GSC_TEXT_LEFT, theme->dim, headline.detail);
        used = MAX(used, detail) + 24;
    }
    gsc_pen_paragraph(pen, (GscRect){used, 38, width - used, 46}, 16, GSC_TEXT_LEFT,
                      news.tone == GSC_TONE_BAD ? theme->wrong : theme->ink, news.text);
    g_free(news.text);
}

/* Without a context, it only measures. */
static double paint_parts(GscPen *pen, const GscBoard *board)
{
    double total = 0;
    for (GscBoardPart part = 0; part < GSC_BOARD_N_PARTS; part++) {
        GscCanvas canvas = {pen, board, SHEET_WIDTH - 2 * SHEET_MARGIN, 0,
                            pen->cr ? SHEET_PART_HEIGHT - 100 : 0};
        double height = gsc_board_paint(&canvas, part);
        height = MIN(height, SHEET_PART_HEIGHT) + SHEET_GAP;
        if (pen->cr)
            cairo_translate(pen->cr, 0, height);
        total += height;
    }
    return total;
}

static void paint_page(cairo_t *cr, const GscTheme *theme, double width, double height,
                       guint number, gpointer data)
{
    const Page *page = data;
    g_auto(GscPen) pen = gsc_pen_new(cr, theme);
    cairo_save(cr);
    cairo_translate(cr, SHEET_MARGIN, SHEET_MARGIN);
    paint_heading(&pen, page, width - 2 * SHEET_MARGIN);
    cairo_translate(cr, 0, SHEET_HEADING - SHEET_MARGIN + SHEET_GAP);
    paint_parts(&pen, page->board);
    cairo_restore(cr);
}

gboolean gsc_board_export(const GscBoard *self, const GscTheme *theme, const char *title,
                          const char *path, GError **error)
{
    g_auto(GscPen) ruler = gsc_pen_new(NULL, theme);
    double height = SHEET_HEADING + paint_parts(&ruler, self) + SHEET_MARGIN;
    GscImageExport sheet = {theme, SHEET_WIDTH, height, 1, paint_page, &(Page){self, title}};
    return gsc_image_export_write(&sheet, path, error);
}
