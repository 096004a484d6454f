#include "draw/gsc-cost-picture.h"

#include <glib/gi18n.h>
#include <math.h>

#define TEXT_SIZE 12.0
#define MAX_SECTORS 128 /* that are drawn, and as many rounds */

/* Heights, in sizes of the text. The first two shrink if they must. */
#define LINKS 3.0
#define STACK 9.0
#define ROW 1.5

typedef struct {
    GscPen *pen;
    const GscCostSample *sample;
    gboolean is_local;
    gboolean named; /* the panel above has the same items */
    GArray *units;
    double text, left, width;
    double stretch;
    double y;
} Panel;

static gboolean takes_part(const Panel *self, guint item)
{
    return (self->sample->items >> item & 1) != 0;
}

static GscColour get_colour(const Panel *self)
{
    return self->pen->theme->accent;
}

/* One of 32 columns, for the items or the banks. */
static GscRect get_column(const Panel *self, guint index, double y, double height)
{
    double pitch = self->width / GSC_COST_WIDTH;
    return gsc_rect_inset((GscRect){self->left + index * pitch, y, pitch, height},
                          MIN(1, pitch / 12), 0);
}

static double get_middle(GscRect rect)
{
    return rect.x + rect.width / 2;
}

static void write_paragraph(Panel *self, double size, guint style, GscColour colour,
                            const char *text)
{
    GscRect box = {self->left, self->y, self->width, 6 * size};
    self->y += gsc_pen_paragraph(self->pen, box, size, style | GSC_TEXT_LEFT, colour, text);
}

/* As many of the columns' numbers as there is room for. */
static void number_columns(Panel *self)
{
    double needed = 1.25 * gsc_pen_measure(self->pen, 0.85 * self->text, 0, "00");
    guint step = 1;
    while (step < GSC_COST_WIDTH && step * self->width / GSC_COST_WIDTH < needed)
        step *= 2;
    for (guint i = 0; i < GSC_COST_WIDTH; i += step)
        gsc_pen_text(self->pen, get_middle(get_column(self, i, 0, 0)), self->y + 0.7 * self->text,
                     0.85 * self->text, GSC_TEXT_CENTRE, self->pen->theme->dim,
                     gsc_number_format(GSC_TYPE_UINT, i).text);
    self->y += 1.4 * self->text;
}

static void paint_items(Panel *self)
{
    g_autofree char *caption = g_strdup_printf(_("Work-items of sub-group %u in group %u"),
                                               self->sample->sub_group, self->sample->group);
    if (!self->named)
        write_paragraph(self, self->text, 0, self->pen->theme->dim, caption);
    number_columns(self);
    for (guint i = 0; i < GSC_COST_WIDTH; i++)
        gsc_pen_fill(self->pen, get_column(self, i, self->y, self->text), 2,
                     takes_part(self, i) ? get_colour(self) : self->pen->theme->faint);
    self->y += self->text;
}

static void join(const Panel *self, guint item, double x, double y)
{
    gsc_pen_line(self->pen, get_middle(get_column(self, item, 0, 0)), self->y, x, y,
                 gsc_theme_tint(self->pen->theme, get_colour(self), 0.6), self->text / TEXT_SIZE);
}

static guint32 get_unit(const Panel *self, guint index)
{
    return g_array_index(self->units, guint32, index);
}

/* Fills in the item's bytes, and joins the item to the first of them. */
static void paint_bytes(const Panel *self, guint item, guint32 sector, GscRect box)
{
    gint64 start = (gint64)self->sample->offsets[item] - (gint64)sector * GSC_COST_SECTOR_BYTES;
    gint64 low = MAX(start, 0), high = MIN(start + self->sample->size, GSC_COST_SECTOR_BYTES);
    if (low >= high)
        return;
    double byte = box.width / GSC_COST_SECTOR_BYTES;
    GscRect used = {box.x + (double)low * byte, box.y, MAX((double)(high - low) * byte, 1),
                    box.height};
    if (start >= 0)
        join(self, item, get_middle(used), box.y);
    gsc_pen_fill(self->pen, gsc_rect_inset(used, used.width > 6 ? 0.5 : 0, 0), 0, get_colour(self));
}

/* Sectors that are neighbours in memory stand closer than those that are not. */
static void paint_sectors(Panel *self)
{
    const GscTheme *theme = self->pen->theme;
    guint count = MIN(self->units->len, MAX_SECTORS), breaks = 0;
    for (guint i = 1; i < count; i++)
        breaks += get_unit(self, i) != get_unit(self, i - 1) + 1;
    double gap = MIN(self->text, self->width / count / 6);
    double pitch = MIN((self->width - breaks * gap) / count, self->width / 4);
    GscRect box = {self->left + (self->width - count * pitch - breaks * gap) / 2,
                   self->y + LINKS * self->stretch * self->text, pitch, ROW * self->text};
    for (guint i = 0; i < count; i++, box.x += pitch) {
        box.x += i > 0 && get_unit(self, i) != get_unit(self, i - 1) + 1 ? gap : 0;
        GscRect sector = gsc_rect_inset(box, MIN(self->text / 3, pitch / 24), 0);
        gsc_pen_fill(self->pen, sector, 0, gsc_theme_tint(theme, theme->doubt, 0.3));
        for (guint item = 0; item < GSC_COST_WIDTH; item++) {
            if (takes_part(self, item))
                paint_bytes(self, item, get_unit(self, i), sector);
        }
        gsc_pen_outline(self->pen, sector, 0, theme->dim, MIN(1, pitch / 16));
    }
    self->y = box.y + box.height + 0.3 * self->text;
    write_paragraph(self, self->text, 0, theme->dim,
                    _("Sectors, filled where their bytes are used"));
}

/* Each word lies in its bank's column, in the round in which it is served. */
static void paint_banks(Panel *self)
{
    const GscTheme *theme = self->pen->theme;
    guint rounds = MIN(self->sample->cost, MAX_SECTORS), depth[GSC_COST_BANKS] = {0};
    double top = self->y + LINKS * self->stretch * self->text;
    double pitch = MIN(ROW, STACK * self->stretch / rounds) * self->text;
    for (guint item = 0; item < GSC_COST_WIDTH; item++) {
        guint bank = self->sample->offsets[item] / GSC_COST_BANK_BYTES % GSC_COST_BANKS;
        if (takes_part(self, item))
            join(self, item, get_middle(get_column(self, bank, 0, 0)), top);
    }
    for (guint bank = 0; bank < GSC_COST_BANKS; bank++)
        gsc_pen_fill(self->pen, get_column(self, bank, top, rounds * pitch), 2,
                     gsc_theme_tint(theme, theme->faint, 0.5));
    for (guint i = 0; i < self->units->len; i++) {
        guint bank = get_unit(self, i) % GSC_COST_BANKS, round = depth[bank]++;
        GscRect word = get_column(self, bank, top + round * pitch, pitch - MIN(1, pitch / 4));
        if (round < rounds)
            gsc_pen_fill(self->pen, word, MIN(2, pitch / 4),
                         round == 0 ? get_colour(self) : theme->doubt);
    }
    self->y = top + rounds * pitch;
    number_columns(self);
    write_paragraph(self, self->text, 0, theme->dim, _("Banks, with a row for each round"));
}

static void paint_panel(Panel *self)
{
    const GscTheme *theme = self->pen->theme;
    g_autoptr(GArray) units = gsc_cost_sample_list_units(self->sample, self->is_local);
    g_autofree char *title = gsc_cost_sample_get_title(self->sample, self->is_local);
    g_autofree char *reason = gsc_cost_sample_explain(self->sample, self->is_local);
    self->units = units;
    write_paragraph(self, 1.15 * self->text, GSC_TEXT_BOLD, theme->ink, title);
    write_paragraph(self, self->text, 0, theme->ink, reason);
    self->y += 0.5 * self->text;
    paint_items(self);
    if (self->is_local)
        paint_banks(self);
    else
        paint_sectors(self);
    self->y += self->text * MIN(2 * self->stretch, 1);
}

/* Returns the height that it took. */
static double paint(cairo_t *cr, const GscLineCost *line, const GscTheme *theme, double width,
                    double stretch)
{
    g_auto(GscPen) pen = gsc_pen_new(cr, theme);
    double text = MAX(TEXT_SIZE, theme->smallest_text);
    Panel panel = {
        &pen,           .text = text, .left = text, .width = width - 2 * text, .stretch = stretch,
        .y = 0.7 * text};
    if (panel.width < GSC_COST_WIDTH || line->global.cost + line->local.cost == 0)
        return 0;
    for (panel.is_local = FALSE; panel.is_local <= TRUE; panel.is_local++) {
        panel.sample = panel.is_local ? &line->local : &line->global;
        panel.named = panel.is_local && line->global.cost > 0 &&
                      line->global.group == line->local.group &&
                      line->global.sub_group == line->local.sub_group;
        if (panel.sample->cost > 0)
            paint_panel(&panel);
    }
    return ceil(panel.y);
}

double gsc_cost_picture_measure(const GscLineCost *line, const GscTheme *theme, double width)
{
    return paint(NULL, line, theme, width, 1);
}

void gsc_cost_picture_paint(cairo_t *cr, const GscLineCost *line, const GscTheme *theme,
                            double width, double height)
{
    double stretch = 4;
    while (stretch > 0.3 && paint(NULL, line, theme, width, stretch) > height)
        stretch -= 0.25;
    paint(cr, line, theme, width, stretch);
}
