#include "analysis/flow/gsc-number-limits.h"

#include <glib/gi18n.h>

typedef enum {
    LOSS_ROUNDING,
    LOSS_SIGNED,
    LOSS_UNSIGNED,
    LOSS_INFINITY,
} Loss;

/* The line with the most of it, or 0. */
static guint find_worst_line(const GscHistory *history, Loss kind)
{
    guint worst = 0;
    double most = 0;
    for (guint line = 1; line < history->losses->len; line++) {
        const GscLoss *loss = &g_array_index(history->losses, GscLoss, line);
        const double amounts[] = {loss->rounding, loss->signed_overflows, loss->unsigned_overflows,
                                  loss->infinities};
        worst = amounts[kind] > most ? line : worst;
        most = MAX(most, amounts[kind]);
    }
    return worst;
}

/* The widest integer, in bits, whose wrapping gives this difference; or 0. */
static int find_wrap(double difference)
{
    for (int bits = 64; bits >= 8; bits /= 2) {
        double turns = ldexp(difference, -bits);
        if (fabs(turns) > 0.5 && fabs(turns - round(turns)) <= (bits == 64 ? 1e-12 : 0))
            return bits;
    }
    return 0;
}

/* The first store on the way to the result that is the sum of its sources only once wrapped. */
static guint32 find_wrapped_store(const GscTally *tally)
{
    for (guint32 i = 0; i < tally->flow->links->len; i++) {
        const GscNode *node = gsc_flow_get_node(tally->flow, i);
        if (node->n_edges > 0 && tally->weights[i] > 0 &&
            find_wrap(gsc_tally_find_surplus(tally, node)) >=
                (int)MIN(8 * gsc_type_get_size(tally->type), 32))
            return i;
    }
    return GSC_NO_NODE;
}

static GscWhy *blame(const GscTally *tally, GscWhy *why)
{
    GscFlow *flow = tally->flow;
    g_autofree guint8 *causes = gsc_flow_new_flags(flow);
    if (why->focus != GSC_NO_NODE) {
        causes[why->focus] = TRUE;
        gsc_flow_get_node(flow, why->focus)->flags |= GSC_NODE_CAUSE;
        gsc_flow_taint(flow, causes);
    }
    return why;
}

GscWhy *gsc_number_limits_find_overflow(const GscTally *tally)
{
    const GscFlow *flow = tally->flow;
    if (!isfinite(tally->got)) {
        guint line = isfinite(tally->wanted) ? find_worst_line(flow->history, LOSS_INFINITY) : 0;
        return line == 0 ? NULL
                         : blame(tally, gsc_why_make(GSC_CAUSE_OVERFLOW, tally->result, line,
                                                     _("A value on line %u grew too large for its "
                                                       "type, and became infinite."),
                                                     line));
    }
    int bits = tally->summed ? find_wrap(tally->wanted - tally->got) : 0;
    guint32 store = bits > 0 ? find_wrapped_store(tally) : GSC_NO_NODE;
    guint line = find_worst_line(flow->history,
                                 gsc_type_is_signed(tally->type) ? LOSS_SIGNED : LOSS_UNSIGNED);
    if (store != GSC_NO_NODE &&
        (line == 0 || gsc_flow_get_node(flow, store)->flags & GSC_NODE_ATOMIC))
        line = gsc_flow_get_node(flow, store)->line;
    /* A narrow type wraps whenever a negative number is put into it, so that alone shows nothing.
     */
    if (bits == 0 || line == 0 ||
        (bits < 32 && store == GSC_NO_NODE && gsc_type_get_size(tally->type) > 2 &&
         fabs(tally->got) >= ldexp(1, bits) * (double)tally->output->length))
        return NULL;
    return blame(
        tally,
        gsc_why_make(GSC_CAUSE_OVERFLOW, store != GSC_NO_NODE ? store : tally->result, line,
                     _("An integer on line %u grew too large for its type, and wrapped around: the "
                       "result is off by %s."),
                     line,
                     gsc_number_format(GSC_TYPE_DOUBLE, fabs(tally->wanted - tally->got)).text));
}

GscWhy *gsc_number_limits_find_rounding(const GscTally *tally)
{
    const GscArray *values = gsc_trace_get_output(tally->flow->trace, tally->flow->verdict.output);
    double error = tally->output->expected ? 0 : fabs(tally->wanted - tally->got);
    for (gsize i = 0; tally->output->expected && i < values->length; i++)
        error += fabs(gsc_array_get(tally->output->expected, i) - gsc_array_get(values, i));
    guint line = find_worst_line(tally->flow->history, LOSS_ROUNDING);
    if (line == 0 || !(error <= tally->tolerance))
        return NULL;
    return blame(
        tally,
        gsc_why_make(GSC_CAUSE_ROUNDING, tally->result, line,
                     _("Rounding puts the result off by %s. Most of that is lost on line %u."),
                     gsc_number_format(GSC_TYPE_FLOAT, error).text, line));
}
