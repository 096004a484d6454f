#include "analysis/flow/gsc-grids.h"

#include "analysis/flow/gsc-buffer-rows.h"

#include <glib/gi18n.h>

#define MOST_SQUARES 16384 /* in a grid that the history does not fill */
#define MOST_FOUND 400000
#define MOST_TILES 64

typedef struct {
    GscFlow *flow;
    guint launch; /* the first with two dimensions */
    gsize across; /* its items, from left to right */
    const gsize *local;
    guint32 *rows;       /* of each region, or GSC_NOBODY */
    guint32 *coarseness; /* for each region: a square stands for this many cells each way */
} Arranger;

static gboolean is_hinted(const GscExperiment *experiment)
{
    return experiment->view.kind == GSC_VIEW_GRID;
}

/* The number of launches if there is none. */
static guint find_flat_launch(const GscFlow *flow)
{
    guint l = 0;
    for (; l < flow->trace->passes->len; l++) {
        const GscLaunch *launch = gsc_experiment_get_launch(flow->experiment, l);
        if (launch->global[0] > 1 && launch->global[1] > 1)
            break;
    }
    return l;
}

gboolean gsc_grids_suit(const GscFlow *flow)
{
    if (flow->trace->passes->len == 0)
        return FALSE;
    /* Only a ledger shows the updates of a contended cell. */
    for (guint32 i = 0; !is_hinted(flow->experiment) && i < flow->links->len; i++) {
        const GscNode *node = gsc_flow_get_node(flow, i);
        if (gsc_flow_get_links(flow, i)->concurrent && node->flags & GSC_NODE_UPDATE)
            return FALSE;
    }
    return is_hinted(flow->experiment) || find_flat_launch(flow) < flow->trace->passes->len;
}

/* The step in a buffer from one item to the one below or beside it, whichever is a line long. */
static gsize find_stride(const Arranger *self, guint buffer, gsize length)
{
    const GscFlow *flow = self->flow;
    gint64 firsts[3] = {-1, -1, -1};
    guint32 group = GSC_NOBODY;
    for (guint32 i = 0; i < flow->n_events; i++) {
        const GscEvent *event = gsc_flow_get_event(flow, i);
        if (event->kind == GSC_EVENT_BARRIER || event->launch != self->launch ||
            event->region != buffer || (group != GSC_NOBODY && event->group != group))
            continue;
        group = event->group;
        guint which = event->item == 0                ? 0
                      : event->item == self->local[0] ? 2
                      : event->item == 1              ? 1
                                                      : 3;
        if (which < 3 && firsts[which] < 0)
            firsts[which] = event->index;
    }
    for (guint which = 2; which > 0; which--) {
        gsize step = (gsize)ABS(firsts[which] - firsts[0]);
        if (firsts[0] >= 0 && firsts[which] >= 0 && step > 1 && length % step == 0)
            return step;
    }
    for (gsize stride = self->across; stride + self->local[0] > self->across && stride > 1;
         stride--) {
        if (length % stride == 0)
            return stride;
    }
    return MIN(self->across, length);
}

static GscDiagramRow *add_grid(Arranger *self, guint region)
{
    self->rows[region] =
        gsc_diagram_add_row(self->flow->diagram, GSC_ROW_GRID, region, self->launch);
    self->coarseness[region] = 1;
    return gsc_diagram_get_row(self->flow->diagram, self->rows[region]);
}

static void add_buffer(Arranger *self, guint buffer)
{
    const GscView *view = &self->flow->experiment->view;
    gsize length = gsc_experiment_get_buffer(self->flow->experiment, buffer)->length;
    gsize stride =
        is_hinted(self->flow->experiment) ? view->columns : find_stride(self, buffer, length);
    gsize lines = gsc_divide_up(MIN(length, GSC_TRACE_VALUES), stride), coarse = 1;
    GscDiagramRow *row = add_grid(self, buffer);
    while (!self->flow->whole &&
           gsc_divide_up(stride, coarse) * gsc_divide_up(lines, coarse) > MOST_SQUARES)
        coarse *= 2;
    self->coarseness[buffer] = (guint32)coarse;
    row->stride = (guint32)stride;
    row->n_columns = (guint32)gsc_divide_up(stride, coarse);
    row->n_lines = (guint32)gsc_divide_up(lines, coarse);
}

/* A tile is as large as the group, perhaps with a border or with padding after each line. */
static guint32 find_tile_stride(const gsize *local, guint32 extent)
{
    for (gsize border = 0; border <= 8; border++) {
        gsize whole = (local[0] + border) * (local[1] + border);
        if (extent <= whole && extent + border >= whole)
            return (guint32)(local[0] + border);
    }
    return (guint32)(extent == (local[0] + 1) * local[1] - 1 ? local[0] + 1 : local[0]);
}

static void add_tiles(Arranger *self, guint region)
{
    const GscFlow *flow = self->flow;
    guint32 extent = 0;
    for (guint32 i = 0; i < flow->links->len; i++) {
        const GscNode *node = gsc_flow_get_node(flow, i);
        extent = node->region == region && node->launch == self->launch
                     ? MAX(extent, node->index + node->count)
                     : extent;
    }
    guint32 n_groups = gsc_diagram_get_launch(flow->diagram, self->launch)->n_groups;
    if (extent == 0 || n_groups > MOST_TILES || !flow->whole)
        return;
    guint32 across = (guint32)gsc_divide_up(self->across, self->local[0]);
    GscDiagramRow *row = add_grid(self, region);
    row->stride = row->tile[0] = MIN(find_tile_stride(self->local, extent), extent);
    row->tile[1] = (guint32)gsc_divide_up(extent, row->stride);
    row->n_groups = n_groups;
    row->n_columns = row->tile[0] * across;
    row->n_lines = row->tile[1] * (guint32)gsc_divide_up(n_groups, across);
}

static void add_grids(Arranger *self)
{
    const GscFlow *flow = self->flow;
    const GscExperiment *experiment = flow->experiment;
    if (is_hinted(experiment)) {
        add_buffer(self, (guint)experiment->view.buffer);
        GscDiagramRow *row = gsc_diagram_get_row(flow->diagram, 0);
        guint32 coarse = self->coarseness[row->region];
        row->tile[0] = MAX((guint32)self->local[0] / coarse, 1);
        row->tile[1] = gsc_experiment_get_launch(experiment, self->launch)->dims > 1
                           ? MAX((guint32)self->local[1] / coarse, 1)
                           : row->n_lines;
        return;
    }
    guint n_buffers = experiment->buffers->len;
    for (guint b = 0; b < n_buffers; b++) {
        if (gsc_buffer_rows_is_input(flow, b) && !gsc_buffer_rows_is_changed(flow, b))
            add_buffer(self, b);
    }
    for (guint r = n_buffers; r < flow->diagram->regions->len; r++) {
        if (gsc_diagram_get_region(flow->diagram, r)->local)
            add_tiles(self, r);
    }
    for (guint b = 0; b < n_buffers; b++) {
        if (gsc_buffer_rows_is_changed(flow, b))
            add_buffer(self, b);
    }
}

static void place(Arranger *self, guint32 index)
{
    GscDiagram *diagram = self->flow->diagram;
    const GscNode *node = gsc_diagram_get_node(diagram, index);
    if (self->rows[node->region] == GSC_NOBODY)
        return;
    const GscDiagramRow *row = gsc_diagram_get_row(diagram, self->rows[node->region]);
    guint32 coarse = self->coarseness[node->region];
    guint32 x = node->index % row->stride / coarse, y = node->index / row->stride / coarse;
    if (row->n_groups > 0) {
        if (node->group >= row->n_groups || y >= row->tile[1])
            return;
        x += node->group % (row->n_columns / row->tile[0]) * row->tile[0];
        y += node->group / (row->n_columns / row->tile[0]) * row->tile[1];
    }
    if (y < row->n_lines)
        gsc_diagram_place(diagram, index, self->rows[node->region], y * row->n_columns + x,
                          node->flags & GSC_NODE_BAND ? 1 : MIN(node->count, row->n_columns - x));
}

/* A node for the square at a cell: the range of its values, and whether any is wrong. */
static void add_square(Arranger *self, GscNodeKind kind, guint buffer, const GscArray *values,
                       gsize cell, guint launch)
{
    GscFlow *flow = self->flow;
    gsize stride = gsc_diagram_get_row(flow->diagram, self->rows[buffer])->stride;
    gsize coarse = self->coarseness[buffer];
    guint32 index = gsc_diagram_add_node(flow->diagram, kind, buffer, (guint32)cell,
                                         gsc_array_get(values, cell));
    GscNode *node = gsc_flow_get_node(flow, index);
    node->launch = launch;
    node->time = kind == GSC_NODE_INPUT ? 0 : (float)flow->diagram->stops->len;
    node->seen = node->value;
    node->flags = coarse > 1 ? GSC_NODE_BAND : 0;
    for (gsize y = 0; y < coarse && coarse > 1; y++) {
        for (gsize x = 0; x < coarse && cell % stride + x < stride; x++) {
            gsize at = MIN(cell + y * stride + x, values->length - 1);
            node->seen = MIN(node->seen, gsc_array_get(values, at));
            node->value = MAX(node->value, gsc_array_get(values, at));
        }
    }
    place(self, index);
}

static void add_starts(Arranger *self, guint buffer, const GscArray *values)
{
    const GscFlow *flow = self->flow;
    const GscDiagramRow *row = gsc_diagram_get_row(flow->diagram, self->rows[buffer]);
    gsize coarse = self->coarseness[buffer];
    gboolean unset =
        gsc_experiment_get_buffer(flow->experiment, buffer)->fill.kind == GSC_FILL_UNSET;
    for (gsize square = 0; square < (gsize)row->n_columns * row->n_lines; square++) {
        gsize cell = (square / row->n_columns * row->stride + square % row->n_columns) * coarse;
        guint32 input = flow->whole ? gsc_flow_find_input(flow, buffer, cell) : GSC_NO_NODE;
        if (input != GSC_NO_NODE)
            place(self, input);
        else if (cell < values->length && !unset)
            add_square(self, GSC_NODE_INPUT, buffer, values, cell, GSC_NOBODY);
    }
}

/* Without a whole history, a square gets a node for each launch that changed its first cell. */
static void add_changes(Arranger *self, GscArray **fronts, guint launch)
{
    GscFlow *flow = self->flow;
    const GscPass *pass = gsc_trace_get_pass(flow->trace, launch);
    g_array_append_vals(flow->diagram->stops, &(GscStop){launch}, 1);
    for (guint i = 0; i < pass->changes->len && flow->diagram->nodes->len < MOST_FOUND; i++) {
        const GscChange *change = &g_array_index(pass->changes, GscChange, i);
        GscArray *front = fronts[change->buffer];
        if (!front)
            continue;
        gsize stride = gsc_diagram_get_row(flow->diagram, self->rows[change->buffer])->stride;
        gsize coarse = self->coarseness[change->buffer],
              end = change->offset + change->values->length;
        g_autoptr(GArray) cells = g_array_new(FALSE, FALSE, sizeof(gsize));
        for (gsize line = change->offset / stride / coarse * coarse; line * stride < end;
             line += coarse) {
            for (gsize cell = line * stride; cell < MIN((line + 1) * stride, end); cell += coarse) {
                if (coarse > 1 ||
                    (cell >= change->offset &&
                     !gsc_values_are_same(gsc_array_get(front, cell),
                                          gsc_array_get(change->values, cell - change->offset))))
                    g_array_append_val(cells, cell);
            }
        }
        gsc_pass_apply(pass, change->buffer, front);
        for (guint c = 0; c < cells->len; c++)
            add_square(self, GSC_NODE_FOUND, change->buffer, front, g_array_index(cells, gsize, c),
                       launch);
    }
}

static int compare_moments(gconstpointer a, gconstpointer b, gpointer flow)
{
    const GscNode *x = gsc_flow_get_node(flow, *(const guint32 *)a);
    const GscNode *y = gsc_flow_get_node(flow, *(const guint32 *)b);
    if (x->launch != y->launch)
        return x->launch < y->launch ? -1 : 1;
    guint32 first = gsc_flow_get_interval(flow, x), second = gsc_flow_get_interval(flow, y);
    return (first > second) - (first < second);
}

/* Between two stops, stores appear in the order in which they were made. */
static void add_stores(Arranger *self)
{
    GscFlow *flow = self->flow;
    GArray *stops = flow->diagram->stops;
    g_autoptr(GArray) stores = g_array_new(FALSE, FALSE, sizeof(guint32));
    for (guint32 i = 0; i < flow->links->len; i++) {
        const GscNode *node = gsc_flow_get_node(flow, i);
        if (node->kind == GSC_NODE_STORE || gsc_flow_is_local(flow, node))
            place(self, i);
        if (node->kind == GSC_NODE_STORE && node->row != GSC_NOBODY)
            g_array_append_val(stores, i);
    }
    g_array_sort_with_data(stores, compare_moments, flow);
    const guint32 *all = (const guint32 *)stores->data;
    for (guint l = 0, first = 0, end; l < flow->diagram->launches->len; l++) {
        guint n_before = stops->len;
        for (; first < stores->len && gsc_flow_get_node(flow, all[first])->launch == l;
             first = end) {
            for (end = first;
                 end < stores->len && compare_moments(&all[first], &all[end], flow) == 0;)
                end++;
            for (guint i = first; i < end; i++)
                gsc_flow_get_node(flow, all[i])->time =
                    (float)(stops->len + (i - first + 1.0) / (end - first));
            const GscNode *last = gsc_flow_get_node(flow, all[end - 1]);
            g_array_append_vals(
                stops, (&(GscStop){l, gsc_flow_get_interval(flow, last) + 1, last->line}), 1);
        }
        if (stops->len == n_before)
            g_array_append_vals(stops, &(GscStop){l}, 1);
        g_array_index(stops, GscStop, stops->len - 1).barrier = 0;
    }
}

/* The grid as the run left it, for the squares whose last store is not in the history. */
static void judge_squares(Arranger *self, guint buffer, GscArray *front, gboolean stale)
{
    GscFlow *flow = self->flow;
    for (guint o = 0; o < flow->trace->outputs->len; o++) {
        const GscOutput *output = gsc_experiment_get_output(flow->experiment, o);
        const GscArray *values = gsc_trace_get_output(flow->trace, o);
        for (gsize i = 0;
             output->buffer == buffer && i < values->length && output->offset + i < front->length;
             i++)
            gsc_array_set(front, output->offset + i, gsc_array_get(values, i));
        stale &=
            !(output->buffer == buffer && output->offset == 0 && values->length >= front->length);
    }
    const GscDiagramRow *row = gsc_diagram_get_row(flow->diagram, self->rows[buffer]);
    gsc_diagram_sort_row(flow->diagram, self->rows[buffer]);
    gsize coarse = self->coarseness[buffer];
    for (guint i = 0, count = row->nodes->len; i < count && !stale; i++) {
        GscNode *node = gsc_flow_get_node(flow, g_array_index(row->nodes, guint32, i));
        if (node->kind == GSC_NODE_STORE ||
            (i + 1 < count &&
             gsc_flow_get_node(flow, g_array_index(row->nodes, guint32, i + 1))->column ==
                 node->column) ||
            (flow->whole && gsc_flow_find_last_store(flow, buffer, node->index) != GSC_NO_NODE))
            continue;
        double last = gsc_array_get(front, node->index);
        if (last < MIN(node->seen, node->value) || last > node->value ||
            (coarse == 1 && last != node->value)) {
            add_square(self, GSC_NODE_FOUND, buffer, front, node->index,
                       flow->trace->passes->len - 1);
            node = gsc_flow_get_node(flow, flow->diagram->nodes->len - 1);
        }
        for (gsize k = 0; k < coarse * coarse; k++) {
            gsize cell = node->index + k / coarse * row->stride + k % coarse;
            if (cell < front->length && node->index % row->stride + k % coarse < row->stride)
                gsc_flow_judge(flow, node, cell, gsc_array_get(front, cell));
        }
    }
}

void gsc_grids_arrange(GscFlow *flow)
{
    GscDiagram *diagram = flow->diagram;
    g_autofree guint32 *rows = g_new(guint32, diagram->regions->len);
    g_autofree guint32 *coarseness = g_new0(guint32, diagram->regions->len);
    memset(rows, 0xff, diagram->regions->len * sizeof *rows);
    guint launch = find_flat_launch(flow) % flow->trace->passes->len;
    Arranger self = {flow,
                     launch,
                     gsc_experiment_get_launch(flow->experiment, launch)->global[0],
                     gsc_trace_get_pass(flow->trace, launch)->local,
                     rows,
                     coarseness};
    diagram->grids = TRUE;
    add_grids(&self);
    g_auto(GscBufferRows) buffers = gsc_buffer_rows_new(flow);
    for (guint b = 0; b < flow->experiment->buffers->len; b++) {
        if (rows[b] != GSC_NOBODY)
            add_starts(&self, b, gsc_buffer_rows_get_front(&buffers, b));
    }
    if (flow->whole)
        add_stores(&self);
    for (guint l = 0; !flow->whole && l < diagram->launches->len; l++)
        add_changes(&self, buffers.fronts, l);
    gboolean stale =
        !flow->whole && (diagram->nodes->len >= MOST_FOUND ||
                         !gsc_trace_get_pass(flow->trace, diagram->launches->len - 1)->kept);
    for (guint b = 0; b < flow->experiment->buffers->len; b++) {
        if (rows[b] != GSC_NOBODY && gsc_buffer_rows_is_changed(flow, b))
            judge_squares(&self, b, buffers.fronts[b], stale);
    }
    for (guint r = 0; r < diagram->rows->len; r++)
        gsc_diagram_sort_row(diagram, r);
}

/* Of those with the most sources, the lowest at the left: a diagonal would hide a transposition. */
static guint32 find_typical(const GscDiagram *diagram, const GscDiagramRow *row)
{
    guint32 best = GSC_NO_NODE, most = 1, leftmost = G_MAXUINT32;
    for (guint i = 0; i < row->nodes->len; i++) {
        guint32 index = g_array_index(row->nodes, guint32, i);
        const GscNode *node = gsc_diagram_get_node(diagram, index);
        guint32 x = node->column % row->n_columns;
        if (node->n_edges > most || (node->n_edges == most && x <= leftmost)) {
            best = index;
            most = node->n_edges;
            leftmost = x;
        }
    }
    return best;
}

char *gsc_grids_choose_example(GscFlow *flow)
{
    GscDiagram *diagram = flow->diagram;
    if (!flow->whole || diagram->rows->len < 2)
        return NULL;
    diagram->focus = find_typical(diagram, gsc_diagram_get_row(diagram, diagram->rows->len - 1));
    if (diagram->focus == GSC_NO_NODE)
        return NULL;
    g_autofree guint8 *used = gsc_flow_new_flags(flow);
    used[diagram->focus] = TRUE;
    gsc_flow_spread_up(flow, used);
    guint32 count = 0, input = GSC_NO_NODE;
    for (guint32 i = 0; i < flow->links->len; i++) {
        gboolean counts = used[i] && gsc_flow_get_node(flow, i)->kind == GSC_NODE_INPUT;
        count += counts;
        input = counts ? i : input;
    }
    g_autofree char *cell = gsc_diagram_name_cell(diagram, diagram->focus);
    g_autofree char *sources =
        count == 1 ? gsc_diagram_name_cell(diagram, input)
                   : g_strdup_printf(ngettext("%u input", "%u inputs", count), count);
    return g_strdup_printf(_("For example, %s comes from %s."), cell, sources);
}
