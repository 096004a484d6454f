#include "analysis/flow/gsc-store-rows.h"

#include "analysis/flow/gsc-buffer-rows.h"
#include "analysis/flow/gsc-store-columns.h"

#include <glib/gi18n.h>

/* With more stores than this to a vector that all groups share, one of its cells is followed. */
#define MOST_STORES_UNSLICED 256

/* A store's row within its launch. Stores that build on each other between two barriers have rising
 * depths. */
typedef struct {
    guint32 launch, interval, depth, ledger;
    guint32 order; /* the first store to its region in the launch */
    guint32 region;
    guint32 node;
} Seat;

typedef struct {
    GscFlow *flow;
    GArray *seats;
    GArray *intervals; /* guint32, of each row */
    guint8 *shown;     /* NULL for all */
    guint32 next_event;
} Arranger;

static gboolean share_interval(const GscFlow *flow, const GscNode *a, const GscNode *b)
{
    return a->kind == GSC_NODE_STORE && a->launch == b->launch &&
           gsc_flow_get_interval(flow, a) == gsc_flow_get_interval(flow, b);
}

static gboolean is_same_cell(const GscNode *a, const GscNode *b)
{
    return a->region == b->region && a->index == b->index;
}

/* Atomics on a group's own cell cannot go wrong, and nor can storing one value over and over. */
static gboolean merges(const GscFlow *flow, guint32 index)
{
    const GscFlowNode *links = gsc_flow_get_links(flow, index);
    if (links->next == GSC_NO_NODE)
        return FALSE;
    const GscNode *node = gsc_flow_get_node(flow, index),
                  *next = gsc_flow_get_node(flow, links->next);
    if (node->group != next->group || !share_interval(flow, node, next) ||
        !is_same_cell(node, next) || (node->flags ^ next->flags) & GSC_NODE_LOST)
        return FALSE;
    if (node->flags & next->flags & GSC_NODE_ATOMIC)
        return gsc_flow_is_local(flow, node) && links->last_reader == next->event &&
               flow->events[next->event].next_reader == GSC_NO_EVENT;
    return !((node->flags | next->flags) & GSC_NODE_UPDATE) && node->item != next->item &&
           gsc_values_are_same(node->value, next->value);
}

/* The last store of each such stretch stands for all of it, and takes their edges. */
static void merge_stores(GscFlow *flow)
{
    GArray *edges = flow->diagram->edges;
    for (guint32 last = 0; last < flow->links->len; last++) {
        guint32 first = last;
        for (guint32 n = gsc_flow_get_links(flow, last)->previous;
             n != GSC_NO_NODE && !merges(flow, last) && merges(flow, n);
             n = gsc_flow_get_links(flow, n)->previous) {
            gsc_flow_get_node(flow, n)->copy = last;
            first = n;
        }
        if (first == last)
            continue;
        GscNode *merged = gsc_flow_get_node(flow, last);
        guint32 first_edge = edges->len;
        for (guint32 n = first; n <= last; n = gsc_flow_get_links(flow, n)->next) {
            const GscNode *node = gsc_flow_get_node(flow, n);
            for (guint e = 0; e < node->n_edges && (n == last || node->flags & GSC_NODE_ATOMIC);
                 e++) {
                GscEdge edge = *gsc_diagram_get_edge(flow->diagram, node, e);
                if (gsc_flow_get_node(flow, edge.from)->copy != last)
                    g_array_append_val(edges, edge);
            }
        }
        merged->flags |= GSC_NODE_MERGED;
        merged->first_edge = first_edge;
        merged->n_edges = edges->len - first_edge;
        merged->seen = gsc_flow_get_node(flow, first)->seen;
        guint32 before = gsc_flow_get_links(flow, first)->previous;
        const GscFlowNode *links = gsc_flow_get_links(flow, last);
        if (!gsc_flow_get_links(flow, first)->concurrent &&
            (links->next == GSC_NO_NODE || !gsc_flow_get_links(flow, links->next)->concurrent) &&
            (before == GSC_NO_NODE || gsc_flow_is_local(flow, merged)))
            merged->flags &= ~(guint32)GSC_NODE_CONTENDED;
    }
}

/* The cell of the main output to follow, or GSC_NO_NODE. */
static guint32 choose_slice(const GscFlow *flow)
{
    const GscExperiment *experiment = flow->experiment;
    guint32 focus = flow->diagram->focus;
    if (focus != GSC_NO_NODE && gsc_flow_get_node(flow, focus)->flags & GSC_NODE_CONTENDED)
        return gsc_flow_find_last_store(flow, gsc_flow_get_node(flow, focus)->region,
                                        gsc_flow_get_node(flow, focus)->index);
    if (focus != GSC_NO_NODE || experiment->outputs->len == 0)
        return GSC_NO_NODE;
    const GscOutput *output =
        gsc_experiment_get_output(experiment, gsc_verdict_find_main_output(experiment));
    return gsc_flow_find_last_store(flow, output->buffer, output->offset);
}

static guint8 *slice(GscFlow *flow)
{
    guint32 last = flow->whole ? choose_slice(flow) : GSC_NO_NODE;
    guint n_groups = gsc_diagram_get_launch(flow->diagram, 0)->n_groups;
    if (last == GSC_NO_NODE || n_groups < 2)
        return NULL;
    g_autofree guint8 *shown = gsc_flow_new_flags(flow);
    for (guint32 n = last; n != GSC_NO_NODE; n = gsc_flow_get_links(flow, n)->previous)
        shown[n] = TRUE;
    gsc_flow_spread_up(flow, shown);
    g_autoptr(GHashTable) groups = g_hash_table_new(NULL, NULL);
    guint n_stores = 0, n_shown = 0;
    for (guint32 i = 0; i < flow->links->len; i++) {
        const GscNode *node = gsc_flow_get_node(flow, i);
        gboolean drawn = node->kind == GSC_NODE_STORE && node->copy == GSC_NO_NODE;
        n_stores += drawn;
        n_shown += drawn && shown[i];
        if (drawn && shown[i] && node->launch == 0)
            g_hash_table_add(groups, GUINT_TO_POINTER(node->group));
    }
    if (n_stores <= MOST_STORES_UNSLICED || 2 * n_shown > n_stores ||
        g_hash_table_size(groups) < n_groups)
        return NULL;
    g_autofree char *cell = gsc_diagram_name_cell(flow->diagram, last);
    flow->diagram->remark = g_strdup_printf(_("Only what goes into %s is drawn."), cell);
    return g_steal_pointer(&shown);
}

static guint32 find_depth(const GscFlow *flow, const guint32 *depths, guint32 index)
{
    const GscNode *node = gsc_flow_get_node(flow, index);
    gboolean in_ledger = (node->flags & GSC_NODE_CONTENDED) != 0;
    guint32 depth = 0, previous = gsc_flow_get_links(flow, index)->previous;
    while (previous != GSC_NO_NODE && gsc_flow_get_node(flow, previous)->copy == index)
        previous = gsc_flow_get_links(flow, previous)->previous;
    if (previous != GSC_NO_NODE && share_interval(flow, gsc_flow_get_node(flow, previous), node))
        depth = depths[previous] + !in_ledger;
    for (guint e = 0; e < node->n_edges; e++) {
        const GscEdge *edge = gsc_diagram_get_edge(flow->diagram, node, e);
        const GscNode *source = gsc_flow_get_node(flow, edge->from);
        if (!share_interval(flow, source, node))
            continue;
        gboolean beside = source->region == node->region &&
                          (edge->flags & GSC_EDGE_RACES || source->group != node->group ||
                           (in_ledger && source->flags & GSC_NODE_CONTENDED));
        depth = MAX(depth, depths[edge->from] + !beside);
    }
    return depth;
}

static int compare_seats(gconstpointer a, gconstpointer b)
{
    const guint32 *x = a, *y = b;
    for (gsize i = 0; i < sizeof(Seat) / sizeof *x; i++) {
        if (x[i] != y[i])
            return x[i] < y[i] ? -1 : 1;
    }
    return 0;
}

/* A region's contended stores share one ledger for the launch or, in local memory, for the
 * interval. It sits where the latest of them would. */
static void gather_ledgers(const GscFlow *flow, GArray *seats)
{
    g_autoptr(GHashTable) latest =
        g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, g_free);
    for (guint round = 0; round < 2; round++) {
        for (guint i = 0; i < seats->len; i++) {
            Seat *seat = &g_array_index(seats, Seat, i);
            if (!seat->ledger)
                continue;
            gboolean local = gsc_diagram_get_region(flow->diagram, seat->region)->local;
            guint64 key = (guint64)seat->launch << 48 | (guint64)seat->region << 32 |
                          (local ? seat->interval : 0);
            Seat *place = g_hash_table_lookup(latest, &key);
            if (!place) {
                g_hash_table_insert(latest, g_memdup2(&key, sizeof key),
                                    g_memdup2(seat, sizeof *seat));
            } else if (round == 0 && compare_seats(seat, place) > 0) {
                *place = *seat;
            } else if (round == 1) {
                seat->interval = place->interval;
                seat->depth = place->depth;
            }
        }
    }
}

static void seat_stores(Arranger *self)
{
    GscFlow *flow = self->flow;
    g_autofree guint32 *firsts = g_new0(guint32, flow->diagram->regions->len + 1);
    g_autofree guint32 *depths = g_new0(guint32, flow->links->len + 1);
    for (guint32 i = 0; i < flow->links->len; i++) {
        const GscNode *node = gsc_flow_get_node(flow, i);
        if (node->kind != GSC_NODE_STORE)
            continue;
        depths[i] = node->copy == GSC_NO_NODE ? find_depth(flow, depths, i) : 0;
        const GscNode *first = gsc_flow_get_node(flow, firsts[node->region]);
        if (first->kind != GSC_NODE_STORE || first->region != node->region ||
            first->launch != node->launch)
            firsts[node->region] = i;
        Seat seat = {node->launch,
                     gsc_flow_get_interval(flow, node),
                     depths[i],
                     (node->flags & GSC_NODE_CONTENDED) != 0,
                     firsts[node->region],
                     node->region,
                     i};
        if (node->copy == GSC_NO_NODE && (!self->shown || self->shown[i]))
            g_array_append_val(self->seats, seat);
    }
    gather_ledgers(flow, self->seats);
    g_array_sort(self->seats, compare_seats);
}

static void name_turn(const GscFlow *flow, GscDiagramRow *row)
{
    guint32 turn = 0;
    for (guint i = 0; flow->history && i < row->nodes->len; i++) {
        const GscNode *node = gsc_flow_get_node(flow, g_array_index(row->nodes, guint32, i));
        if (i > 0 && gsc_flow_get_event(flow, node->event)->turn != turn)
            return;
        turn = gsc_flow_get_event(flow, node->event)->turn;
    }
    if (turn > 0 && turn <= flow->history->turns->len)
        row->turn =
            g_strndup(g_array_index(flow->history->turns, GscTurn, turn - 1).text, sizeof(GscTurn));
}

/* Returns the seat after the row's last. */
static guint add_row(Arranger *self, guint first)
{
    GscDiagram *diagram = self->flow->diagram;
    const Seat *seats = (const Seat *)self->seats->data, *seat = &seats[first];
    guint32 row = gsc_diagram_add_row(diagram, seat->ledger ? GSC_ROW_LEDGER : GSC_ROW_STORES,
                                      seat->region, seat->launch);
    guint end = first;
    for (; end < self->seats->len && memcmp(&seats[end], seat, offsetof(Seat, node)) == 0; end++)
        gsc_diagram_place(diagram, seats[end].node, row, 0, 1);
    name_turn(self->flow, gsc_diagram_get_row(diagram, row));
    g_array_set_size(self->intervals, row + 1);
    g_array_index(self->intervals, guint32, row) = seat->interval;
    return end;
}

static guint32 get_interval(const Arranger *self, guint row)
{
    return g_array_index(self->intervals, guint32, row);
}

/* Boxes reach down to the last row that belongs in one. */
static void box_rows(GscDiagram *diagram, guint first_row)
{
    gboolean boxed = FALSE;
    for (guint r = diagram->rows->len; r-- > first_row;) {
        GscDiagramRow *row = gsc_diagram_get_row(diagram, r);
        boxed |= gsc_diagram_get_region(diagram, row->region)->local ||
                 (row->kind == GSC_ROW_STORES && row->n_groups > 0);
        row->boxed = boxed;
    }
    if (!boxed && first_row < diagram->rows->len) {
        GscDiagramRow *row = gsc_diagram_get_row(diagram, first_row);
        row->boxed = row->n_groups > 0;
    }
}

/* The rows of one interval appear one after the other before its stop, and a ledger's updates in
 * the order in which they were made. A ledger below the boxes has a stop of its own. */
static void add_stops(Arranger *self, guint launch, guint first_row)
{
    GscDiagram *diagram = self->flow->diagram;
    for (guint first = first_row, end; first < diagram->rows->len; first = end) {
        for (end = first + 1;
             end < diagram->rows->len && get_interval(self, end) == get_interval(self, first);)
            end++;
        GscStop stop = {launch, end < diagram->rows->len ? get_interval(self, first) + 1 : 0};
        for (guint r = first; r < end; r++) {
            const GscDiagramRow *row = gsc_diagram_get_row(diagram, r);
            for (guint i = 0; i < row->nodes->len; i++) {
                GscNode *node =
                    gsc_diagram_get_node(diagram, g_array_index(row->nodes, guint32, i));
                double share = row->kind == GSC_ROW_LEDGER ? (node->rank + 1.0) / row->n_lines : 1;
                node->time = (float)(diagram->stops->len + (r - first + share) / (end - first));
                stop.line = node->line;
            }
        }
        g_array_append_val(diagram->stops, stop);
    }
    if (first_row == diagram->rows->len)
        g_array_append_vals(diagram->stops, &(GscStop){launch}, 1);
}

/* A group's first store in a row, or NULL. The row is in the order of its groups. */
static const GscNode *find_in_group(const GscDiagram *diagram, const GscDiagramRow *row,
                                    guint32 group)
{
    guint low = 0, high = row->nodes->len;
    while (low < high) {
        guint middle = (low + high) / 2;
        if (gsc_diagram_get_node(diagram, g_array_index(row->nodes, guint32, middle))->group <
            group)
            low = middle + 1;
        else
            high = middle;
    }
    const GscNode *node =
        low < row->nodes->len
            ? gsc_diagram_get_node(diagram, g_array_index(row->nodes, guint32, low))
            : NULL;
    return node && node->group == group ? node : NULL;
}

/* The first row, from `row` on, that the group stored after passing this barrier. */
static guint find_row_below(const Arranger *self, guint row, guint32 barrier)
{
    const GscFlow *flow = self->flow;
    const GscEvent *event = gsc_flow_get_event(flow, barrier);
    guint32 passed = flow->events[barrier].interval;
    for (; row < flow->diagram->rows->len; row++) {
        const GscDiagramRow *below = gsc_diagram_get_row(flow->diagram, row);
        const GscNode *store =
            below->n_groups > 0 ? find_in_group(flow->diagram, below, event->group) : NULL;
        if (store ? store->event > barrier : get_interval(self, row) >= passed + (event->count > 0))
            break;
    }
    return row;
}

static int compare_barriers(gconstpointer a, gconstpointer b)
{
    const GscDiagramBarrier *x = a, *y = b;
    return x->row != y->row ? (x->row > y->row) - (x->row < y->row)
                            : (x->group > y->group) - (x->group < y->group);
}

static void add_barriers(Arranger *self, guint launch, guint first_row)
{
    const GscFlow *flow = self->flow;
    GscDiagram *diagram = flow->diagram;
    g_autoptr(GHashTable) lasts = g_hash_table_new(NULL, NULL); /* of each group, plus 1 */
    for (; self->next_event < flow->n_events; self->next_event++) {
        const GscEvent *event = gsc_flow_get_event(flow, self->next_event);
        if (event->launch > launch)
            break;
        if (event->kind != GSC_EVENT_BARRIER)
            continue;
        guint number = GPOINTER_TO_UINT(g_hash_table_lookup(lasts, GUINT_TO_POINTER(event->group)));
        GscDiagramBarrier *last =
            number ? &g_array_index(diagram->barriers, GscDiagramBarrier, number - 1) : NULL;
        guint row = find_row_below(self, last ? last->row : first_row, self->next_event);
        if (last && last->row == row && last->first_item == event->item &&
            last->n_items == event->count) {
            last->count++;
        } else if (row < diagram->rows->len) {
            GscDiagramRow *below = gsc_diagram_get_row(diagram, row);
            below->fenced = TRUE;
            float time =
                gsc_diagram_get_node(diagram, g_array_index(below->nodes, guint32, 0))->time;
            GscDiagramBarrier barrier = {
                row,         event->group, event->line,    1, self->next_event,
                event->item, event->count, ceilf(time) - 1};
            g_array_append_val(diagram->barriers, barrier);
            g_hash_table_insert(lasts, GUINT_TO_POINTER(event->group),
                                GUINT_TO_POINTER(diagram->barriers->len));
        }
    }
}

void gsc_store_rows_arrange(GscFlow *flow)
{
    GscDiagram *diagram = flow->diagram;
    g_autoptr(GArray) seats = g_array_new(FALSE, FALSE, sizeof(Seat));
    g_autoptr(GArray) intervals = g_array_new(FALSE, TRUE, sizeof(guint32));
    g_auto(GscBufferRows) buffers = gsc_buffer_rows_new(flow);
    g_autofree guint8 *shown = NULL;
    if (flow->history) {
        merge_stores(flow);
        shown = slice(flow);
    }
    Arranger self = {flow, seats, intervals, shown};
    seat_stores(&self);
    gsc_buffer_rows_add_inputs(&buffers);
    for (guint l = 0, seat = 0; l < diagram->launches->len; l++) {
        GscDiagramLaunch *launch = gsc_diagram_get_launch(diagram, l);
        launch->first_row = diagram->rows->len;
        while (seat < seats->len && g_array_index(seats, Seat, seat).launch == l)
            seat = add_row(&self, seat);
        gsc_store_columns_assign(flow, launch->first_row, shown != NULL);
        box_rows(diagram, launch->first_row);
        add_stops(&self, l, launch->first_row);
        add_barriers(&self, l, launch->first_row);
        gsc_buffer_rows_add_changes(&buffers, l, launch->first_row, (float)diagram->stops->len);
        launch->end_row = diagram->rows->len;
    }
    g_array_sort(diagram->barriers, compare_barriers);
    if (!shown)
        gsc_buffer_rows_add_results(&buffers, (float)MAX(diagram->stops->len, 1));
    gsc_store_columns_tidy(flow);
}
