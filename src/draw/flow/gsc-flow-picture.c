#include "draw/flow/gsc-flow-picture.h"

#include "draw/flow/gsc-grid-painter.h"
#include "draw/flow/gsc-row-layout.h"
#include "draw/flow/gsc-row-painter.h"

/* Detail is worth a new run once no more groups than this are in sight. */
#define MOST_GROUPS_IN_DETAIL 64
#define FEW_GROUPS 8

static void run_scene(const GscDiagram *diagram, cairo_t *cr, const GscFrame *frame, GArray *hits)
{
    g_auto(GscFlowScene) scene = gsc_flow_scene_new(diagram, cr, frame);
    scene.hits = hits;
    if (diagram->grids)
        gsc_grids_paint(&scene);
    else
        gsc_rows_paint(&scene);
}

void gsc_flow_picture_paint(const GscDiagram *diagram, cairo_t *cr, const GscFrame *frame)
{
    run_scene(diagram, cr, frame, NULL);
}

GArray *gsc_flow_picture_list(const GscDiagram *diagram, const GscFrame *frame)
{
    GArray *hits = g_array_new(FALSE, FALSE, sizeof(GscHitBox));
    run_scene(diagram, NULL, frame, hits);
    return hits;
}

gboolean gsc_flow_picture_hit(const GscDiagram *diagram, const GscFrame *frame, double x, double y,
                              GscHitBox *hit)
{
    g_autoptr(GArray) hits = gsc_flow_picture_list(diagram, frame);
    for (guint i = hits->len; i-- > 0;) {
        if (gsc_rect_contains(gsc_rect_inset(g_array_index(hits, GscHitBox, i).rect, -1, -1), x,
                              y)) {
            *hit = g_array_index(hits, GscHitBox, i);
            return TRUE;
        }
    }
    return FALSE;
}

static const GscHitBox *find_box(const GArray *hits, guint32 node)
{
    for (guint i = 0; i < hits->len; i++) {
        if (g_array_index(hits, GscHitBox, i).node == node)
            return &g_array_index(hits, GscHitBox, i);
    }
    return NULL;
}

/* Sideways it keeps to its row where it can; up and down, the nearest row counts most. */
static const GscHitBox *find_neighbour(const GscDiagram *diagram, const GArray *hits,
                                       const GscHitBox *from, int dx, int dy)
{
    const GscHitBox *best = NULL;
    double least = G_MAXDOUBLE;
    guint32 row = gsc_diagram_get_node(diagram, from->node)->row;
    for (guint i = 0; i < hits->len; i++) {
        const GscHitBox *box = &g_array_index(hits, GscHitBox, i);
        double x = box->rect.x - from->rect.x + (box->rect.width - from->rect.width) / 2;
        double y = box->rect.y - from->rect.y + (box->rect.height - from->rect.height) / 2;
        double ahead = x * dx + y * dy, aside = fabs(dx ? y : x);
        gboolean same_row = gsc_diagram_get_node(diagram, box->node)->row == row;
        double cost = diagram->grids ? ahead + 4 * aside : dx ? ahead : 1000 * ahead + aside;
        if (ahead > 2 && box->node != from->node && (diagram->grids || same_row || !dx) &&
            cost < least) {
            least = cost;
            best = box;
        }
    }
    return best;
}

guint32 gsc_flow_picture_move(const GscDiagram *diagram, GscFrame *frame, guint32 node, int dx,
                              int dy)
{
    g_autoptr(GArray) hits = gsc_flow_picture_list(diagram, frame);
    const GscHitBox *from = find_box(hits, node);
    if (!from) {
        from = find_box(hits, diagram->focus);
        return from            ? from->node
               : hits->len > 0 ? g_array_index(hits, GscHitBox, hits->len - 1).node
                               : node;
    }
    const GscHitBox *to = find_neighbour(diagram, hits, from, dx, dy);
    if (!to)
        to = from;
    /* Staying clear of the edge brings the next one into sight. */
    double x = (to->rect.x + to->rect.width / 2) / frame->width,
           y = (to->rect.y + to->rect.height / 2) / frame->height;
    gsc_viewport_pan(&frame->viewport, to == from ? dx * 0.2 : x - CLAMP(x, 0.3, 0.75),
                     to == from ? dy * 0.2 : y - CLAMP(y, 0.25, 0.75));
    return to->node;
}

static void measure(const GscDiagram *diagram, const GscFrame *frame, GscZoomNeed *across,
                    GscZoomNeed *down)
{
    g_auto(GscFlowScene) scene = gsc_flow_scene_new(diagram, NULL, frame);
    if (diagram->grids) {
        gsc_grids_measure(&scene, across, down);
        return;
    }
    g_auto(GscRowLayout) layout = gsc_row_layout_new(&scene);
    *across = layout.need_across;
    *down = layout.need_down;
}

double gsc_flow_picture_get_max_zoom(const GscDiagram *diagram, const GscFrame *frame)
{
    GscZoomNeed across, down;
    measure(diagram, frame, &across, &down);
    return MAX(MAX(across.most, down.most), 1);
}

/* The viewport's start that puts a share of the whole in the middle of a direction. */
static double centre(double zoom, double most, double share)
{
    double own = CLAMP(most, 1, zoom);
    return own > 1 ? CLAMP((share - 0.5 / own) / (1 - 1 / own), 0, 1) * (1 - 1 / zoom) : 0;
}

/* How far down the latest row lies that has begun at the frame's step. */
static double find_progress(const GscDiagram *diagram, const GscFrame *frame)
{
    guint reached = 0;
    for (guint r = 0; r < diagram->rows->len; r++) {
        const GArray *nodes = gsc_diagram_get_row(diagram, r)->nodes;
        if (nodes->len > 0 &&
            gsc_diagram_get_node(diagram, g_array_index(nodes, guint32, 0))->time <= frame->step)
            reached = r;
    }
    return (reached + 0.5) / MAX(diagram->rows->len, 1);
}

GscViewport gsc_flow_picture_fit(const GscDiagram *diagram, const GscFrame *frame, guint32 group)
{
    GscZoomNeed across, down;
    measure(diagram, frame, &across, &down);
    double zoom = MAX(MAX(across.legible, down.legible), 1), x = 0, y = 0;
    const GscNode *focus =
        diagram->focus != GSC_NO_NODE ? gsc_diagram_get_node(diagram, diagram->focus) : NULL;
    const GscDiagramRow *row =
        focus && focus->row != GSC_NOBODY ? gsc_diagram_get_row(diagram, focus->row) : NULL;
    if (row) {
        guint32 line = focus->column / row->n_columns;
        x = (focus->column % row->n_columns + 0.5) / row->n_columns;
        y = diagram->grids ? (line + 0.5) / row->n_lines : (focus->row + 0.5) / diagram->rows->len;
    }
    if (!diagram->grids && (!row || frame->step < diagram->stops->len))
        y = find_progress(diagram, frame);
    if (!diagram->grids && group != GSC_NOBODY && diagram->launches->len > 0)
        x = (group + 0.5) / gsc_diagram_get_launch(diagram, 0)->n_groups;
    return (GscViewport){zoom, centre(zoom, across.most, x), centre(zoom, down.most, y)};
}

GscViewport gsc_flow_picture_survey(const GscDiagram *diagram)
{
    if (diagram->grids || diagram->launches->len != 1)
        return GSC_VIEWPORT_WHOLE;
    const GscDiagramLaunch *launch = gsc_diagram_get_launch(diagram, 0);
    double count = launch->end_group - launch->first_group;
    if (count == 0 || 2 * count > launch->n_groups)
        return GSC_VIEWPORT_WHOLE;
    return (GscViewport){launch->n_groups / MIN(count, FEW_GROUPS),
                         (double)launch->first_group / launch->n_groups, 0};
}

gboolean gsc_flow_picture_wants_detail(const GscDiagram *diagram, const GscFrame *frame,
                                       guint64 *group)
{
    if (diagram->grids || diagram->launches->len == 0)
        return FALSE;
    GscZoomNeed across, down;
    measure(diagram, frame, &across, &down);
    GscSpan span = gsc_span_new(frame->viewport.zoom, frame->viewport.x, across.most);
    const GscDiagramLaunch *launch = gsc_diagram_get_launch(diagram, 0);
    double first = span.start * launch->n_groups, count = launch->n_groups / span.zoom;
    *group = (guint64)(first + count / 2);
    return launch->end_group > 0 &&
           count <= MIN(MOST_GROUPS_IN_DETAIL, launch->end_group - launch->first_group - 1) &&
           (first < launch->first_group || first + count > launch->end_group + 1e-6);
}
