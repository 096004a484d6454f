/* Setting a marker up: the model answer gives the types, and then the expected values. */
#include "marking/gsc-marker-private.h"

#include "base/gsc-error.h"
#include "base/gsc-numbers.h"
#include "base/gsc-text.h"
#include "engine/gsc-engine.h"
#include "formats/gsc-moves-text.h"
#include "model/gsc-source.h"

#include <glib/gi18n.h>
#include <math.h>

#define MAX_MEBIBYTES 128u /* the buffers of all cases together */

/* An endless loop fails soon and on every machine alike, while an answer in which each item reads
 * every value still ends. */
#define BASE_STEPS 10000000u
#define STEPS_PER_PAIR 50u

static void marker_clear(gpointer data)
{
    GscMarker *self = data;
    gsc_exercise_unref(self->exercise);
    g_array_unref(self->cases);
    g_ptr_array_unref(self->signatures);
    g_clear_pointer(&self->described, g_ptr_array_unref);
    gsc_array_unref(self->target);
}

GscMarker *gsc_marker_ref(GscMarker *self)
{
    return g_atomic_rc_box_acquire(self);
}

void gsc_marker_unref(GscMarker *self)
{
    g_atomic_rc_box_release_full(self, marker_clear);
}

const GArray *gsc_marker_get_cases(const GscMarker *self)
{
    return self->cases;
}

GPtrArray *gsc_marker_describe(const GscMarker *self, const char *source, GCancellable *cancellable,
                               GError **error)
{
    if (!gsc_source_check(source, error))
        return NULL;
    g_autoptr(GscExperiment) shell = gsc_experiment_new(self->exercise->title, source);
    g_free(shell->options);
    shell->options = g_strdup(self->exercise->options);
    return gsc_engine_describe(shell, GSC_SIMULATOR, cancellable, error);
}

GscTrace *gsc_marker_run(const GscMarker *self, GscExperiment *experiment, GscSchedule schedule,
                         GArray *moves, GCancellable *cancellable, GError **error)
{
    GscRequest request = gsc_request_new(experiment, GSC_SIMULATOR);
    request.schedule = schedule;
    request.moves = moves;
    request.check = GSC_CHECK_SCHEDULE;
    request.record = *self->exercise->repeat ? GSC_RECORD_PASSES : GSC_RECORD_RESULT;
    request.timeout = self->timeout;
    guint64 items = gsc_launch_count_items(gsc_experiment_get_launch(experiment, 0));
    request.max_steps = BASE_STEPS + STEPS_PER_PAIR * items * items;
    return gsc_engine_run(&request, NULL, cancellable, error);
}

static gboolean find_kernels(GscMarker *self, GCancellable *cancellable, GError **error)
{
    self->described = gsc_marker_describe(self, self->exercise->source, cancellable, error);
    for (char **name = self->exercise->kernels; self->described && *name; name++) {
        GscSignature *signature = gsc_signatures_find(self->described, *name);
        if (!signature)
            return gsc_fail(error, GSC_ERROR_INPUT, _("The source has no kernel “%s”."), *name);
        g_ptr_array_add(self->signatures, signature);
    }
    return self->described != NULL;
}

static gboolean build_cases(GscMarker *self, GError **error)
{
    const GscExercise *exercise = self->exercise;
    guint n_patterns = exercise->sort == GSC_SORT_BREAK ? 1 : exercise->patterns->len;
    gsize bytes = 0;
    for (guint i = 0; i < exercise->sizes->len * n_patterns; i++) {
        GscCase next = {g_array_index(exercise->sizes, GscSizes, i / n_patterns),
                        g_array_index(exercise->patterns, GscPattern, i % n_patterns)};
        if (!gsc_case_build(&next, exercise, self->signatures, error))
            return FALSE;
        g_array_append_val(self->cases, next);
        for (guint b = 0; b < next.experiment->buffers->len; b++)
            bytes += gsc_buffer_get_size(gsc_experiment_get_buffer(next.experiment, b));
        if (bytes >> 20 >= MAX_MEBIBYTES)
            return gsc_fail(error, GSC_ERROR_INPUT,
                            _("The cases need more than %u MiB. Use fewer or smaller sizes."),
                            MAX_MEBIBYTES);
    }
    return TRUE;
}

static double find_largest(const GscArray *values, double largest)
{
    for (gsize i = 0; values && i < values->length; i++) {
        if (isfinite(gsc_array_get(values, i)))
            largest = MAX(largest, fabs(gsc_array_get(values, i)));
    }
    return largest;
}

/* What each pass hands on is expected too: a right total does not excuse a wrong part. */
static void expect(GscExperiment *experiment, const GscTrace *model, double tolerance)
{
    double largest_partial = 0;
    for (guint i = 0; i < model->passes->len; i++) {
        GscArray *partials = gsc_trace_get_pass(model, i)->partials;
        gsc_experiment_get_launch(experiment, i)->expected_partials = gsc_array_ref(partials);
        largest_partial = find_largest(partials, largest_partial);
    }
    for (guint i = 0; i < experiment->outputs->len; i++) {
        GscOutput *output = gsc_experiment_get_output(experiment, i);
        output->expected = gsc_array_ref(gsc_trace_get_output(model, i));
        if (gsc_type_is_float(output->expected->type))
            output->absolute = tolerance * find_largest(output->expected, largest_partial);
    }
}

static gboolean refuse_model(const char *reason, GError **error)
{
    return gsc_fail(error, GSC_ERROR_INPUT, _("The model answer does not pass: %s"), reason);
}

static gboolean learn_from_model(GscMarker *self, GCancellable *cancellable, GError **error)
{
    for (guint i = 0; i < self->cases->len; i++) {
        GscExperiment *experiment = g_array_index(self->cases, GscCase, i).experiment;
        g_autoptr(GscTrace) trace =
            gsc_marker_run(self, experiment, GSC_MOVES_SCHEDULE, NULL, cancellable, error);
        if (!trace)
            return FALSE;
        if (trace->findings->len > 0)
            return refuse_model(((GscFinding *)trace->findings->pdata[0])->message, error);
        expect(experiment, trace, self->exercise->tolerance);
    }
    return TRUE;
}

static gboolean learn_target(GscMarker *self, GCancellable *cancellable, GError **error)
{
    const GscExperiment *experiment = g_array_index(self->cases, GscCase, 0).experiment;
    const GscOutput *result = gsc_experiment_get_output(experiment, 0);
    GscType type = gsc_experiment_get_buffer(experiment, result->buffer)->type;
    const char *target = self->exercise->target;
    if (target && !(self->target = gsc_numbers_parse(target, type, error)))
        return FALSE;
    if (target && self->target->length != result->length)
        return gsc_fail(error, GSC_ERROR_INPUT, _("Buffer “%s” has length %zu, but %zu values."),
                        result->name, result->length, self->target->length);
    g_autoptr(GscGrade) mark = gsc_marker_mark(self, self->exercise->model, cancellable);
    if (!mark)
        return !g_cancellable_set_error_if_cancelled(cancellable, error);
    return mark->kind == GSC_GRADE_PASS || refuse_model(mark->reason, error);
}

GscMarker *gsc_marker_new(GscExercise *exercise, double timeout, GCancellable *cancellable,
                          GError **error)
{
    g_autoptr(GscMarker) self = g_atomic_rc_box_new0(GscMarker);
    self->exercise = gsc_exercise_ref(exercise);
    self->timeout = timeout;
    self->signatures = g_ptr_array_new();
    self->cases = g_array_new(FALSE, FALSE, sizeof(GscCase));
    g_array_set_clear_func(self->cases, (GDestroyNotify)gsc_case_clear);
    if (find_kernels(self, cancellable, error) && build_cases(self, error) &&
        (exercise->sort == GSC_SORT_BREAK ? learn_target(self, cancellable, error)
                                          : learn_from_model(self, cancellable, error)))
        return g_steal_pointer(&self);
    gsc_text_prefix_error(error, exercise->path ? exercise->path : exercise->name);
    return NULL;
}
