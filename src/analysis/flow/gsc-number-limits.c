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
static guint32 find_wrapped_store(const GscBalance *balance)
{
    for (guint32 i = 0; i < balance->flow->links->len; i++) {
        const GscNode *node = gsc_flow_get_node(balance->flow, i);
        if (node->n_edges > 0 && balance->weights[i] > 0 &&
            find_wrap(gsc_balance_find_surplus(balance, node)) >=
                (int)MIN(8 * gsc_type_get_size(balance->type), 32))
            return i;
    }
    return GSC_NO_NODE;
}

static GscWhy *blame(const GscBalance *balance, GscWhy *why)
{
    GscFlow *flow = balance->flow;
    g_autofree guint8 *causes = gsc_flow_new_flags(flow);
    if (why->focus != GSC_NO_NODE) {
        causes[why->focus] = TRUE;
        gsc_flow_get_node(flow, why->focus)->flags |= GSC_NODE_CAUSE;
        gsc_flow_taint(flow, causes);
    }
    return why;
}

GscWhy *gsc_number_limits_find_overflow(const GscBalance *balance)
{
    const GscFlow *flow = balance->flow;
    if (!isfinite(balance->got)) {
        guint line = isfinite(balance->wanted) ? find_worst_line(flow->history, LOSS_INFINITY) : 0;
        return line == 0
                   ? NULL
                   : blame(balance, gsc_why_make(GSC_CAUSE_OVERFLOW, balance->result, line,
                                                 _("A value on line %u grew too large for its "
                                                   "type, and became infinite."),
                                                 line));
    }
    int bits = balance->summed ? find_wrap(balance->wanted - balance->got) : 0;
    guint32 store = bits > 0 ? find_wrapped_store(balance) : GSC_NO_NODE;
    guint line = find_worst_line(flow->history,
                                 gsc_type_is_signed(balance->type) ? LOSS_SIGNED : LOSS_UNSIGNED);
    if (store != GSC_NO_NODE &&
        (line == 0 || gsc_flow_get_node(flow, store)->flags & GSC_NODE_ATOMIC))
        line = gsc_flow_get_node(flow, store)->line;
    /* A narrow type wraps whenever a negative number is put into it, so that alone shows nothing.
     */
    if (bits == 0 || line == 0 ||
        (bits < 32 && store == GSC_NO_NODE && gsc_type_get_size(balance->type) > 2 &&
         fabs(balance->got) >= ldexp(1, bits) * (double)balance->output->length))
        return NULL;
    return blame(
        balance,
        gsc_why_make(
            GSC_CAUSE_OVERFLOW, store != GSC_NO_NODE ? store : balance->result, line,
            _("An integer on line %u grew too large for its type, and wrapped around: the "
              "result is off by %s."),
            line, gsc_number_format(GSC_TYPE_DOUBLE, fabs(balance->wanted - balance->got)).text));
}

GscWhy *gsc_number_limits_find_rounding(const GscBalance *balance)
{
    const GscArray *values =
        gsc_trace_get_output(balance->flow->trace, balance->flow->verdict.output);
    double error = balance->output->expected ? 0 : fabs(balance->wanted - balance->got);
    for (gsize i = 0; balance->output->expected && i < values->length; i++)
        error += fabs(gsc_array_get(balance->output->expected, i) - gsc_array_get(values, i));
    guint line = find_worst_line(balance->flow->history, LOSS_ROUNDING);
    if (line == 0 || !(error <= balance->tolerance))
        return NULL;
    return blame(
        balance,
        gsc_why_make(GSC_CAUSE_ROUNDING, balance->result, line,
                     _("Rounding puts the result off by %s. Most of that is lost on line %u."),
                     gsc_number_format(GSC_TYPE_FLOAT, error).text, line));
}
