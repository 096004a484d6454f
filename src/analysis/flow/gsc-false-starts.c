/* A constant is no load, so the flow shows only that one went in and what it was. Its line is the
 * one on which the source has that constant. */
#include "analysis/flow/gsc-false-starts.h"

#include <float.h>
#include <glib/gi18n.h>

/* After "name =", the colon of a choice, or a macro's name; perhaps with a cast. */
#define CONSTANT_PATTERN                                                                           \
    "(?:(\\w+)\\s*(?:\\[[^]]*\\])?\\s*=|:|#\\s*define\\s+(\\w+))\\s*(?:\\([\\w ]+\\)\\s*)?"        \
    "\\(?(-?[\\w.]+(?:[-+]\\d+\\w?)?)\\)?\\s*(?:[;,)]|$)"

static gboolean read_constant(const char *text, double *value)
{
    static const struct {
        const char *name;
        double value;
    } names[] = {{"FLT_MIN", FLT_MIN},     {"FLT_MAX", FLT_MAX},      {"MAXFLOAT", FLT_MAX},
                 {"DBL_MIN", DBL_MIN},     {"DBL_MAX", DBL_MAX},      {"INT_MIN", G_MININT32},
                 {"INT_MAX", G_MAXINT32},  {"UINT_MAX", G_MAXUINT32}, {"SHRT_MIN", G_MININT16},
                 {"SHRT_MAX", G_MAXINT16}, {"INFINITY", INFINITY},    {"FLT_EPSILON", FLT_EPSILON}};
    double sign = *text == '-' ? -1 : 1;
    text += *text == '-';
    for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
        *value = sign * names[i].value;
        if (g_str_equal(text, names[i].name))
            return TRUE;
    }
    *value = sign * g_ascii_strtod(text, NULL);
    return g_ascii_isdigit(*text) || *text == '.';
}

static gboolean mentions(const char *line, const char *name)
{
    g_autofree char *pattern = g_strdup_printf("\\b%s\\b", name);
    return *name && g_regex_match_simple(pattern, line, 0, 0);
}

/* The line that gives `value` to something that `store` uses, or else to anything but a loop's
 * counter. 0 if there is none. */
static guint find_constant(const char *source, const GscNode *store, double value, double tolerance)
{
    g_autoptr(GRegex) regex = g_regex_new(CONSTANT_PATTERN, 0, 0, NULL);
    g_auto(GStrv) lines = g_strsplit(source, "\n", -1);
    guint best = 0, best_score = 0, end = MIN(store->line, g_strv_length(lines));
    for (guint i = 0; i < end; i++) {
        g_autoptr(GMatchInfo) match = NULL;
        for (g_regex_match(regex, lines[i], 0, &match); g_match_info_matches(match);
             g_match_info_next(match, NULL)) {
            g_auto(GStrv) parts = g_match_info_fetch_all(match);
            double constant = 0;
            if (!read_constant(parts[3], &constant) || mentions(lines[i], "for") ||
                !((float)constant == (float)value || fabs(constant - value) <= tolerance))
                continue;
            guint score =
                1 + (i + 1 == end || mentions(lines[end - 1], *parts[1] ? parts[1] : parts[2]));
            best = score >= best_score ? i + 1 : best;
            best_score = MAX(best_score, score);
        }
    }
    return best;
}

static GscWhy *tell(const GscBalance *balance, guint32 origin, double value, const char *effect)
{
    GscFlow *flow = balance->flow;
    const GscNode *node = gsc_flow_get_node(flow, origin);
    GscNumberText text = gsc_diagram_format(flow->diagram, origin, value);
    g_autofree char *cell = gsc_diagram_name_cell(flow->diagram, origin);
    GscWhy *why = NULL;
    if (node->kind == GSC_NODE_INPUT) {
        guint32 read = gsc_flow_get_links(flow, origin)->last_reader;
        why = gsc_why_make(GSC_CAUSE_IDENTITY, origin, gsc_flow_get_event(flow, read)->line,
                           _("The launch finds %s already in %s."), text.text, cell);
    } else {
        guint line = find_constant(flow->experiment->source, node, value,
                                   value == balance->got ? 0 : balance->tolerance);
        if (line == 0)
            return NULL;
        why = gsc_why_make(GSC_CAUSE_IDENTITY, origin, line, _("Line %u starts from %s."), line,
                           text.text);
        gsc_why_add_line(why, node->line);
    }
    gsc_why_add_sentence(why, g_strdup(effect));
    return why;
}

/* Marks every value where the same constant came in, and what came of them. */
static GscWhy *mark(const GscBalance *balance, guint8 *origins, double value, const char *effect)
{
    GscFlow *flow = balance->flow;
    const guint8 *first = memchr(origins, TRUE, flow->links->len);
    GscWhy *why = first ? tell(balance, (guint32)(first - origins), value, effect) : NULL;
    for (guint32 i = 0; why && i < flow->links->len; i++)
        gsc_flow_get_node(flow, i)->flags |= origins[i] ? GSC_NODE_CAUSE : 0;
    if (why)
        gsc_flow_taint(flow, origins);
    return why;
}

static gboolean is_start(const GscBalance *balance, const GscNode *node)
{
    return node->kind == GSC_NODE_INPUT && node->region == balance->output->buffer &&
           !(balance->output->inputs >> node->region & 1);
}

/* The result is a value that came from no input. */
static GscWhy *mark_winner(const GscBalance *balance, const char *effect)
{
    const GscFlow *flow = balance->flow;
    g_autofree guint8 *origins = gsc_flow_new_flags(flow);
    for (guint32 i = 0; i < flow->links->len; i++) {
        const GscNode *node = gsc_flow_get_node(flow, i);
        origins[i] = balance->weights[i] > 0 && node->value == balance->got &&
                     (node->kind == GSC_NODE_STORE || is_start(balance, node));
        for (guint e = 0; e < node->n_edges; e++)
            origins[i] &=
                gsc_flow_get_node(flow, gsc_diagram_get_edge(flow->diagram, node, e)->from)
                    ->value != balance->got;
    }
    return mark(balance, origins, balance->got, effect);
}

/* The stores add up what they read, but for one constant that some of them bring. */
static GscWhy *mark_surplus(const GscBalance *balance)
{
    const GscFlow *flow = balance->flow;
    g_autofree guint8 *origins = gsc_flow_new_flags(flow);
    double constant = 0, total = 0;
    for (guint32 i = 0; i < flow->links->len; i++) {
        const GscNode *node = gsc_flow_get_node(flow, i);
        double surplus = node->kind == GSC_NODE_STORE || is_start(balance, node)
                             ? gsc_balance_find_surplus(balance, node)
                             : 0;
        if (balance->weights[i] == 0 || fabs(surplus) <= balance->tolerance)
            continue;
        if (constant != 0 && fabs(surplus - constant) > balance->tolerance)
            return NULL;
        constant = surplus;
        total += surplus * balance->weights[i];
        origins[i] = TRUE;
    }
    return gsc_balance_lacks(balance, -total)
               ? mark(balance, origins, constant, _("A sum must start from 0."))
               : NULL;
}

static const char *describe_winner(const GscBalance *balance, const GscArray *values)
{
    double product = 1;
    for (gsize i = 0; i < values->length; i++) {
        if (gsc_array_get(values, i) == balance->got)
            return NULL;
        product *= gsc_array_get(values, i);
    }
    GscFold extreme = gsc_balance_find_extreme(balance, values);
    if (extreme == GSC_FOLD_MAX && balance->got > balance->wanted)
        return _("That is larger than every input, so it stays the maximum.");
    if (extreme == GSC_FOLD_MIN && balance->got < balance->wanted)
        return _("That is smaller than every input, so it stays the minimum.");
    return balance->got == 0 && fabs(product - balance->wanted) <= 1e-4 * fabs(product)
               ? _("A product must start from 1.")
               : NULL;
}

GscWhy *gsc_false_starts_mark(const GscBalance *balance)
{
    for (guint b = 0; b < balance->flow->experiment->buffers->len; b++) {
        g_autoptr(GscArray) values = gsc_balance_read_input(balance, b);
        const char *effect = values ? describe_winner(balance, values) : NULL;
        if (effect)
            return mark_winner(balance, effect);
    }
    return mark_surplus(balance);
}
