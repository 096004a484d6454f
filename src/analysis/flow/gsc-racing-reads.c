/* A racing read got either the value before its rival store, or the one after. Which was meant?
 * Mostly what items in lockstep would get, so the reads that went against that order are the ones
 * to blame. Where wrong results are known they have the last word, and may blame the others. */
#include "analysis/flow/gsc-racing-reads.h"

#include <glib/gi18n.h>

typedef enum {
    BLAME_OUT_OF_STEP,
    BLAME_OLD_VALUES,
    BLAME_NEW_VALUES,
    N_BLAMES,
} Blame;

static gboolean is_racing(const GscFlow *flow, const GscNode *node, const GscEdge *edge)
{
    const GscEvent *load = gsc_flow_get_event(flow, edge->event);
    gboolean in_ledger = node->flags & GSC_NODE_CONTENDED && load->region == node->region &&
                         load->index == node->index;
    guint32 rival = flow->events[edge->event].rival;
    return rival != GSC_NO_NODE && !in_ledger &&
           (rival == edge->from || flow->events[edge->event].n_reads == 1 ||
            gsc_flow_get_node(flow, rival)->index == gsc_flow_get_node(flow, edge->from)->index);
}

static gboolean saw_rival(const GscFlow *flow, const GscEdge *edge)
{
    return flow->events[edge->event].rival == edge->from;
}

static gboolean stores_first_in_lockstep(const GscFlow *flow, const GscEdge *edge)
{
    const GscFlowEvent *load = &flow->events[edge->event];
    const GscNode *rival = gsc_flow_get_node(flow, load->rival);
    const GscFlowEvent *store = &flow->events[rival->event];
    if (gsc_flow_get_links(flow, load->rival)->previous == GSC_NO_NODE &&
        (gsc_flow_is_local(flow, rival) ||
         gsc_flow_get_node(flow, edge->from)->flags & GSC_NODE_UNSET))
        return TRUE;
    if (load->interval != store->interval)
        return load->interval > store->interval;
    if (load->turn != store->turn)
        return load->turn > store->turn;
    return load->next_line != rival->line &&
           gsc_flow_get_event(flow, edge->event)->line > rival->line;
}

static gboolean is_blamed(const GscFlow *flow, const GscEdge *edge, Blame blame)
{
    if (!(edge->flags & GSC_EDGE_RACES))
        return FALSE;
    gboolean meant_new = blame == BLAME_OUT_OF_STEP ? stores_first_in_lockstep(flow, edge)
                                                    : blame == BLAME_OLD_VALUES;
    return saw_rival(flow, edge) != meant_new;
}

static guint8 *flag_blamed(const GscFlow *flow, Blame blame)
{
    guint8 *flags = gsc_flow_new_flags(flow);
    for (guint32 i = 0; i < flow->links->len; i++) {
        const GscNode *node = gsc_flow_get_node(flow, i);
        for (guint e = 0; e < node->n_edges && !flags[i]; e++)
            flags[i] = is_blamed(flow, gsc_diagram_get_edge(flow->diagram, node, e), blame);
    }
    return flags;
}

/* The blame that leaves fewest wrong results unexplained, and then accuses fewest right ones.
 * N_BLAMES if none reaches a wrong result. */
static Blame choose_blame(const GscFlow *flow)
{
    Blame best = N_BLAMES;
    guint most_wrong = 0, fewest_right = 0;
    for (Blame blame = 0; blame < N_BLAMES; blame++) {
        g_autofree guint8 *flags = flag_blamed(flow, blame);
        gsc_flow_spread_down(flow, flags);
        guint wrong = 0, right = 0;
        for (guint32 i = 0; i < flow->links->len; i++) {
            const GscNode *node = gsc_flow_get_node(flow, i);
            gboolean suspect = gsc_flow_is_suspect(flow, node);
            wrong += flags[i] && suspect;
            right += flags[i] && !suspect && node->flags & GSC_NODE_JUDGED;
        }
        if (wrong > most_wrong || (wrong == most_wrong && right < fewest_right)) {
            best = blame;
            most_wrong = wrong;
            fewest_right = right;
        }
    }
    return best;
}

static GscWhy *tell(const GscFlow *flow, GscCause cause, guint32 node, const GscEdge *edge)
{
    guint32 rival = flow->events[edge->event].rival;
    const GscEvent *load = gsc_flow_get_event(flow, edge->event);
    const GscEvent *store = gsc_flow_get_event(flow, gsc_flow_get_node(flow, rival)->event);
    g_autofree char *reader = gsc_flow_name_item(flow, load);
    g_autofree char *writer = load->group == store->group
                                  ? g_strdup_printf(_("item %u"), store->item)
                                  : g_strdup_printf(_("group %u"), store->group);
    g_autofree char *cell = gsc_diagram_name_cell(flow->diagram, rival);
    GscNumberText old = gsc_diagram_format(flow->diagram, rival,
                                           saw_rival(flow, edge) ? store->before : load->before);
    GscNumberText new = gsc_diagram_format(flow->diagram, rival, store->after);
    GscWhy *why = NULL;
    if (cause == GSC_CAUSE_UNKNOWN)
        why =
            gsc_why_make(cause, node, load->line,
                         saw_rival(flow, edge)
                             ? _("%s read %s after %s stored it, but nothing makes it wait.")
                             : _("%s read %s before %s changed it, but nothing keeps that order."),
                         reader, cell, writer);
    else if (saw_rival(flow, edge))
        why = gsc_why_make(cause, node, load->line,
                           _("%s read %s after %s had changed it: %s, not %s."), reader, cell,
                           writer, new.text, old.text);
    else if (gsc_flow_get_node(flow, edge->from)->flags & GSC_NODE_UNSET)
        why = gsc_why_make(cause, node, load->line, _("%s read %s before %s had stored %s there."),
                           reader, cell, writer, new.text);
    else
        why = gsc_why_make(cause, node, load->line,
                           _("%s read %s before %s had stored it: %s, not %s."), reader, cell,
                           writer, old.text, new.text);
    gsc_why_add_line(why, store->line);
    return why;
}

static gboolean mark_races(GscFlow *flow)
{
    gboolean found = FALSE;
    for (guint32 i = 0; i < flow->links->len; i++) {
        const GscNode *node = gsc_flow_get_node(flow, i);
        for (guint e = 0; e < node->n_edges; e++) {
            GscEdge *edge = gsc_diagram_get_edge(flow->diagram, node, e);
            if (is_racing(flow, node, edge)) {
                edge->flags |= GSC_EDGE_RACES;
                found = TRUE;
            }
        }
    }
    return found;
}

GscWhy *gsc_racing_reads_mark(GscFlow *flow)
{
    if (!mark_races(flow) || flow->verdict.answer == GSC_ANSWER_RIGHT)
        return NULL;
    gboolean judged = flow->verdict.answer == GSC_ANSWER_WRONG;
    Blame blame = judged ? choose_blame(flow) : BLAME_OUT_OF_STEP;
    if (blame == N_BLAMES)
        return NULL;
    g_autofree guint8 *matters = gsc_flow_new_flags(flow);
    for (guint32 i = 0; i < flow->links->len; i++)
        matters[i] = !judged || gsc_flow_is_suspect(flow, gsc_flow_get_node(flow, i));
    gsc_flow_spread_up(flow, matters);

    g_autofree guint8 *causes = gsc_flow_new_flags(flow);
    GscWhy *why = NULL;
    for (guint32 i = 0; i < flow->links->len; i++) {
        GscNode *node = gsc_flow_get_node(flow, i);
        gboolean right = (node->flags & (GSC_NODE_JUDGED | GSC_NODE_WRONG)) == GSC_NODE_JUDGED;
        for (guint e = 0; (matters[i] || !right) && e < node->n_edges; e++) {
            GscEdge *edge = gsc_diagram_get_edge(flow->diagram, node, e);
            if (!is_blamed(flow, edge, blame))
                continue;
            edge->flags |= GSC_EDGE_CAUSE;
            node->flags |= GSC_NODE_CAUSE;
            causes[i] = TRUE;
            why = why || !matters[i] ? why : tell(flow, GSC_CAUSE_EARLY_READ, i, edge);
        }
    }
    gsc_flow_taint(flow, causes);
    return why;
}

GscWhy *gsc_racing_reads_tell_luck(const GscFlow *flow)
{
    for (guint32 i = 0; i < flow->links->len; i++) {
        const GscNode *node = gsc_flow_get_node(flow, i);
        for (guint e = 0; e < node->n_edges; e++) {
            const GscEdge *edge = gsc_diagram_get_edge(flow->diagram, node, e);
            if (edge->flags & GSC_EDGE_RACES)
                return tell(flow, GSC_CAUSE_UNKNOWN, i, edge);
        }
    }
    return NULL;
}
