#include "analysis/flow/gsc-balance.h"

#include "model/gsc-limits.h"

static void weigh(GscBalance *self)
{
    const GscFlow *flow = self->flow;
    for (guint32 i = flow->links->len; i-- > 0;) {
        const GscNode *node = gsc_flow_get_node(flow, i);
        if (self->narrowed) {
            self->weights[i] += i == self->result;
        } else if (node->flags & GSC_NODE_RESULT && node->region == self->output->buffer) {
            self->weights[i]++;
            gboolean telling = node->flags & GSC_NODE_WRONG || self->output->folded;
            if (telling &&
                (self->result == GSC_NO_NODE || self->summed || node->value == self->got))
                self->result = i;
        }
        for (guint e = 0; e < node->n_edges; e++) {
            const GscEdge *edge = gsc_diagram_get_edge(flow->diagram, node, e);
            self->weights[edge->from] += edge->flags & GSC_EDGE_ADDRESS ? 0 : self->weights[i];
        }
    }
}

GscBalance gsc_balance_new(GscFlow *flow)
{
    const GscOutput *output = gsc_experiment_get_output(flow->experiment, flow->verdict.output);
    const GscArray *values = gsc_trace_get_output(flow->trace, flow->verdict.output);
    GscBalance self = {flow,
                       output,
                       values->type,
                       .summed = !output->folded || output->fold == GSC_FOLD_SUM,
                       .result = GSC_NO_NODE,
                       .weights = g_new0(double, flow->links->len + 1)};
    for (gsize i = 0; i < values->length; i++) {
        double value = gsc_array_get(values, i);
        self.got = i == 0                         ? value
                   : self.summed                  ? self.got + value
                   : output->fold == GSC_FOLD_MAX ? fmax(self.got, value)
                   : output->fold == GSC_FOLD_MIN ? fmin(self.got, value)
                                                  : self.got * value;
        self.wanted += output->expected ? gsc_array_get(output->expected, i) : 0;
    }
    self.wanted = output->folded ? gsc_array_get(output->folded, 0) : self.wanted;
    for (guint line = 0; line < flow->history->losses->len; line++)
        self.tolerance += g_array_index(flow->history->losses, GscLoss, line).rounding;
    if (gsc_type_is_float(self.type))
        self.tolerance += gsc_type_get_epsilon(self.type) * fabs(self.wanted);
    weigh(&self);
    return self;
}

gboolean gsc_balance_narrow(GscBalance *self)
{
    if (!self->output->expected || self->output->length == 1 || self->result == GSC_NO_NODE)
        return FALSE;
    self->narrowed = TRUE;
    self->got = gsc_flow_get_node(self->flow, self->result)->value;
    self->wanted = gsc_flow_get_node(self->flow, self->result)->expected;
    memset(self->weights, 0, self->flow->links->len * sizeof *self->weights);
    weigh(self);
    return TRUE;
}

void gsc_balance_clear(GscBalance *self)
{
    g_free(self->weights);
}

gboolean gsc_balance_lacks(const GscBalance *self, double amount)
{
    return self->summed && fabs(amount) > self->tolerance &&
           fabs(self->wanted - self->got - amount) <= self->tolerance;
}

GscArray *gsc_balance_read_input(const GscBalance *self, guint buffer)
{
    const GscBuffer *input = gsc_experiment_get_buffer(self->flow->experiment, buffer);
    if (input->fill.kind == GSC_FILL_UNSET || input->length > GSC_TRACE_VALUES ||
        (self->output->inputs ? !(self->output->inputs >> buffer & 1) : input->length < 2))
        return NULL;
    return gsc_fill_to_array(&input->fill, input->type, input->length);
}

GscFold gsc_balance_find_extreme(const GscBalance *self, const GscArray *values)
{
    double low = INFINITY, high = -INFINITY;
    for (gsize i = 0; i < values->length; i++) {
        low = fmin(low, gsc_array_get(values, i));
        high = fmax(high, gsc_array_get(values, i));
    }
    GscFold stated = self->output->of;
    if ((self->summed && self->output->length > 1) || self->narrowed ||
        (stated != GSC_FOLD_NONE && stated != GSC_FOLD_MAX && stated != GSC_FOLD_MIN))
        return GSC_FOLD_NONE;
    if (self->wanted == high && stated != GSC_FOLD_MIN)
        return GSC_FOLD_MAX;
    return self->wanted == low ? GSC_FOLD_MIN : GSC_FOLD_NONE;
}

double gsc_balance_find_surplus(const GscBalance *self, const GscNode *store)
{
    double surplus = store->value;
    for (guint e = 0; e < store->n_edges; e++) {
        const GscEdge *edge = gsc_diagram_get_edge(self->flow->diagram, store, e);
        surplus -=
            edge->flags & GSC_EDGE_ADDRESS ? 0 : gsc_flow_get_node(self->flow, edge->from)->value;
    }
    return surplus;
}
