#include "analysis/flow/gsc-miscounts.h"

#include <glib/gi18n.h>

#define MOST_BUFFERS 4

/* What each element brings to a sum. */
typedef enum {
    TERM_PLAIN,
    TERM_SQUARE,
    TERM_PRODUCT,
    TERM_SUM,
    N_TERMS,
} Term;

typedef struct {
    const GscBalance *balance;
    guint buffer;
    const GscArray *values, *partners;
    Term term;
    gboolean only_read; /* what no item loaded may be padding */
} Account;

static double get_term(const Account *self, gsize i)
{
    double value = gsc_array_get(self->values, i);
    if (self->term == TERM_PLAIN || self->term == TERM_SQUARE)
        return self->term == TERM_PLAIN ? value : value * value;
    double partner = gsc_array_get(self->partners, i);
    return self->term == TERM_PRODUCT ? value * partner : value + partner;
}

static double count_paths(const Account *self, gsize i)
{
    guint32 node = gsc_flow_find_input(self->balance->flow, self->buffer, i);
    if (node == GSC_NO_NODE)
        return self->only_read;
    /* A square may load its value twice. */
    return self->term == TERM_SQUARE ? ceil(self->balance->weights[node] / 2)
                                     : self->balance->weights[node];
}

static gboolean is_loop(const char *text)
{
    return g_regex_match_simple("^\\s*(for|while)\\s*\\(", text, 0, 0);
}

/* The loop around a line, by the indents; or 0. */
static guint find_loop(const char *source, guint line)
{
    g_auto(GStrv) lines = g_strsplit(source, "\n", -1);
    gsize indent = G_MAXSIZE;
    for (guint i = line <= g_strv_length(lines) ? line : 0; i-- > 0;) {
        gsize own = strspn(lines[i], " \t");
        if (!lines[i][own] || own >= indent)
            continue;
        if (is_loop(lines[i]))
            return i + 1;
        indent = own;
    }
    return 0;
}

/* The line of the first load from a region, from an event on; or 0. */
static guint find_load(const GscFlow *flow, guint region, guint32 first)
{
    for (guint32 i = first; i < flow->n_events; i++) {
        const GscEvent *event = gsc_flow_get_event(flow, i);
        if (event->kind == GSC_EVENT_LOAD && event->region == region)
            return event->line;
    }
    return 0;
}

/* Marks the stores that carry these inputs to nowhere. Returns a last one, or GSC_NO_NODE. */
static guint32 mark_dead_ends(const GscBalance *balance, guint buffer, const GArray *elements)
{
    GscFlow *flow = balance->flow;
    g_autofree guint8 *carries = gsc_flow_new_flags(flow);
    for (guint i = 0; i < elements->len; i++) {
        guint32 input = gsc_flow_find_input(flow, buffer, g_array_index(elements, guint, i));
        carries[input != GSC_NO_NODE ? input : flow->links->len] = TRUE;
    }
    gsc_flow_spread_down(flow, carries);
    guint32 end = GSC_NO_NODE;
    for (guint32 i = 0; i < flow->links->len; i++) {
        GscNode *node = gsc_flow_get_node(flow, i);
        if (!carries[i] || balance->weights[i] > 0 || node->kind != GSC_NODE_STORE)
            continue;
        node->flags |= GSC_NODE_DROPPED;
        if (gsc_flow_get_links(flow, i)->last_reader == GSC_NO_EVENT &&
            (end == GSC_NO_NODE || node->group <= gsc_flow_get_node(flow, end)->group))
            end = i;
    }
    return end;
}

static GscWhy *finish(GscWhy *why, const GscFlow *flow, guint buffer, const GArray *elements,
                      guint line)
{
    gsc_why_add_line(why, find_loop(flow->experiment->source, line));
    gsc_why_add_line(why, line);
    g_array_append_vals(why->elements, elements->data, elements->len);
    why->buffer = buffer;
    return why;
}

static gboolean is_stored(const GscFlow *flow, guint32 input)
{
    g_autofree guint8 *carries = gsc_flow_new_flags(flow);
    carries[input] = TRUE;
    gsc_flow_spread_down(flow, carries);
    carries[input] = FALSE;
    return memchr(carries, TRUE, flow->links->len) != NULL;
}

static GscWhy *tell_dropped(const GscBalance *balance, guint buffer, const GArray *elements)
{
    const GscFlow *flow = balance->flow;
    const GscBuffer *input = gsc_experiment_get_buffer(flow->experiment, buffer);
    guint32 end = mark_dead_ends(balance, buffer, elements);
    GscWhy *why =
        gsc_why_make(GSC_CAUSE_DROPPED, end, 0,
                     ngettext("%u of the %zu inputs never reaches the result.",
                              "%u of the %zu inputs never reach the result.", elements->len),
                     elements->len, input->length);
    guint first = g_array_index(elements, guint, 0);
    if (end == GSC_NO_NODE) {
        guint32 node = gsc_flow_find_input(flow, buffer, first);
        if (node == GSC_NO_NODE || !is_stored(flow, node))
            gsc_why_add_sentence(
                why, g_strdup_printf(node != GSC_NO_NODE
                                         ? _("The first, %s[%u], is loaded but goes into no store.")
                                         : _("No item loads the first of them, %s[%u]."),
                                     input->name, first));
        return finish(why, flow, buffer, elements, find_load(flow, buffer, 0));
    }
    const GscNode *node = gsc_flow_get_node(flow, end);
    g_autofree char *cell = gsc_diagram_name_cell(flow->diagram, end);
    gsc_why_add_sentence(
        why, g_strdup_printf(_("Nobody reads the %s in %s."),
                             gsc_diagram_format(flow->diagram, end, node->value).text, cell));
    /* The loads that came next are those that passed it over. */
    finish(why, flow, buffer, elements, find_load(flow, node->region, node->event));
    gsc_why_add_line(why, node->line);
    return why;
}

/* They may well reach other results. */
static GscWhy *tell_missing(const GscBalance *balance, guint buffer, const GArray *elements)
{
    const GscFlow *flow = balance->flow;
    g_autofree char *cell = gsc_diagram_name_cell(flow->diagram, balance->result);
    GscWhy *why = gsc_why_make(
        GSC_CAUSE_DROPPED, balance->result, gsc_flow_get_node(flow, balance->result)->line,
        ngettext("The result %s lacks %u input that never reaches it: %s[%u].",
                 "The result %s lacks %u inputs that never reach it, from %s[%u] on.",
                 elements->len),
        cell, elements->len, gsc_experiment_get_buffer(flow->experiment, buffer)->name,
        g_array_index(elements, guint, 0));
    return finish(why, flow, buffer, elements, 0);
}

static GscWhy *tell_repeated(const GscBalance *balance, guint buffer, const GArray *elements)
{
    const GscFlow *flow = balance->flow;
    const GscBuffer *input = gsc_experiment_get_buffer(flow->experiment, buffer);
    guint32 twice = gsc_flow_find_input(flow, buffer, g_array_index(elements, guint, 0));
    guint line = find_load(flow, buffer, 0);
    for (guint32 i = 0; i < flow->links->len; i++) {
        GscNode *node = gsc_flow_get_node(flow, i);
        for (guint e = 0; e < node->n_edges && balance->weights[i] > 0; e++) {
            const GscEdge *edge = gsc_diagram_get_edge(flow->diagram, node, e);
            if (edge->from != twice)
                continue;
            line = gsc_flow_get_event(flow, edge->event)->line;
            twice = balance->weights[i] > 1 ? i : twice;
        }
        node->flags |= node->n_edges > 0 && balance->weights[i] > 1 ? GSC_NODE_REPEATED : 0;
    }
    GscWhy *why = gsc_why_make(GSC_CAUSE_REPEATED, twice, 0,
                               ngettext("%u of the %zu inputs goes into the result more than once.",
                                        "%u of the %zu inputs go into the result more than once.",
                                        elements->len),
                               elements->len, input->length);
    g_autofree char *cell = gsc_diagram_name_cell(flow->diagram, twice);
    gsc_why_add_sentence(why, g_strdup_printf(_("The value in %s is counted %.0f times."), cell,
                                              balance->weights[twice]));
    return finish(why, flow, buffer, elements, line);
}

static GscWhy *audit_sum(const Account *self)
{
    g_autoptr(GArray) dropped = g_array_new(FALSE, FALSE, sizeof(guint));
    g_autoptr(GArray) repeated = g_array_new(FALSE, FALSE, sizeof(guint));
    /* One of many results is taken to want the elements up to the last that it has. */
    gsize end = self->values->length;
    while (self->balance->narrowed && end > 0 && count_paths(self, end - 1) == 0)
        end--;
    double lacking = 0, having = 0;
    for (guint i = 0; i < end; i++) {
        double paths = count_paths(self, i);
        having += paths * get_term(self, i);
        lacking += (1 - paths) * get_term(self, i);
        if (paths != 1)
            g_array_append_val(paths == 0 ? dropped : repeated, i);
    }
    /* Only a formula can say that a buffer of which nothing arrives was meant to. */
    gboolean meant = self->balance->output->inputs && !self->balance->narrowed;
    if (!gsc_balance_lacks(self->balance, lacking) || (dropped->len == end && !meant) ||
        (self->balance->narrowed && fabs(having - self->balance->got) > self->balance->tolerance))
        return NULL;
    if (repeated->len == 0 && self->balance->narrowed)
        return tell_missing(self->balance, self->buffer, dropped);
    if (repeated->len == 0)
        return tell_dropped(self->balance, self->buffer, dropped);
    GscWhy *why = tell_repeated(self->balance, self->buffer, repeated);
    if (dropped->len > 0)
        gsc_why_add_sentence(why,
                             g_strdup_printf(ngettext("%u other never reaches it.",
                                                      "%u others never reach it.", dropped->len),
                                             dropped->len));
    return why;
}

/* A comparison may use a value without passing it on, so only what was never loaded or never read
 * again counts as dropped. */
static GscWhy *audit_extreme(const GscBalance *balance, guint buffer, const GscArray *values)
{
    const GscFlow *flow = balance->flow;
    GscFold extreme = gsc_balance_find_extreme(balance, values);
    if (extreme == GSC_FOLD_NONE || (extreme == GSC_FOLD_MAX) != (balance->got < balance->wanted))
        return NULL;
    g_autofree guint8 *stranded = gsc_flow_new_flags(flow);
    for (guint32 i = 0; i < flow->links->len; i++)
        stranded[i] = (gsc_flow_get_node(flow, i)->flags & GSC_NODE_UNREAD) != 0;
    gsc_flow_spread_up(flow, stranded);
    g_autoptr(GArray) dropped = g_array_new(FALSE, FALSE, sizeof(guint));
    gboolean found = FALSE;
    for (guint i = 0; i < values->length; i++) {
        guint32 node = gsc_flow_find_input(flow, buffer, i);
        if (node == GSC_NO_NODE || (stranded[node] && balance->weights[node] == 0))
            g_array_append_val(dropped, i);
        else if (gsc_array_get(values, i) == balance->wanted)
            return NULL;
        else
            found |= gsc_array_get(values, i) == balance->got;
    }
    return found ? tell_dropped(balance, buffer, dropped) : NULL;
}

static GscWhy *audit_buffer(const GscBalance *balance, guint buffer, const GscArray *values,
                            GPtrArray *all)
{
    GscWhy *why = audit_extreme(balance, buffer, values);
    for (guint kind = 0; kind < 2 * N_TERMS && !why && balance->summed; kind++) {
        Account account = {balance, buffer, values, NULL, kind / 2, kind % 2};
        if (account.term <= TERM_SQUARE)
            why = audit_sum(&account);
        for (guint other = buffer + 1; account.term > TERM_SQUARE && other < all->len && !why;
             other++) {
            account.partners = all->pdata[other];
            if (account.partners && account.partners->length == values->length)
                why = audit_sum(&account);
        }
    }
    return why;
}

GscWhy *gsc_miscounts_mark(const GscBalance *balance)
{
    g_autoptr(GPtrArray) all = g_ptr_array_new_with_free_func((GDestroyNotify)gsc_array_unref);
    for (guint b = 0, count = 0;
         b < balance->flow->experiment->buffers->len && count < MOST_BUFFERS; b++) {
        g_ptr_array_add(all, gsc_balance_read_input(balance, b));
        count += all->pdata[b] != NULL;
    }
    GscWhy *why = NULL;
    for (guint b = 0; b < all->len && !why; b++)
        why = all->pdata[b] ? audit_buffer(balance, b, all->pdata[b], all) : NULL;
    return why;
}
