#include "analysis/flow/gsc-flow.h"

#include <glib/gi18n.h>

#define MOST_EDGES (1u << 22)
#define MOST_NODES (1u << 20)

typedef struct {
    guint32 interval, turn;
    guint32 unanswered; /* the last of its loads since its last store, plus 1 */
} Item;

typedef struct {
    guint32 interval;
    guint32 last_atomic, last_sub_barrier; /* events, or 0 */
    GPtrArray *inputs, *latest;            /* as in the flow, for local memory */
    GArray *items;
} Group;

typedef struct {
    GscFlow *flow;
    guint32 launch;
    GHashTable *groups; /* of that launch */
    guint32 *earlier;   /* for each load, its item's unanswered one before it, plus 1 */
    GArray *pending;
} Builder;

static void table_free(gpointer table)
{
    if (table)
        g_hash_table_unref(table);
}

static guint32 look_up(const GPtrArray *tables, guint region, gsize index)
{
    GHashTable *table = region < tables->len ? tables->pdata[region] : NULL;
    return table ? GPOINTER_TO_UINT(g_hash_table_lookup(table, GSIZE_TO_POINTER(index))) - 1
                 : GSC_NO_NODE;
}

static void enter(GPtrArray *tables, guint region, gsize index, guint32 node)
{
    if (region >= tables->len)
        g_ptr_array_set_size(tables, (int)region + 1);
    if (!tables->pdata[region])
        tables->pdata[region] = g_hash_table_new(NULL, NULL);
    g_hash_table_insert(tables->pdata[region], GSIZE_TO_POINTER(index), GUINT_TO_POINTER(node + 1));
}

static void group_free(gpointer data)
{
    Group *group = data;
    g_ptr_array_unref(group->inputs);
    g_ptr_array_unref(group->latest);
    g_array_unref(group->items);
    g_free(group);
}

static Group *get_group(Builder *self, guint32 id)
{
    Group *group = g_hash_table_lookup(self->groups, GUINT_TO_POINTER(id));
    if (!group) {
        group = g_new0(Group, 1);
        group->inputs = g_ptr_array_new_with_free_func(table_free);
        group->latest = g_ptr_array_new_with_free_func(table_free);
        group->items = g_array_new(FALSE, TRUE, sizeof(Item));
        g_hash_table_insert(self->groups, GUINT_TO_POINTER(id), group);
    }
    return group;
}

static Item *get_item(Group *group, guint32 id)
{
    if (id >= group->items->len)
        g_array_set_size(group->items, id + 1);
    Item *item = &g_array_index(group->items, Item, id);
    if (item->interval != group->interval)
        *item = (Item){group->interval};
    return item;
}

/* Of two events so far, `later` being the newest. */
static gboolean are_concurrent(Builder *self, guint32 earlier, guint32 later)
{
    const GscFlow *flow = self->flow;
    const GscEvent *a = gsc_flow_get_event(flow, earlier), *b = gsc_flow_get_event(flow, later);
    if (a->launch != b->launch || a->group != b->group)
        return a->launch == b->launch;
    guint size = flow->history->sub_group_size;
    if (size > 0 && a->item / size == b->item / size &&
        get_group(self, a->group)->last_sub_barrier > earlier)
        return FALSE;
    return a->item != b->item && flow->events[earlier].interval == flow->events[later].interval;
}

/* Atomics on both sides may have ordered them, and what may be sound is not called a race. */
static gboolean race(Builder *self, guint32 earlier, guint32 later)
{
    return are_concurrent(self, earlier, later) &&
           (get_group(self, gsc_flow_get_event(self->flow, earlier)->group)->last_atomic <=
                earlier ||
            get_group(self, gsc_flow_get_event(self->flow, later)->group)->last_atomic <= earlier);
}

static guint32 add_node(GscFlow *flow, GscNodeKind kind, const GscEvent *event, guint32 index,
                        double value)
{
    guint32 number = gsc_diagram_add_node(flow->diagram, kind, event->region, index, value);
    GscNode *node = gsc_flow_get_node(flow, number);
    node->launch = event->launch;
    node->group = event->group;
    node->item = event->item;
    GscFlowNode links = {GSC_NO_NODE, GSC_NO_NODE, GSC_NO_NODE, GSC_NO_EVENT};
    g_array_append_val(flow->links, links);
    return number;
}

static GPtrArray *get_latest(Builder *self, const GscEvent *event)
{
    return gsc_diagram_get_region(self->flow->diagram, event->region)->local
               ? get_group(self, event->group)->latest
               : self->flow->latest;
}

static GPtrArray *get_inputs(Builder *self, const GscEvent *event)
{
    return gsc_diagram_get_region(self->flow->diagram, event->region)->local
               ? get_group(self, event->group)->inputs
               : self->flow->inputs;
}

static guint32 read_input(Builder *self, const GscEvent *event, guint32 index)
{
    GscFlow *flow = self->flow;
    gboolean local = gsc_diagram_get_region(flow->diagram, event->region)->local;
    guint32 node = look_up(get_inputs(self, event), event->region, index);
    if (node != GSC_NO_NODE)
        return node;
    double value = event->before;
    gboolean unset = local;
    if (event->region < flow->experiment->buffers->len) {
        const GscBuffer *buffer = gsc_experiment_get_buffer(flow->experiment, event->region);
        gsc_fill_generate(&buffer->fill, buffer->type, index, 1, &value);
        value = gsc_type_load(buffer->type, &value, 0);
        unset = buffer->fill.kind == GSC_FILL_UNSET;
    } else if (index != event->index) {
        return GSC_NO_NODE;
    }
    /* A group that the history leaves out may have written it. */
    if (unset && !local && flow->history->partial)
        return add_node(flow, GSC_NODE_FOUND, event, index, event->before);
    node = add_node(flow, GSC_NODE_INPUT, event, index, unset ? event->before : value);
    gsc_flow_get_node(flow, node)->flags = unset ? GSC_NODE_UNSET : 0;
    enter(get_inputs(self, event), event->region, index, node);
    return node;
}

static guint32 find_value(Builder *self, const GscEvent *event, guint32 index)
{
    GscFlow *flow = self->flow;
    guint32 node = GSC_NO_NODE;
    if (index != event->index) {
        node = look_up(get_latest(self, event), event->region, index);
    } else if (event->writer < flow->history->events->len) {
        const GscFlowEvent *writer = &flow->events[event->writer];
        node = writer->node != GSC_NO_NODE || writer->n_reads == 0
                   ? writer->node
                   : g_array_index(flow->reads, guint32, writer->first_read);
    }
    if (node == GSC_NO_NODE)
        node = read_input(self, event, index);
    if (index != event->index)
        return node;
    const GscNode *found = gsc_flow_get_node(flow, node);
    gboolean agrees = found->index != index || found->flags & GSC_NODE_UNSET ||
                      gsc_values_are_same(found->value, event->before);
    return agrees ? node : add_node(flow, GSC_NODE_FOUND, event, index, event->before);
}

static gboolean changes(const GscEvent *event)
{
    return event->count > 1 || !gsc_values_are_same(event->before, event->after);
}

static void add_reads(Builder *self, guint32 number)
{
    GscFlow *flow = self->flow;
    const GscEvent *event = gsc_flow_get_event(flow, number);
    GscFlowEvent *facts = &flow->events[number];
    facts->first_read = flow->reads->len;
    for (guint32 i = 0, last = GSC_NO_NODE; i < event->count; i++) {
        guint32 node = find_value(self, event, event->index + i);
        if (node == last || node == GSC_NO_NODE)
            continue;
        g_array_append_val(flow->reads, node);
        last = node;
        GscFlowNode *links = gsc_flow_get_links(flow, node);
        if (facts->n_reads++ == 0)
            facts->next_reader = links->last_reader;
        if (facts->n_reads == 1 || links->last_reader == GSC_NO_EVENT)
            links->last_reader = number;
        guint32 store = gsc_flow_get_node(flow, node)->event;
        /* A load of what an atomic stored may be atomic itself. */
        if (gsc_flow_get_node(flow, node)->flags & GSC_NODE_ATOMIC)
            get_group(self, event->group)->last_atomic = number;
        else if (event->kind == GSC_EVENT_LOAD && store != GSC_NO_EVENT &&
                 changes(gsc_flow_get_event(flow, store)) && race(self, store, number))
            facts->rival = node;
    }
}

static void add_edges(GscFlow *flow, guint32 load, guint32 flags, gboolean own)
{
    const GscFlowEvent *facts = &flow->events[load];
    /* What an atomic gave back is drawn as part of its update. */
    gboolean via_update = facts->node != GSC_NO_NODE && !own;
    for (guint32 i = 0; i < (via_update ? 1 : facts->n_reads); i++) {
        GscEdge edge = {via_update ? facts->node
                                   : g_array_index(flow->reads, guint32, facts->first_read + i),
                        load, flags};
        g_array_append_val(flow->diagram->edges, edge);
    }
}

static void queue_sources(Builder *self, guint32 first, guint32 count, guint32 store)
{
    for (guint32 i = first; i < first + count; i++) {
        guint32 load = g_array_index(self->flow->history->sources, guint32, i);
        if (self->flow->events[load].visitor != store + 1)
            g_array_append_val(self->pending, load);
        self->flow->events[load].visitor = store + 1;
    }
}

/* From the loads of its value, and then from those behind its address and theirs. */
static void add_sources(Builder *self, guint32 number)
{
    GscFlow *flow = self->flow;
    const GscEvent *store = gsc_flow_get_event(flow, number);
    g_array_set_size(self->pending, 0);
    queue_sources(self, store->first_source, store->n_sources + store->n_address_sources, number);
    for (guint i = 0; i < self->pending->len; i++) {
        guint32 source = g_array_index(self->pending, guint32, i);
        const GscEvent *load = gsc_flow_get_event(flow, source);
        add_edges(flow, source, i < store->n_sources ? 0 : GSC_EDGE_ADDRESS, FALSE);
        queue_sources(self, load->first_source + load->n_sources, load->n_address_sources, number);
    }
}

/* The latest of the store's edges that come from its own cell. */
static const GscEdge *find_basis(const GscFlow *flow, const GscEvent *store, guint32 first_edge)
{
    const GscEdge *basis = NULL;
    for (guint32 e = first_edge; e < flow->diagram->edges->len; e++) {
        const GscEdge *edge = &g_array_index(flow->diagram->edges, GscEdge, e);
        const GscEvent *load = gsc_flow_get_event(flow, edge->event);
        if (load->region == store->region && load->index == store->index &&
            !(edge->flags & GSC_EDGE_ADDRESS) && (!basis || edge->event > basis->event))
            basis = edge;
    }
    return basis;
}

static gboolean adds(const GscFlow *flow, const GscNode *node, const GscEdge *basis)
{
    double sum = 0;
    guint n_terms = 0;
    for (guint e = 0; e < node->n_edges; e++) {
        const GscEdge *edge = gsc_diagram_get_edge(flow->diagram, node, e);
        const GscEvent *load = gsc_flow_get_event(flow, edge->event);
        if (edge->event != basis->event && !(edge->flags & GSC_EDGE_ADDRESS)) {
            sum += load->before;
            n_terms++;
        }
    }
    double error = fabs(node->value - node->seen - (n_terms > 0 ? sum : 1));
    return flow->experiment->view.additive || error <= 1e-6 * fabs(node->value);
}

static void follow_previous(Builder *self, guint32 number, guint32 node)
{
    GscFlow *flow = self->flow;
    const GscEvent *event = gsc_flow_get_event(flow, number);
    GPtrArray *latest = get_latest(self, event);
    for (guint32 i = 0, last = GSC_NO_NODE; i < event->count; i++) {
        guint32 old = look_up(latest, event->region, event->index + i);
        enter(latest, event->region, event->index + i, node);
        if (old != GSC_NO_NODE && i == 0) {
            GscFlowNode *links = gsc_flow_get_links(flow, node);
            guint32 store = gsc_flow_get_node(flow, old)->event;
            links->previous = old;
            gboolean same_cell = gsc_flow_get_node(flow, old)->index == event->index;
            links->concurrent = same_cell && are_concurrent(self, store, number);
            links->racing = same_cell && race(self, store, number);
            gsc_flow_get_links(flow, old)->next = node;
        }
        if (old == GSC_NO_NODE)
            old = look_up(get_inputs(self, event), event->region, event->index + i);
        if (old == last || old == GSC_NO_NODE || !changes(event) || event->kind == GSC_EVENT_ATOMIC)
            continue;
        last = old;
        for (guint32 load = gsc_flow_get_links(flow, old)->last_reader; load != GSC_NO_EVENT;
             load = flow->events[load].next_reader) {
            const GscEvent *read = gsc_flow_get_event(flow, load);
            if (read->kind == GSC_EVENT_LOAD && flow->events[load].rival == GSC_NO_NODE &&
                read->index < event->index + event->count &&
                event->index < read->index + read->count && race(self, load, number))
                flow->events[load].rival = node;
        }
    }
}

static void add_store(Builder *self, guint32 number)
{
    GscFlow *flow = self->flow;
    const GscEvent *event = gsc_flow_get_event(flow, number);
    guint32 index = add_node(flow, GSC_NODE_STORE, event, event->index, event->after);
    GscNode *node = gsc_flow_get_node(flow, index);
    add_sources(self, number);
    if (event->kind == GSC_EVENT_ATOMIC && !event->replaces)
        add_edges(flow, number, 0, TRUE);
    const GscEdge *basis = find_basis(flow, event, node->first_edge);
    node->count = event->count;
    if (event->kind == GSC_EVENT_STORE && event->count > 1 && event->count <= GSC_MOST_LANES)
        node->first_lane = event->first_lane;
    node->line = event->line;
    node->event = number;
    node->n_edges = flow->diagram->edges->len - node->first_edge;
    node->flags = event->kind == GSC_EVENT_ATOMIC ? GSC_NODE_ATOMIC : 0;
    if (basis) {
        node->seen = gsc_flow_get_event(flow, basis->event)->before;
        node->flags |= GSC_NODE_UPDATE | (adds(flow, node, basis) ? GSC_NODE_ADDS : 0);
        gsc_flow_get_links(flow, index)->basis =
            g_array_index(flow->reads, guint32, flow->events[basis->event].first_read);
    }
    flow->events[number].node = index;
    follow_previous(self, number, index);
}

static void add_access(Builder *self, guint32 number, Group *group)
{
    GscFlow *flow = self->flow;
    const GscEvent *event = gsc_flow_get_event(flow, number);
    GscFlowEvent *facts = &flow->events[number];
    Item *item = get_item(group, event->item);
    facts->turn = item->turn;
    if (event->kind != GSC_EVENT_STORE)
        add_reads(self, number);
    /* An atomic that brings nothing and changes nothing is a way to load. */
    if (event->kind == GSC_EVENT_LOAD ||
        (event->kind == GSC_EVENT_ATOMIC && event->n_sources == 0 && !changes(event))) {
        self->earlier[number] = item->unanswered;
        item->unanswered = number + 1;
    } else {
        add_store(self, number);
        for (; item->unanswered > 0; item->unanswered = self->earlier[item->unanswered - 1])
            flow->events[item->unanswered - 1].next_line = event->line;
        item->turn++;
    }
    if (event->kind == GSC_EVENT_ATOMIC)
        group->last_atomic = number;
}

static void read_history(GscFlow *flow)
{
    guint32 n_events = flow->history->events->len;
    g_autoptr(GHashTable) groups = g_hash_table_new_full(NULL, NULL, NULL, group_free);
    g_autoptr(GArray) pending = g_array_new(FALSE, FALSE, sizeof(guint32));
    g_autofree guint32 *earlier = g_new(guint32, n_events + 1);
    Builder self = {flow, 0, groups, earlier, pending};
    flow->events = g_new(GscFlowEvent, n_events + 1);
    for (guint32 i = 0; i < n_events; i++)
        flow->events[i] =
            (GscFlowEvent){GSC_NO_NODE, .rival = GSC_NO_NODE, .next_reader = GSC_NO_EVENT};
    for (; flow->n_events < n_events; flow->n_events++) {
        guint32 i = flow->n_events;
        const GscEvent *event = gsc_flow_get_event(flow, i);
        if (flow->diagram->edges->len > MOST_EDGES ||
            flow->links->len + event->count > MOST_NODES ||
            event->launch >= flow->trace->passes->len)
            break;
        if (event->launch != self.launch)
            g_hash_table_remove_all(groups);
        self.launch = event->launch;
        Group *group = get_group(&self, event->group);
        if (event->kind == GSC_EVENT_BARRIER && event->count > 0)
            group->last_sub_barrier = i;
        else if (event->kind == GSC_EVENT_BARRIER)
            group->interval++;
        flow->events[i].interval = group->interval;
        if (event->kind != GSC_EVENT_BARRIER)
            add_access(&self, i, group);
    }
    flow->complete = flow->history->complete && flow->n_events == n_events;
    flow->whole = flow->complete && !flow->history->partial;
}

void gsc_flow_judge(const GscFlow *self, GscNode *node, gsize index, double value)
{
    const GscExperiment *experiment = self->experiment;
    const GscView *view = &experiment->view;
    for (guint o = 0; o < experiment->outputs->len && !self->trace->unfinished; o++) {
        const GscOutput *output = gsc_experiment_get_output(experiment, o);
        if (output->buffer != node->region)
            continue;
        gboolean inside = index >= output->offset && index - output->offset < output->length;
        gboolean viewed = view->expected && view->buffer == (int)node->region;
        node->flags |= inside || viewed ? GSC_NODE_RESULT : 0;
        const GscArray *expected = viewed ? view->expected : inside ? output->expected : NULL;
        gsize at = viewed ? index : index - output->offset;
        if (!expected || at >= expected->length)
            continue;
        double wanted = gsc_array_get(expected, at);
        if (index == node->index)
            node->expected = wanted;
        gboolean right =
            inside && output->expected
                ? gsc_output_accepts(output, gsc_trace_get_output(self->trace, o), output->expected,
                                     index - output->offset)
                : gsc_values_are_same(value, wanted) ||
                      fabs(value - wanted) <= output->absolute + output->relative * fabs(wanted);
        node->flags |= GSC_NODE_JUDGED | (right ? 0 : GSC_NODE_WRONG);
    }
}

static void judge_results(GscFlow *self)
{
    for (guint32 i = 0; self->complete && i < self->links->len; i++) {
        GscNode *node = gsc_flow_get_node(self, i);
        for (guint32 cell = node->index; cell < node->index + node->count; cell++) {
            if (gsc_flow_find_last_store(self, node->region, cell) == i)
                gsc_flow_judge(self, node, cell,
                               gsc_diagram_get_lane(self->diagram, node, cell - node->index));
        }
    }
}

static void add_region(GscDiagram *diagram, const char *name, GscType type, gboolean local)
{
    GscRegion region = {g_strdup(name), type, local};
    g_ptr_array_add(diagram->regions, g_memdup2(&region, sizeof region));
}

GscFlow *gsc_flow_new(const GscExperiment *experiment, const GscTrace *trace)
{
    GscFlow *self = g_new(GscFlow, 1);
    *self = (GscFlow){
        .experiment = experiment,
        .trace = trace,
        .history = trace->history && trace->history->events->len > 0 ? trace->history : NULL,
        .verdict = gsc_verdict_judge(experiment, trace),
        .diagram = gsc_diagram_new(),
        .links = g_array_new(FALSE, FALSE, sizeof(GscFlowNode)),
        .reads = g_array_new(FALSE, FALSE, sizeof(guint32)),
        .inputs = g_ptr_array_new_with_free_func(table_free),
        .latest = g_ptr_array_new_with_free_func(table_free),
    };
    for (guint i = 0; i < experiment->buffers->len; i++) {
        const GscBuffer *buffer = gsc_experiment_get_buffer(experiment, i);
        add_region(self->diagram, buffer->name, buffer->type, FALSE);
    }
    if (!self->history)
        return self;
    for (guint i = experiment->buffers->len; i < self->history->regions->len; i++) {
        const GscRegion *region = g_ptr_array_index(self->history->regions, i);
        add_region(self->diagram, region->name, region->type, region->local);
    }
    self->diagram->sub_group_size = self->history->sub_group_size;
    g_array_append_vals(self->diagram->lanes, self->history->lanes->data,
                        self->history->lanes->len);
    read_history(self);
    judge_results(self);
    return self;
}

void gsc_flow_free(GscFlow *self)
{
    gsc_diagram_unref(self->diagram);
    g_free(self->events);
    g_array_unref(self->links);
    g_array_unref(self->reads);
    g_ptr_array_unref(self->inputs);
    g_ptr_array_unref(self->latest);
    g_free(self);
}

guint32 gsc_flow_find_input(const GscFlow *self, guint region, gsize index)
{
    return look_up(self->inputs, region, index);
}

guint32 gsc_flow_find_last_store(const GscFlow *self, guint region, gsize index)
{
    return look_up(self->latest, region, index);
}

gboolean gsc_flow_is_suspect(const GscFlow *self, const GscNode *node)
{
    if (self->verdict.answer != GSC_ANSWER_WRONG)
        return FALSE;
    const GscOutput *output = gsc_experiment_get_output(self->experiment, self->verdict.output);
    return node->flags & GSC_NODE_WRONG ||
           (output->folded && node->flags & GSC_NODE_RESULT && node->region == output->buffer);
}

guint8 *gsc_flow_new_flags(const GscFlow *self)
{
    return g_malloc0(self->links->len + 1);
}

void gsc_flow_spread_down(const GscFlow *self, guint8 *flags)
{
    for (guint32 i = 0; i < self->links->len; i++) {
        const GscNode *node = gsc_flow_get_node(self, i);
        for (guint e = 0; e < node->n_edges && !flags[i]; e++)
            flags[i] = flags[gsc_diagram_get_edge(self->diagram, node, e)->from];
    }
}

void gsc_flow_spread_up(const GscFlow *self, guint8 *flags)
{
    for (guint32 i = self->links->len; i-- > 0;) {
        const GscNode *node = gsc_flow_get_node(self, i);
        for (guint e = 0; flags[i] && e < node->n_edges; e++)
            flags[gsc_diagram_get_edge(self->diagram, node, e)->from] = TRUE;
    }
}

void gsc_flow_taint(GscFlow *self, guint8 *flags)
{
    gsc_flow_spread_down(self, flags);
    for (guint32 i = 0; i < self->links->len; i++) {
        GscNode *node = gsc_flow_get_node(self, i);
        gboolean right = (node->flags & (GSC_NODE_JUDGED | GSC_NODE_WRONG)) == GSC_NODE_JUDGED;
        if (flags[i] && !right && !gsc_flow_get_links(self, i)->spoilt)
            node->flags |= GSC_NODE_TAINTED;
    }
}

char *gsc_flow_name_item(const GscFlow *self, const GscEvent *event)
{
    return gsc_trace_get_pass(self->trace, event->launch)->groups > 1
               ? g_strdup_printf(_("item %u of group %u"), event->item, event->group)
               : g_strdup_printf(_("item %u"), event->item);
}
