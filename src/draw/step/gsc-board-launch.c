/* The current launch: a tile for each of its groups, between the walls that part it from the
 * launches before and after. */
#include "draw/step/gsc-board-launch.h"

#include "draw/step/gsc-step-text.h"

#include <glib/gi18n.h>
#include <math.h>

#define TITLE_HEIGHT 24.0
#define WALL_ROOM 84.0
#define WIDEST_TILE 40.0
#define NARROWEST_TILE 5.0
#define LEGIBLE_TILE 22.0
#define MOST_ROWS 3

static void paint_tile(GscCanvas *canvas, GscRect rect, guint group)
{
    GscPen *pen = canvas->pen;
    const GscTheme *theme = pen->theme;
    GscGroupState state = canvas->board->moment->group_states[group];
    GscColour colour = gsc_theme_get_group_colour(theme, group);
    gboolean numbered = rect.width >= LEGIBLE_TILE - 4;
    char text[16];
    g_snprintf(text, sizeof text, state == GSC_GROUP_FINISHED && rect.width > 30 ? "%u ✓" : "%u",
               group);
    if (state == GSC_GROUP_QUEUED)
        gsc_pen_outline(pen, gsc_rect_inset(rect, 0.5, 0.5), 3, numbered ? colour : theme->faint,
                        1);
    else
        gsc_pen_fill(pen, rect, 4,
                     state == GSC_GROUP_RESIDENT
                         ? colour
                         : gsc_theme_tint(theme, theme->dim, numbered ? 0.2 : 0.45));
    GscColour ink = state == GSC_GROUP_RESIDENT ? theme->paper : colour;
    if (numbered)
        gsc_pen_fit(pen, gsc_rect_inset(rect, 1, 0), 13, GSC_TEXT_BOLD,
                    state == GSC_GROUP_FINISHED ? theme->dim : ink, text);
    gsc_canvas_add_spot(canvas, (GscSpot){rect, GSC_SPOT_GROUP, {.group = group}});
}

/* Returns their height. Past what fits, one group's tile stands for its neighbours too. */
static double paint_tiles(GscCanvas *canvas, double left, double width)
{
    guint n_groups = canvas->board->moment->n_groups;
    guint stride = (guint)ceil(n_groups / (MOST_ROWS * floor(width / NARROWEST_TILE)));
    guint n_tiles = (guint)gsc_divide_up(n_groups, stride);
    guint rows = (guint)MIN(ceil(n_tiles * LEGIBLE_TILE / width), MOST_ROWS);
    guint columns = (guint)gsc_divide_up(n_tiles, rows);
    double pitch = MIN(width / columns, WIDEST_TILE), height = rows == 1 ? 25 : 48.0 / MOST_ROWS;
    double gap = pitch < LEGIBLE_TILE ? 2 : 3;
    for (guint i = 0; i < n_tiles; i++) {
        guint row = i / columns;
        GscRect rect = {left + i % columns * pitch, TITLE_HEIGHT + row * height, pitch - gap,
                        height - gap};
        if (gsc_canvas_shows(canvas, rect))
            paint_tile(canvas, rect, i * stride);
    }
    return rows * height;
}

/* `side` is -1 for the launch before, 1 for the one after. */
static void paint_wall(GscCanvas *canvas, double x, double height, int side)
{
    GscPen *pen = canvas->pen;
    g_autofree char *name =
        g_strdup_printf(_("Launch %u"), canvas->board->moment->snapshot->launch + 1 + side);
    gsc_pen_fill(pen, (GscRect){x - 2.5, TITLE_HEIGHT - 1, 5, height - 1}, 2, pen->theme->ink);
    gsc_pen_fit(pen, (GscRect){side < 0 ? 0 : x + 8, TITLE_HEIGHT, WALL_ROOM - 18, height - 3}, 12,
                side < 0 ? GSC_TEXT_RIGHT : GSC_TEXT_LEFT, pen->theme->dim, name);
}

static void paint_title(GscCanvas *canvas)
{
    const GscStepState *moment = canvas->board->moment;
    GscPen *pen = canvas->pen;
    guint queued = moment->snapshot->queued->len, running = moment->snapshot->resident->len;
    g_autofree char *name = gsc_step_text_name_launch(moment, moment->snapshot->launch);
    g_autofree char *counts = g_strdup_printf(_("Groups queued: %u · running: %u · finished: %u"),
                                              queued, running, moment->n_groups - queued - running);
    double used = gsc_pen_text(pen, canvas->width, 10, 12, GSC_TEXT_RIGHT, pen->theme->dim, counts);
    gsc_pen_paragraph(pen, (GscRect){0, 1, canvas->width - used - 12, 20}, 13.5,
                      GSC_TEXT_LEFT | GSC_TEXT_BOLD, pen->theme->ink, name);
}

double gsc_board_paint_launch(GscCanvas *canvas)
{
    const GscStepState *moment = canvas->board->moment;
    guint launch = moment->snapshot->launch;
    double left = launch > 0 ? WALL_ROOM : 0;
    double right = launch + 1 < moment->experiment->launches->len ? WALL_ROOM : 0;
    gboolean shown = canvas->bottom > canvas->top;
    if (shown)
        paint_title(canvas);
    if (moment->n_groups == 1 && left + right == 0)
        return TITLE_HEIGHT - 2;
    double height = paint_tiles(canvas, left, canvas->width - left - right);
    if (shown && left > 0)
        paint_wall(canvas, left - 10, height, -1);
    if (shown && right > 0)
        paint_wall(canvas, canvas->width - right + 10, height, 1);
    return TITLE_HEIGHT + height;
}
