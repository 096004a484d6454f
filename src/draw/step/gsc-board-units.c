/* A card for each compute unit.
 *
 * A group's last store is often the one that matters, and it ends the group. So a free unit goes on
 * showing a group that has just finished; failing that, it offers the next one in the queue. A big
 * group has a dot for each item, and lanes only for the chosen one and those that moved last. */
#include "draw/step/gsc-board-units.h"

#include "draw/step/gsc-board-memory.h"
#include "draw/step/gsc-board-timeline.h"
#include "draw/step/gsc-step-text.h"

#include <glib/gi18n.h>

#define HEADING_HEIGHT 32.0
#define CARD_GAP 6.0
#define GUTTER 194.0
#define BUTTON 24.0
#define DOT 15.0
#define LANES_OF_BIG_GROUP 3
#define MOST_OPEN_CARDS 4
#define MOST_CARDS 256

static gboolean is_on_card(const GscCard *cards, guint n_cards, guint group)
{
    for (guint i = 0; i < n_cards; i++) {
        if (cards[i].group == group)
            return TRUE;
    }
    return FALSE;
}

static int compare_cards(gconstpointer a, gconstpointer b)
{
    return (int)((const GscCard *)a)->group - (int)((const GscCard *)b)->group;
}

/* Fills `guests` with the groups to show on the free units. */
static void find_guests(const GscBoard *board, GscCard *guests, guint wanted)
{
    const GscStepState *moment = board->moment;
    gboolean backwards = moment->trace->schedule.kind == GSC_SCHEDULE_REVERSE;
    guint count = 0;
    if (wanted > 0 && moment->group_states[board->group] != GSC_GROUP_RESIDENT)
        guests[count++].group = board->group;
    for (guint i = moment->n_events; count < wanted && i-- > moment->launch_start;) {
        guint group = moment->events[i].group;
        if (moment->group_states[group] == GSC_GROUP_FINISHED && !is_on_card(guests, count, group))
            guests[count++].group = group;
    }
    for (guint i = 0; count < wanted && i < moment->n_groups; i++) {
        guint group = backwards ? moment->n_groups - 1 - i : i;
        if (moment->group_states[group] != GSC_GROUP_RESIDENT && !is_on_card(guests, count, group))
            guests[count++].group = group;
    }
    qsort(guests, count, sizeof *guests, compare_cards);
}

static void add_lane(GscCard *card, guint item)
{
    guint place = 0;
    while (place < card->n_lanes && card->items[place] < item)
        place++;
    if (place < card->n_lanes && card->items[place] == item)
        return;
    memmove(&card->items[place + 1], &card->items[place], (card->n_lanes++ - place) * sizeof item);
    card->items[place] = item;
}

static void choose_lanes(const GscBoard *board, GscCard *card)
{
    const GscStepState *moment = board->moment;
    guint wanted = moment->group_size <= GSC_CARD_LANES ? moment->group_size : LANES_OF_BIG_GROUP;
    if (card->group == board->group)
        add_lane(card, board->item);
    for (guint i = moment->n_events; card->n_lanes < wanted && i-- > moment->launch_start;) {
        if (moment->events[i].group == card->group && moment->events[i].kind != GSC_EVENT_BARRIER)
            add_lane(card, moment->events[i].item);
    }
    for (guint item = 0; card->n_lanes < wanted; item++)
        add_lane(card, item);
}

static GscCard *deal_cards(const GscBoard *board, guint *n_cards)
{
    const GscStepState *moment = board->moment;
    const GPtrArray *resident = moment->snapshot->resident;
    guint count = MIN(MIN(moment->snapshot->units, moment->n_groups), MOST_CARDS), taken = 0;
    GscCard *cards = g_new0(GscCard, count);
    for (guint i = 0; i < resident->len; i++) {
        const GscGroupSnapshot *group = resident->pdata[i];
        if (group->unit < count) {
            cards[group->unit] = (GscCard){.group = group->group, .state = GSC_GROUP_RESIDENT};
            taken++;
        }
    }
    g_autofree GscCard *guests = g_new0(GscCard, count - taken + 1);
    find_guests(board, guests, count - taken);
    for (guint unit = 0, guest = 0; unit < count; unit++) {
        GscCard *card = &cards[unit];
        if (card->state != GSC_GROUP_RESIDENT)
            card->group = guests[guest++].group;
        card->unit = unit;
        card->state = moment->group_states[card->group];
        card->folded = count > MOST_OPEN_CARDS && card->group != board->group;
        if (!card->folded)
            choose_lanes(board, card);
    }
    *n_cards = count;
    return cards;
}

static void paint_button(GscCanvas *canvas, double x, double middle, GscMove pick)
{
    GscPen *pen = canvas->pen;
    GscColour colour = gsc_theme_get_group_colour(pen->theme, pick.group);
    gboolean can = !gsc_step_state_find_obstacle(canvas->board->moment, pick);
    gboolean to_barrier = pick.kind == GSC_MOVE_ITEM_BARRIER || pick.kind == GSC_MOVE_GROUP_BARRIER;
    GscRect rect = {x, middle - BUTTON / 2 + 1, BUTTON - 2, BUTTON - 2};
    gsc_canvas_add_spot(canvas, (GscSpot){rect, GSC_SPOT_MOVE, pick});
    if (!pen->cr)
        return;
    if (can)
        gsc_pen_fill(pen, rect, 6, gsc_theme_tint(pen->theme, colour, 0.2));
    else
        colour = pen->theme->faint;
    double tip = x + (to_barrier ? 14 : 16);
    if (to_barrier)
        gsc_pen_line(pen, tip + 2, middle - 5, tip + 2, middle + 5, colour, 2);
    cairo_set_source_rgb(pen->cr, colour.red, colour.green, colour.blue);
    cairo_move_to(pen->cr, tip, middle);
    cairo_line_to(pen->cr, tip - 8.5, middle - 5);
    cairo_line_to(pen->cr, tip - 8.5, middle + 5);
    cairo_fill(pen->cr);
}

static void paint_heading(GscCanvas *canvas, const GscCard *card, double top)
{
    GscPen *pen = canvas->pen;
    const GscStepState *moment = canvas->board->moment;
    const GscGroupSnapshot *group = gsc_step_state_get_group(moment, card->group);
    const GscMemorySnapshot *local = group ? gsc_board_get_small_local(group) : NULL;
    double middle = top + HEADING_HEIGHT / 2, right = canvas->width - 8;
    g_autofree char *name = gsc_step_text_name_group(moment, card->group);
    gsc_canvas_add_spot(
        canvas,
        (GscSpot){{0, top, canvas->width, HEADING_HEIGHT}, GSC_SPOT_GROUP, {.group = card->group}});
    paint_button(canvas, 8, middle, (GscMove){GSC_MOVE_GROUP_STEP, card->group});
    paint_button(canvas, 8 + BUTTON, middle, (GscMove){GSC_MOVE_GROUP_BARRIER, card->group});
    double left = 14 + 2 * BUTTON;
    left += gsc_pen_text(pen, left, middle, 14, GSC_TEXT_LEFT | GSC_TEXT_BOLD,
                         gsc_theme_get_group_colour(pen->theme, card->group), name);
    if (!group) {
        g_autofree char *note = g_strdup_printf(_("Unit %u is free"), card->unit);
        gsc_pen_text(pen, right, middle, 12, GSC_TEXT_RIGHT, pen->theme->dim, note);
    } else if (local) {
        gsize count = local->values->length;
        double pitch = count > 4 ? 34 : 44;
        g_autofree char *label =
            g_strconcat("local ", gsc_step_state_get_region(moment, local->region)->name, NULL);
        right -= count * pitch;
        gsc_pen_fit(pen, (GscRect){left + 6, top, right - left - 12, HEADING_HEIGHT}, 12,
                    GSC_TEXT_RIGHT | GSC_TEXT_MONO, pen->theme->dim, label);
        gsc_board_paint_values(canvas, (GscPlace){local->region, card->group}, count,
                               (GscRect){right, middle - 11, pitch, GSC_CELL_HEIGHT});
    }
}

static GscItemState get_state(const GscCanvas *canvas, const GscCard *card, guint item)
{
    const GscItemSnapshot *snapshot =
        gsc_step_state_get_item(canvas->board->moment, card->group, item);
    if (snapshot)
        return snapshot->state;
    return card->state == GSC_GROUP_QUEUED ? GSC_ITEM_READY : GSC_ITEM_DONE;
}

static gboolean is_chosen(const GscCanvas *canvas, const GscCard *card, guint item)
{
    return card->group == canvas->board->group && item == canvas->board->item;
}

/* Full if it can move, a bar at a barrier, a cross if it waits, and a speck once it is done. */
static void paint_dot(GscCanvas *canvas, const GscCard *card, guint item, GscRect rect)
{
    GscPen *pen = canvas->pen;
    GscColour colour = gsc_theme_get_group_colour(pen->theme, card->group);
    GscItemState state = get_state(canvas, card, item);
    double x = rect.x + rect.width / 2, y = rect.y + rect.height / 2;
    if (card->state == GSC_GROUP_QUEUED)
        gsc_pen_outline(pen, gsc_rect_inset(rect, 3.5, 3.5), DOT, colour, 1);
    else if (state == GSC_ITEM_READY)
        gsc_pen_fill(pen, gsc_rect_inset(rect, 3, 3), DOT, colour);
    else if (state == GSC_ITEM_AT_BARRIER)
        gsc_pen_line(pen, x, y - 5, x, y + 5, colour, 2.5);
    else if (state == GSC_ITEM_WAITING)
        gsc_pen_cross(pen, x, y, 3.5, pen->theme->wrong);
    else
        gsc_pen_fill(pen, gsc_rect_inset(rect, 6, 6), DOT, pen->theme->dim);
    if (is_chosen(canvas, card, item))
        gsc_pen_outline(pen, gsc_rect_inset(rect, 0.5, 0.5), 4, pen->theme->ink, 1.2);
    gsc_canvas_add_spot(canvas, (GscSpot){rect, GSC_SPOT_ITEM, {0, card->group, item}});
}

static guint count_dot_columns(const GscCanvas *canvas)
{
    return MAX((guint)((canvas->width - 16) / DOT) / 8 * 8, 8);
}

/* Sub-groups are paler and darker by turns. */
static GscColour get_sub_group_colour(const GscCanvas *canvas, const GscCard *card, guint item)
{
    const GscTheme *theme = canvas->pen->theme;
    return gsc_theme_tint(theme, gsc_theme_get_group_colour(theme, card->group),
                          item / canvas->board->moment->snapshot->sub_group_size % 2 ? 0.42 : 0.2);
}

static void paint_dots(GscCanvas *canvas, const GscCard *card, double top)
{
    guint columns = count_dot_columns(canvas),
          size = canvas->board->moment->snapshot->sub_group_size;
    for (guint item = 0; item < canvas->board->moment->group_size; item++) {
        guint row = item / columns;
        GscRect rect = {8 + item % columns * DOT, top + row * DOT, DOT, DOT};
        if (!gsc_canvas_shows(canvas, rect))
            continue;
        if (size > 0) {
            double before = item % size == 0 ? 1.5 : 0, after = (item + 1) % size == 0 ? 1.5 : 0;
            gsc_pen_fill(
                canvas->pen,
                (GscRect){rect.x + before, rect.y + 1, DOT - before - after + 0.3, DOT - 2}, 0,
                get_sub_group_colour(canvas, card, item));
        }
        paint_dot(canvas, card, item, rect);
    }
}

static char *describe_state(const GscItemSnapshot *item)
{
    if (item->state == GSC_ITEM_READY)
        return g_strdup_printf(_("line %u"), item->line);
    if (item->state == GSC_ITEM_AT_BARRIER)
        return g_strdup(_("at barrier"));
    return g_strdup(item->state == GSC_ITEM_WAITING ? _("waiting") : _("finished"));
}

static void paint_lane(GscCanvas *canvas, const GscCard *card, guint item, GscRect rect)
{
    GscPen *pen = canvas->pen;
    const GscTheme *theme = pen->theme;
    GscColour colour = gsc_theme_get_group_colour(theme, card->group);
    const GscItemSnapshot *snapshot =
        gsc_step_state_get_item(canvas->board->moment, card->group, item);
    gboolean chosen = is_chosen(canvas, card, item);
    double middle = rect.y + rect.height / 2;
    g_autofree char *name = g_strdup_printf(_("item %u"), item);
    g_autofree char *state = snapshot ? describe_state(snapshot) : NULL;
    if (chosen) {
        gsc_pen_fill(pen, rect, 6, gsc_theme_tint(theme, colour, 0.13));
        gsc_pen_outline(pen, rect, 6, gsc_theme_tint(theme, colour, 0.6), 1);
    }
    if (canvas->board->moment->snapshot->sub_group_size > 0)
        gsc_pen_fill(pen, (GscRect){GUTTER - 5, rect.y, 5, rect.height}, 0,
                     get_sub_group_colour(canvas, card, item));
    gsc_pen_line(pen, GUTTER, middle, rect.x + rect.width - 4, middle,
                 gsc_theme_tint(theme, colour, 0.25), 1);
    gsc_canvas_add_spot(canvas, (GscSpot){rect, GSC_SPOT_ITEM, {0, card->group, item}});
    paint_button(canvas, 8, middle, (GscMove){GSC_MOVE_ITEM_STEP, card->group, item});
    paint_button(canvas, 8 + BUTTON, middle, (GscMove){GSC_MOVE_ITEM_BARRIER, card->group, item});
    gsc_pen_fit(pen, (GscRect){14 + 2 * BUTTON, rect.y, 58, rect.height}, 13,
                GSC_TEXT_LEFT | (chosen ? GSC_TEXT_BOLD : 0), theme->ink, name);
    if (state)
        gsc_pen_fit(pen, (GscRect){GUTTER - 73, rect.y, 67, rect.height}, 12, GSC_TEXT_LEFT,
                    snapshot->state == GSC_ITEM_WAITING ? theme->wrong : theme->dim, state);
}

/* Returns its height. */
static double paint_card(GscCanvas *canvas, GscCard *card, double top)
{
    GscPen *pen = canvas->pen;
    guint size = canvas->board->moment->group_size;
    GscColour colour = gsc_theme_get_group_colour(pen->theme, card->group);
    gboolean dotted = !card->folded && card->n_lanes < size;
    double dots = dotted ? (double)gsc_divide_up(size, count_dot_columns(canvas)) * DOT + 3 : 0;
    card->lanes_top = top + HEADING_HEIGHT + dots;
    GscRect rect = {1, top + 1, canvas->width - 2,
                    HEADING_HEIGHT + dots + card->n_lanes * GSC_LANE_HEIGHT +
                        (card->folded ? -2 : 3)};
    if (card->group == canvas->board->group)
        canvas->focus = rect;
    if (!gsc_canvas_shows(canvas, rect))
        return rect.height;
    gboolean resident = card->state == GSC_GROUP_RESIDENT;
    if (resident)
        gsc_pen_fill(pen, rect, 9, gsc_theme_tint(pen->theme, colour, 0.05));
    gsc_pen_outline(pen, rect, 9, resident ? colour : pen->theme->faint, resident ? 1.5 : 1);
    paint_heading(canvas, card, top);
    if (dotted)
        paint_dots(canvas, card, top + HEADING_HEIGHT);
    for (guint i = 0; i < card->n_lanes; i++)
        paint_lane(canvas, card, card->items[i],
                   (GscRect){5, card->lanes_top + i * GSC_LANE_HEIGHT, canvas->width - 10,
                             GSC_LANE_HEIGHT});
    return rect.height;
}

double gsc_board_paint_units(GscCanvas *canvas)
{
    guint n_cards = 0;
    g_autofree GscCard *cards = deal_cards(canvas->board, &n_cards);
    double height = 0;
    for (guint i = 0; i < n_cards; i++)
        height += paint_card(canvas, &cards[i], height) + CARD_GAP;
    if (canvas->bottom > canvas->top)
        gsc_board_paint_timeline(canvas, cards, n_cards, GUTTER, canvas->width - 10);
    return height - CARD_GAP + 3;
}
