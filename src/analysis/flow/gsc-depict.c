#include "analysis/flow/gsc-depict.h"

#include "analysis/flow/gsc-grids.h"
#include "analysis/flow/gsc-store-rows.h"
#include "analysis/flow/gsc-why.h"
#include "analysis/gsc-recording.h"
#include "model/gsc-limits.h"

#include <glib/gi18n.h>

/* A picture follows all items of launches up to this size, and else some of each. */
#define MOST_ITEMS_WHOLE 16384
#define ITEMS_IN_DETAIL 4096
#define LIKELY_GROUP_SIZE 64

void gsc_depict_prepare(GscRequest *request, guint64 group)
{
    gsize largest = 1;
    guint64 items = 0;
    for (guint l = 0; l < request->experiment->launches->len; l++) {
        const gsize *local = gsc_experiment_get_launch(request->experiment, l)->local;
        items =
            MAX(items, gsc_launch_count_items(gsc_experiment_get_launch(request->experiment, l)));
        largest = MAX(largest, local[0] ? local[0] * local[1] * local[2] : LIKELY_GROUP_SIZE);
    }
    request->record = GSC_RECORD_ACCESSES;
    request->n_groups = items <= MOST_ITEMS_WHOLE ? 0 : MAX(ITEMS_IN_DETAIL / largest, 4);
    request->first_group = group - MIN(group, request->n_groups / 2);
}

static char *describe_launch(const GscExperiment *experiment, const GscTrace *trace, guint launch)
{
    const GscPass *pass = gsc_trace_get_pass(trace, launch);
    g_autoptr(GString) size = g_string_new(NULL);
    for (guint d = 0; d < gsc_experiment_get_launch(experiment, launch)->dims; d++)
        g_string_append_printf(size, d > 0 ? "×%zu" : "%zu", pass->local[d]);
    /* Translators: %s is the size of a work-group, such as "4" or "8×8". */
    return g_strdup_printf(
        ngettext("Launch %u · %zu group of %s", "Launch %u · %zu groups of %s", pass->groups),
        launch + 1, (gsize)pass->groups, size->str);
}

static void add_launch(GscDiagram *diagram, const GscExperiment *experiment, const GscTrace *trace,
                       guint launch)
{
    const GscPass *pass = gsc_trace_get_pass(trace, launch);
    GscDiagramLaunch added = {describe_launch(experiment, trace, launch),
                              (guint32)CLAMP(pass->groups, 1, G_MAXUINT32),
                              (guint32)(pass->local[0] * pass->local[1] * pass->local[2])};
    g_array_append_val(diagram->launches, added);
}

static void find_recorded_groups(const GscFlow *flow)
{
    for (guint32 i = 0; i < flow->n_events; i++) {
        const GscEvent *event = gsc_flow_get_event(flow, i);
        GscDiagramLaunch *launch = gsc_diagram_get_launch(flow->diagram, event->launch);
        launch->first_group =
            launch->end_group > 0 ? MIN(launch->first_group, event->group) : event->group;
        launch->end_group = MAX(launch->end_group, event->group + 1);
    }
    for (guint l = 0; flow->whole && l < flow->diagram->launches->len; l++) {
        GscDiagramLaunch *launch = gsc_diagram_get_launch(flow->diagram, l);
        launch->first_group = 0;
        launch->end_group = launch->n_groups;
    }
}

static char *describe_gaps(const GscFlow *flow)
{
    const char *excuse = gsc_recording_find_excuse(flow->trace);
    if (excuse)
        return g_strdup(excuse);
    if (!flow->history)
        return g_strdup(_("No access was recorded: these are the buffers after each launch."));
    if (!flow->whole && flow->diagram->grids)
        return g_strdup(flow->complete
                            ? _("Too large to follow: these are the buffers after each launch.")
                            : _("The recording is full: these are the buffers after each launch."));
    if (!flow->complete)
        return g_strdup(_("The recording is full: only the start of the run is drawn in detail."));
    const GscDiagramLaunch *first = gsc_diagram_get_launch(flow->diagram, 0);
    return flow->whole || first->end_group == 0
               ? NULL
               : g_strdup_printf(_("Groups %u to %u are drawn in detail."), first->first_group,
                                 first->end_group - 1);
}

static char *describe_surrender(const GscFlow *flow)
{
    const GscView *view = &flow->experiment->view;
    g_autoptr(GscArray) flags =
        view->kind == GSC_VIEW_GRID && view->gave_up != GSC_NO_BUFFER
            ? gsc_trace_read_buffer(flow->trace, flow->experiment, (guint)view->gave_up,
                                    flow->trace->passes->len)
            : NULL;
    guint count = 0;
    for (gsize i = 0; flags && i < flags->length; i++)
        count += gsc_array_get(flags, i) != 0;
    return count == 0 ? NULL
                      : g_strdup_printf(ngettext("%u group gave up waiting.",
                                                 "%u groups gave up waiting.", count),
                                        count);
}

static char *describe_work(const GscFlow *flow)
{
    const GscDiagram *diagram = flow->diagram;
    guint launches = diagram->launches->len, updates = 0, atomics = 0, resets = 0, stores = 0,
          barriers = 0;
    if (flow->trace->unfinished)
        return g_strdup(_("The run got this far, and then no work-item could move."));
    for (guint32 i = 0; flow->whole && i < flow->links->len; i++) {
        const GscNode *node = gsc_flow_get_node(flow, i);
        gboolean contends =
            node->flags & (GSC_NODE_CONTENDED | GSC_NODE_ATOMIC) && node->flags & GSC_NODE_UPDATE;
        updates += contends;
        resets += (node->flags & (GSC_NODE_CONTENDED | GSC_NODE_UPDATE | GSC_NODE_ATOMIC)) ==
                  GSC_NODE_CONTENDED;
        atomics += contends && node->flags & GSC_NODE_ATOMIC;
        stores += node->kind == GSC_NODE_STORE;
    }
    for (guint32 i = 0; i < flow->n_events; i++)
        barriers = MAX(barriers, flow->events[i].interval);
    if (updates > 0 && atomics == updates && resets == 0)
        return g_strdup_printf(ngettext("%u update was made, and it was atomic.",
                                        "The %u updates were atomic, so none was lost.", updates),
                               updates);
    if (updates > 0)
        return g_strdup(_("No update was lost in this run."));
    if (launches > 1 || !flow->whole)
        return g_strdup_printf(ngettext("It took %u launch.", "It took %u launches.", launches),
                               launches);
    if (barriers > 0)
        return g_strdup_printf(ngettext("It took one launch, with %u barrier.",
                                        "It took one launch, with %u barriers.", barriers),
                               barriers);
    return g_strdup_printf(ngettext("It took one launch, with %u store and no barrier.",
                                    "It took one launch, with %u stores and no barrier.", stores),
                           stores);
}

static void summarise(GscFlow *flow, const GscWhy *why)
{
    GscDiagram *diagram = flow->diagram;
    g_autofree char *surrender = describe_surrender(flow);
    why = flow->trace->unfinished ? NULL : why;
    g_autofree char *work = why ? NULL : describe_work(flow);
    const char *story = why ? why->message : work;
    g_autofree char *example = work && diagram->grids ? gsc_grids_choose_example(flow) : NULL;
    diagram->summary =
        surrender ? g_strjoin(" ", surrender, story, NULL) : g_strjoin(" ", story, example, NULL);
    diagram->faulty = why || surrender || flow->trace->unfinished;
    if (why) {
        diagram->focus = why->focus;
        diagram->line = why->lines->len > 0 ? g_array_index(why->lines, guint, 0) : 0;
    }
}

/* Inputs that nobody loaded get their nodes only with their row. */
static void mark_elements(GscDiagram *diagram, const GscWhy *why)
{
    g_autofree guint8 *listed = g_malloc0(GSC_TRACE_VALUES);
    for (guint i = 0; i < why->elements->len; i++)
        listed[g_array_index(why->elements, guint, i)] = TRUE;
    for (guint32 i = 0; i < diagram->nodes->len; i++) {
        GscNode *node = gsc_diagram_get_node(diagram, i);
        if (node->kind == GSC_NODE_INPUT && node->region == why->buffer &&
            memchr(listed + node->index, TRUE, node->count))
            node->flags |= why->cause == GSC_CAUSE_DROPPED ? GSC_NODE_DROPPED : GSC_NODE_REPEATED;
    }
}

static void measure(GscDiagram *diagram)
{
    for (guint32 i = 0; i < diagram->nodes->len; i++) {
        const GscNode *node = gsc_diagram_get_node(diagram, i);
        double low = node->flags & GSC_NODE_BAND ? node->seen : node->value;
        if (node->row != GSC_NOBODY && isfinite(low) && isfinite(node->value)) {
            diagram->low = MIN(diagram->low, low);
            diagram->high = MAX(diagram->high, node->value);
        }
    }
    if (diagram->stops->len == 0)
        g_array_append_vals(diagram->stops, &(GscStop){0}, 1);
}

GscDiagram *gsc_depict(const GscExperiment *experiment, const GscTrace *trace)
{
    g_autoptr(GscFlow) flow = gsc_flow_new(experiment, trace);
    GscDiagram *diagram = flow->diagram;
    for (guint l = 0; l < trace->passes->len; l++)
        add_launch(diagram, experiment, trace, l);
    find_recorded_groups(flow);
    /* Grids give cells their names, and rows are arranged around the faults. */
    if (gsc_grids_suit(flow))
        gsc_grids_arrange(flow);
    g_autoptr(GscWhy) why = flow->history ? gsc_why_mark(flow) : NULL;
    summarise(flow, why);
    if (!diagram->grids)
        gsc_store_rows_arrange(flow);
    if (why && why->elements->len > 0)
        mark_elements(diagram, why);
    measure(diagram);
    if (!diagram->remark)
        diagram->remark = describe_gaps(flow);
    return gsc_diagram_ref(diagram);
}

static char *describe_order(const guint32 *places, guint32 count)
{
    gsize early = 0, idle = 0;
    guint32 latest = 0;
    for (guint32 g = 0; g < count; g++) {
        early += places[g] != 0 && places[g] < latest;
        idle += places[g] == 0;
        latest = MAX(latest, places[g]);
    }
    if (idle > 0 && early == 0)
        return g_strdup_printf(
            ngettext("%zu of %zu groups never touched memory, so its place is not known.",
                     "%zu of %zu groups never touched memory, so their places are not known.",
                     idle),
            idle, (gsize)count);
    if (early == 0)
        return g_strdup(_("The groups started in the order of their numbers this time. OpenCL does "
                          "not promise that."));
    return g_strdup_printf(ngettext("%zu of %zu groups started before one with a lower number.",
                                    "%zu of %zu groups started before ones with lower numbers.",
                                    early),
                           early, (gsize)count);
}

GscDiagram *gsc_depict_start_order(const GscExperiment *experiment, const GscTrace *trace)
{
    const GscHistory *history = trace->history;
    guint launch = 0;
    for (guint l = 0; l < trace->passes->len; l++)
        launch = gsc_trace_get_pass(trace, l)->groups > gsc_trace_get_pass(trace, launch)->groups
                     ? l
                     : launch;
    if (!history || history->partial || !history->complete || trace->passes->len == 0 ||
        gsc_trace_get_pass(trace, launch)->groups > GSC_TRACE_VALUES)
        return NULL;
    const GscPass *pass = gsc_trace_get_pass(trace, launch);
    GscDiagram *diagram = gsc_diagram_new();
    GscRegion region = {g_strdup(_("place in the starting order")), GSC_TYPE_UINT};
    g_ptr_array_add(diagram->regions, g_memdup2(&region, sizeof region));
    add_launch(diagram, experiment, trace, launch);
    diagram->grids = TRUE;
    GscDiagramRow *row =
        gsc_diagram_get_row(diagram, gsc_diagram_add_row(diagram, GSC_ROW_GRID, 0, 0));
    row->n_columns = (guint32)gsc_divide_up(
        gsc_experiment_get_launch(experiment, launch)->global[0], pass->local[0]);
    if (row->n_columns == pass->groups && pass->groups > 8)
        row->n_columns = (guint32)exp2(ceil(log2((double)pass->groups) / 2));
    row->n_lines = (guint32)gsc_divide_up(pass->groups, MAX(row->n_columns, 1));

    g_autofree guint32 *places = g_new0(guint32, pass->groups);
    for (guint32 i = 0; i < history->events->len; i++) {
        const GscEvent *event = &g_array_index(history->events, GscEvent, i);
        if (event->launch != launch || event->group >= pass->groups || places[event->group] != 0)
            continue;
        places[event->group] = diagram->nodes->len + 1;
        guint32 index =
            gsc_diagram_add_node(diagram, GSC_NODE_START, 0, event->group, places[event->group]);
        gsc_diagram_place(diagram, index, 0, event->group, 1);
        gsc_diagram_get_node(diagram, index)->group = event->group;
        gsc_diagram_get_node(diagram, index)->time =
            (float)places[event->group] / (float)pass->groups;
    }
    gsc_diagram_sort_row(diagram, 0);
    measure(diagram);
    guint32 unstarted = (guint32)pass->groups - diagram->nodes->len;
    diagram->summary = trace->unfinished && unstarted > 0
                           ? g_strdup_printf(ngettext("%u of %zu groups never started.",
                                                      "%u of %zu groups never started.", unstarted),
                                             unstarted, (gsize)pass->groups)
                           : describe_order(places, (guint32)pass->groups);
    return diagram;
}
