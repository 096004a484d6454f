#include "draw/gsc-image-export.h"
#include "draw/step/gsc-board-private.h"
#include "draw/step/gsc-step-text.h"

#include <glib/gi18n.h>

#define SHEET_WIDTH 960.0
#define SHEET_MARGIN 24.0
#define SHEET_HEADING 112.0
#define SHEET_GAP 10.0
#define SHEET_PART_HEIGHT 2400.0 /* at most */

void gsc_board_clear(GscBoard *self)
{
    g_clear_pointer(&self->moment, gsc_step_state_unref);
    gsc_board_choose_no_value(self);
}

void gsc_board_choose_no_value(GscBoard *self)
{
    self->has_place = FALSE;
    g_clear_pointer(&self->lineage, g_array_unref);
}

void gsc_board_set_step_state(GscBoard *self, GscStepState *moment)
{
    g_autoptr(GscStepState) old = self->moment;
    self->moment = moment ? gsc_step_state_ref(moment) : NULL;
    gsc_board_choose_no_value(self);
    if (!moment || !old || old->experiment != moment->experiment)
        *self = (GscBoard){self->moment};
    if (!moment)
        return;
    guint32 last = moment->last_access;
    gboolean onward = old && old->n_events <= moment->n_events;
    self->since = onward ? old->n_events : MIN(last, moment->n_events);
    /* A jump has too much news to light. */
    if (moment->n_events - self->since > 2 * moment->group_size + 2)
        self->since = MIN(last, moment->n_events);
    if (last != GSC_NO_EVENT && last >= MAX(moment->launch_start, self->since)) {
        self->group = moment->events[last].group;
        self->item = moment->events[last].item;
    } else if (!old || old->snapshot->launch != moment->snapshot->launch ||
               moment->snapshot->queued->len == moment->n_groups) {
        self->group = self->item = 0;
    }
}

static void trace_back(GscBoard *self, GscPlace place, guint32 event)
{
    gsc_board_choose_no_value(self);
    self->has_place = TRUE;
    self->place = place;
    if (event != GSC_NO_EVENT)
        self->lineage = gsc_history_trace_back(self->moment->trace->history, event);
}

void gsc_board_choose_place(GscBoard *self, GscPlace place)
{
    trace_back(self, place, gsc_step_state_find_writer(self->moment, place));
}

void gsc_board_choose_event(GscBoard *self, guint32 event)
{
    if (self->moment->events[event].kind == GSC_EVENT_BARRIER)
        return;
    trace_back(self, gsc_step_state_locate(self->moment, event), event);
    self->has_place = FALSE;
}

void gsc_board_move_place(GscBoard *self, int values, int regions)
{
    GscPlace place = self->has_place ? self->place : (GscPlace){0};
    int count = (int)self->moment->trace->history->regions->len;
    for (int tries = 0; tries < count; tries++) {
        if (self->has_place && regions != 0)
            place = (GscPlace){(guint)(((int)place.region + regions + count) % count)};
        if (gsc_step_state_get_region(self->moment, place.region)->local && regions != 0)
            place.group = self->group;
        const GscMemorySnapshot *memory = gsc_step_state_get_memory(self->moment, place);
        if (!memory || memory->values->length == 0)
            continue;
        gint64 index = (gint64)place.index + (self->has_place ? values : 0);
        place.index = (gsize)CLAMP(index, 0, (gint64)memory->values->length - 1);
        gsc_board_choose_place(self, place);
        return;
    }
}

static int compare_events(gconstpointer a, gconstpointer b)
{
    return (*(const guint32 *)a > *(const guint32 *)b) -
           (*(const guint32 *)a < *(const guint32 *)b);
}

gboolean gsc_board_is_lit(const GscBoard *self, guint32 event)
{
    return self->lineage && g_array_binary_search(self->lineage, &event, compare_events, NULL);
}

GscBadge gsc_board_tell(const GscBoard *self)
{
    if (!self->has_place && !self->lineage)
        return gsc_step_text_tell_state(self->moment, self->since);
    guint count = self->lineage ? self->lineage->len : 0;
    g_autofree char *what =
        self->has_place ? gsc_step_text_tell_place(self->moment, self->place)
                        : gsc_step_text_tell_event(
                              self->moment, g_array_index(self->lineage, guint32, count - 1));
    g_autofree char *how =
        count == 0
            ? g_strdup(_("No item has stored there."))
            : g_strdup_printf(ngettext("%u access made this value: it is lit.",
                                       "%u loads and stores made this value: they are lit.", count),
                              count);
    return (GscBadge){g_strjoin(" ", what, how, NULL), GSC_TONE_NEUTRAL};
}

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
    g_autofree char *name = gsc_step_text_name_item(self->pick.group, self->pick.item);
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
