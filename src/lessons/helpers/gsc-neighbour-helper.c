#include "base/gsc-error.h"
#include "lessons/helpers/gsc-helpers.h"
#include "model/gsc-plan-build.h"

#include <glib/gi18n.h>

/* After the values that the file lists come seeded digits. */
static void extend_values(GscPlanBuffer *buffer, gsize n)
{
    const GscArray *listed = buffer->fill.values;
    GscArray *values = gsc_array_new(buffer->type, n);
    for (gsize i = 0; i < n; i++)
        gsc_array_set(values, i,
                      i < listed->length ? gsc_array_get(listed, i)
                                         : (double)(1 + gsc_random_at(1, i) % 9));
    gsc_plan_buffer_set_fill(buffer, (GscFill){GSC_FILL_VALUES, values});
}

static void use_doubles(const GscHelperTask *task)
{
    GscPlan *plan = task->plan;
    gsc_plan_set_text(&plan->program->extension, "cl_khr_fp64");
    gsc_helper_rewrite(task, "typedef float",
                       "#pragma OPENCL EXTENSION cl_khr_fp64 : enable\ntypedef double");
    for (guint b = 0; b < plan->buffers->len; b++) {
        if (gsc_plan_get_buffer(plan, b)->type == GSC_TYPE_FLOAT)
            gsc_plan_buffer_set_type(gsc_plan_get_buffer(plan, b), GSC_TYPE_DOUBLE);
    }
    for (guint l = 0; l < plan->launches->len; l++) {
        const GscPlanLaunch *launch = gsc_plan_get_launch(plan, l);
        for (guint a = 0; a < launch->args->len; a++) {
            GscPlanArg *arg = gsc_plan_launch_get_arg(launch, a);
            GscArray *narrow = arg->value;
            if (narrow && narrow->type == GSC_TYPE_FLOAT) {
                arg->value = gsc_array_convert(narrow, GSC_TYPE_DOUBLE);
                gsc_array_unref(narrow);
            }
        }
    }
}

static GscArray *run_backward(const GscBuffer *buffer, double threshold)
{
    GscArray *values = gsc_array_new(buffer->type, buffer->length);
    gsc_fill_generate(&buffer->fill, buffer->type, 0, buffer->length, values->data);
    for (gsize i = values->length - 1; i-- > 0;) {
        if (gsc_array_get(values, i) < threshold)
            gsc_array_set(values, i, gsc_array_get(values, i + 1));
    }
    return values;
}

static GscExperiment *build(const GscHelperTask *task, GError **error)
{
    GscPlan *plan = task->plan;
    gsize n = gsc_plan_get_size(plan, "n");
    double threshold = 0;
    if (!gsc_helper_require(task,
                            gsc_plan_find_buffer(plan, "values") == 0 && n > 0 && n <= 1 << 24 &&
                                gsc_plan_evaluate(plan, "threshold", &threshold, NULL) &&
                                plan->outputs->len > 0,
                            error))
        return NULL;
    GscPlanBuffer *values = gsc_plan_get_buffer(plan, 0);
    if (values->fill.values && !values->origin)
        extend_values(values, n);
    if (gsc_plan_get_size(plan, "type") != 0) {
        use_doubles(task);
        /* An input has all its digits back. */
        if (task->input)
            gsc_plan_buffer_set_fill(
                values, (GscFill){GSC_FILL_VALUES, gsc_array_convert(task->input, values->type)});
    }
    g_autoptr(GscExperiment) experiment = gsc_plan_build(plan, error);
    if (!experiment)
        return NULL;
    GscOutput *output = gsc_experiment_get_output(experiment, 0);
    if (!gsc_output_is_judged(output))
        output->expected = run_backward(gsc_experiment_get_buffer(experiment, 0), threshold);
    return gsc_experiment_validate(experiment, error) ? g_steal_pointer(&experiment) : NULL;
}

static char *remark(const GscExperiment *experiment, const GscArray *result)
{
    if (!g_str_has_suffix(experiment->title, "/one-item"))
        return NULL;
    return g_strdup_printf(_("Items at work: 1 of %zu. Steps in a row: %zu, where a second buffer "
                             "needs 1."),
                           gsc_experiment_get_launch(experiment, 0)->global[0], result->length - 1);
}

const GscHelper gsc_neighbour_helper = {"neighbour", build, remark};
