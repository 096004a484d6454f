#include "model/gsc-verdict.h"

#include "model/gsc-formula.h"

#include <glib/gi18n.h>
#include <math.h>

static double get_bound(const GscOutput *output, const GscArray *expected, gsize index)
{
    gboolean own = output->bounds && expected == output->expected;
    return (own ? gsc_array_get(output->bounds, index) : output->absolute) +
           output->relative * fabs(gsc_array_get(expected, index));
}

gboolean gsc_output_accepts(const GscOutput *output, const GscArray *values,
                            const GscArray *expected, gsize index)
{
    double got = gsc_array_get(values, index), wanted = gsc_array_get(expected, index);
    double bound = get_bound(output, expected, index);
    /* A double cannot tell all 64-bit integers apart. */
    if (values->type == expected->type && !gsc_type_is_float(values->type) && bound == 0)
        return gsc_array_get_bits(values, index) == gsc_array_get_bits(expected, index);
    if (values->type == GSC_TYPE_FLOAT && isfinite(got) && (float)wanted == (float)got)
        return TRUE;
    if (!isfinite(wanted))
        return got == wanted || (isnan(got) && isnan(wanted));
    return fabs(got - wanted) <= bound;
}

static void point_at(GscVerdict *self, guint index, const GscOutput *output, const GscArray *values,
                     gsize place)
{
    self->output = index;
    self->index = place;
    self->fold = output->fold;
    self->got = gsc_array_format(values, place);
    if (output->expected)
        self->wanted = gsc_array_format(output->expected, place);
}

static void judge_values(GscVerdict *self, guint index, const GscOutput *output,
                         const GscArray *values)
{
    if (index == self->output && self->n_wrong == 0 && values->length > 0)
        point_at(self, index, output, values, 0);
    for (gsize i = 0; output->expected && i < values->length; i++) {
        self->n_values++;
        double error = fabs(gsc_array_get(values, i) - gsc_array_get(output->expected, i));
        if (!gsc_output_accepts(output, values, output->expected, i)) {
            if (self->n_wrong++ == 0)
                point_at(self, index, output, values, i);
        } else if (isfinite(error) && error > self->rounding) {
            self->rounding = error;
            self->bound = MAX(error, get_bound(output, output->expected, i));
        }
    }
}

static void judge_fold(GscVerdict *self, guint index, const GscOutput *output, GscArray *values)
{
    g_auto(GscFormulaResult) got = gsc_formula_fold(output->fold, values);
    GscOutput one = {.expected = output->folded, .fold = output->fold};
    one.absolute = MAX(output->absolute, got.bounds ? gsc_array_get(got.bounds, 0) : 0);
    one.relative = output->relative;
    judge_values(self, index, &one, got.values);
}

GscVerdict gsc_verdict_judge(const GscExperiment *experiment, const GscTrace *trace)
{
    GscVerdict verdict = {GSC_ANSWER_UNKNOWN, .output = gsc_verdict_find_main_output(experiment)};
    for (guint o = 0; o < MIN(experiment->outputs->len, trace->outputs->len); o++) {
        const GscOutput *output = gsc_experiment_get_output(experiment, o);
        if (output->folded)
            judge_fold(&verdict, o, output, g_ptr_array_index(trace->outputs, o));
        else
            judge_values(&verdict, o, output, gsc_trace_get_output(trace, o));
    }
    if (trace->unfinished)
        verdict.answer = GSC_ANSWER_NONE;
    else if (verdict.n_values > 0)
        verdict.answer = verdict.n_wrong > 0 ? GSC_ANSWER_WRONG : GSC_ANSWER_RIGHT;
    return verdict;
}

char *gsc_verdict_describe_wrong(const GscVerdict *self, const GscExperiment *experiment)
{
    const char *name = gsc_experiment_get_output(experiment, self->output)->name;
    g_autofree char *place = self->fold == GSC_FOLD_NONE
                                 ? g_strdup_printf("%s[%zu]", name, self->index)
                                 : g_strdup_printf("%s(%s)", gsc_fold_get_name(self->fold), name);
    return g_strdup_printf(_("%s is %s, but %s is expected."), place, self->got.text,
                           self->wanted.text);
}

guint gsc_verdict_find_main_output(const GscExperiment *experiment)
{
    guint shortest = 0;
    for (guint o = 0; o < experiment->outputs->len; o++) {
        const GscOutput *output = gsc_experiment_get_output(experiment, o);
        if (gsc_output_is_judged(output))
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
    if (output->length == 1 || output->folded || experiment->view.additive ||
        experiment->view.kind == GSC_VIEW_TREE)
        return GSC_MEASURE_VALUE;
    return output->expected ? GSC_MEASURE_WRONG : GSC_MEASURE_SUM;
}

double gsc_verdict_measure(const GscVerdict *self, const GscExperiment *experiment,
                           const GscTrace *trace)
{
    GscMeasure measure = gsc_verdict_choose_measure(experiment);
    if (measure == GSC_MEASURE_WRONG)
        return (double)self->n_wrong;
    if (measure == GSC_MEASURE_VALUE) {
        guint index = gsc_verdict_find_main_output(experiment);
        GscArray *values = g_ptr_array_index(trace->outputs, index);
        GscFold fold = gsc_experiment_get_output(experiment, index)->fold;
        if (fold == GSC_FOLD_NONE)
            return gsc_array_get(values, 0);
        g_auto(GscFormulaResult) got = gsc_formula_fold(fold, values);
        return gsc_array_get(got.values, 0);
    }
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
