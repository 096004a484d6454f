#include "draw/flow/gsc-row-painter.h"

#include "draw/flow/gsc-row-cells.h"

#include <glib/gi18n.h>

#define MOST_EDGES 700        /* into one row; more would be a blur */
#define MOST_EDGES_TO_ONE 64u /* of more, an even choice is drawn */
#define MOST_ROWS_CROSSED 2
#define MOST_ROWS_UNCROWDED 10
#define MOST_LONG_EDGES 32 /* values in a row that gets even the edges from far above */

typedef struct {
    GscFlowScene *scene;
    GscRowLayout *layout;
    const GscDiagram *diagram;
    gboolean has_pointers;            /* whose arrows the edges must not drown */
    gboolean has_barriers, has_races; /* among what was drawn */
} Painter;

static gboolean is_in_sight(const Painter *self, double top, double bottom)
{
    return bottom > top && bottom >= 0 && top <= self->scene->frame->height;
}

static double get_slot(const Painter *self, const GscDiagramLaunch *launch)
{
    return gsc_row_layout_get_x(self->layout, 1.0 / launch->n_groups) -
           gsc_row_layout_get_x(self->layout, 0);
}

static GscRect get_box(const Painter *self, guint l, guint32 group)
{
    const GscDiagramLaunch *launch = gsc_diagram_get_launch(self->diagram, l);
    const GscLaunchPlace *place = &self->layout->launches[l];
    double slot = get_slot(self, launch);
    GscRect box = {gsc_row_layout_get_x(self->layout, (double)group / launch->n_groups),
                   place->box_top, slot, place->box_bottom - place->box_top};
    return gsc_rect_inset(box, CLAMP(slot * 0.008, 1, 3), 0);
}

/* None if they are too narrow to be drawn one by one. */
static void find_groups(const Painter *self, guint l, guint32 *first, guint32 *end)
{
    const GscDiagramLaunch *launch = gsc_diagram_get_launch(self->diagram, l);
    const GscLaunchPlace *place = &self->layout->launches[l];
    GscSpan span = self->layout->across;
    *first = *end = (guint32)(span.start * launch->n_groups);
    if (get_slot(self, launch) >= GSC_NARROWEST_BOX &&
        is_in_sight(self, place->box_top, place->box_bottom))
        *end =
            (guint32)MIN(ceil((span.start + 1 / span.zoom) * launch->n_groups), launch->n_groups);
}

static void paint_sub_groups(Painter *self, const GscDiagramLaunch *launch, GscRect box,
                             GscColour colour)
{
    guint size = self->diagram->sub_group_size;
    for (guint item = size;
         size > 0 && item < launch->group_size && box.width * size / launch->group_size > 6;
         item += size) {
        double x = box.x + box.width * item / launch->group_size;
        gsc_pen_line(&self->scene->pen, x, box.y, x, box.y + box.height,
                     gsc_theme_tint(self->scene->theme, colour, 0.45), 1);
    }
}

static void paint_boxes(Painter *self, guint l)
{
    GscFlowScene *scene = self->scene;
    const GscTheme *theme = scene->theme;
    const GscDiagramLaunch *launch = gsc_diagram_get_launch(self->diagram, l);
    guint32 first, end;
    find_groups(self, l, &first, &end);
    GscRect band = get_box(self, l, 0);
    if (first == end && is_in_sight(self, band.y, band.y + band.height))
        gsc_pen_fill(&scene->pen,
                     (GscRect){self->layout->gutter, band.y,
                               scene->frame->width - self->layout->gutter, band.height},
                     0, gsc_theme_tint(theme, theme->accent, GSC_BOX_TINT * 0.7));
    for (guint32 group = first; group < end; group++) {
        GscRect box = get_box(self, l, group);
        GscColour colour = gsc_theme_get_group_colour(theme, group);
        double radius = MIN(7 * scene->unit, box.width / 6);
        gsc_pen_fill(&scene->pen, box, radius, gsc_theme_tint(theme, colour, GSC_BOX_TINT));
        gsc_pen_outline(&scene->pen, box, radius, gsc_theme_tint(theme, colour, 0.85), 1.1);
        paint_sub_groups(self, launch, box, colour);
    }
}

/* The groups that the history leaves out would else look idle. */
static void paint_unrecorded(Painter *self, guint l)
{
    GscFlowScene *scene = self->scene;
    const GscDiagramLaunch *launch = gsc_diagram_get_launch(self->diagram, l);
    GscRect box = get_box(self, l, 0);
    const guint32 ends[][2] = {{0, launch->first_group}, {launch->end_group, launch->n_groups}};
    for (guint side = 0; side < 2 && is_in_sight(self, box.y, box.y + box.height); side++) {
        if (ends[side][0] == ends[side][1])
            continue;
        box.x = MAX(get_box(self, l, ends[side][0]).x, self->layout->gutter);
        box.width = MIN(get_box(self, l, ends[side][1]).x, scene->frame->width) - box.x;
        g_autofree char *text = g_strdup_printf(_("groups %u to %u ran too, but are not in detail"),
                                                ends[side][0], ends[side][1] - 1);
        gsc_pen_fit(&scene->pen, box, scene->label_size, 0, scene->theme->dim, text);
    }
}

static void paint_names(Painter *self, guint l)
{
    GscFlowScene *scene = self->scene;
    guint32 first, end;
    find_groups(self, l, &first, &end);
    g_autofree char *longest = g_strdup_printf(_("group %u"), end);
    double room = get_slot(self, gsc_diagram_get_launch(self->diagram, l)) - 8;
    gboolean in_full =
        gsc_pen_measure(&scene->pen, scene->label_size, GSC_TEXT_BOLD, longest) < room;
    if (!self->layout->launches[l].named ||
        (floor(log10(end + 0.5)) + 1) * GSC_DIGIT_WIDTH * scene->label_size > room)
        return;
    for (guint32 group = first; group < end; group++) {
        GscRect box = get_box(self, l, group);
        GscColour colour = gsc_theme_get_group_colour(scene->theme, group);
        g_autofree char *name = g_strdup_printf(in_full ? _("group %u") : "%u", group);
        double left = MAX(box.x, self->layout->gutter),
               right = MIN(box.x + box.width, scene->frame->width);
        if (right - left > MIN(room, 6 * scene->label_size))
            gsc_flow_scene_label(scene, (left + right) / 2, box.y + scene->label_size * 0.75,
                                 GSC_TEXT_BOLD, colour,
                                 gsc_theme_tint(scene->theme, colour, GSC_BOX_TINT), name);
    }
}

static void paint_barrier(Painter *self, const GscDiagramBarrier *barrier)
{
    GscFlowScene *scene = self->scene;
    const GscDiagramRow *row = gsc_diagram_get_row(self->diagram, barrier->row);
    const GscDiagramLaunch *launch = gsc_diagram_get_launch(self->diagram, row->launch);
    GscRect box = get_box(self, row->launch, barrier->group);
    if (box.x > scene->frame->width || box.x + box.width < 0 || box.height == 0)
        return;
    double y = row->boxed ? self->layout->rows[barrier->row].top
                          : box.y + box.height - self->layout->fence_height;
    double left = box.x + box.width * barrier->first_item / launch->group_size;
    double right = barrier->n_items > 0
                       ? left + box.width * barrier->n_items / launch->group_size - 4
                       : box.x + box.width;
    gsc_pen_dashes(&scene->pen, MAX(left + 4 * (barrier->n_items > 0), 0), y,
                   MIN(right, scene->frame->width), y,
                   gsc_theme_get_group_colour(scene->theme, barrier->group));
    self->has_barriers = TRUE;
}

/* A barrier between a folded row and its copy would have to cross the value that stands for both.
 */
static void paint_barriers(Painter *self)
{
    const GArray *barriers = self->diagram->barriers;
    guint32 row = GSC_NOBODY;
    gboolean shown = FALSE;
    for (guint i = 0; i < barriers->len; i++) {
        const GscDiagramBarrier *barrier = &g_array_index(barriers, GscDiagramBarrier, i);
        if (barrier->row != row) {
            row = barrier->row;
            const GscRowPlace *place = &self->layout->rows[row];
            const GscDiagramLaunch *launch = gsc_diagram_get_launch(
                self->diagram, gsc_diagram_get_row(self->diagram, row)->launch);
            shown = get_slot(self, launch) >= GSC_NARROWEST_BOX && self->layout->pitch > 6 &&
                    is_in_sight(self, place->top - 1, place->top + 1) &&
                    (row == launch->first_row || self->layout->rows[row - 1].height > 0 ||
                     gsc_diagram_get_row(self->diagram, row - 1)->folded);
        }
        if (shown && gsc_flow_scene_has_come(self->scene, barrier->time))
            paint_barrier(self, barrier);
    }
}

static void paint_line(Painter *self, double x0, double y0, double x1, double y1, GscColour colour,
                       double opacity, double width)
{
    cairo_t *cr = self->scene->pen.cr;
    /* cairo's coordinates are 24.8 fixed point, and a deep zoom goes far past that. */
    double share = MIN(1, 2e4 / MAX(MAX(fabs(x0 - x1), fabs(y0 - y1)), 1));
    cairo_set_source_rgba(cr, colour.red, colour.green, colour.blue, opacity);
    cairo_set_line_width(cr, width);
    cairo_move_to(cr, x1, y1);
    cairo_line_to(cr, x1 + (x0 - x1) * share, y1 + (y0 - y1) * share);
    cairo_stroke(cr);
}

/* An edge that does not lead down: straight to a neighbour, and else in a bow beneath the row. */
static void paint_sideways(Painter *self, GscRect from, GscRect to, GscColour colour, double width)
{
    double way = to.x > from.x ? 1 : -1, x0 = from.x + from.width / 2, x1 = to.x + to.width / 2;
    double gap = fabs(x1 - x0) - (from.width + to.width) / 2, y = to.y + to.height / 2;
    if (from.y != to.y) {
        gsc_flow_scene_curve(self->scene,
                             (const double[]){x0, from.y, (x0 + x1) / 2,
                                              (from.y + to.y + to.height) / 2, x1,
                                              to.y + to.height},
                             colour, width, TRUE);
    } else if (gap > 12 && gap < to.width * 1.2) {
        x0 += way * from.width / 2;
        x1 -= way * to.width / 2;
        gsc_flow_scene_curve(self->scene, (const double[]){x0, y, (x0 + x1) / 2, y, x1, y}, colour,
                             width, TRUE);
    } else {
        double lift = MAX(self->layout->pitch - to.height, 10) * 0.9;
        gsc_flow_scene_curve(
            self->scene,
            (const double[]){x0, to.y, (x0 + x1) / 2, to.y - lift, x1 - way * to.width / 4, to.y},
            colour, MIN(width, 2), TRUE);
    }
}

static gboolean has_fault_between(const Painter *self, guint r, GscRect from, GscRect to)
{
    const GArray *nodes = gsc_diagram_get_row(self->diagram, r)->nodes;
    for (guint i = 0; nodes->len <= MOST_LONG_EDGES && i < nodes->len; i++) {
        const GscNode *node = gsc_diagram_get_node(self->diagram, g_array_index(nodes, guint32, i));
        GscRect cell = gsc_row_layout_get_cell(self->layout, node);
        if (gsc_node_is_faulty(node) && cell.y > from.y && cell.y < to.y &&
            (cell.x - from.x) * (to.x - cell.x) > 0)
            return TRUE;
    }
    return FALSE;
}

/* From one update to a later one. It bows over a lost update between them, as a line behind that
 * would seem to come from it. */
static void paint_stair(Painter *self, guint r, GscRect from, GscRect to, GscColour colour,
                        double opacity, double width)
{
    double way = to.x >= from.x ? 1 : -1, x0 = from.x + from.width * (1 + way) / 2;
    double x1 = to.x + to.width * (0.5 - way / 4), y = from.y + from.height * 0.3;
    if (to.y > y && has_fault_between(self, r, from, to))
        gsc_flow_scene_curve(self->scene, (const double[]){x0, y, x1, y, x1, to.y},
                             gsc_theme_tint(self->scene->theme, colour, opacity), width, FALSE);
    else
        paint_line(self, x0, from.y + from.height * 0.7, to.x + to.width * (1 - way) / 2,
                   to.y + to.height * 0.3, colour, opacity, width);
}

static void paint_edge(Painter *self, guint32 index, guint32 shown, const GscEdge *edge,
                       double opacity)
{
    GscFlowScene *scene = self->scene;
    const GscRowLayout *layout = self->layout;
    guint32 source = gsc_row_layout_resolve(layout, edge->from);
    if (source == GSC_NO_NODE || source == shown)
        return;
    const GscNode *from = gsc_diagram_get_node(self->diagram, source),
                  *to = gsc_diagram_get_node(self->diagram, shown);
    const GscSelection *selection = scene->frame->selection;
    gboolean lit = selection && selection->lit[index] &&
                   (selection->lit[edge->from] || selection->node == GSC_NO_NODE);
    gboolean cause = (edge->flags & GSC_EDGE_CAUSE) != 0;
    int crossed = (int)layout->rows[to->row].number - (int)layout->rows[from->row].number - 1;
    gboolean few = gsc_diagram_get_row(self->diagram, to->row)->nodes->len <= MOST_LONG_EDGES;
    gboolean crowded = self->diagram->rows->len > MOST_ROWS_UNCROWDED &&
                       layout->pitch < 3 * scene->theme->smallest_text &&
                       from->launch != to->launch;
    if (!lit && !cause &&
        (opacity == 0 || crossed > (crowded ? 0
                                    : few   ? G_MAXINT
                                            : MOST_ROWS_CROSSED)))
        return;
    GscRect a = gsc_row_layout_get_cell(layout, from), b = gsc_row_layout_get_cell(layout, to);
    const GscNode *owner = from->kind == GSC_NODE_INPUT ? to : from;
    GscColour colour = owner->group == GSC_NOBODY
                           ? scene->theme->dim
                           : gsc_theme_get_group_colour(scene->theme, owner->group);
    double width = 1.2 * sqrt(scene->unit);
    gboolean dotted =
        edge->flags & GSC_EDGE_ADDRESS && gsc_diagram_get_row(self->diagram, from->row)->pointers;
    if (cause || (gsc_node_is_faulty(from) && gsc_node_is_faulty(to)))
        colour = scene->theme->wrong, opacity = 0.8;
    else if (edge->flags & GSC_EDGE_RACES)
        colour = scene->theme->wrong, opacity = 0.9, width *= 1.3, self->has_races = dotted = TRUE;
    else if (self->has_pointers)
        opacity *= 0.25;
    else if (edge->flags & GSC_EDGE_KEEPS || crossed > 0)
        opacity *= 0.6;
    if (selection)
        opacity = lit ? 1 : opacity * 0.22;
    width = cause && b.width > 8 ? width * 2.2 : lit ? width * 1.5 : width;
    GscColour mixed = gsc_theme_tint(scene->theme, colour, cause && !selection ? 1 : opacity);
    double x0 = a.x + a.width / 2, x1 = b.x + b.width / 2;
    cairo_set_dash(scene->pen.cr, (const double[]){width, width * 1.2}, dotted ? 2 : 0, 0);
    if (from->row == to->row && b.y > a.y)
        paint_stair(self, to->row, a, b, colour, opacity * 0.7, width);
    else if (b.y <= a.y)
        paint_sideways(self, a, b, mixed, width);
    else if (cause && b.width > 8)
        gsc_flow_scene_curve(scene,
                             (const double[]){x0, a.y + a.height, (x0 + x1) / 2,
                                              (a.y + a.height + b.y) / 2, x1, b.y},
                             mixed, width, TRUE);
    else if (crossed > 0 && fabs(x1 - x0) < a.width / 2 &&
             gsc_diagram_get_row(self->diagram, from->row + 1)->kind == GSC_ROW_INPUT)
        gsc_flow_scene_curve(
            scene,
            (const double[]){x0 - a.width * 0.3, a.y + a.height, x0 - a.width * 0.9 - 4,
                             a.y + a.height + layout->pitch * 0.7, x1 - b.width * 0.2, b.y},
            mixed, width, FALSE);
    else
        paint_line(self, x0, a.y + a.height, x1, b.y, colour, opacity, width);
    cairo_set_dash(scene->pen.cr, NULL, 0, 0);
}

static void paint_edges(Painter *self, guint r)
{
    const GscDiagramRow *row = gsc_diagram_get_row(self->diagram, r);
    const GscSelection *selection = self->scene->frame->selection;
    guint first, end, count = 0, drawn = 0;
    gsc_row_layout_find_nodes(self->layout, r, &first, &end);
    if (end - first > MOST_EDGES * (selection ? 8 : 1) || row->kind == GSC_ROW_EXPECTED)
        return;
    for (guint i = first; i < end; i++)
        count +=
            MIN(gsc_diagram_get_node(self->diagram, g_array_index(row->nodes, guint32, i))->n_edges,
                MOST_EDGES_TO_ONE);
    double width = self->scene->frame->width;
    double opacity = count > MIN(MOST_EDGES, width / 2.5) || self->layout->pitch < 12
                         ? 0
                         : CLAMP(width / count / 16, 0.25, 0.68);
    for (guint i = first; i < end && drawn < MOST_EDGES; i++) {
        guint32 index = g_array_index(row->nodes, guint32, i),
                shown = gsc_row_layout_resolve(self->layout, index);
        const GscNode *node = gsc_diagram_get_node(self->diagram, index);
        if (shown == GSC_NO_NODE ||
            !gsc_flow_scene_has_come(self->scene,
                                     gsc_diagram_get_node(self->diagram, shown)->time) ||
            (opacity == 0 && !(node->flags & GSC_NODE_CAUSE) &&
             !(selection && selection->lit[index])))
            continue;
        for (guint e = 0; e < node->n_edges && drawn < MOST_EDGES;
             e += (node->n_edges - 1) / MOST_EDGES_TO_ONE + 1, drawn++)
            paint_edge(self, index, shown, gsc_diagram_get_edge(self->diagram, node, e), opacity);
    }
}

/* What stands at the right of a launch's caption: the names of its rows if they have no other
 * place, or else a key to its lines. */
static char *make_aside(const Painter *self, guint l)
{
    const GscDiagramLaunch *launch = gsc_diagram_get_launch(self->diagram, l);
    GString *text = g_string_new(NULL);
    const char *last = "";
    for (guint r = l > 0 ? launch->first_row : 0; self->layout->gutter == 0 && r < launch->end_row;
         r++) {
        const GscDiagramRow *row = gsc_diagram_get_row(self->diagram, r);
        gboolean listed = row->kind == GSC_ROW_INPUT;
        if (!g_str_equal(row->label, last) && !gsc_row_layout_has_heading(self->layout, r))
            g_string_append_printf(text, "%s%s",
                                   text->len == 0 ? ""
                                   : listed       ? ", "
                                                  : " → ",
                                   row->label);
        last = row->label;
    }
    guint sub_group = self->diagram->sub_group_size;
    const char *keys[] = {self->scene->rings ? _("ringed: first difference") : NULL,
                          sub_group > 0 && sub_group < launch->group_size ? _("upright: sub-groups")
                                                                          : NULL,
                          self->has_races ? _("red dots: racing read") : NULL,
                          self->has_barriers ? _("dashed: barrier") : NULL};
    double room = self->scene->frame->width / self->scene->label_size / 0.52 -
                  (double)strlen(launch->caption) - 4;
    for (gsize i = 0; l == 0 && i < G_N_ELEMENTS(keys); i++) {
        if (keys[i] && (double)(g_utf8_strlen(text->str, -1) + g_utf8_strlen(keys[i], -1)) < room)
            g_string_append_printf(text, "%s%s", text->len > 0 ? " · " : "", keys[i]);
    }
    return g_string_free(text, FALSE);
}

static void paint_headings(Painter *self, guint l)
{
    GscFlowScene *scene = self->scene;
    const GscRowLayout *layout = self->layout;
    const GscDiagramLaunch *launch = gsc_diagram_get_launch(self->diagram, l);
    const GscLaunchPlace *place = &layout->launches[l];
    double thickness = MIN(layout->wall_height / 2, 4);
    if (l > 0 && is_in_sight(self, place->wall - thickness, place->wall + thickness))
        gsc_pen_fill(&scene->pen,
                     (GscRect){0, place->wall - thickness / 2, scene->frame->width, thickness}, 2,
                     scene->theme->ink);
    if (is_in_sight(self, place->caption - layout->caption_height,
                    place->caption + layout->caption_height)) {
        g_autofree char *aside = make_aside(self, l);
        gsc_flow_scene_caption(scene, place->caption, launch->caption, *aside ? aside : NULL);
    }
    for (guint r = launch->first_row; r < launch->end_row; r++) {
        if (!gsc_row_layout_has_heading(layout, r) ||
            !is_in_sight(self, layout->rows[r].top - 20, layout->rows[r].top))
            continue;
        g_autofree char *heading = g_strdup_printf(_("Updates of %s, earliest at the top"),
                                                   gsc_diagram_get_row(self->diagram, r)->label);
        gboolean dotted = gsc_row_layout_get_pitch(layout, r) < 2 * scene->theme->smallest_text;
        gsc_flow_scene_caption(scene, layout->rows[r].top - layout->caption_height / 2, heading,
                               dotted ? _("● counted   ✕ lost") : _("read → stored"));
    }
}

static void paint_gutter(Painter *self)
{
    GscFlowScene *scene = self->scene;
    const GscRowLayout *layout = self->layout;
    double size = scene->label_size, free_from = -size;
    for (guint r = 0; layout->gutter > 0 && r < self->diagram->rows->len; r++) {
        const GscRowPlace *place = &layout->rows[r];
        double y = place->top + place->height / 2;
        if (place->height == 0 || y < free_from || y > scene->frame->height + size ||
            gsc_row_layout_has_heading(layout, r))
            continue;
        g_autofree char *name = gsc_row_layout_name_row(layout, r);
        gsc_pen_paragraph(&scene->pen, (GscRect){1, y - size * 0.6, layout->gutter - 3, 1}, size,
                          GSC_TEXT_MONO, scene->theme->dim, name);
        free_from = y + size * 1.05;
    }
}

static gboolean shows_row(const Painter *self, guint r)
{
    const GscRowPlace *place = &self->layout->rows[r];
    /* Of rows that share a few pixels, one is drawn. */
    return is_in_sight(self, place->top, place->top + place->height) &&
           (floor(place->top / 3) != floor((place->top + place->height) / 3) ||
            r + 1 == self->diagram->rows->len);
}

void gsc_rows_paint(GscFlowScene *scene)
{
    g_auto(GscRowLayout) layout = gsc_row_layout_new(scene);
    const GscDiagram *diagram = scene->diagram;
    Painter self = {scene, &layout, diagram};
    for (guint r = 0; r < diagram->rows->len; r++)
        self.has_pointers |= gsc_diagram_get_row(diagram, r)->pointers;
    scene->difference = gsc_row_layout_resolve(&layout, scene->difference);
    cairo_t *cr = scene->pen.cr;
    if (cr) {
        cairo_save(cr);
        cairo_rectangle(cr, MAX(layout.gutter - 3, 0), 0, scene->frame->width,
                        scene->frame->height);
        cairo_clip(cr);
        for (guint l = 0; l < diagram->launches->len; l++) {
            paint_boxes(&self, l);
            paint_unrecorded(&self, l);
        }
        paint_barriers(&self);
        for (guint r = 0; r < diagram->rows->len && layout.pitch > 3; r++) {
            if (is_in_sight(&self, layout.rows[r].top - layout.pitch,
                            layout.rows[r].top + layout.rows[r].height + 1))
                paint_edges(&self, r);
        }
        for (guint l = 0; l < diagram->launches->len && layout.name_height > 0; l++)
            paint_names(&self, l);
    }
    for (guint r = 0; r < diagram->rows->len; r++) {
        if (shows_row(&self, r))
            gsc_row_cells_paint(scene, &layout, r);
    }
    if (!cr)
        return;
    cairo_restore(cr);
    paint_gutter(&self);
    for (guint l = 0; l < diagram->launches->len; l++)
        paint_headings(&self, l);
}
