#include "draw/flow/gsc-grid-painter.h"

#include "model/gsc-experiment.h"

#include <glib/gi18n.h>

#define SMALLEST_SQUARE 6.0
#define LARGEST_SQUARE 60.0 /* in the scene's units */
#define TILE_GAP 0.35       /* in cells */
#define MOST_THREADS 512
#define MOST_THREADS_DRAWN 24

typedef struct {
    const GscDiagramRow *row;
    guint stage, level; /* its column among the panels, and its place in that */
    GscRect area;
    double cell_width, cell_height, x, y; /* zoomed; of the first cell */
} Panel;

typedef struct {
    GscFlowScene *scene;
    const GscDiagram *diagram;
    Panel *panels;
    guint n_panels;
    double top, bottom;
    GscZoomNeed need_across, need_down;
    guint32 traced;  /* the node whose path is drawn, or GSC_NO_NODE */
    GArray *boxes;   /* GscHitBox */
    GArray *threads; /* guint32: the two ends of each edge on it */
} Painter;

static gboolean is_tiled(const Panel *panel)
{
    return panel->row->n_groups > 0;
}

/* From the grid's edge to a cell's, in cells. */
static double get_offset(const Panel *panel, guint axis, guint32 position)
{
    guint32 tiles = is_tiled(panel) ? position / panel->row->tile[axis] : 0;
    return position + TILE_GAP * tiles;
}

static double get_extent(const Panel *panel, guint axis)
{
    return get_offset(panel, axis, (axis ? panel->row->n_lines : panel->row->n_columns) - 1) + 1;
}

static gboolean has_stores(const GscDiagram *diagram, const GscDiagramRow *row)
{
    for (guint i = 0; i < row->nodes->len; i++) {
        if (gsc_diagram_get_node(diagram, g_array_index(row->nodes, guint32, i))->kind !=
            GSC_NODE_INPUT)
            return TRUE;
    }
    return FALSE;
}

/* Side by side or, if `stacked`, with those of one kind above each other. Returns a cell's area. */
static double arrange(Painter *self, gboolean stacked)
{
    const GscFlowScene *scene = self->scene;
    guint n_stages = 0, n_levels = 1, last_kind = G_MAXUINT;
    g_autofree double *widths = g_new0(double, self->n_panels);
    double lines = 1, columns = 0;
    for (guint p = 0; p < self->n_panels; p++) {
        Panel *panel = &self->panels[p];
        guint kind = is_tiled(panel) ? 1 : 2 * (stacked && has_stores(self->diagram, panel->row));
        panel->level = stacked && kind == last_kind ? self->panels[p - 1].level + 1 : 0;
        n_stages += panel->level == 0;
        panel->stage = n_stages - 1;
        n_levels = MAX(n_levels, panel->level + 1);
        columns += MAX(get_extent(panel, 0) - widths[panel->stage], 0);
        widths[panel->stage] = MAX(widths[panel->stage], get_extent(panel, 0));
        lines = MAX(lines, get_extent(panel, 1));
        last_kind = kind;
    }
    double gap = MIN(44 * scene->unit, scene->frame->width * 0.06),
           title = self->n_panels > 1 ? scene->label_size * 1.7 : 0;
    double storey = (self->bottom - self->top) / n_levels, largest = LARGEST_SQUARE * scene->unit;
    double width = MAX((scene->frame->width - 2 - gap * (n_stages - 1)) / columns, 1e-3);
    double height = MAX((storey - title - 3) / lines, 1e-3);
    width = MIN(width, MIN(MAX(height * (self->n_panels > 1 ? 1.5 : 2.5), 8), largest * 1.5));
    height = MIN(height, MIN(MAX(width * (self->n_panels > 1 ? 1.1 : 2.5), 8), largest));
    double x = (scene->frame->width - width * columns - gap * (n_stages - 1)) / 2;
    for (guint p = 0; p < self->n_panels; p++) {
        Panel *panel = &self->panels[p];
        guint count = panel->level + 1;
        while (p + count - panel->level < self->n_panels &&
               self->panels[p + count - panel->level].level > 0)
            count++;
        x += p > 0 && panel->level == 0 ? widths[panel->stage - 1] * width + gap : 0;
        GscRect area = {x, 0, width * get_extent(panel, 0), height * get_extent(panel, 1)};
        area.x += (widths[panel->stage] * width - area.width) / 2;
        area.y = self->top + (self->bottom - self->top) * (panel->level + 0.5) / count +
                 (title - area.height) / 2;
        panel->area = area;
        panel->cell_width = width;
        panel->cell_height = height;
    }
    return width * height;
}

static gboolean has_timeline(const Painter *self)
{
    guint count = self->diagram->stops->len;
    return self->n_panels == 1 && count > 1 && count < self->scene->frame->width / 5;
}

static void lay_out(Painter *self)
{
    GscFlowScene *scene = self->scene;
    const GscViewport *viewport = &scene->frame->viewport;
    self->top = scene->label_size * (has_timeline(self) ? 2.5 : 1.6);
    self->bottom = scene->frame->height - scene->label_size * 1.6;
    double least = 1, comfort = 1, small = scene->theme->smallest_text;
    for (guint p = 0; p < self->n_panels; p++) {
        const GscDiagramRow *row = self->panels[p].row = gsc_diagram_get_row(self->diagram, p);
        double fewest = 0, most = 0;
        gsc_flow_scene_count_digits(scene, row, 0, row->nodes->len, &fewest, &most);
        least = MAX(least, fewest);
        comfort = MAX(comfort, most);
    }
    if (self->n_panels == 0)
        return;
    double stacked = arrange(self, TRUE);
    if (stacked > arrange(self, FALSE) * (self->n_panels > 4 ? 0.6 : 1.2))
        arrange(self, TRUE);
    double width = self->panels[0].cell_width, height = self->panels[0].cell_height;
    self->need_across = (GscZoomNeed){(least * GSC_DIGIT_WIDTH * small + 3) / width,
                                      (comfort * GSC_DIGIT_WIDTH * small * 1.7 + small) / width};
    self->need_down = (GscZoomNeed){small * 1.25 / height, small * 3.2 / height};
    GscSpan across = gsc_span_new(viewport->zoom, viewport->x, self->need_across.most);
    GscSpan down = gsc_span_new(viewport->zoom, viewport->y, self->need_down.most);
    for (guint p = 0; p < self->n_panels; p++) {
        Panel *panel = &self->panels[p];
        panel->cell_width *= across.zoom;
        panel->cell_height *= down.zoom;
        panel->x = panel->area.x - across.start * across.zoom * panel->area.width;
        panel->y = panel->area.y - down.start * down.zoom * panel->area.height;
    }
}

static GscRect get_cell(const Panel *panel, guint32 column)
{
    guint32 n = panel->row->n_columns;
    return (GscRect){panel->x + get_offset(panel, 0, column % n) * panel->cell_width,
                     panel->y + get_offset(panel, 1, column / n) * panel->cell_height,
                     panel->cell_width, panel->cell_height};
}

/* The path goes back for as long as it leads from one grid to another, or stays in its cell. */
static void trace(Painter *self)
{
    const GscDiagram *diagram = self->diagram;
    const GscSelection *selection = self->scene->frame->selection;
    self->traced = selection ? selection->node : diagram->focus;
    if (self->traced == GSC_NO_NODE ||
        gsc_diagram_get_node(diagram, self->traced)->row == GSC_NOBODY ||
        !gsc_flow_scene_has_come(self->scene, gsc_diagram_get_node(diagram, self->traced)->time)) {
        self->traced = GSC_NO_NODE;
        return;
    }
    for (guint next = 0; next <= self->threads->len; next += 2) {
        guint32 index = next == 0 ? self->traced : g_array_index(self->threads, guint32, next - 2);
        const GscNode *node = gsc_diagram_get_node(diagram, index);
        const GscNode *after =
            next > 0
                ? gsc_diagram_get_node(diagram, g_array_index(self->threads, guint32, next - 1))
                : NULL;
        if (after && node->row == after->row &&
            (node->column != after->column || self->n_panels == 1))
            continue;
        for (guint e = 0; e < node->n_edges && self->threads->len < 2 * MOST_THREADS; e++) {
            guint32 ends[] = {gsc_diagram_get_edge(diagram, node, e)->from, index};
            g_array_append_vals(self->threads, ends,
                                gsc_diagram_get_node(diagram, ends[0])->row != GSC_NOBODY ? 2 : 0);
        }
    }
}

typedef struct {
    guint32 node;    /* plus 1 */
    guint8 changing; /* a later store is to come */
    guint8 lit, traced;
} Square;

/* A grid that is alone is worked on in place, and its colours tell how far that has come. */
static gboolean shows_progress(const Painter *self)
{
    return self->n_panels == 1 && self->panels[0].row->tile[0] > 0;
}

static GscColour shade(const Painter *self, const GscNode *node, const Square *square,
                       GscColour *ink)
{
    const GscTheme *theme = self->scene->theme;
    const GscComparison *shared = self->scene->frame->comparison;
    double largest =
        shared ? MAX(shared->high, -shared->low) : MAX(self->diagram->high, -self->diagram->low);
    double size = largest > 0 && isfinite(node->value) ? MIN(fabs(node->value) / largest, 1) : 0;
    *ink = theme->ink;
    if (node->kind == GSC_NODE_START) {
        *ink = size > 0.6 ? theme->paper : theme->ink;
        return gsc_theme_tint(theme, theme->accent, 0.14 + 0.86 * size);
    }
    if (gsc_node_is_faulty(node)) {
        *ink = theme->wrong;
        return gsc_theme_tint(theme, theme->wrong, node->flags & GSC_NODE_CAUSE ? 0.3 : 0.17);
    }
    if (node->kind == GSC_NODE_INPUT &&
        (node->group == GSC_NOBODY || square->changing || shows_progress(self))) {
        *ink = theme->dim;
        return gsc_theme_tint(theme, theme->faint, 0.25 + 0.5 * size);
    }
    if (shows_progress(self) && square->changing)
        return gsc_theme_tint(theme, theme->highlight, 0.55 + 0.45 * size);
    if (shows_progress(self) || node->group == GSC_NOBODY)
        return gsc_theme_tint(theme, theme->accent, 0.2 + 0.25 * size);
    *ink = gsc_theme_get_group_colour(theme, node->group);
    return gsc_theme_tint(theme, *ink, 0.16);
}

static void paint_square(Painter *self, const Square *square, GscRect rect, double size,
                         gboolean single, guint32 lane)
{
    GscFlowScene *scene = self->scene;
    const GscTheme *theme = scene->theme;
    double gap = MIN(rect.width, rect.height) > 26 ? 2 : 1;
    rect = (GscRect){round(rect.x), round(rect.y), round(rect.x + rect.width) - round(rect.x) - gap,
                     round(rect.y + rect.height) - round(rect.y) - gap};
    if (square->node == 0) {
        gsc_pen_fill(&scene->pen, rect, 0, gsc_theme_tint(theme, theme->faint, 0.4));
        return;
    }
    const GscNode *node = gsc_diagram_get_node(self->diagram, square->node - 1);
    GscColour ink, fill = shade(self, node, square, &ink);
    if (!shows_progress(self) && square->traced) {
        const GscNode *end = gsc_diagram_get_node(self->diagram, self->traced);
        fill = gsc_flow_scene_get_colour(
            scene, gsc_node_is_faulty(node) || gsc_node_is_faulty(end) ? node : end);
        ink = theme->paper;
    } else if (scene->frame->selection && !square->lit) {
        fill = gsc_theme_tint(theme, fill, 0.35);
        ink = gsc_theme_tint(theme, ink, 0.45);
    }
    gsc_pen_fill(&scene->pen, rect, gap > 1 ? 4 : 0, fill);
    gboolean written = single && size > 0 && !(node->flags & GSC_NODE_BAND) && scene->pen.cr &&
                       gsc_pen_fit(&scene->pen, gsc_rect_inset(rect, 1, 0), size,
                                   shows_progress(self) ? 0 : GSC_TEXT_BOLD, ink,
                                   gsc_flow_scene_format(
                                       scene, node, gsc_diagram_get_lane(self->diagram, node, lane),
                                       MIN(rect.width / (GSC_DIGIT_WIDTH * size) - 1.5, 6))
                                       .text);
    if (node->flags & GSC_NODE_WRONG && written)
        gsc_pen_line(&scene->pen, rect.x + 1, rect.y + rect.height - 1, rect.x + rect.width - 1,
                     rect.y + rect.height - 1, theme->wrong, 2);
    else if (node->flags & GSC_NODE_WRONG)
        gsc_pen_cross(&scene->pen, rect.x + rect.width / 2, rect.y + rect.height / 2,
                      MIN(MIN(rect.width, rect.height) * 0.3, 6), theme->wrong);
    g_array_append_vals(self->boxes, (&(GscHitBox){square->node - 1, rect}), 1);
}

/* The cells in sight along one axis, taken `bin` at a time. */
typedef struct {
    guint32 first, count, bin;
} Axis;

static Axis find_axis(const Panel *panel, guint axis)
{
    guint32 count = axis ? panel->row->n_lines : panel->row->n_columns, bin = 1;
    double pitch = axis ? panel->cell_height : panel->cell_width;
    double before = (axis ? panel->area.y - panel->y : panel->area.x - panel->x) / pitch;
    double after = before + (axis ? panel->area.height : panel->area.width) / pitch;
    while (pitch * bin < SMALLEST_SQUARE && bin < count)
        bin *= 2;
    guint32 first = (guint32)(before * count / get_extent(panel, axis)) / bin * bin;
    first -= MIN(first, bin);
    return (Axis){first, (guint32)gsc_divide_up((guint64)MIN(ceil(after), count) - first, bin),
                  bin};
}

static void fill_squares(const Painter *self, const Panel *panel, Axis across, Axis down,
                         Square *squares)
{
    const GscDiagramRow *row = panel->row;
    const GscSelection *selection = self->scene->frame->selection;
    for (guint i = 0; i < row->nodes->len; i++) {
        guint32 index = g_array_index(row->nodes, guint32, i);
        const GscNode *node = gsc_diagram_get_node(self->diagram, index);
        guint32 x = (node->column % row->n_columns - across.first) / across.bin;
        guint32 y = (node->column / row->n_columns - down.first) / down.bin;
        for (guint32 lane = 0;
             lane * across.bin < node->span && x + lane < across.count && y < down.count; lane++) {
            Square *square = &squares[y * across.count + x + lane];
            const GscNode *old =
                square->node ? gsc_diagram_get_node(self->diagram, square->node - 1) : NULL;
            square->lit |= selection && selection->lit[index];
            if (!gsc_flow_scene_has_come(self->scene, node->time))
                square->changing = TRUE;
            else if (!old || old->column == node->column || !(old->flags & GSC_NODE_WRONG))
                square->node = index + 1;
        }
    }
    for (guint i = 0; i < self->threads->len; i++) {
        const GscNode *end =
            gsc_diagram_get_node(self->diagram, g_array_index(self->threads, guint32, i));
        guint32 x = (end->column % row->n_columns - across.first) / across.bin;
        guint32 y = (end->column / row->n_columns - down.first) / down.bin;
        if (&self->panels[end->row] == panel && x < across.count && y < down.count)
            squares[y * across.count + x].traced = TRUE;
    }
}

static void paint_borders(Painter *self, const Panel *panel)
{
    const GscDiagramRow *row = panel->row;
    GscRect area = panel->area;
    for (guint axis = 0; axis < 2 && !is_tiled(panel) && row->tile[axis] > 0; axis++) {
        double pitch = (axis ? panel->cell_height : panel->cell_width) * row->tile[axis];
        double start = axis ? area.y : area.x, end = start + (axis ? area.height : area.width);
        double origin = axis ? panel->y : panel->x;
        for (guint64 k = (guint64)((start - origin) / pitch);
             pitch > 10 && origin + (double)k * pitch < end + 1; k++) {
            double at = round(origin + (double)k * pitch) - 0.5;
            gsc_pen_line(&self->scene->pen, axis ? area.x : at, axis ? at : area.y,
                         axis ? area.x + area.width : at, axis ? at : area.y + area.height,
                         self->scene->theme->dim, 1);
        }
    }
}

static void paint_panel(Painter *self, const Panel *panel)
{
    GscFlowScene *scene = self->scene;
    cairo_t *cr = scene->pen.cr;
    Axis across = find_axis(panel, 0), down = find_axis(panel, 1);
    guint first_box = self->boxes->len;
    g_autofree Square *squares = g_new0(Square, (gsize)across.count * down.count + 1);
    fill_squares(self, panel, across, down, squares);
    double least = 0, comfort = 0, small = scene->theme->smallest_text;
    gsc_flow_scene_count_digits(scene, panel->row, 0, panel->row->nodes->len, &least, &comfort);
    double room = (panel->cell_width - 3) / GSC_DIGIT_WIDTH;
    double size =
        room / least < small
            ? 0
            : MAX(MIN(MIN(panel->cell_height * 0.5, room * 0.85 / comfort), 20 * scene->unit),
                  small);
    if (cr) {
        cairo_save(cr);
        cairo_rectangle(cr, panel->area.x - 4, panel->area.y - 4, panel->area.width + 7,
                        panel->area.height + 7);
        cairo_clip(cr);
    }
    for (guint32 i = 0; i < across.count * down.count; i++) {
        guint32 x = across.first + i % across.count * across.bin,
                y = down.first + i / across.count * down.bin;
        GscRect rect = get_cell(panel, y * panel->row->n_columns + x);
        rect.width *= MIN(across.bin, panel->row->n_columns - x);
        rect.height *= MIN(down.bin, panel->row->n_lines - y);
        const GscNode *node =
            squares[i].node ? gsc_diagram_get_node(self->diagram, squares[i].node - 1) : NULL;
        guint32 lane = node && node->span > 1
                           ? MIN(x - node->column % panel->row->n_columns, node->span - 1)
                           : 0;
        if (rect.x + rect.width > panel->area.x && rect.y + rect.height > panel->area.y)
            paint_square(self, &squares[i], rect,
                         lane > 0 && node->first_lane == GSC_NO_NODE ? 0 : size,
                         across.bin * down.bin == 1, lane);
    }
    paint_borders(self, panel);
    for (guint i = first_box; i < self->boxes->len; i++)
        gsc_flow_scene_report(scene, g_array_index(self->boxes, GscHitBox, i).node,
                              g_array_index(self->boxes, GscHitBox, i).rect);
    if (cr)
        cairo_restore(cr);
    if (self->n_panels == 1)
        return;
    g_autofree char *title =
        g_strdup_printf(is_tiled(panel) ? _("%s, in each group") : "%s", panel->row->label);
    GscRect box = {panel->area.x - 12, panel->area.y - scene->label_size * 1.6,
                   panel->area.width + 24, scene->label_size * 1.4};
    if (!gsc_pen_fit(&scene->pen, box, scene->label_size * 1.1, GSC_TEXT_MONO, scene->theme->dim,
                     title))
        gsc_pen_fit(&scene->pen, box, scene->label_size * 1.1, GSC_TEXT_MONO, scene->theme->dim,
                    panel->row->label);
}

static void paint_barrier(Painter *self, const Panel *left, const Panel *right)
{
    GscFlowScene *scene = self->scene;
    double x = (left->area.x + left->area.width + right->area.x) / 2;
    double top = self->bottom, bottom = 0;
    for (const Panel *panel = self->panels; panel <= right; panel++) {
        top = MIN(top, panel->area.y - 6);
        bottom = MAX(bottom, MIN(panel->area.y + panel->area.height + 8, self->bottom));
    }
    gsc_pen_dashes(&scene->pen, x, top, x, bottom, scene->theme->dim);
    gsc_pen_text(&scene->pen, x, bottom + scene->label_size * 0.7, scene->label_size, 0,
                 scene->theme->dim, _("barrier"));
}

/* The line between a cell and its neighbour, on the side that faces `other`. */
static double find_lane(GscRect cell, GscRect other)
{
    return cell.y - 1 + (other.y > cell.y ? cell.height : 0);
}

/* It runs between the lines of each grid, where it crosses no number, and bends in the gap. */
static void paint_thread(Painter *self, const Panel *left, GscRect a, const Panel *right, GscRect b,
                         GscColour colour)
{
    cairo_t *cr = self->scene->pen.cr;
    double exit = left->area.x + left->area.width, entry = right->area.x;
    gboolean at_exit = a.x + a.width * 1.5 > exit, at_entry = b.x - b.width / 2 < entry;
    double y0 = at_exit && right->stage == left->stage + 1 ? a.y + a.height / 2 : find_lane(a, b);
    double y1 = at_entry ? b.y + b.height / 2 : find_lane(b, a), bend = exit;
    for (const Panel *between = left; between < right; between++)
        bend =
            between->stage < right->stage ? MAX(bend, between->area.x + between->area.width) : bend;
    double head = MIN(5 * self->scene->unit, b.width / 3);
    cairo_set_source_rgb(cr, colour.red, colour.green, colour.blue);
    cairo_set_line_width(cr, 1.8 * sqrt(self->scene->unit));
    cairo_move_to(cr, a.x + a.width - 4, y0);
    cairo_line_to(cr, bend, y0);
    cairo_curve_to(cr, (bend + entry) / 2, y0, (bend + entry) / 2 - head, y1, entry - head, y1);
    cairo_line_to(cr, b.x - head, y1);
    cairo_stroke(cr);
    cairo_move_to(cr, b.x + 1, y1);
    cairo_rel_line_to(cr, -head * 1.5, -head * 0.8);
    cairo_rel_line_to(cr, 0, head * 1.6);
    cairo_fill(cr);
}

/* Whether the cell shows this value now, and not a later one. */
static gboolean is_current(const Painter *self, const GscNode *node)
{
    for (guint i = 0; i < self->boxes->len; i++) {
        if (gsc_diagram_get_node(self->diagram, g_array_index(self->boxes, GscHitBox, i).node) ==
            node)
            return TRUE;
    }
    return FALSE;
}

static void paint_threads(Painter *self)
{
    GscFlowScene *scene = self->scene;
    gboolean parted = FALSE, few = self->threads->len <= 2 * MOST_THREADS_DRAWN;
    for (guint i = 0; i < self->threads->len && scene->pen.cr; i += 2) {
        const GscNode *from =
            gsc_diagram_get_node(self->diagram, g_array_index(self->threads, guint32, i));
        const GscNode *to =
            gsc_diagram_get_node(self->diagram, g_array_index(self->threads, guint32, i + 1));
        const Panel *left = &self->panels[from->row], *right = &self->panels[to->row];
        if (!parted && is_tiled(left) && left->stage + 1 == right->stage &&
            from->kind == GSC_NODE_STORE && from->launch == to->launch &&
            ceilf(from->time) < ceilf(to->time)) {
            paint_barrier(self, left, right);
            parted = TRUE;
        }
        GscRect a = get_cell(left, from->column), b = get_cell(right, to->column);
        if (!few || (left == right && from->column == to->column) ||
            !gsc_rect_contains(left->area, a.x + a.width / 2, a.y + a.height / 2) ||
            !gsc_rect_contains(right->area, b.x + b.width / 2, b.y + b.height / 2))
            continue;
        GscColour colour = gsc_flow_scene_get_colour(scene, to);
        if (left == right) {
            gsc_pen_outline(&scene->pen, gsc_rect_inset(a, 0.5, 0.5), 2, scene->theme->ink, 1.4);
            gsc_pen_outline(&scene->pen, gsc_rect_inset(b, 0.5, 0.5), 2,
                            gsc_node_is_faulty(to) ? colour : scene->theme->ink, 2.4);
        } else if (left->stage < right->stage && is_current(self, from) && is_current(self, to)) {
            paint_thread(self, left, a, right, b, colour);
        }
    }
}

static void paint_legend(Painter *self)
{
    GscFlowScene *scene = self->scene;
    const GscTheme *theme = scene->theme;
    gboolean ordered = self->panels[0].row->stride == 0;
    const struct {
        gboolean ordered;
        GscColour colour;
        const char *text;
    } keys[] = {
        {TRUE, gsc_theme_tint(theme, theme->accent, 0.14), _("started first")},
        {TRUE, theme->accent, _("started last")},
        {FALSE, gsc_theme_tint(theme, theme->faint, 0.4), _("not yet written")},
        {FALSE, theme->highlight, _("still changing")},
        {FALSE, gsc_theme_tint(theme, theme->accent, 0.2), _("final")},
        {FALSE, gsc_theme_tint(theme, theme->wrong, 0.3), _("wrong")},
    };
    double size = scene->label_size, x = 1,
           y = self->panels[0].area.y + self->panels[0].area.height + size * 0.95;
    /* A group that alone has started is both the first and the last. */
    gboolean keyed = ordered ? self->diagram->high > 1 : shows_progress(self);
    for (gsize i = 0; i < G_N_ELEMENTS(keys) && keyed; i++) {
        if (keys[i].ordered != ordered ||
            x + size * 1.4 + gsc_pen_measure(&scene->pen, size, 0, keys[i].text) >
                scene->frame->width)
            continue;
        gsc_pen_fill(&scene->pen, (GscRect){x, y - size / 2, size, size}, 2, keys[i].colour);
        x += size * 2.4 + gsc_pen_text(&scene->pen, x + size * 1.35, y, size, GSC_TEXT_LEFT,
                                       theme->dim, keys[i].text);
    }
    if (has_timeline(self))
        gsc_pen_fit(&scene->pen, (GscRect){x, y - size, scene->frame->width - 1 - x, 2 * size},
                    size, GSC_TEXT_RIGHT, theme->dim,
                    self->diagram->launches->len > 1 ? _("top bar: the launches")
                                                     : _("top bar: the barriers"));
}

/* The run from left to right, with a dash for each barrier and a wall after each launch. */
static void paint_timeline(Painter *self)
{
    GscFlowScene *scene = self->scene;
    const GArray *stops = self->diagram->stops;
    GscRect bar = {self->panels[0].area.x, scene->label_size * 1.6, self->panels[0].area.width,
                   scene->label_size * 0.45};
    double pitch = bar.width / stops->len;
    gsc_pen_fill(&scene->pen, bar, 0, scene->theme->faint);
    bar.width = pitch * scene->step;
    gsc_pen_fill(&scene->pen, bar, 0, gsc_theme_tint(scene->theme, scene->theme->accent, 0.55));
    for (guint i = 0; i + 1 < stops->len; i++) {
        double x = round(bar.x + pitch * (i + 1)), top = bar.y - 3, bottom = bar.y + bar.height + 3;
        if (g_array_index(stops, GscStop, i).barrier)
            gsc_pen_dashes(&scene->pen, x, top, x, bottom, scene->theme->dim);
        else
            gsc_pen_line(&scene->pen, x, top, x, bottom, scene->theme->ink, 2.5);
    }
}

static void paint_caption(Painter *self)
{
    const GscDiagram *diagram = self->diagram;
    const GscStop *stop =
        &g_array_index(diagram->stops, GscStop, (guint)MAX(ceil(self->scene->step), 1) - 1);
    const Panel *first = &self->panels[0];
    guint merged = find_axis(first, 0).bin * find_axis(first, 1).bin;
    g_autofree char *aside =
        self->scene->rings        ? g_strdup(_("ringed: first difference"))
        : merged > 1              ? g_strdup(_("cells are merged; zoom in for more"))
        : first->row->stride == 0 ? g_strdup(first->row->label)
        : shows_progress(self) ? g_strdup_printf(_("%s · lines: group borders"), first->row->label)
                               : g_strdup(_("colour: the group that read or stored it"));
    gsc_flow_scene_caption(self->scene, self->scene->label_size * 0.7,
                           gsc_diagram_get_launch(diagram, stop->launch)->caption, aside);
}

void gsc_grids_paint(GscFlowScene *scene)
{
    g_autofree Panel *panels = g_new0(Panel, scene->diagram->rows->len + 1);
    g_autoptr(GArray) boxes = g_array_new(FALSE, FALSE, sizeof(GscHitBox));
    g_autoptr(GArray) threads = g_array_new(FALSE, FALSE, sizeof(guint32));
    Painter self = {scene,          scene->diagram,    panels, scene->diagram->rows->len,
                    .boxes = boxes, .threads = threads};
    if (self.n_panels == 0)
        return;
    lay_out(&self);
    trace(&self);
    for (guint p = 0; p < self.n_panels; p++)
        paint_panel(&self, &panels[p]);
    paint_threads(&self);
    paint_legend(&self);
    paint_caption(&self);
    if (has_timeline(&self))
        paint_timeline(&self);
}

void gsc_grids_measure(GscFlowScene *scene, GscZoomNeed *across, GscZoomNeed *down)
{
    g_autofree Panel *panels = g_new0(Panel, scene->diagram->rows->len + 1);
    Painter self = {scene, scene->diagram, panels, scene->diagram->rows->len};
    lay_out(&self);
    *across = self.need_across;
    *down = self.need_down;
}
