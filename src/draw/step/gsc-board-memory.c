/* Memory, as blocks of values that flow left to right. A long buffer shows a few rows around the
 * value of interest until it is unfolded. */
#include "draw/step/gsc-board-memory.h"

#include <glib/gi18n.h>

#define SMALL_LOCAL 8
#define TITLE_HEIGHT 19.0
#define INDEX_WIDTH 34.0
#define WIDEST_CELL 46.0
#define NARROWEST_CELL 34.0
#define BLOCK_GAP 18.0
#define FOLDED_ROWS 2
#define SMALL_GRID_ROWS 32
#define UNFOLDED_ROWS 256

const GscMemorySnapshot *gsc_board_get_small_local(const GscGroupSnapshot *group)
{
    const GscMemorySnapshot *memory = group->memory->len == 1 ? group->memory->pdata[0] : NULL;
    return memory && memory->values->length <= SMALL_LOCAL ? memory : NULL;
}

static gboolean touches(const GscStepState *moment, const GscEvent *event, GscPlace place)
{
    return event->kind != GSC_EVENT_BARRIER && event->region == place.region &&
           (!gsc_step_state_get_region(moment, place.region)->local ||
            (event->group == place.group && event->launch == moment->snapshot->launch));
}

/* For each value of a row, the last event that lights it: of the chosen value's making, or else of
 * the last move. */
static void find_lights(const GscBoard *board, GscPlace first, gsize count, const GscEvent **lights)
{
    const GscStepState *moment = board->moment;
    guint end = board->lineage ? board->lineage->len : board->has_place ? 0 : moment->n_events;
    for (guint i = board->lineage ? 0 : board->since; i < end; i++) {
        const GscEvent *event =
            &moment->events[board->lineage ? g_array_index(board->lineage, guint32, i) : i];
        if (!touches(moment, event, first))
            continue;
        gsize stop = MIN((gsize)event->index + event->count, first.index + count);
        for (gsize index = MAX(event->index, first.index); index < stop; index++)
            lights[index - first.index] = event;
    }
}

static gboolean is_chosen(const GscBoard *board, GscPlace place)
{
    return board->has_place && board->place.region == place.region &&
           board->place.group == place.group && board->place.index == place.index;
}

static void paint_value(GscCanvas *canvas, const GscMemorySnapshot *memory, GscPlace place,
                        GscRect rect, const GscEvent *light)
{
    GscPen *pen = canvas->pen;
    const GscTheme *theme = pen->theme;
    double expected = 0;
    gboolean wrong = gsc_step_state_is_wrong(canvas->board->moment, place, &expected);
    gboolean traced = canvas->board->lineage != NULL;
    gboolean solid = light && !traced && !wrong && light->kind != GSC_EVENT_LOAD;
    GscColour colour = wrong ? theme->wrong : theme->dim;
    if (light && (traced || !wrong))
        colour = traced ? theme->doubt : gsc_theme_get_group_colour(theme, light->group);
    gsc_pen_fill(pen, rect, 4, gsc_theme_tint(theme, colour, solid ? 1 : light ? 0.2 : 0.11));
    if (light || is_chosen(canvas->board, place))
        gsc_pen_outline(pen, gsc_rect_inset(rect, 0.5, 0.5), 4,
                        is_chosen(canvas->board, place) ? theme->ink : colour, 1.8);
    if (wrong)
        gsc_pen_cross(pen, rect.x + rect.width - 4.5, rect.y + 4.5, 2.2, theme->wrong);
    GscColour ink = solid ? theme->paper : wrong ? theme->wrong : theme->ink;
    if (gsc_array_get(memory->unset, place.index) != 0)
        gsc_pen_fit(pen, rect, 13, GSC_TEXT_CENTRE, theme->dim, "?");
    else
        gsc_pen_number(pen, gsc_rect_inset(rect, 2, 0), 13.5, light ? GSC_TEXT_BOLD : 0, ink,
                       memory->values->type, gsc_array_get(memory->values, place.index));
    gsc_canvas_add_spot(canvas, (GscSpot){rect, GSC_SPOT_VALUE, .place = place});
}

void gsc_board_paint_values(GscCanvas *canvas, GscPlace first, gsize count, GscRect cell)
{
    const GscMemorySnapshot *memory = gsc_step_state_get_memory(canvas->board->moment, first);
    g_autofree const GscEvent **lights = g_new0(const GscEvent *, count);
    find_lights(canvas->board, first, count, lights);
    for (gsize i = 0; i < count; i++)
        paint_value(canvas, memory, (GscPlace){first.region, first.group, first.index + i},
                    (GscRect){cell.x + i * cell.width, cell.y, cell.width - 2, cell.height - 2},
                    lights[i]);
}

typedef struct {
    GscPlace place; /* the value of interest */
    gboolean in_focus, foldable;
    gsize length, columns, first_row, n_rows;
    double indent, pitch, width;
} Block;

/* The chosen value, or else the one that was accessed last. */
static void find_interest(const GscBoard *board, Block *block)
{
    const GscStepState *moment = board->moment;
    block->place.index = board->place.index;
    block->in_focus = is_chosen(board, block->place);
    if (block->in_focus)
        return;
    block->place.index = 0;
    for (guint i = moment->n_events; i-- > 0;) {
        if (touches(moment, &moment->events[i], block->place)) {
            block->place.index = moment->events[i].index;
            block->in_focus = !board->has_place && i == moment->last_access;
            return;
        }
    }
}

static Block plan_block(const GscCanvas *canvas, const GscMemorySnapshot *memory, guint group)
{
    const GscBoard *board = canvas->board;
    const GscView *view = &board->moment->experiment->view;
    Block block = {{memory->region, group}, .length = memory->values->length};
    double room = canvas->width - INDEX_WIDTH;
    gsize most = (gsize)(room / NARROWEST_CELL);
    gboolean is_grid = view->kind == GSC_VIEW_GRID && view->buffer == (int)memory->region &&
                       view->columns > 0 && view->columns <= most;
    block.columns = is_grid ? view->columns : block.length <= most ? block.length : most / 8 * 8;
    block.columns = MAX(block.columns, 1);
    gsize rows = gsc_divide_up(block.length, block.columns);
    gsize folded = is_grid && rows <= SMALL_GRID_ROWS ? rows : FOLDED_ROWS;
    block.foldable = rows > folded && memory->region < 64;
    gboolean unfolded = block.foldable && (board->unfolded >> memory->region & 1);
    block.n_rows = MIN(rows, unfolded ? UNFOLDED_ROWS : folded);
    find_interest(board, &block);
    block.first_row = MIN(block.place.index / block.columns / MAX(block.n_rows, 1) * block.n_rows,
                          rows - block.n_rows);
    block.indent = rows > 1 ? INDEX_WIDTH : 0;
    block.pitch = MIN(room / block.columns, block.length == 1 ? 2 * WIDEST_CELL : WIDEST_CELL);
    block.width = rows > 1 ? canvas->width : MAX(block.columns * block.pitch, 130);
    return block;
}

static void paint_title(GscCanvas *canvas, const Block *block, GscRect rect)
{
    GscPen *pen = canvas->pen;
    const GscRegion *region = gsc_step_state_get_region(canvas->board->moment, block->place.region);
    g_autofree char *name = g_strdup_printf("%s %s[%zu]", region->local ? "local" : "global",
                                            region->name, block->length);
    if (block->foldable) {
        gsize first = block->first_row * block->columns;
        gsize last = MIN(first + block->n_rows * block->columns, block->length) - 1;
        g_autofree char *range =
            g_strdup_printf("%zu…%zu  %s", first, last, block->n_rows > FOLDED_ROWS ? "▲" : "▼");
        gsc_pen_fit(pen, rect, 12, GSC_TEXT_RIGHT | GSC_TEXT_BOLD, pen->theme->accent, range);
        gsc_canvas_add_spot(canvas, (GscSpot){rect, GSC_SPOT_FOLD, .place = block->place});
    }
    GscColour colour = region->local ? gsc_theme_get_group_colour(pen->theme, block->place.group)
                                     : pen->theme->ink;
    g_autofree char *title = region->local
                                 ? g_strdup_printf(_("%s of group %u"), name, block->place.group)
                                 : g_strdup(name);
    if (!gsc_pen_fit(pen, rect, 12, GSC_TEXT_LEFT | GSC_TEXT_BOLD, colour, title))
        gsc_pen_paragraph(pen, rect, 11, GSC_TEXT_LEFT | GSC_TEXT_BOLD, colour, region->name);
}

static void paint_block(GscCanvas *canvas, const Block *block, double x, double y)
{
    GscRect title = {x, y, block->width, TITLE_HEIGHT};
    if (gsc_canvas_shows(canvas, title))
        paint_title(canvas, block, title);
    for (gsize row = 0; row < block->n_rows; row++) {
        GscPlace first = block->place;
        first.index = (block->first_row + row) * block->columns;
        GscRect cell = {x + block->indent, y + TITLE_HEIGHT + row * GSC_CELL_HEIGHT, block->pitch,
                        GSC_CELL_HEIGHT};
        if (block->in_focus && block->place.index / block->columns == block->first_row + row)
            canvas->focus = gsc_rect_inset(cell, 0, -TITLE_HEIGHT);
        if (!gsc_canvas_shows(canvas, cell))
            continue;
        if (block->indent > 0)
            gsc_pen_fit(canvas->pen, (GscRect){x, cell.y, block->indent - 5, cell.height - 2}, 11,
                        GSC_TEXT_RIGHT, canvas->pen->theme->dim,
                        gsc_number_format(GSC_TYPE_ULONG, (double)first.index).text);
        gsc_board_paint_values(canvas, first, MIN(block->columns, block->length - first.index),
                               cell);
    }
}

/* `flow` is the row of blocks so far. */
static void add_blocks(GscCanvas *canvas, GscRect *flow, const GPtrArray *memory, guint group)
{
    for (guint i = 0; i < memory->len; i++) {
        Block block = plan_block(canvas, memory->pdata[i], group);
        if (flow->width > 0 && flow->width + block.width > canvas->width)
            *flow = (GscRect){0, flow->y + flow->height};
        paint_block(canvas, &block, flow->width, flow->y);
        flow->width += block.width + BLOCK_GAP;
        flow->height = MAX(flow->height, TITLE_HEIGHT + block.n_rows * GSC_CELL_HEIGHT + 2);
    }
}

double gsc_board_paint_memory(GscCanvas *canvas)
{
    const GscBoard *board = canvas->board;
    const GscGroupSnapshot *group = gsc_step_state_get_group(board->moment, board->group);
    GscRect flow = {0};
    add_blocks(canvas, &flow, board->moment->snapshot->memory, 0);
    if (group && !gsc_board_get_small_local(group))
        add_blocks(canvas, &flow, group->memory, group->group);
    return flow.y + flow.height;
}
