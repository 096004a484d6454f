#include "analysis/gsc-reference.h"

#include "analysis/gsc-open.h"
#include "base/gsc-error.h"
#include "engine/gsc-engine.h"
#include "model/gsc-arguments.h"
#include "model/gsc-plan-build.h"

#include <glib/gi18n.h>
#include <math.h>

/* How long the simulator may try, where a device could take over. */
#define PATIENCE 5.0
#define SAMPLE ((gsize)4096)

typedef struct {
    double largest;
    gboolean whole;
} Spread;

static void measure(Spread *self, const GscArray *values)
{
    for (gsize i = 0; values && i < values->length; i++) {
        double size = fabs(gsc_array_get(values, i));
        self->largest = isfinite(size) ? MAX(self->largest, size) : self->largest;
        self->whole &= size == trunc(size);
    }
}

/* Two right kernels differ by the order in which they round. Each result may be a sum of as many
 * terms as there are input values for it, and the terms may cancel. Whole numbers that floats hold
 * are held closer, so that one lost update shows. */
static double allow_rounding(const GscExperiment *experiment, const GscOutput *output,
                             Spread result)
{
    Spread input = {0, TRUE};
    double terms = 1;
    for (guint b = 0; b < experiment->buffers->len; b++) {
        const GscBuffer *buffer = gsc_experiment_get_buffer(experiment, b);
        if (!gsc_type_is_float(buffer->type))
            continue;
        g_autoptr(GscArray) sample =
            gsc_fill_to_array(&buffer->fill, buffer->type, MIN(buffer->length, SAMPLE));
        measure(&input, sample);
        terms = MAX(terms, (double)buffer->length / (double)output->length);
    }
    double rounding = gsc_type_get_rounding(output->expected->type);
    double scale = MAX(result.largest, terms > 2 ? input.largest * sqrt(terms) : 0);
    double bound = scale * rounding * MAX(128, 8 * sqrt(terms));
    return result.whole && input.whole && result.largest * rounding < 1 ? MIN(bound, 0.25) : bound;
}

void gsc_reference_expect(GscExperiment *experiment, const GscTrace *trace, double tolerance)
{
    Spread partials = {0, TRUE};
    for (guint i = 0; i < trace->passes->len; i++) {
        GscLaunch *launch = gsc_experiment_get_launch(experiment, i);
        gsc_array_unref(launch->expected_partials);
        launch->expected_partials = gsc_array_ref(gsc_trace_get_pass(trace, i)->partials);
        measure(&partials, launch->expected_partials);
    }
    for (guint i = 0; i < experiment->outputs->len; i++) {
        GscOutput *output = gsc_experiment_get_output(experiment, i);
        if (gsc_output_is_judged(output))
            continue;
        output->expected = gsc_array_ref(gsc_trace_get_output(trace, i));
        if (!gsc_type_is_float(output->expected->type) || output->absolute + output->relative > 0)
            continue;
        Spread result = partials;
        measure(&result, output->expected);
        output->absolute = tolerance >= 0 ? tolerance * result.largest
                                          : allow_rounding(experiment, output, result);
    }
}

/* The kernel of the same name, or else the one in the same place. */
static const GscSignature *find_twin(GPtrArray *own, GPtrArray *others, const char *kernel)
{
    const GscSignature *twin = gsc_signatures_find(others, kernel);
    guint place = 0;
    if (twin || others->len == 1)
        return twin ? twin : g_ptr_array_index(others, 0);
    return own->len == others->len &&
                   g_ptr_array_find(own, gsc_signatures_find(own, kernel), &place)
               ? g_ptr_array_index(others, place)
               : NULL;
}

/* A reference with fewer parameters, as a serial one has no scratch space, gets them by name. */
static gboolean pass_by_name(GscLaunch *launch, const GscSignature *own, const GscSignature *twin,
                             GError **error)
{
    guint given = launch->args->len;
    for (guint p = 0; p < twin->parameters->len; p++) {
        const char *name = ((GscParameter *)g_ptr_array_index(twin->parameters, p))->name;
        guint a = 0, known = own ? MIN(own->parameters->len, given) : 0;
        while (a < known && !g_str_equal(((GscParameter *)own->parameters->pdata[a])->name, name))
            a++;
        if (a == known)
            return gsc_fail(error, GSC_ERROR_INPUT,
                            _("Its parameter “%s” is not one of kernel “%s”."), name,
                            launch->kernel);
        GscArg arg = g_array_index(launch->args, GscArg, a);
        gsc_array_ref(arg.value);
        g_array_append_val(launch->args, arg);
    }
    g_array_remove_range(launch->args, 0, given);
    return TRUE;
}

static gboolean redirect(GscExperiment *experiment, const GscPlan *plan, GCancellable *cancellable,
                         GError **error)
{
    g_autoptr(GscPlan) other = gsc_plan_copy(plan);
    gsc_plan_set_text(&other->program->source, plan->reference);
    gsc_plan_set_text(&other->program->file_name, plan->reference_name);
    gsc_plan_set_text(&experiment->source, plan->reference);
    gsc_plan_set_text(&experiment->file_name, plan->reference_name);
    g_autoptr(GPtrArray) others = gsc_open_describe(other, cancellable, error);
    g_autoptr(GPtrArray) own = others ? gsc_open_describe(plan, cancellable, error) : NULL;
    for (guint i = 0; own && i < experiment->launches->len; i++) {
        GscLaunch *launch = gsc_experiment_get_launch(experiment, i);
        const GscSignature *twin = find_twin(own, others, launch->kernel);
        if (!twin)
            return gsc_fail(error, GSC_ERROR_INPUT, _("The source has no kernel named “%s”."),
                            launch->kernel);
        if (twin->parameters->len != launch->args->len &&
            !pass_by_name(launch, gsc_signatures_find(own, launch->kernel), twin, error))
            return FALSE;
        gsc_plan_set_text(&launch->kernel, twin->name);
    }
    return own != NULL;
}

static gboolean is_beyond_simulator(const GError *error)
{
    return g_error_matches(error, GSC_ERROR, GSC_ERROR_UNSUPPORTED) ||
           g_error_matches(error, GSC_ERROR, GSC_ERROR_LIMIT) ||
           g_error_matches(error, GSC_ERROR, GSC_ERROR_TIMEOUT);
}

static GscTrace *run(GscExperiment *experiment, int engine, GCancellable *cancellable,
                     GError **error)
{
    GscRequest request = gsc_request_new(experiment, GSC_SIMULATOR);
    request.check = GSC_CHECK_SCHEDULE;
    request.timeout = engine == GSC_SIMULATOR ? request.timeout : PATIENCE;
    g_autoptr(GError) cause = NULL;
    g_autoptr(GscTrace) trace = gsc_engine_run(&request, NULL, cancellable, &cause);
    if (engine != GSC_SIMULATOR && is_beyond_simulator(cause)) {
        request = gsc_request_new(experiment, engine);
        return gsc_engine_run(&request, NULL, cancellable, error);
    }
    if (!trace)
        g_propagate_error(error, g_steal_pointer(&cause));
    else if (trace->findings->len > 0)
        gsc_fail(error, GSC_ERROR_INPUT, "%s", ((GscFinding *)trace->findings->pdata[0])->message);
    else if (trace->unfinished)
        gsc_fail(error, GSC_ERROR_INPUT, _("The run could not reach its end."));
    else
        return g_steal_pointer(&trace);
    return NULL;
}

GscExperiment *gsc_reference_build(const GscPlan *plan, int engine, GCancellable *cancellable,
                                   GError **error)
{
    g_autoptr(GscExperiment) experiment = gsc_plan_build(plan, error);
    if (!experiment || !plan->reference)
        return g_steal_pointer(&experiment);
    g_autoptr(GscExperiment) other = gsc_experiment_copy(experiment);
    g_autoptr(GscTrace) trace =
        redirect(other, plan, cancellable, error) ? run(other, engine, cancellable, error) : NULL;
    const char *name = plan->reference_name ? plan->reference_name : "kernel.cl";
    if (!trace) {
        if (error && !g_error_matches(*error, GSC_ERROR, GSC_ERROR_COMPILE))
            g_prefix_error(error, _("“%s” cannot be the reference. "), name);
        return NULL;
    }
    gsc_reference_expect(experiment, trace, plan->tolerance);
    gsc_experiment_add_note(
        experiment,
        trace->checked ? _("The expected values are those of “%s” in the simulator.")
                       : _("The expected values are those of “%s”, which was not checked."),
        name);
    return g_steal_pointer(&experiment);
}
