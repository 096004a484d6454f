#include "draw/flow/gsc-row-cells.h"

#include <glib/gi18n.h>

#define NARROWEST_FRAME 24.0 /* of a cell with a line around it */
#define NARROWEST_BAR 3.0    /* of merged values, in the scene's units */
#define MOST_NOTES 24

typedef struct {
    GscFlowScene *scene;
    const GscRowLayout *layout;
    const GscDiagramRow *row;
    const GscRowPlace *place;
    guint first, end;
    double size; /* of the numbers */
    guint n_notes;
} Painter;

static guint32 get_index(const Painter *self, guint i)
{
    return g_array_index(self->row->nodes, guint32, i);
}

static const GscNode *get_node(const Painter *self, guint i)
{
    return gsc_diagram_get_node(self->scene->diagram, get_index(self, i));
}

/* What was handed on through global memory is solid; the rest is hollow. */
static gboolean is_solid(const Painter *self, const GscNode *node)
{
    if (gsc_node_is_faulty(node))
        return FALSE;
    if (self->row->kind == GSC_ROW_RESULT)
        return node->group != GSC_NOBODY || node->kind == GSC_NODE_FOUND;
    return node->kind == GSC_NODE_STORE &&
           (self->row->kind == GSC_ROW_LEDGER ||
            !gsc_diagram_get_region(self->scene->diagram, node->region)->local);
}

static gboolean is_faint(const Painter *self, const GscNode *node)
{
    return !gsc_node_is_faulty(node) && self->row->kind != GSC_ROW_RESULT &&
           node->kind == GSC_NODE_KEPT && !(node->flags & GSC_NODE_RESULT);
}

static void paint_text(Painter *self, guint32 index, GscRect cell, guint style, GscColour ink)
{
    GscFlowScene *scene = self->scene;
    const GscNode *node = gsc_diagram_get_node(scene->diagram, index);
    GscRect box = gsc_rect_inset(cell, cell.width < NARROWEST_FRAME ? 0 : 2, 0);
    double room = box.width / (GSC_DIGIT_WIDTH * self->size) + 0.6;

    GscNumberText value =
        gsc_flow_scene_format(scene, node, node->value, MIN(room, self->place->digits));
    const char *text = value.text;
    if (node->span > 1) {
        g_autofree char *all = gsc_diagram_list_values(scene->diagram, index);
        g_autofree char *first = g_strconcat(text, "…", NULL);
        if (gsc_pen_fit(&scene->pen, box, self->size, style, ink, all) ||
            gsc_pen_fit(&scene->pen, box, self->size, style, ink, first))
            return;
    }
    if (self->row->kind != GSC_ROW_LEDGER || !(node->flags & GSC_NODE_UPDATE)) {
        gsc_pen_fit(&scene->pen, box, self->size, style, ink, text);
        return;
    }
    GscNumberText seen =
        gsc_flow_scene_format(scene, node, node->seen, MIN(room, self->place->digits));
    if (!self->place->two_lines) {
        g_autofree char *both = g_strdup_printf("%s → %s", seen.text, text);
        if (!gsc_pen_fit(&scene->pen, box, self->size, style, ink, both))
            gsc_pen_fit(&scene->pen, box, self->size, style, ink, text);
        return;
    }
    g_autofree char *stored = g_strdup_printf("→ %s", text);
    box = gsc_rect_inset(box, 0, 1.5);
    box.height /= 2;
    gsc_pen_fit(&scene->pen, box, self->size, 0, ink, seen.text);
    box.y += box.height;
    if (!gsc_pen_fit(&scene->pen, box, self->size, style, ink, stored))
        gsc_pen_fit(&scene->pen, box, self->size, style, ink, text);
}

static void paint_cell(Painter *self, guint32 index, GscRect cell)
{
    GscFlowScene *scene = self->scene;
    const GscTheme *theme = scene->theme;
    const GscNode *node = gsc_diagram_get_node(scene->diagram, index);
    GscColour colour = gsc_flow_scene_get_colour(scene, node);
    gboolean lit = gsc_flow_scene_is_lit(scene, index), faulty = gsc_node_is_faulty(node);
    gboolean solid = is_solid(self, node) && lit, faint = is_faint(self, node) || !lit;
    double radius = MIN(cell.height * 0.2, 6 * scene->unit);
    GscColour fill = solid ? colour : gsc_theme_tint(theme, colour, faulty && lit ? 0.11 : 0);
    if (scene->frame->selection && lit && !solid && !faulty)
        fill = gsc_theme_tint(theme, theme->highlight, 0.75);
    if (cell.width >= NARROWEST_FRAME || solid || faulty || (scene->frame->selection && lit)) {
        gsc_pen_fill(&scene->pen, cell, radius, fill);
        if (!solid)
            gsc_pen_outline(&scene->pen, cell, radius,
                            gsc_theme_tint(theme, colour,
                                           faint    ? 0.3
                                           : faulty ? 1
                                                    : 0.8),
                            faulty && lit ? 1.6 : 1.1);
    }
    GscColour ink = solid                                       ? theme->paper
                    : faulty || node->kind == GSC_NODE_EXPECTED ? colour
                                                                : theme->ink;
    paint_text(self, index, cell, solid || faulty ? GSC_TEXT_BOLD : 0,
               faint ? gsc_theme_tint(theme, ink, lit ? 0.55 : 0.4) : ink);
}

static char *make_note(const Painter *self, guint32 index, GscColour *colour)
{
    const GscFlowScene *scene = self->scene;
    const GscNode *node = gsc_diagram_get_node(scene->diagram, index);
    *colour = gsc_node_is_faulty(node) ? scene->theme->wrong : scene->theme->dim;
    if (node->flags & GSC_NODE_LOST && node->flags & GSC_NODE_ADDS)
        return g_strdup_printf(
            _("%s lost"), gsc_flow_scene_format(scene, node, node->value - node->seen, 5).text);
    if (node->flags & GSC_NODE_LOST)
        return g_strdup(_("lost"));
    if (node->flags & GSC_NODE_UNREAD)
        return g_strdup(_("never read"));
    if (self->row->kind == GSC_ROW_LEDGER)
        return strchr(self->row->label, '[') ? NULL : gsc_diagram_name_cell(scene->diagram, index);
    if (node->flags & GSC_NODE_SHORT)
        return g_strdup_printf(_("should be %s"),
                               gsc_flow_scene_format(scene, node, node->expected, 7).text);
    guint below = node->row + 1;
    if (!(node->flags & GSC_NODE_WRONG) || !(node->flags & GSC_NODE_JUDGED) ||
        (below < scene->diagram->rows->len &&
         gsc_diagram_get_row(scene->diagram, below)->kind == GSC_ROW_EXPECTED) ||
        (self->row->kind != GSC_ROW_RESULT && below < scene->diagram->rows->len))
        return NULL;
    g_autofree char *expected = gsc_diagram_describe_expected(scene->diagram, index);
    return g_strdup_printf(_("expected %s"), expected);
}

/* Beside the value if nothing stands there, and else below it. */
static void paint_note(Painter *self, guint i, GscRect cell)
{
    GscFlowScene *scene = self->scene;
    GscColour colour;
    g_autofree char *note =
        self->n_notes < MOST_NOTES ? make_note(self, get_index(self, i), &colour) : NULL;
    if (!note || !gsc_flow_scene_is_lit(scene, get_index(self, i)))
        return;
    const GscNode *node = get_node(self, i);
    guint style = gsc_node_is_faulty(node) ? GSC_TEXT_BOLD : 0;
    gboolean in_ledger = self->row->kind == GSC_ROW_LEDGER;
    double slot = gsc_row_layout_get_slot(self->layout, node).width;
    if (in_ledger && node->flags & GSC_NODE_LOST && !strchr(self->row->label, '[')) {
        g_autofree char *name = gsc_diagram_name_cell(scene->diagram, get_index(self, i));
        g_autofree char *both = g_strdup_printf("%s: %s", name, note);
        if (gsc_pen_measure(&scene->pen, scene->label_size, style, both) < slot - 6) {
            g_free(note);
            note = g_steal_pointer(&both);
        }
    }
    double width = gsc_pen_measure(&scene->pen, scene->label_size, style, note),
           x = cell.x + cell.width + 6;
    double limit = i + 1 < self->row->nodes->len
                       ? gsc_row_layout_get_cell(self->layout, get_node(self, i + 1)).x
                       : scene->frame->width;
    GscColour ground = scene->theme->paper;
    if (self->row->boxed && self->row->n_groups > 0) {
        limit =
            MIN(limit,
                gsc_row_layout_get_x(self->layout, (node->group + 1.0) / self->row->n_groups) - 3);
        ground = gsc_theme_tint(scene->theme, gsc_theme_get_group_colour(scene->theme, node->group),
                                GSC_BOX_TINT);
    }
    if (!in_ledger && x + width < limit - 2)
        gsc_flow_scene_label(scene, x, cell.y + cell.height / 2, style | GSC_TEXT_LEFT, colour,
                             ground, note);
    else if (width < slot + 2 &&
             (in_ledger || self->place->height - cell.height > 2.2 * scene->label_size))
        gsc_flow_scene_label(scene, cell.x + cell.width / 2,
                             cell.y + cell.height + scene->label_size * 0.68, style, colour, ground,
                             note);
    self->n_notes++;
}

static void paint_pointer(Painter *self, const GscNode *node, GscRect cell)
{
    GscNode target = *node;
    double column = node->column + node->value - node->index;
    if (node->value == node->index || !(column >= 0 && column < self->row->n_columns) ||
        self->place->spread)
        return;
    target.column = (guint32)column;
    GscRect to = gsc_row_layout_get_cell(self->layout, &target);
    double from = cell.x + cell.width * 0.6, x = to.x + to.width * 0.4;
    double lift = MIN(9 + fabs(x - from) * 0.12, MAX(self->place->height - cell.height, 7) * 1.3);
    gsc_flow_scene_curve(self->scene,
                         (const double[]){from, cell.y, (from + x) / 2, cell.y - lift, x, cell.y},
                         self->scene->theme->ink, 1.1, TRUE);
}

static void paint_numbers(Painter *self)
{
    for (guint round = 0; round < 2; round++) {
        for (guint i = self->first; i < self->end; i++) {
            const GscNode *node = get_node(self, i);
            GscRect cell = gsc_row_layout_get_cell(self->layout, node);
            if (!gsc_flow_scene_has_come(self->scene, node->time) ||
                cell.x + cell.width < self->layout->gutter || cell.x > self->scene->frame->width)
                continue;
            if (round == 1) {
                gsc_flow_scene_report(self->scene, get_index(self, i), cell);
            } else if (self->scene->pen.cr) {
                paint_cell(self, get_index(self, i), cell);
                paint_note(self, i, cell);
                if (self->row->pointers)
                    paint_pointer(self, node, cell);
            }
        }
    }
}

/* Values that share a few pixels. */
typedef struct {
    guint32 node; /* the most telling */
    guint weight, count, n_faulty;
    double low, high;
    GscRect rect;
} Bin;

static guint weigh(const GscFlowScene *scene, guint32 index, const GscNode *node)
{
    const GscFrame *frame = scene->frame;
    return 1 + gsc_node_is_faulty(node) + 2 * (frame->selection && frame->selection->lit[index]) +
           4 * ((frame->selection && frame->selection->node == index) ||
                scene->difference == index);
}

static void paint_dot(Painter *self, const Bin *bin, GscColour colour)
{
    double radius = CLAMP(bin->rect.width * 0.45, 2.2, 5), x = bin->rect.x + bin->rect.width / 2;
    double y = bin->rect.y + bin->rect.height / 2;
    GscRect rect = {x - radius, y - radius, 2 * radius, 2 * radius};
    if (bin->n_faulty > 0)
        gsc_pen_cross(&self->scene->pen, x, y, radius, colour);
    else
        gsc_pen_fill(&self->scene->pen, rect, radius, colour);
    gsc_flow_scene_report(self->scene, bin->node, rect);
}

static void paint_bin(Painter *self, const Bin *bin)
{
    GscFlowScene *scene = self->scene;
    const GscNode *node = gsc_diagram_get_node(scene->diagram, bin->node);
    const GscComparison *shared = scene->frame->comparison;
    GscColour colour = gsc_flow_scene_get_colour(scene, node);
    double slot = self->row->n_groups > 0
                      ? gsc_row_layout_get_x(self->layout, 1.0 / self->row->n_groups) -
                            gsc_row_layout_get_x(self->layout, 0)
                      : G_MAXDOUBLE;
    if (slot < GSC_NARROWEST_BOX && node->kind != GSC_NODE_INPUT &&
        node->kind != GSC_NODE_EXPECTED && bin->n_faulty == 0)
        colour = scene->theme->accent;
    double strength = !gsc_flow_scene_is_lit(scene, bin->node)    ? 0.22
                      : is_faint(self, node)                      ? 0.35
                      : is_solid(self, node) || bin->n_faulty > 0 ? 1
                                                                  : 0.65;
    if (self->row->kind == GSC_ROW_LEDGER) {
        paint_dot(self, bin, gsc_theme_tint(scene->theme, colour, strength));
        return;
    }
    double low = shared ? shared->low : scene->diagram->low,
           high = shared ? shared->high : scene->diagram->high;
    double range = high > low ? high - low : 1;
    GscRect rect = bin->rect;
    rect.width =
        MAX(round(rect.x + rect.width) - round(rect.x) - (bin->count == 1 && rect.width > 3), 1);
    rect.x = round(rect.x);
    double bottom = round(rect.y + rect.height * (1 - CLAMP((bin->low - low) / range, 0, 1)));
    double height =
        round(MAX(rect.height * MIN((bin->high - bin->low) / range, 1), MIN(2, rect.height)));
    rect.height = MAX(round(rect.height), 1);
    rect.y = round(rect.y);
    gsc_pen_fill(&scene->pen, rect, 0,
                 gsc_theme_tint(scene->theme, colour, strength * (bin->n_faulty ? 0.5 : 0.38)));
    gsc_pen_fill(&scene->pen, (GscRect){rect.x, MAX(bottom - height, rect.y), rect.width, height},
                 0, gsc_theme_tint(scene->theme, colour, strength));
    gsc_flow_scene_report(scene, bin->node, rect);
}

static void paint_bars(Painter *self)
{
    GscFlowScene *scene = self->scene;
    double pitch = gsc_row_layout_get_pitch(self->layout, get_node(self, self->first)->row);
    Bin bin = {0};
    const GscNode *last = NULL;
    guint64 end_column = 0;
    guint32 share = self->row->n_columns / MAX(self->row->n_groups, 1);
    for (guint i = self->first; i <= self->end; i++) {
        const GscNode *node = i < self->end ? get_node(self, i) : NULL;
        if (node && !gsc_flow_scene_has_come(scene, node->time))
            continue;
        if (last && (!node || node->column >= end_column)) {
            GscRect slot = gsc_row_layout_get_slot(self->layout, last);
            bin.rect.width = slot.x + slot.width - bin.rect.x;
            if (self->row->kind == GSC_ROW_LEDGER)
                bin.rect.y = gsc_row_layout_get_slot(self->layout,
                                                     gsc_diagram_get_node(scene->diagram, bin.node))
                                 .y;
            paint_bin(self, &bin);
            last = NULL;
        }
        if (!node)
            break;
        if (!last) {
            bin = (Bin){.rect = gsc_row_layout_get_slot(self->layout, node)};
            end_column =
                node->column +
                (guint64)ceil(pitch < NARROWEST_BAR ? NARROWEST_BAR * scene->unit / pitch : 1);
            if (share * pitch > GSC_NARROWEST_BOX)
                end_column = MIN(end_column, ((guint64)node->column / share + 1) * share);
        }
        guint weight = weigh(scene, get_index(self, i), node);
        bin.node = weight > bin.weight ? get_index(self, i) : bin.node;
        bin.weight = MAX(bin.weight, weight);
        bin.count++;
        bin.n_faulty += gsc_node_is_faulty(node);
        bin.low = fmin(bin.low, node->flags & GSC_NODE_BAND ? node->seen : node->value);
        bin.high = fmax(bin.high, node->value);
        last = node;
    }
}

/* 0 if the numbers in sight cannot be read. */
static double choose_size(const Painter *self)
{
    const GscFlowScene *scene = self->scene;
    double least = 0, comfort = 0, small = scene->theme->smallest_text;
    if (self->end - self->first > scene->frame->width / 4 + 64 || self->place->cell_height < small)
        return 0;
    GscRect cell = gsc_row_layout_get_cell(self->layout, get_node(self, self->first));
    for (guint i = self->first; i < self->end; i++) {
        if (get_node(self, i)->flags & GSC_NODE_BAND && i > self->first)
            return 0;
        cell.width =
            MIN(cell.width, gsc_row_layout_get_cell(self->layout, get_node(self, i)).width);
    }
    gsc_flow_scene_count_digits(scene, self->row, self->first, self->end, &least, &comfort);
    double room = (cell.width - (cell.width < NARROWEST_FRAME ? 1 : 6)) / GSC_DIGIT_WIDTH;
    if (room / least < small)
        return 0;

    double size = self->place->two_lines
                      ? MIN(cell.height / 2.5, room / (comfort + 2))
                      : MIN(MAX(cell.height * 0.62, MIN(cell.height * 0.85, 13)), room / comfort);
    return CLAMP(size, small, MAX(20 * scene->unit, small * 1.3));
}

void gsc_row_cells_paint(GscFlowScene *scene, const GscRowLayout *layout, guint row)
{
    Painter self = {scene, layout, gsc_diagram_get_row(scene->diagram, row), &layout->rows[row]};
    gsc_row_layout_find_nodes(layout, row, &self.first, &self.end);
    if (self.first == self.end)
        return;
    self.size = choose_size(&self);
    if (self.size > 0)
        paint_numbers(&self);
    else
        paint_bars(&self);
}
