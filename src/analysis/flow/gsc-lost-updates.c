/* The stores that contend for one cell form a ledger. Walking back from its last store, each update
 * leads to the one whose value it read; those that the walk skips were lost. */
#include "analysis/flow/gsc-lost-updates.h"

#include <glib/gi18n.h>

#define NAMED_AT_MOST 6
#define MOST_COUNTED_TOGETHER 256

typedef struct {
    guint32 last;
    guint n_stores, n_lost;
    guint32 victim,
        culprit;       /* the earliest store that was lost, and the one that counted after it */
    gboolean by_items; /* some group has several items in it */
} Ledger;

/* In local memory a barrier starts a new ledger; groups in global memory heed none. */
static gboolean continues(const GscFlow *flow, guint32 node)
{
    guint32 previous = gsc_flow_get_links(flow, node)->previous;
    if (previous == GSC_NO_NODE)
        return FALSE;
    const GscNode *a = gsc_flow_get_node(flow, previous), *b = gsc_flow_get_node(flow, node);
    return a->launch == b->launch && a->index == b->index &&
           (!gsc_flow_is_local(flow, b) ||
            gsc_flow_get_interval(flow, a) == gsc_flow_get_interval(flow, b));
}

static guint32 step_back(const GscFlow *flow, guint32 node)
{
    return continues(flow, node) ? gsc_flow_get_links(flow, node)->previous : GSC_NO_NODE;
}

/* Items of a group that store one value in turn make one update between them. */
static gboolean is_echoed(const GscFlow *flow, guint32 index)
{
    guint32 next = gsc_flow_get_links(flow, index)->next;
    if (next == GSC_NO_NODE || !continues(flow, next))
        return FALSE;
    const GscNode *a = gsc_flow_get_node(flow, index), *b = gsc_flow_get_node(flow, next);
    return a->group == b->group && !((a->flags | b->flags) & GSC_NODE_UPDATE) &&
           gsc_values_are_same(a->value, b->value);
}

static gboolean mark_contended(GscFlow *flow, Ledger *ledger)
{
    gboolean contended = FALSE;
    for (guint32 n = ledger->last; n != GSC_NO_NODE && !contended; n = step_back(flow, n))
        contended = gsc_flow_get_links(flow, n)->concurrent;
    g_autoptr(GHashTable) items = contended ? g_hash_table_new(NULL, NULL) : NULL;
    for (guint32 n = ledger->last; contended && n != GSC_NO_NODE; n = step_back(flow, n)) {
        GscNode *node = gsc_flow_get_node(flow, n);
        node->flags |= GSC_NODE_CONTENDED;
        if (is_echoed(flow, n))
            continue;
        gpointer group = GUINT_TO_POINTER(node->group), item = GUINT_TO_POINTER(node->item + 1);
        gpointer other = g_hash_table_lookup(items, group);
        ledger->by_items |= other && other != item;
        g_hash_table_insert(items, group, item);
        ledger->n_stores++;
    }
    return contended;
}

/* A store that changed nothing, or that the overwriting one repeats, is no loss. */
static gboolean is_missed(const GscNode *store, const GscNode *overwriter)
{
    return !gsc_values_are_same(store->value,
                                store->flags & GSC_NODE_UPDATE ? store->seen : overwriter->value);
}

static void mark_lost(GscFlow *flow, Ledger *ledger)
{
    for (guint32 kept = ledger->last, n; kept != GSC_NO_NODE; kept = n) {
        const GscFlowNode *links = gsc_flow_get_links(flow, kept);
        const GscNode *overwriter = gsc_flow_get_node(flow, kept);
        gboolean updates = (overwriter->flags & GSC_NODE_UPDATE) != 0;
        n = step_back(flow, kept);
        if (overwriter->flags & GSC_NODE_ATOMIC || !(updates ? links->concurrent : links->racing) ||
            (updates && gsc_flow_get_node(flow, links->basis)->kind == GSC_NODE_FOUND))
            continue;
        for (; n != GSC_NO_NODE && n != links->basis; n = step_back(flow, n)) {
            GscNode *store = gsc_flow_get_node(flow, n);
            gboolean own =
                store->group == overwriter->group &&
                (store->item == overwriter->item ||
                 gsc_flow_get_interval(flow, store) < gsc_flow_get_interval(flow, overwriter));
            if ((own && !updates) || !is_missed(store, overwriter))
                continue;
            store->flags |= GSC_NODE_LOST;
            if (is_echoed(flow, n))
                continue;
            ledger->n_lost++;
            ledger->victim = n;
            ledger->culprit = kept;
        }
    }
}

/* Where every update only added, the last store lacks just what the lost ones added. */
static void note_shortfall(GscFlow *flow, const Ledger *ledger)
{
    GscNode *last = gsc_flow_get_node(flow, ledger->last);
    double total = last->value;
    for (guint32 n = ledger->last; n != GSC_NO_NODE; n = step_back(flow, n)) {
        const GscNode *node = gsc_flow_get_node(flow, n);
        if (!(node->flags & GSC_NODE_ADDS) || node->count > 1)
            return;
        total += node->flags & GSC_NODE_LOST ? node->value - node->seen : 0;
    }
    if (flow->whole && total != last->value && !(last->flags & GSC_NODE_JUDGED)) {
        last->flags |= GSC_NODE_SHORT;
        last->expected = total;
    }
}

static char *name_actor(const GscFlow *flow, const Ledger *ledger, const GscNode *node)
{
    return ledger->by_items ? gsc_flow_name_item(flow, gsc_flow_get_event(flow, node->event))
                            : g_strdup_printf(_("group %u"), node->group);
}

static char *tell_clash(const GscFlow *flow, const Ledger *ledger)
{
    const GscDiagram *diagram = flow->diagram;
    const GscNode *victim = gsc_flow_get_node(flow, ledger->victim);
    const GscNode *culprit = gsc_flow_get_node(flow, ledger->culprit);
    g_autofree char *loser = name_actor(flow, ledger, victim);
    g_autofree char *winner = name_actor(flow, ledger, culprit);
    g_autofree char *cell = gsc_diagram_name_cell(diagram, ledger->victim);
    if (!(culprit->flags & GSC_NODE_UPDATE))
        return g_strdup_printf(
            _("%s stored %s in %s, over the %s that %s had put there."), winner,
            gsc_diagram_format(diagram, ledger->culprit, culprit->value).text, cell,
            gsc_diagram_format(diagram, ledger->victim, victim->value).text, loser);
    GscNumberText seen = gsc_diagram_format(diagram, ledger->culprit, culprit->seen);
    if (victim->flags & GSC_NODE_UPDATE && gsc_values_are_same(victim->seen, culprit->seen))
        return g_strdup_printf(_("%s and %s both read %s from %s; %s stored last."), loser, winner,
                               seen.text, cell, winner);
    return g_strdup_printf(_("%s read %s from %s, and then overwrote what %s had stored since."),
                           winner, seen.text, cell, loser);
}

static int compare_numbers(gconstpointer a, gconstpointer b)
{
    return (*(const guint *)a > *(const guint *)b) - (*(const guint *)a < *(const guint *)b);
}

/* NULL if they are too many to name. */
static char *list_losers(const GscFlow *flow, const Ledger *ledger)
{
    const GscNode *last = gsc_flow_get_node(flow, ledger->last);
    if (ledger->n_lost < 2 || ledger->n_lost > NAMED_AT_MOST ||
        (ledger->by_items && gsc_trace_get_pass(flow->trace, last->launch)->groups > 1))
        return NULL;
    guint losers[NAMED_AT_MOST], count = 0;
    for (guint32 n = ledger->last; n != GSC_NO_NODE; n = step_back(flow, n)) {
        const GscNode *node = gsc_flow_get_node(flow, n);
        if (node->flags & GSC_NODE_LOST && !is_echoed(flow, n) && count < NAMED_AT_MOST)
            losers[count++] = ledger->by_items ? node->item : node->group;
    }
    qsort(losers, count, sizeof *losers, compare_numbers);
    g_autoptr(GString) list = g_string_new(NULL);
    for (guint i = 0; i < count; i++) {
        if (i > 0 && losers[i] == losers[i - 1])
            return NULL;
        g_string_append_printf(list, i > 0 ? ", %u" : "%u", losers[i]);
    }
    return g_strdup_printf(ledger->by_items ? _("Items %s were overwritten.")
                                            : _("Groups %s were overwritten."),
                           list->str);
}

static GscWhy *tell(const GscFlow *flow, const Ledger *ledger, guint n_lost, guint n_stores)
{
    /* Of many, the picture follows one cell. */
    if (n_stores > MOST_COUNTED_TOGETHER && n_stores > ledger->n_stores) {
        g_autofree char *cell = gsc_diagram_name_cell(flow->diagram, ledger->last);
        GscWhy *why = gsc_why_make(GSC_CAUSE_LOST_UPDATE, ledger->victim,
                                   gsc_flow_get_node(flow, ledger->culprit)->line,
                                   ngettext("%u of %u updates of %s was lost.",
                                            "%u of %u updates of %s were lost.", ledger->n_lost),
                                   ledger->n_lost, ledger->n_stores, cell);
        guint others = n_lost - ledger->n_lost;
        if (others > 0)
            gsc_why_add_sentence(why, g_strdup_printf(ngettext("Other cells lost %u more.",
                                                               "Other cells lost %u more.", others),
                                                      others));
        gsc_why_add_line(why, gsc_flow_get_node(flow, ledger->victim)->line);
        return why;
    }
    const GscNode *culprit = gsc_flow_get_node(flow, ledger->culprit);
    GscWhy *why = gsc_why_make(
        GSC_CAUSE_LOST_UPDATE, ledger->victim, culprit->line,
        flow->whole ? ngettext("%u of %u updates was lost.", "%u of %u updates were lost.", n_lost)
                    : ngettext("%u of %u recorded updates was lost.",
                               "%u of %u recorded updates were lost.", n_lost),
        n_lost, n_stores);
    char *losers = n_lost == ledger->n_lost ? list_losers(flow, ledger) : NULL;
    gsc_why_add_sentence(why, losers ? losers : tell_clash(flow, ledger));
    gsc_why_add_line(why, gsc_flow_get_node(flow, ledger->victim)->line);
    return why;
}

GscWhy *gsc_lost_updates_mark(GscFlow *flow)
{
    g_autofree guint8 *spoilt = gsc_flow_new_flags(flow);
    g_autofree guint8 *matters = gsc_flow_new_flags(flow);
    gboolean has_suspects = FALSE;
    for (guint32 i = 0; i < flow->links->len; i++) {
        matters[i] = gsc_flow_is_suspect(flow, gsc_flow_get_node(flow, i));
        has_suspects |= matters[i];
    }
    gsc_flow_spread_up(flow, matters);

    Ledger first = {GSC_NO_NODE};
    g_autofree guint *n_lost = g_new0(guint, flow->diagram->regions->len + 1);
    g_autofree guint *n_stores = g_new0(guint, flow->diagram->regions->len + 1);
    for (guint32 i = 0; i < flow->links->len; i++) {
        GscFlowNode *links = gsc_flow_get_links(flow, i);
        Ledger ledger = {i};
        if (links->previous == GSC_NO_NODE ||
            (links->next != GSC_NO_NODE && continues(flow, links->next)) ||
            !mark_contended(flow, &ledger))
            continue;
        mark_lost(flow, &ledger);
        note_shortfall(flow, &ledger);
        n_stores[gsc_flow_get_node(flow, i)->region] += ledger.n_stores;
        n_lost[gsc_flow_get_node(flow, i)->region] += ledger.n_lost;
        spoilt[i] = links->spoilt = ledger.n_lost > 0;
        if (ledger.n_lost > 0 && (matters[i] || !has_suspects || !flow->whole) &&
            first.last == GSC_NO_NODE)
            first = ledger;
    }
    if (flow->verdict.answer != GSC_ANSWER_RIGHT)
        gsc_flow_taint(flow, spoilt);
    if (first.last == GSC_NO_NODE)
        return NULL;
    guint32 region = gsc_flow_get_node(flow, first.last)->region;
    return tell(flow, &first, n_lost[region], n_stores[region]);
}
