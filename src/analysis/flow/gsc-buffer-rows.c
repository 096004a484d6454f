#include "analysis/flow/gsc-buffer-rows.h"

#include <glib/gi18n.h>

#define MOST_BANDS 4096
#define FEWEST_BANDS 64
#define BANDS_IN_ALL 200000
/* A row of so few results has room to write what was expected beside each. */
#define FEW_RESULTS 2

/* Values that stand for the cells of a row's region from `offset` on. */
typedef struct {
    guint32 row;
    GscNodeKind kind;
    const GscArray *values;
    gsize offset;
    float time;
    gboolean final; /* they are results */
} Stretch;

GscBufferRows gsc_buffer_rows_new(GscFlow *flow)
{
    gsize share = BANDS_IN_ALL / (flow->trace->passes->len + 1);
    return (GscBufferRows){flow, .most_bands = CLAMP(share, FEWEST_BANDS, MOST_BANDS)};
}

void gsc_buffer_rows_clear(GscBufferRows *self)
{
    for (guint i = 0; i < GSC_MAX_BUFFERS; i++)
        gsc_array_unref(self->fronts[i]);
}

GscArray *gsc_buffer_rows_get_front(GscBufferRows *self, guint index)
{
    const GscBuffer *buffer = gsc_experiment_get_buffer(self->flow->experiment, index);
    if (!self->fronts[index])
        self->fronts[index] =
            gsc_fill_to_array(&buffer->fill, buffer->type, MIN(buffer->length, GSC_TRACE_VALUES));
    return self->fronts[index];
}

static gboolean has_table(const GPtrArray *tables, guint region)
{
    return region < tables->len && tables->pdata[region];
}

gboolean gsc_buffer_rows_is_changed(const GscFlow *flow, guint buffer)
{
    for (guint p = 0; p < flow->trace->passes->len; p++) {
        const GscPass *pass = gsc_trace_get_pass(flow->trace, p);
        for (guint i = 0; i < pass->changes->len; i++) {
            if (g_array_index(pass->changes, GscChange, i).buffer == buffer)
                return TRUE;
        }
    }
    return has_table(flow->latest, buffer);
}

gboolean gsc_buffer_rows_is_input(const GscFlow *flow, guint buffer)
{
    const GscBuffer *described = gsc_experiment_get_buffer(flow->experiment, buffer);
    if (described->fill.kind == GSC_FILL_UNSET)
        return FALSE;
    gboolean blank = described->fill.kind == GSC_FILL_VALUES && described->fill.values->length == 1;
    if (!gsc_buffer_rows_is_changed(flow, buffer))
        return !flow->history || has_table(flow->inputs, buffer);
    if (!flow->history)
        return !blank;
    /* A ledger says what its updates read. */
    for (guint32 i = 0; has_table(flow->inputs, buffer) && i < flow->links->len; i++) {
        const GscNode *node = gsc_flow_get_node(flow, i);
        guint32 last = node->kind == GSC_NODE_INPUT && node->region == buffer
                           ? gsc_flow_find_last_store(flow, buffer, node->index)
                           : i;
        if (last != i && (last == GSC_NO_NODE || !blank ||
                          !(gsc_flow_get_node(flow, last)->flags & GSC_NODE_UPDATE)))
            return TRUE;
    }
    return FALSE;
}

gboolean gsc_buffer_rows_is_result(const GscFlow *flow, guint output)
{
    const GscOutput *described = gsc_experiment_get_output(flow->experiment, output);
    return output < flow->trace->outputs->len &&
           (gsc_output_is_judged(described) || gsc_buffer_rows_is_changed(flow, described->buffer));
}

static guint32 add_band(GscFlow *flow, const Stretch *stretch, gsize first, gsize end)
{
    const GscDiagramRow *row = gsc_diagram_get_row(flow->diagram, stretch->row);
    guint32 index = gsc_diagram_add_node(flow->diagram, stretch->kind, row->region, (guint32)first,
                                         gsc_array_get(stretch->values, first - stretch->offset));
    GscNode *node = gsc_flow_get_node(flow, index);
    node->count = (guint32)(end - first);
    node->launch = stretch->kind == GSC_NODE_FOUND ? row->launch : GSC_NOBODY;
    node->seen = node->value;
    node->flags = node->count > 1 ? GSC_NODE_BAND : 0;
    for (gsize i = first; i < end; i++) {
        double value = gsc_array_get(stretch->values, i - stretch->offset);
        node->seen = MIN(node->seen, value);
        node->value = MAX(node->value, value);
        if (stretch->final)
            gsc_flow_judge(flow, node, i, value);
    }
    return index;
}

/* The result as the store that made it left it, or GSC_NO_NODE. */
static guint32 keep_result(GscFlow *flow, const Stretch *stretch, gsize cell)
{
    guint32 region = gsc_diagram_get_row(flow->diagram, stretch->row)->region;
    guint32 from = gsc_flow_find_last_store(flow, region, cell);
    from = from != GSC_NO_NODE ? from : gsc_flow_find_input(flow, region, cell);
    if (from == GSC_NO_NODE || !flow->complete)
        return GSC_NO_NODE;
    GscNode origin = *gsc_flow_get_node(flow, from);
    double value = gsc_array_get(stretch->values, cell - stretch->offset);
    if ((origin.index == cell || origin.first_lane != GSC_NO_NODE) &&
        !gsc_values_are_same(
            gsc_diagram_get_lane(flow->diagram, &origin, (guint32)cell - origin.index), value))
        return GSC_NO_NODE;
    guint32 index =
        gsc_diagram_add_node(flow->diagram, GSC_NODE_KEPT, region, (guint32)cell, value);
    GscNode *node = gsc_flow_get_node(flow, index);
    GscEdge edge = {from, GSC_NO_EVENT, GSC_EDGE_KEEPS};
    g_array_append_val(flow->diagram->edges, edge);
    node->n_edges = 1;
    node->launch = origin.launch;
    node->group = origin.kind == GSC_NODE_STORE ? origin.group : GSC_NOBODY;
    node->item = origin.item;
    node->line = origin.line;
    node->copy = from;
    node->flags = origin.flags & GSC_NODE_SHORT;
    node->expected = origin.expected;
    gsc_flow_judge(flow, node, cell, value);
    if (!(node->flags & GSC_NODE_JUDGED) &&
        (origin.flags & GSC_NODE_TAINTED || gsc_flow_get_links(flow, from)->spoilt))
        node->flags |= GSC_NODE_TAINTED;
    return index;
}

/* Places a node for every cell from `first` to `end` that the row lacks: the flow's own where it
 * has one, and else bands. Columns count from `base`. */
static void fill(GscBufferRows *self, const Stretch *stretch, gsize first, gsize end, gsize base)
{
    GscFlow *flow = self->flow;
    const GscDiagramRow *row = gsc_diagram_get_row(flow->diagram, stretch->row);
    gsize width = 1;
    while (width * self->most_bands < end - first)
        width *= 2;
    g_autofree guint8 *taken = g_malloc0(end - first + 1);
    for (guint i = 0; i < row->nodes->len; i++) {
        const GscNode *node = gsc_flow_get_node(flow, g_array_index(row->nodes, guint32, i));
        for (gsize cell = MAX(node->index, first); cell < MIN(node->index + node->count, end);
             cell++)
            taken[cell - first] = TRUE;
    }
    for (gsize cell = first; flow->history && cell < end; cell++) {
        if (taken[cell - first])
            continue;
        guint32 node = row->kind == GSC_ROW_INPUT ? gsc_flow_find_input(flow, row->region, cell)
                       : stretch->final           ? keep_result(flow, stretch, cell)
                                                  : GSC_NO_NODE;
        if (node == GSC_NO_NODE)
            continue;
        taken[cell - first] = TRUE;
        gsc_diagram_place(flow->diagram, node, stretch->row, (guint32)(cell - base), 1);
        gsc_flow_get_node(flow, node)->time = stretch->time;
    }
    for (gsize cell = first, stop; cell < end; cell = stop) {
        stop = cell + 1;
        if (taken[cell - first])
            continue;
        while (stop < end && stop % width != 0 && !taken[stop - first])
            stop++;
        guint32 node = add_band(flow, stretch, cell, stop);
        gsc_diagram_place(flow->diagram, node, stretch->row, (guint32)(cell - base),
                          (guint32)(stop - cell));
        gsc_flow_get_node(flow, node)->time = stretch->time;
    }
    gsc_diagram_sort_row(flow->diagram, stretch->row);
}

/* So that a value stands above the item that has its number, where that is nearly so anyway. */
static void align_with_groups(const GscFlow *flow, GscDiagramRow *row, gsize length, guint launch)
{
    row->n_columns = (guint32)length;
    if (launch >= flow->diagram->launches->len)
        return;
    const GscDiagramLaunch *groups = gsc_diagram_get_launch(flow->diagram, launch);
    guint64 items = (guint64)groups->n_groups * groups->group_size;
    if (length <= items && length + groups->group_size > items && 2 * length > items &&
        items < G_MAXUINT32)
        row->n_columns = (guint32)items;
    if (row->n_columns % groups->n_groups == 0)
        row->n_groups = groups->n_groups;
}

static gsize measure_input(const GscFlow *flow, guint buffer)
{
    gsize length = gsc_experiment_get_buffer(flow->experiment, buffer)->length, used = 0;
    for (guint32 i = 0; i < flow->links->len; i++) {
        const GscNode *node = gsc_flow_get_node(flow, i);
        used = node->region == buffer ? MAX(used, node->index + node->count) : used;
    }
    return flow->whole && used > 0 && 4 * used < length ? used : length;
}

void gsc_buffer_rows_add_inputs(GscBufferRows *self)
{
    GscFlow *flow = self->flow;
    for (guint buffer = 0; buffer < flow->experiment->buffers->len; buffer++) {
        if (!gsc_buffer_rows_is_input(flow, buffer))
            continue;
        gsize length = measure_input(flow, buffer);
        Stretch stretch = {gsc_diagram_add_row(flow->diagram, GSC_ROW_INPUT, buffer, GSC_NOBODY),
                           GSC_NODE_INPUT, gsc_buffer_rows_get_front(self, buffer)};
        align_with_groups(flow, gsc_diagram_get_row(flow->diagram, stretch.row), length, 0);
        fill(self, &stretch, 0, MIN(length, stretch.values->length), 0);
    }
}

/* The launch's last row of stores to a buffer, or GSC_NOBODY. */
static guint32 find_row(const GscDiagram *diagram, guint first_row, guint buffer)
{
    for (guint r = diagram->rows->len; r-- > first_row;) {
        if (gsc_diagram_get_row(diagram, r)->region == buffer)
            return r;
    }
    return GSC_NOBODY;
}

void gsc_buffer_rows_add_changes(GscBufferRows *self, guint launch, guint first_row, float time)
{
    GscFlow *flow = self->flow;
    const GscPass *pass = gsc_trace_get_pass(flow->trace, launch);
    for (guint i = 0; !flow->whole && i < pass->changes->len; i++) {
        const GscChange *change = &g_array_index(pass->changes, GscChange, i);
        GscArray *front = gsc_buffer_rows_get_front(self, change->buffer);
        gsc_pass_apply(pass, change->buffer, front);
        Stretch stretch = {find_row(flow->diagram, first_row, change->buffer), GSC_NODE_FOUND,
                           front, 0, time};
        gsize first = change->offset, end = first + change->values->length;
        if (stretch.row == GSC_NOBODY) {
            stretch.row =
                gsc_diagram_add_row(flow->diagram, GSC_ROW_BUFFER, change->buffer, launch);
            align_with_groups(flow, gsc_diagram_get_row(flow->diagram, stretch.row),
                              gsc_experiment_get_buffer(flow->experiment, change->buffer)->length,
                              launch);
            first = front->length <= self->most_bands ? 0 : first;
            end = front->length <= self->most_bands ? front->length : end;
        }
        const GscDiagramRow *row = gsc_diagram_get_row(flow->diagram, stretch.row);
        if (row->kind != GSC_ROW_LEDGER && first < row->n_columns)
            fill(self, &stretch, first, MIN(end, row->n_columns), 0);
    }
}

/* The last launch's row that can stand for the output, as all that it lacks is unchanged. Or
 * GSC_NOBODY. */
static guint32 find_result_row(const GscFlow *flow, const GscOutput *output, const GscArray *values)
{
    const GscDiagram *diagram = flow->diagram;
    guint launches = diagram->launches->len;
    guint32 r = launches > 0
                    ? find_row(diagram, gsc_diagram_get_launch(diagram, launches - 1)->first_row,
                               output->buffer)
                    : GSC_NOBODY;
    const GscDiagramRow *row = r != GSC_NOBODY ? gsc_diagram_get_row(diagram, r) : NULL;
    if (!row || (row->kind != GSC_ROW_STORES && row->kind != GSC_ROW_BUFFER) ||
        output->length > row->n_columns)
        return GSC_NOBODY;
    gsize covered = 0;
    for (guint i = 0; i < row->nodes->len; i++) {
        const GscNode *node = gsc_flow_get_node(flow, g_array_index(row->nodes, guint32, i));
        gsize at = node->index - output->offset;
        if (at != node->column || at + node->count > output->length)
            return GSC_NOBODY;
        for (guint32 lane = 0; !(node->flags & GSC_NODE_BAND) && lane < node->count; lane++) {
            if (!gsc_values_are_same(gsc_diagram_get_lane(diagram, node, lane),
                                     gsc_array_get(values, at + lane)))
                return GSC_NOBODY;
        }
        covered += node->count;
    }

    return covered == output->length || flow->whole ? r : GSC_NOBODY;
}

static void add_expected(GscBufferRows *self, const GscOutput *output, guint32 result, float time)
{
    GscDiagram *diagram = self->flow->diagram;
    GscDiagramRow above = *gsc_diagram_get_row(diagram, result);
    Stretch stretch = {gsc_diagram_add_row(diagram, GSC_ROW_EXPECTED, output->buffer, GSC_NOBODY),
                       GSC_NODE_EXPECTED, output->expected, output->offset, time};
    GscDiagramRow *row = gsc_diagram_get_row(diagram, stretch.row);
    g_free(row->label);
    row->label = g_strdup(_("expected"));
    row->n_columns = above.n_columns;
    row->n_groups = above.n_groups;
    fill(self, &stretch, output->offset, output->offset + MIN(output->length, GSC_TRACE_VALUES),
         output->offset);
}

void gsc_buffer_rows_add_results(GscBufferRows *self, float time)
{
    GscFlow *flow = self->flow;
    GscDiagram *diagram = flow->diagram;
    for (guint o = 0; o < flow->experiment->outputs->len; o++) {
        const GscOutput *output = gsc_experiment_get_output(flow->experiment, o);
        if (!gsc_buffer_rows_is_result(flow, o) || output->length == 0)
            continue;
        const GscArray *values = gsc_trace_get_output(flow->trace, o);
        Stretch stretch = {find_result_row(flow, output, values),
                           flow->whole && output->length <= self->most_bands ? GSC_NODE_KEPT
                                                                             : GSC_NODE_FOUND,
                           values,
                           output->offset,
                           time,
                           TRUE};
        if (stretch.row == GSC_NOBODY) {
            stretch.row = gsc_diagram_add_row(diagram, GSC_ROW_RESULT, output->buffer, GSC_NOBODY);
            align_with_groups(flow, gsc_diagram_get_row(diagram, stretch.row), output->length,
                              diagram->launches->len - 1);
            gsc_diagram_get_row(diagram, stretch.row)->foldable = output->length == 1;
        }
        const GArray *nodes = gsc_diagram_get_row(diagram, stretch.row)->nodes;
        for (guint i = 0; i < nodes->len; i++) {
            GscNode *node = gsc_flow_get_node(flow, g_array_index(nodes, guint32, i));
            for (gsize cell = node->index; cell < node->index + node->count; cell++)
                gsc_flow_judge(flow, node, cell, gsc_array_get(values, cell - output->offset));
        }
        fill(self, &stretch, output->offset, output->offset + MIN(output->length, GSC_TRACE_VALUES),
             output->offset);
        if (output->expected && output->length > FEW_RESULTS)
            add_expected(self, output, stretch.row, time);
    }
}
