/* The accesses and barriers in the lanes. Each begins to the right of the one before it, whichever
 * lane that was in, so the order can be read off the left edges. What no longer fits slides out on
 * the left. */
#include "draw/step/gsc-board-timeline.h"

#include "draw/step/gsc-step-text.h"

#include <glib/gi18n.h>

#define MOST_MARKS 64
#define STAGGER 20.0
#define GAP 5.0
#define PADDING 6.0
#define TEXT_SIZE 12.5

typedef struct {
    guint32 event;
    guint card, lane;
    guint repeats; /* barriers in a row, drawn as one */
    double x, width;
    char text[96];
} Mark;

/* For a barrier: whether the item is one of those that passed it. */
static gboolean takes_part(const GscEvent *event, guint item)
{
    return event->kind == GSC_EVENT_BARRIER ? event->count == 0 || item - event->item < event->count
                                            : item == event->item;
}

static gboolean find_lane(const GscCard *cards, guint n_cards, const GscEvent *event, Mark *mark)
{
    for (mark->card = 0; mark->card < n_cards; mark->card++) {
        const GscCard *card = &cards[mark->card];
        for (mark->lane = 0; card->group == event->group && mark->lane < card->n_lanes;
             mark->lane++) {
            if (takes_part(event, card->items[mark->lane]))
                return TRUE;
        }
    }
    return FALSE;
}

/* The latest first. */
static guint collect_marks(const GscStepState *moment, const GscCard *cards, guint n_cards,
                           Mark *marks)
{
    g_autofree Mark **barriers = g_new0(Mark *, n_cards);
    guint count = 0;
    for (guint i = moment->n_events; count < MOST_MARKS && i-- > moment->launch_start;) {
        Mark *mark = &marks[count];
        if (!find_lane(cards, n_cards, &moment->events[i], mark))
            continue;
        gboolean is_barrier = moment->events[i].kind == GSC_EVENT_BARRIER;
        const GscEvent *later =
            barriers[mark->card] ? &moment->events[barriers[mark->card]->event] : NULL;
        if (is_barrier && later && later->item == moment->events[i].item &&
            later->count == moment->events[i].count) {
            barriers[mark->card]->repeats++;
            continue;
        }
        barriers[mark->card] = is_barrier ? mark : NULL;
        mark->event = i;
        mark->repeats = 1;
        count++;
    }
    return count;
}

static void write_mark(GscCanvas *canvas, Mark *mark)
{
    const GscStepState *moment = canvas->board->moment;
    const GscEvent *event = &moment->events[mark->event];
    g_autofree char *text = NULL;
    if (event->kind == GSC_EVENT_BARRIER) {
        text = mark->repeats > 1 ? g_strdup_printf("×%u", mark->repeats) : g_strdup("");
    } else {
        GscType type = gsc_step_state_get_region(moment, event->region)->type;
        GscNumberText before = gsc_number_shorten(type, event->before, 7);
        GscNumberText after = gsc_number_shorten(type, event->after, 7);
        g_autofree char *cell = gsc_step_text_name_cell(moment, mark->event);
        text = event->kind == GSC_EVENT_ATOMIC
                   ? g_strdup_printf("%s: %s ⇒ %s", cell, before.text, after.text)
                   : g_strdup_printf("%s %s %s", cell, event->kind == GSC_EVENT_LOAD ? "→" : "←",
                                     after.text);
    }
    g_utf8_strncpy(mark->text, text, sizeof mark->text / 3 - 1);
    mark->width = gsc_pen_measure(canvas->pen, TEXT_SIZE, GSC_TEXT_BOLD, mark->text) +
                  (*mark->text ? 2 * PADDING : PADDING);
}

static double measure_lost_tag(GscCanvas *canvas, const Mark *mark)
{
    return canvas->board->moment->lost[mark->event]
               ? gsc_pen_measure(canvas->pen, TEXT_SIZE, GSC_TEXT_BOLD, _("lost")) + GAP
               : 0;
}

/* Returns where the last one ends. */
static double place_marks(GscCanvas *canvas, Mark *marks, guint count, guint n_cards)
{
    g_autofree double *lane_ends = g_new0(double, (gsize)n_cards *GSC_CARD_LANES);
    double earliest = 0, end = 0;
    for (guint i = count; i-- > 0;) {
        Mark *mark = &marks[i];
        gboolean is_barrier = canvas->board->moment->events[mark->event].kind == GSC_EVENT_BARRIER;
        double *first = lane_ends + mark->card * GSC_CARD_LANES + mark->lane;
        double *last = is_barrier ? first + GSC_CARD_LANES : first + 1;
        write_mark(canvas, mark);
        mark->x = earliest;
        for (const double *lane = first; lane < last; lane++)
            mark->x = MAX(mark->x, *lane);
        for (double *lane = first; lane < last; lane++)
            *lane = mark->x + mark->width + measure_lost_tag(canvas, mark) + GAP;
        earliest = is_barrier ? earliest : mark->x + STAGGER;
        end = MAX(end, *first - GAP);
    }
    return end;
}

static void paint_barrier(GscCanvas *canvas, const GscCard *card, const Mark *mark, double x)
{
    GscPen *pen = canvas->pen;
    GscColour colour = gsc_theme_get_group_colour(pen->theme, card->group);
    const GscEvent *event = &canvas->board->moment->events[mark->event];
    GscRect rect = {x, card->lanes_top + mark->lane * GSC_LANE_HEIGHT, mark->width};
    for (guint lane = mark->lane; lane < card->n_lanes; lane++)
        rect.height += takes_part(event, card->items[lane]) ? GSC_LANE_HEIGHT : 0;
    gsc_pen_dashes(pen, x + PADDING / 2, rect.y, x + PADDING / 2, rect.y + rect.height, colour);
    gsc_pen_text(pen, x + PADDING + 2, rect.y + GSC_LANE_HEIGHT, 11, GSC_TEXT_LEFT, colour,
                 mark->text);
    gsc_canvas_add_spot(canvas, (GscSpot){rect, GSC_SPOT_EVENT, .event = mark->event});
}

/* A load is hollow and a store is solid; one that was lost is struck out. */
static void paint_access(GscCanvas *canvas, const Mark *mark, GscRect rect)
{
    GscPen *pen = canvas->pen;
    const GscTheme *theme = pen->theme;
    const GscBoard *board = canvas->board;
    const GscEvent *event = &board->moment->events[mark->event];
    gboolean lost = board->moment->lost[mark->event], lit = gsc_board_is_lit(board, mark->event);
    gboolean solid = event->kind != GSC_EVENT_LOAD && !lost;
    GscColour colour = lost ? theme->wrong : gsc_theme_get_group_colour(theme, event->group);
    double middle = rect.y + rect.height / 2;
    if (board->lineage && !lit)
        colour = gsc_theme_tint(theme, colour, 0.4);
    if (lit || (!board->lineage && mark->event >= board->since))
        gsc_pen_outline(pen, gsc_rect_inset(rect, -2, -2), 7, lit ? theme->doubt : theme->ink, 1.6);
    gsc_pen_fill(pen, rect, 5, solid ? colour : theme->paper);
    gsc_pen_outline(pen, rect, 5, colour, 1);
    gsc_pen_text(pen, rect.x + rect.width / 2, middle, TEXT_SIZE, solid ? GSC_TEXT_BOLD : 0,
                 solid ? theme->paper : colour, mark->text);
    if (lost) {
        gsc_pen_line(pen, rect.x + 2, rect.y + rect.height - 3, rect.x + rect.width - 2, rect.y + 3,
                     colour, 1.2);
        gsc_pen_text(pen, rect.x + rect.width + GAP, middle - 1, TEXT_SIZE,
                     GSC_TEXT_LEFT | GSC_TEXT_BOLD, colour, _("lost"));
    }
    gsc_canvas_add_spot(canvas, (GscSpot){rect, GSC_SPOT_EVENT, .event = mark->event});
}

void gsc_board_paint_timeline(GscCanvas *canvas, const GscCard *cards, guint n_cards, double left,
                              double right)
{
    const GscStepState *moment = canvas->board->moment;
    g_autofree Mark *marks = g_new(Mark, MOST_MARKS);
    guint count = collect_marks(moment, cards, n_cards, marks);
    double length = place_marks(canvas, marks, count, n_cards);
    double origin = MIN(left + GAP, right - length);
    for (const Mark *mark = marks; mark < marks + count; mark++) {
        const GscCard *card = &cards[mark->card];
        GscRect rect = {origin + mark->x, card->lanes_top + mark->lane * GSC_LANE_HEIGHT + 3.5,
                        mark->width, GSC_LANE_HEIGHT - 7};
        if (rect.x < left)
            continue;
        if (moment->events[mark->event].kind == GSC_EVENT_BARRIER)
            paint_barrier(canvas, card, mark, rect.x);
        else if (gsc_canvas_shows(canvas, rect))
            paint_access(canvas, mark, rect);
    }
}
