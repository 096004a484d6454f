#include "model/gsc-verdict.h"

#include <glib/gi18n.h>
#include <math.h>

static double get_bound(const GscOutput *output, double expected)
{
    return output->absolute + output->relative * fabs(expected);
}

gboolean gsc_output_accepts(const GscOutput *output, const GscArray *values,
                            const GscArray *expected, gsize index)
{
    double got = gsc_array_get(values, index), wanted = gsc_array_get(expected, index);
    if (values->type == expected->type && !gsc_type_is_float(values->type) &&
        get_bound(output, wanted) == 0) {
        /* A double cannot tell all 64-bit integers apart. */
        gsize size = gsc_type_get_size(values->type);
        return memcmp((guint8 *)values->data + index * size,
                      (guint8 *)expected->data + index * size, size) == 0;
    }
    if (values->type == GSC_TYPE_FLOAT && (float)wanted == (float)got)
        return TRUE;
    if (!isfinite(wanted))
        return got == wanted || (isnan(got) && isnan(wanted));
    return fabs(got - wanted) <= get_bound(output, wanted);
}

GscVerdict gsc_verdict_judge(const GscExperiment *experiment, const GscTrace *trace)
{
    GscVerdict verdict = {GSC_ANSWER_UNKNOWN, .output = gsc_verdict_find_main_output(experiment)};
    for (guint o = 0; o < experiment->outputs->len; o++) {
        const GscOutput *output = gsc_experiment_get_output(experiment, o);
        const GscArray *values = gsc_trace_get_output(trace, o);
        for (gsize i = 0; output->expected && i < values->length; i++) {
            verdict.n_values++;
            double wanted = gsc_array_get(output->expected, i);
            double error = fabs(gsc_array_get(values, i) - wanted);
            if (!gsc_output_accepts(output, values, output->expected, i)) {
                if (verdict.n_wrong++ == 0) {
                    verdict.output = o;
                    verdict.index = i;
                }
            } else if (isfinite(error) && error > verdict.rounding) {
                verdict.rounding = error;
                verdict.bound = MAX(error, get_bound(output, wanted));
            }
        }
    }
    if (trace->unfinished)
        verdict.answer = GSC_ANSWER_NONE;
    else if (verdict.n_values > 0)
        verdict.answer = verdict.n_wrong > 0 ? GSC_ANSWER_WRONG : GSC_ANSWER_RIGHT;
    return verdict;
}

guint gsc_verdict_find_main_output(const GscExperiment *experiment)
{
    guint shortest = 0;
    for (guint o = 0; o < experiment->outputs->len; o++) {
        const GscOutput *output = gsc_experiment_get_output(experiment, o);
        if (output->expected)
            return o;
        if (output->length <= gsc_experiment_get_output(experiment, shortest)->length)
            shortest = o;
    }
    return shortest;
}

GscMeasure gsc_verdict_choose_measure(const GscExperiment *experiment)
{
    if (experiment->outputs->len == 0)
        return GSC_MEASURE_SUM;
    const GscOutput *output =
        gsc_experiment_get_output(experiment, gsc_verdict_find_main_output(experiment));
    if (output->length == 1 || experiment->view.kind == GSC_VIEW_TREE)
        return GSC_MEASURE_VALUE;
    return output->expected ? GSC_MEASURE_WRONG : GSC_MEASURE_SUM;
}

double gsc_verdict_measure(const GscVerdict *self, const GscExperiment *experiment,
                           const GscTrace *trace)
{
    GscMeasure measure = gsc_verdict_choose_measure(experiment);
    if (measure == GSC_MEASURE_WRONG)
        return (double)self->n_wrong;
    if (measure == GSC_MEASURE_VALUE)
        return gsc_array_get(gsc_trace_get_output(trace, gsc_verdict_find_main_output(experiment)),
                             0);
    double sum = 0;
    for (guint o = 0; o < trace->outputs->len; o++) {
        for (gsize i = 0; i < gsc_trace_get_output(trace, o)->length; i++)
            sum += gsc_array_get(gsc_trace_get_output(trace, o), i);
    }
    return sum;
}

const char *gsc_answer_describe(GscAnswer answer, gboolean sound)
{
    switch (answer) {
    case GSC_ANSWER_RIGHT:
        return sound ? _("Right answer") : _("Right this time");
    case GSC_ANSWER_WRONG:
        return _("Wrong answer");
    case GSC_ANSWER_NONE:
        return _("Never finished");
    default:
        return _("No expected result");
    }
}

const char *gsc_soundness_describe(const GscTrace *checked)
{
    if (checked && checked->findings->len > 0)
        return gsc_finding_kind_get_title(
            ((GscFinding *)g_ptr_array_index(checked->findings, 0))->kind);
    return checked && checked->checked ? _("No race found") : _("Not checked");
}
