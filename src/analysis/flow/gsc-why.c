#include "analysis/flow/gsc-why.h"

#include "analysis/flow/gsc-false-starts.h"
#include "analysis/flow/gsc-lost-updates.h"
#include "analysis/flow/gsc-miscounts.h"
#include "analysis/flow/gsc-number-limits.h"
#include "analysis/flow/gsc-racing-reads.h"

#include <glib/gi18n.h>

/* Memory that nobody wrote is no cause with a name of its own, but it is worth telling. */
static GscWhy *mark_unset_reads(GscFlow *flow)
{
    g_autofree guint8 *matters = gsc_flow_new_flags(flow);
    g_autofree guint8 *causes = gsc_flow_new_flags(flow);
    for (guint32 i = 0; i < flow->links->len; i++)
        matters[i] = flow->verdict.answer == GSC_ANSWER_UNKNOWN ||
                     gsc_flow_is_suspect(flow, gsc_flow_get_node(flow, i));
    gsc_flow_spread_up(flow, matters);
    GscWhy *why = NULL;
    for (guint32 i = 0; i < flow->links->len; i++) {
        GscNode *node = gsc_flow_get_node(flow, i);
        for (guint e = 0; matters[i] && e < node->n_edges; e++) {
            const GscEdge *edge = gsc_diagram_get_edge(flow->diagram, node, e);
            if (!(gsc_flow_get_node(flow, edge->from)->flags & GSC_NODE_UNSET))
                continue;
            node->flags |= GSC_NODE_CAUSE;
            causes[i] = TRUE;
            if (why)
                continue;
            const GscEvent *load = gsc_flow_get_event(flow, edge->event);
            g_autofree char *reader = gsc_flow_name_item(flow, load);
            g_autofree char *cell = gsc_diagram_name_cell(flow->diagram, edge->from);
            why = gsc_why_make(GSC_CAUSE_UNKNOWN, i, load->line,
                               _("%s read %s, which nobody had written."), reader, cell);
        }
    }
    gsc_flow_taint(flow, causes);
    return why;
}

static GscWhy *mark_unread(GscFlow *flow)
{
    guint32 last = GSC_NO_NODE;
    guint count = 0;
    for (guint32 i = 0; flow->complete && !flow->trace->unfinished && i < flow->links->len; i++) {
        GscNode *node = gsc_flow_get_node(flow, i);
        if (node->n_edges == 0 || !gsc_flow_is_local(flow, node) ||
            node->flags & GSC_NODE_CONTENDED ||
            gsc_flow_get_links(flow, i)->last_reader != GSC_NO_EVENT)
            continue;
        node->flags |= GSC_NODE_UNREAD;
        /* What is stored over on purpose, such as the root of a tree, is no news. */
        if (gsc_flow_get_links(flow, i)->next != GSC_NO_NODE)
            continue;
        if (count++ == 0 || (node->group == gsc_flow_get_node(flow, last)->group &&
                             node->n_edges > gsc_flow_get_node(flow, last)->n_edges))
            last = i;
    }
    if (count == 0)
        return NULL;
    g_autofree char *cell = gsc_diagram_name_cell(flow->diagram, last);
    return gsc_why_make(GSC_CAUSE_UNKNOWN, last, gsc_flow_get_node(flow, last)->line,
                        ngettext("%u stored value is never read: %s.",
                                 "%u stored values are never read, such as %s.", count),
                        count, cell);
}

static gboolean is_written(const GscFlow *flow, guint region, gsize index)
{
    for (guint32 i = 0; i < flow->n_events; i++) {
        const GscEvent *event = gsc_flow_get_event(flow, i);
        if (event->kind != GSC_EVENT_LOAD && event->kind != GSC_EVENT_BARRIER &&
            event->region == region && index - event->index < event->count)
            return TRUE;
    }
    return FALSE;
}

static GscWhy *admit_ignorance(const GscFlow *flow)
{
    if (!flow->whole)
        return gsc_why_make(GSC_CAUSE_UNKNOWN, GSC_NO_NODE, 0, "%s",
                            _("Not all of the run was recorded, and what was does not show why the "
                              "answer is wrong."));
    const GscOutput *output = gsc_experiment_get_output(flow->experiment, flow->verdict.output);
    if (output->expected && !is_written(flow, output->buffer, output->offset + flow->verdict.index))
        return gsc_why_make(GSC_CAUSE_UNKNOWN, GSC_NO_NODE, 0,
                            _("No item stores to %s[%zu], so it keeps its starting value."),
                            output->name, flow->verdict.index);
    for (guint32 i = 0; i < flow->links->len; i++) {
        const GscNode *node = gsc_flow_get_node(flow, i);
        if (!(node->flags & GSC_NODE_WRONG))
            continue;
        g_autofree char *cell = gsc_diagram_name_cell(flow->diagram, i);
        return gsc_why_make(GSC_CAUSE_UNKNOWN, i, node->line,
                            _("The flow of values does not show why %s is wrong."), cell);
    }
    return gsc_why_make(GSC_CAUSE_UNKNOWN, GSC_NO_NODE, 0, "%s",
                        _("The flow of values does not show why the answer is wrong."));
}

static GscWhy *audit(GscFlow *flow)
{
    static GscWhy *(*const auditors[])(const GscBalance *) = {
        gsc_miscounts_mark, gsc_false_starts_mark, gsc_number_limits_find_overflow,
        gsc_number_limits_find_rounding};
    if (!flow->whole)
        return admit_ignorance(flow);
    g_auto(GscBalance) balance = gsc_balance_new(flow);
    GscWhy *why = NULL;
    for (gsize i = 0; i < G_N_ELEMENTS(auditors) && !why; i++)
        why = auditors[i](&balance);
    if (!why && gsc_balance_narrow(&balance))
        why = gsc_miscounts_mark(&balance);
    return why ? why : admit_ignorance(flow);
}

GscWhy *gsc_why_mark(GscFlow *flow)
{
    GscAnswer answer = flow->verdict.answer;
    g_autoptr(GscWhy) lost = gsc_lost_updates_mark(flow);
    g_autoptr(GscWhy) early = gsc_racing_reads_mark(flow);
    g_autoptr(GscWhy) unread = mark_unread(flow);
    if (lost || early)
        return lost ? g_steal_pointer(&lost) : g_steal_pointer(&early);
    GscWhy *why = answer != GSC_ANSWER_RIGHT ? mark_unset_reads(flow) : NULL;
    if (answer == GSC_ANSWER_WRONG)
        return why ? why : audit(flow);
    why = why ? why : gsc_racing_reads_tell_luck(flow);
    return why || answer == GSC_ANSWER_RIGHT ? why : g_steal_pointer(&unread);
}

GscWhy *gsc_why_new(const GscExperiment *experiment, const GscTrace *trace)
{
    g_autoptr(GscFlow) flow = gsc_flow_new(experiment, trace);
    g_autoptr(GscWhy) why = gsc_why_mark(flow);
    gboolean explains =
        why && (flow->verdict.answer == GSC_ANSWER_WRONG || why->cause == GSC_CAUSE_LOST_UPDATE);
    return explains ? g_steal_pointer(&why) : NULL;
}
