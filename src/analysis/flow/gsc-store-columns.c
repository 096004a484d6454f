#include "analysis/flow/gsc-store-columns.h"

#include <glib/gi18n.h>

/* Past these, rows are too fine for kept values to be told apart. */
#define MOST_NODES_TO_KEEP 4096
#define MOST_ROWS_TO_KEEP 48

static GscNode *get_member(const GscDiagram *diagram, const GscDiagramRow *row, guint i)
{
    return gsc_diagram_get_node(diagram, g_array_index(row->nodes, guint32, i));
}

static int compare_makers(gconstpointer a, gconstpointer b, gpointer diagram)
{
    const GscNode *x = gsc_diagram_get_node(diagram, *(const guint32 *)a);
    const GscNode *y = gsc_diagram_get_node(diagram, *(const guint32 *)b);
    if (x->group != y->group)
        return x->group < y->group ? -1 : 1;
    if (x->flags & GSC_NODE_CONTENDED && x->item != y->item)
        return x->item < y->item ? -1 : 1;
    return (x->index > y->index) - (x->index < y->index);
}

/* Numbers each group's nodes in `column`, and returns the most that one has. */
static guint32 count_in_groups(GscDiagram *diagram, GscDiagramRow *row)
{
    g_array_sort_with_data(row->nodes, compare_makers, diagram);
    guint32 most = 1;
    for (guint i = 0; i < row->nodes->len; i++) {
        GscNode *node = get_member(diagram, row, i);
        const GscNode *before = i > 0 ? get_member(diagram, row, i - 1) : NULL;
        node->column = before && before->group == node->group ? before->column + 1 : 0;
        most = MAX(most, node->column + 1);
    }
    return most;
}

/* Each node's column so far counts from the start of its group's share. */
static void deal(GscDiagram *diagram, GscDiagramRow *row, guint32 share)
{
    row->n_groups = gsc_diagram_get_launch(diagram, row->launch)->n_groups;
    guint32 merged = (guint32)((guint64)share * row->n_groups / G_MAXUINT32) + 1;
    row->n_columns = MAX(share / merged, 1) * row->n_groups;
    for (guint i = 0; i < row->nodes->len; i++) {
        GscNode *node = get_member(diagram, row, i);
        node->column = node->group * MAX(share / merged, 1) + node->column / merged;
    }
}

static void assign_ledger(const GscFlow *flow, GscDiagramRow *row)
{
    GscDiagram *diagram = flow->diagram;
    gboolean one_cell = TRUE;
    for (guint i = 0; i < row->nodes->len; i++) {
        guint32 index = g_array_index(row->nodes, guint32, i), previous = index;
        GscNode *node = gsc_diagram_get_node(diagram, index);
        do
            previous = gsc_flow_get_links(flow, previous)->previous;
        while (previous != GSC_NO_NODE &&
               gsc_diagram_get_node(diagram, previous)->copy != GSC_NO_NODE);
        const GscNode *before =
            previous != GSC_NO_NODE ? gsc_diagram_get_node(diagram, previous) : NULL;
        node->rank = before && before->row == node->row ? before->rank + 1 : 0;
        row->n_lines = MAX(row->n_lines, node->rank + 1);
        node->flags &= ~(guint32)GSC_NODE_WRONG; /* the result's own row says so */
        one_cell &= node->index == get_member(diagram, row, 0)->index;
    }
    if (one_cell) {
        g_free(row->label);
        row->label = gsc_diagram_name_cell(diagram, g_array_index(row->nodes, guint32, 0));
    }
    deal(diagram, row, count_in_groups(diagram, row));
}

static void assign_local(GscDiagram *diagram, GscDiagramRow *row, guint32 extent)
{
    for (guint i = 0; i < row->nodes->len; i++) {
        GscNode *node = get_member(diagram, row, i);
        node->column = node->index;
        node->span = node->count;
    }
    deal(diagram, row, extent);
}

static gboolean is_dealt(const GscDiagram *diagram, const GscDiagramRow *row, guint32 base,
                         guint64 share)
{
    for (guint i = 0; i < row->nodes->len; i++) {
        const GscNode *node = get_member(diagram, row, i);
        if (share == 0 || (node->index - base) / share != node->group ||
            (node->index + node->count - 1 - base) / share != node->group)
            return FALSE;
    }
    return TRUE;
}

/* Where each group stores to a stretch of its own, the stretches go into the groups' boxes. */
static void assign_global(const GscFlow *flow, GscDiagramRow *row, guint32 low, guint32 high)
{
    GscDiagram *diagram = flow->diagram;
    const GscDiagramLaunch *launch = gsc_diagram_get_launch(diagram, row->launch);
    guint64 length = row->region < flow->experiment->buffers->len
                         ? gsc_experiment_get_buffer(flow->experiment, row->region)->length
                         : high;
    guint32 base = flow->whole && low >= 4 * (high - low) && high - low > 1 ? low : 0;
    guint64 extent =
        !flow->whole || (base == 0 && length <= 2 * (guint64)high) ? length : high - base;
    guint64 items = (guint64)launch->group_size * get_member(diagram, row, 0)->count;
    const guint64 shares[] = {launch->n_groups > 1 || 2 * extent > items ? items : 0,
                              gsc_divide_up(extent, launch->n_groups),
                              gsc_divide_up(high - base, launch->n_groups), 2 * items};
    row->n_columns = (guint32)extent;
    const GscEvent *sample = gsc_flow_get_event(flow, get_member(diagram, row, 0)->event);
    /* Where loaded values choose the places, they fit the groups only by chance. */
    for (gsize s = 0;
         s < G_N_ELEMENTS(shares) && row->n_groups == 0 && sample->n_address_sources == 0; s++) {
        guint64 columns = shares[s] * launch->n_groups;
        if (columns < G_MAXUINT32 && columns >= high - base &&
            is_dealt(diagram, row, base, shares[s])) {
            row->n_groups = launch->n_groups;
            row->n_columns = (guint32)columns;
        }
    }
    for (guint i = 0; i < row->nodes->len; i++) {
        GscNode *node = get_member(diagram, row, i);
        node->column = node->index - base;
        node->span = node->count;
    }
}

void gsc_store_columns_assign(GscFlow *flow, guint first_row, gboolean packed)
{
    GscDiagram *diagram = flow->diagram;
    g_autofree guint32 *lows = g_new(guint32, diagram->regions->len);
    g_autofree guint32 *highs = g_new0(guint32, diagram->regions->len);
    memset(lows, 0xff, diagram->regions->len * sizeof *lows);
    for (guint r = first_row; r < diagram->rows->len; r++) {
        const GscDiagramRow *row = gsc_diagram_get_row(diagram, r);
        for (guint i = 0; i < row->nodes->len; i++) {
            const GscNode *node = get_member(diagram, row, i);
            lows[row->region] = MIN(lows[row->region], node->index);
            highs[row->region] = MAX(highs[row->region], node->index + node->count);
        }
    }
    for (guint r = first_row; r < diagram->rows->len; r++) {
        GscDiagramRow *row = gsc_diagram_get_row(diagram, r);
        if (row->kind == GSC_ROW_LEDGER)
            assign_ledger(flow, row);
        else if (packed)
            deal(diagram, row, count_in_groups(diagram, row));
        else if (gsc_diagram_get_region(diagram, row->region)->local)
            assign_local(diagram, row, highs[row->region]);
        else
            assign_global(flow, row, lows[row->region], highs[row->region]);
        gsc_diagram_sort_row(diagram, r);
    }
}

/* The node that shows `origin` in a later row of its region; GSC_NO_NODE if the place is taken. */
static guint32 keep_in_row(GscDiagram *diagram, guint32 origin, guint32 above, guint32 r)
{
    GscNode kept = *gsc_diagram_get_node(diagram, origin);
    const GscDiagramRow *row = gsc_diagram_get_row(diagram, r);
    const GscNode *member = get_member(diagram, row, 0);
    gint64 column = (gint64)member->column + kept.index - member->index;
    if (gsc_diagram_get_region(diagram, row->region)->local)
        column = row->launch == kept.launch ? (gint64)kept.column : -1;
    if (column < 0 || column + kept.count > row->n_columns || member->span != member->count)
        return GSC_NO_NODE;
    for (guint i = 0; i < row->nodes->len; i++) {
        const GscNode *other = get_member(diagram, row, i);
        if (other->column < column + kept.count && column < other->column + other->span) {
            guint32 index = g_array_index(row->nodes, guint32, i);
            return gsc_diagram_find_origin(diagram, index) == origin ? index : GSC_NO_NODE;
        }
    }
    kept.kind = GSC_NODE_KEPT;
    kept.flags &= GSC_NODE_TAINTED | GSC_NODE_DROPPED;
    kept.time = member->time;
    kept.first_edge = diagram->edges->len;
    kept.n_edges = 1;
    g_array_append_vals(diagram->edges, &(GscEdge){above, GSC_NO_EVENT, GSC_EDGE_KEEPS}, 1);
    g_array_append_val(diagram->nodes, kept);
    gsc_diagram_place(diagram, diagram->nodes->len - 1, r, (guint32)column, kept.count);
    return diagram->nodes->len - 1;
}

static void keep_values(GscDiagram *diagram)
{
    for (guint32 n = 0, n_nodes = diagram->nodes->len; n < n_nodes; n++) {
        GscNode reader = *gsc_diagram_get_node(diagram, n);
        for (guint e = 0; reader.row != GSC_NOBODY && e < reader.n_edges; e++) {
            guint32 origin = gsc_diagram_get_edge(diagram, &reader, e)->from, shown = origin;
            GscNode source = *gsc_diagram_get_node(diagram, origin);
            for (guint32 r = source.row + 1; source.row != GSC_NOBODY && r < reader.row; r++) {
                const GscDiagramRow *row = gsc_diagram_get_row(diagram, r);
                if (row->region != source.region || row->kind != GSC_ROW_STORES)
                    continue;
                guint32 kept = keep_in_row(diagram, origin, shown, r);
                shown = kept != GSC_NO_NODE ? kept : shown;
            }
            gsc_diagram_get_edge(diagram, &reader, e)->from = shown;
        }
    }
    for (guint r = 0; r < diagram->rows->len; r++)
        gsc_diagram_sort_row(diagram, r);
}

/* A row of a tree has only the first few columns of each group. */
static void find_spread(GscDiagram *diagram, GscDiagramRow *row)
{
    guint32 share = row->n_columns / row->n_groups, most = 0;
    for (guint i = 0; i < row->nodes->len; i++) {
        GscNode *node = get_member(diagram, row, i);
        const GscNode *before = i > 0 ? get_member(diagram, row, i - 1) : NULL;
        node->rank =
            before && before->column / share == node->column / share ? before->rank + 1 : 0;
        most = MAX(most, node->rank + 1);
        if (node->span > 1 || node->rank != node->column % share)
            return;
    }
    gboolean local = gsc_diagram_get_region(diagram, row->region)->local;
    row->most = local && most < share ? most : 0;
}

static guint32 find_only_source(const GscDiagram *diagram, const GscNode *node)
{
    if (node->n_edges != 1)
        return GSC_NO_NODE;
    const GscEdge *edge = gsc_diagram_get_edge(diagram, node, 0);
    const GscNode *source = gsc_diagram_get_node(diagram, edge->from);
    gboolean copies = edge->flags == 0 && gsc_values_are_same(source->value, node->value) &&
                      (source->kind == GSC_NODE_INPUT || source->group == node->group);
    return copies ? edge->from : GSC_NO_NODE;
}

static void find_fold(GscDiagram *diagram, const guint32 *n_readers, guint r)
{
    GscDiagramRow *row = gsc_diagram_get_row(diagram, r);
    const GscDiagramRow *next = gsc_diagram_get_row(diagram, r + 1);
    if (next->kind != GSC_ROW_STORES || next->region == row->region ||
        (row->kind == GSC_ROW_STORES ? row->launch != next->launch : row->kind != GSC_ROW_INPUT))
        return;
    guint copied = 0;
    for (guint i = 0; i < next->nodes->len && copied < row->nodes->len; i++) {
        guint32 source = find_only_source(diagram, get_member(diagram, next, i));
        copied += source == g_array_index(row->nodes, guint32, copied) && n_readers[source] == 1;
    }
    row->foldable = copied == row->nodes->len;
    for (guint i = 0; row->foldable && i < next->nodes->len; i++) {
        guint32 source = find_only_source(diagram, get_member(diagram, next, i));
        if (source != GSC_NO_NODE && gsc_diagram_get_node(diagram, source)->row == r)
            gsc_diagram_get_node(diagram, source)->copy = g_array_index(next->nodes, guint32, i);
    }
}

static gboolean is_in_the_way(const GscDiagram *diagram, guint r)
{
    const GscDiagramRow *row = gsc_diagram_get_row(diagram, r),
                        *next = gsc_diagram_get_row(diagram, r + 1);
    if (row->kind != GSC_ROW_STORES || next->region != row->region || next->launch != row->launch)
        return FALSE;
    for (guint i = 0; i < row->nodes->len; i++) {
        const GscNode *node = get_member(diagram, row, i);
        if (node->n_edges > 0 || node->value != 0 || node->flags & GSC_NODE_CAUSE)
            return FALSE;
    }
    return r > 0;
}

/* A region holds pointers if one of its values was the index of a load from that same region. */
static void find_pointers(const GscFlow *flow)
{
    const GscHistory *history = flow->history;
    g_autofree guint8 *points = g_malloc0(flow->diagram->regions->len + 1);
    for (guint32 i = 0; i < flow->n_events; i++) {
        const GscEvent *event = gsc_flow_get_event(flow, i);
        if (event->kind != GSC_EVENT_LOAD || event->n_address_sources != 1)
            continue;
        const GscEvent *pointer =
            gsc_flow_get_event(flow, g_array_index(history->sources, guint32, event->first_source));
        points[event->region] |=
            pointer->region == event->region && pointer->before == event->index;
    }
    for (guint r = 0; r < flow->diagram->rows->len; r++) {
        GscDiagramRow *row = gsc_diagram_get_row(flow->diagram, r);
        row->pointers = points[row->region] && row->kind != GSC_ROW_LEDGER;
    }
}

void gsc_store_columns_tidy(GscFlow *flow)
{
    GscDiagram *diagram = flow->diagram;
    if (diagram->nodes->len <= MOST_NODES_TO_KEEP && diagram->rows->len <= MOST_ROWS_TO_KEEP)
        keep_values(diagram);
    g_autofree guint32 *n_readers = g_new0(guint32, diagram->nodes->len + 1);
    for (guint32 n = 0; n < diagram->nodes->len; n++) {
        const GscNode *node = gsc_diagram_get_node(diagram, n);
        for (guint e = 0; node->row != GSC_NOBODY && e < node->n_edges; e++)
            n_readers[gsc_diagram_get_edge(diagram, node, e)->from]++;
    }
    for (guint r = 0; r < diagram->rows->len; r++) {
        GscDiagramRow *row = gsc_diagram_get_row(diagram, r);
        if (row->kind == GSC_ROW_STORES && row->n_groups > 0)
            find_spread(diagram, row);
        if (r + 1 < diagram->rows->len) {
            find_fold(diagram, n_readers, r);
            row->folded = is_in_the_way(diagram, r);
        }
    }
    find_pointers(flow);
}
