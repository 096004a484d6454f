#include "draw/basics/gsc-basics.h"

#include "model/gsc-fill.h"

#include <glib/gi18n.h>
#include <math.h>

/* The diagram is laid out this tall, and scaled to the height that it gets. */
#define HEIGHT 340.0
#define NARROWEST 880.0
#define LEFT 170.0
#define RIGHT 14.0
#define WIDEST_ITEM 90.0
#define TEXT 15.0
#define ORDER_SEED 3

typedef enum {
    ROW_GLOBAL,
    ROW_GROUP,
    ROW_ITEM,
    ROW_LOCAL_ID,
    ROW_BARRIER,
    ROW_LOCAL,
    ROW_UNITS,
    N_ROWS
} Row;

static const struct {
    double top, height;
    GscTopic topic;
    const char *name, *code;
} rows[N_ROWS] = {
    [ROW_GLOBAL] = {0, 42, GSC_TOPIC_GLOBAL, N_("Global memory"), "global"},
    [ROW_GROUP] = {54, 38, GSC_TOPIC_GROUPS, N_("Work-groups"), "get_group_id(0)"},
    [ROW_ITEM] = {92, 42, GSC_TOPIC_ITEMS, N_("Work-items"), "get_global_id(0)"},
    [ROW_LOCAL_ID] = {134, 38, GSC_TOPIC_GROUPS, N_("Place in the group"), "get_local_id(0)"},
    [ROW_BARRIER] = {172, 22, GSC_TOPIC_LOCAL, N_("Barrier")},
    [ROW_LOCAL] = {194, 42, GSC_TOPIC_LOCAL, N_("Local memory"), "local"},
    [ROW_UNITS] = {246, 94, GSC_TOPIC_UNITS, N_("Compute units")},
};

typedef struct {
    const GscBasics *basics;
    double scale, width, height; /* the size before scaling */
    double pitch;                /* of the items' columns */
    guint groups;
} Layout;

guint gsc_basics_count_range(const GscBasics *self)
{
    return (self->items + self->local - 1) / self->local * self->local;
}

static Layout lay_out(const GscBasics *self, double width, double height)
{
    Layout layout = {self, MIN(height / HEIGHT, width / NARROWEST)};
    guint range = gsc_basics_count_range(self);
    layout.width = width / layout.scale;
    layout.height = height / layout.scale;
    layout.pitch = MIN((layout.width - LEFT - RIGHT) / range, WIDEST_ITEM);
    layout.groups = range / self->local;
    return layout;
}

/* The part of a row that belongs to `count` items from `first`. Spare height stretches the rows. */
static GscRect get_rect(const Layout *layout, Row row, guint first, guint count)
{
    double stretch = layout->height / HEIGHT;
    return (GscRect){LEFT + first * layout->pitch, rows[row].top * stretch, count * layout->pitch,
                     rows[row].height * stretch};
}

int gsc_basics_find_item(const GscBasics *self, double width, double height, double x, double y)
{
    Layout layout = lay_out(self, width, height);
    GscRect columns = get_rect(&layout, ROW_LOCAL, 0, gsc_basics_count_range(self));
    columns.height += columns.y;
    columns.y = 0;
    if (!gsc_rect_contains(columns, x / layout.scale, y / layout.scale))
        return -1;
    return (int)((x / layout.scale - LEFT) / layout.pitch);
}

static void paint_row_name(GscPen *pen, const Layout *layout, Row row)
{
    const GscTheme *theme = pen->theme;
    GscRect band = get_rect(layout, row, 0, 0);
    gboolean topical = rows[row].topic == layout->basics->topic;
    if (topical) {
        gsc_pen_fill(pen, (GscRect){0, band.y, layout->width, band.height}, 6,
                     gsc_theme_tint(theme, theme->ink, 0.08));
        gsc_pen_fill(pen, (GscRect){0, band.y, 5, band.height}, 2, theme->accent);
    }
    GscRect line = {14, band.y + band.height / 2 - (rows[row].code ? 18 : 10), LEFT - 22, 20};
    gsc_pen_fit(pen, line, TEXT, GSC_TEXT_LEFT | (topical ? GSC_TEXT_BOLD : 0), theme->ink,
                _(rows[row].name));
    line.y += 17;
    if (rows[row].code)
        gsc_pen_fit(pen, line, TEXT - 1, GSC_TEXT_LEFT | GSC_TEXT_MONO, theme->dim, rows[row].code);
}

/* The number alone where its word does not fit. */
static void paint_group_name(GscPen *pen, GscRect rect, guint group, GscColour colour)
{
    g_autofree char *name = g_strdup_printf(_("group %ld"), (long)group);
    if (gsc_pen_measure(pen, TEXT, GSC_TEXT_BOLD, name) < rect.width - 4)
        gsc_pen_fit(pen, rect, TEXT, GSC_TEXT_BOLD, colour, name);
    else
        gsc_pen_number(pen, rect, TEXT, GSC_TEXT_BOLD, colour, GSC_TYPE_UINT, group);
}

/* `marked` is the selected item's cell, or past the end. */
static void paint_memory(GscPen *pen, GscRect rect, guint cells, guint marked, GscColour colour)
{
    double pitch = rect.width / cells;
    gsc_pen_fill(pen, rect, 3, pen->theme->paper);
    if (marked < cells)
        gsc_pen_fill(pen, (GscRect){rect.x + marked * pitch, rect.y, pitch, rect.height}, 0,
                     gsc_theme_tint(pen->theme, colour, 0.3));
    for (guint i = 0; i < cells; i++) {
        GscRect cell = {rect.x + i * pitch, rect.y, pitch, rect.height};
        g_autofree char *index = g_strdup_printf(pitch > 32 ? "[%u]" : "%u", i);
        if (i > 0)
            gsc_pen_line(pen, cell.x, cell.y, cell.x, cell.y + cell.height, colour, 0.7);
        gsc_pen_fit(pen, gsc_rect_inset(cell, 1, 0), TEXT - 1, 0, pen->theme->ink, index);
    }
    gsc_pen_outline(pen, rect, 3, colour, 1.5);
}

static void paint_item(GscPen *pen, const Layout *layout, guint item, GscColour colour)
{
    const GscBasics *basics = layout->basics;
    const GscTheme *theme = pen->theme;
    GscRect place = get_rect(layout, ROW_ITEM, item, 1);
    double side = MIN(place.width * 0.8, place.height - 10);
    GscRect disc = gsc_rect_inset(place, (place.width - side) / 2, (place.height - side) / 2);
    gboolean spare = item >= basics->items, selected = item == basics->selected;
    gsc_pen_fill(pen, disc, side / 2, spare ? theme->paper : colour);
    gsc_pen_outline(pen, disc, side / 2, colour, 1);
    if (selected)
        gsc_pen_outline(pen, gsc_rect_inset(disc, -3, -3), side / 2 + 3, theme->ink, 2.5);
    gsc_pen_number(pen, gsc_rect_inset(disc, 1, 0), TEXT + 2, GSC_TEXT_BOLD,
                   spare ? theme->dim : theme->paper, GSC_TYPE_UINT, item);
    gsc_pen_number(pen, get_rect(layout, ROW_LOCAL_ID, item, 1), TEXT + 1,
                   selected ? GSC_TEXT_BOLD : 0, theme->ink, GSC_TYPE_UINT, item % basics->local);
    if (!spare) {
        GscRect cell = get_rect(layout, ROW_GLOBAL, item, 1);
        double x = cell.x + cell.width / 2;
        gsc_pen_line(pen, x, cell.y + cell.height - 7, x, get_rect(layout, ROW_GROUP, 0, 0).y - 3,
                     selected ? theme->ink : colour, selected ? 3 : 1);
    }
}

static void paint_group(GscPen *pen, const Layout *layout, guint group)
{
    guint local = layout->basics->local, first = group * local;
    GscColour colour = gsc_theme_get_group_colour(pen->theme, group);
    GscRect head = get_rect(layout, ROW_GROUP, first, local);
    GscRect memory = get_rect(layout, ROW_LOCAL, first, local);
    GscRect box = gsc_rect_inset(
        (GscRect){head.x, head.y, head.width, memory.y + memory.height - head.y}, 1.5, -3);
    gsc_pen_outline(pen, box, 7, colour, 1.5);
    paint_group_name(pen, head, group, colour);
    for (guint item = first; item < first + local; item++)
        paint_item(pen, layout, item, colour);
    GscRect barrier = get_rect(layout, ROW_BARRIER, first, local);
    double y = barrier.y + barrier.height / 2;
    gsc_pen_dashes(pen, box.x + 4, y, box.x + box.width - 4, y, colour);
    paint_memory(pen, gsc_rect_inset(memory, MIN(7, layout->pitch / 6), 7), local,
                 layout->basics->selected - first, colour);
}

/* The group's place in a fixed shuffle. */
static guint find_turn(guint group, guint groups)
{
    guint turn = 0;
    for (guint other = 0; other < groups; other++)
        turn += gsc_random_at(ORDER_SEED, other) < gsc_random_at(ORDER_SEED, group);
    return turn;
}

static void paint_units(GscPen *pen, const Layout *layout)
{
    const GscTheme *theme = pen->theme;
    guint units = layout->basics->units, waves = (layout->groups + units - 1) / units;
    GscRect area = get_rect(layout, ROW_UNITS, 0, 0);
    area.width = layout->width - LEFT - RIGHT;
    GscRect caption = {area.x, area.y + 3, area.width / 2, 20};
    gsc_pen_fit(pen, caption, TEXT - 1, GSC_TEXT_LEFT, theme->dim,
                _("One possible order, from left to right"));
    caption.x += caption.width;
    gsc_pen_fit(pen, caption, TEXT - 1, GSC_TEXT_RIGHT | GSC_TEXT_BOLD, theme->ink,
                _("End of the launch"));
    GscRect lanes = {area.x, area.y + 26, area.width - 10, area.height - 32};
    double height = lanes.height / units, width = lanes.width / waves;
    for (guint unit = 0; unit < units; unit++)
        gsc_pen_line(pen, lanes.x, lanes.y + (unit + 0.5) * height, area.x + area.width,
                     lanes.y + (unit + 0.5) * height, theme->faint, 2);
    for (guint group = 0; group < layout->groups; group++) {
        guint turn = find_turn(group, layout->groups), wave = turn / units;
        GscColour colour = gsc_theme_get_group_colour(theme, group);
        GscRect slot = {lanes.x + wave * width, lanes.y + turn % units * height, width, height};
        GscRect block = gsc_rect_inset(slot, MIN(5, width / 12), MAX(2, height / 2 - 19));
        gsc_pen_fill(pen, block, 5, gsc_theme_tint(theme, colour, 0.16));
        gsc_pen_outline(pen, block, 5, colour,
                        group == layout->basics->selected / layout->basics->local ? 3 : 1);
        paint_group_name(pen, block, group, colour);
    }
    gsc_pen_fill(pen, (GscRect){area.x + area.width - 5, lanes.y, 5, lanes.height}, 2, theme->ink);
}

void gsc_basics_paint(const GscBasics *self, cairo_t *cr, const GscTheme *theme, double width,
                      double height)
{
    Layout layout = lay_out(self, width, height);
    cairo_save(cr);
    cairo_scale(cr, layout.scale, layout.scale);
    g_auto(GscPen) pen = gsc_pen_new(cr, theme);
    for (Row row = 0; row < N_ROWS; row++)
        paint_row_name(&pen, &layout, row);
    paint_memory(&pen, gsc_rect_inset(get_rect(&layout, ROW_GLOBAL, 0, self->items), 0, 7),
                 self->items, self->selected, theme->dim);
    for (guint group = 0; group < layout.groups; group++)
        paint_group(&pen, &layout, group);
    paint_units(&pen, &layout);
    cairo_restore(cr);
}

char *gsc_basics_describe(const GscBasics *self)
{
    guint range = gsc_basics_count_range(self);
    return g_strdup_printf(_("Cells of global memory: %u. Work-groups: %u, each with its own local "
                             "memory. Items in a group: %u. Spare items: %u. Compute units: %u."),
                           self->items, range / self->local, self->local, range - self->items,
                           self->units);
}

char *gsc_basics_describe_selected(const GscBasics *self)
{
    return g_strdup_printf(
        self->selected < self->items
            ? _("Global id %u = group id %u × group size %u + local id %u")
            : _("Global id %u = group id %u × group size %u + local id %u: a spare item, past the "
                "end of the data"),
        self->selected, self->selected / self->local, self->local, self->selected % self->local);
}
