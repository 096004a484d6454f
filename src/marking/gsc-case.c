#include "marking/gsc-case.h"

#include "base/gsc-error.h"
#include "base/gsc-numbers.h"
#include "model/gsc-draft.h"

#include <float.h>
#include <glib/gi18n.h>
#include <math.h>

#define MAX_LENGTH (1u << 20)

/* Floats get fractions, so that a detour through int shows, and ones that add up exactly. */
#define FLOAT_STEP 0.75

/* The end of the type's range that is furthest below zero; for an unsigned type, its top. */
static double get_far_end(GscType type)
{
    if (gsc_type_is_float(type))
        return type == GSC_TYPE_FLOAT ? -FLT_MAX : -DBL_MAX;
    double span = ldexp(1, 8 * (int)gsc_type_get_size(type));
    return gsc_type_is_signed(type) ? -span / 2 : span - 1;
}

/* Distinct for each rank below `count`, as far as the type allows, and never 0. */
static double get_distinct(GscType type, GscPattern pattern, gsize rank, gsize count)
{
    if (pattern == GSC_PATTERN_EXTREME)
        return get_far_end(type) * (1 - (double)(rank + 1) / (4.0 * (double)count));
    gboolean is_float = gsc_type_is_float(type);
    gsize below = !is_float && !gsc_type_is_signed(type) ? 0
                  : pattern == GSC_PATTERN_NEGATIVE      ? count
                                                         : count / 2;
    return ((double)rank - (double)below + (rank >= below)) * (is_float ? FLOAT_STEP : 1);
}

/* `fraction` is from 0 to below 1. */
static double get_in_range(const GscArgument *argument, GscPattern pattern, double fraction)
{
    double high = argument->high;
    if (pattern == GSC_PATTERN_NEGATIVE && argument->low <= -1)
        high = MIN(high, -1);
    return argument->low + floor(fraction * (floor(high - argument->low) + 1));
}

static GscArray *make_values(const GscArgument *argument, GscType type, gsize count,
                             GscPattern pattern, guint64 seed)
{
    gboolean sorted = pattern == GSC_PATTERN_RISING || pattern == GSC_PATTERN_FALLING;
    GscArray *values = gsc_array_new(type, count);
    for (gsize i = 0; i < count; i++) {
        guint64 random = gsc_random_at(seed, i);
        gsize rank = pattern == GSC_PATTERN_FALLING ? count - 1 - i : i;
        double fraction = sorted ? (double)rank / (double)count : (double)(random >> 11) * 0x1p-53;
        /* Shuffled while it is filled. */
        gsize place = sorted ? i : random % (i + 1);
        gsc_array_set(values, i, gsc_array_get(values, place));
        gsc_array_set(values, place,
                      argument->has_range ? get_in_range(argument, pattern, fraction)
                                          : get_distinct(type, pattern, rank, count));
    }
    return values;
}

static gboolean add_buffer(GscCase *self, GscDraft *draft, const GscArgument *argument,
                           const GscParameter *parameter, gsize length, GError **error)
{
    GscType type = parameter->type;
    gsize count = length * MAX(parameter->size / gsc_type_get_size(type), 1);
    guint64 seed = gsc_random_at(self->sizes.n * 2048 + self->sizes.group,
                                 draft->buffers->len * GSC_N_PATTERNS + self->pattern);
    g_autoptr(GscArray) values = NULL;
    if (argument->varied)
        values = make_values(argument, type, count, self->pattern, seed);
    else if (argument->numbers && !(values = gsc_numbers_parse(argument->numbers, type, error)))
        return FALSE;
    guint index = gsc_draft_add_buffer(draft, argument->name, type, count,
                                       values ? gsc_fill_values(values) : gsc_fill_unset());
    gsc_draft_get_buffer(draft, index)->access = GSC_BUFFER_READ_ONLY;
    return TRUE;
}

static gboolean add_argument(GscCase *self, GscDraft *draft, GscDraftLaunch *launch,
                             const GscArgument *argument, const GscParameter *parameter,
                             GError **error)
{
    gboolean by_value = parameter->space == GSC_SPACE_PRIVATE;
    const char *formula = !argument ? NULL : by_value ? argument->value : argument->length;
    if (!formula)
        return gsc_fail(error, GSC_ERROR_INPUT, "%s: %s", by_value ? "Value" : "Length",
                        _("This key is missing."));
    double number = gsc_sizes_evaluate(formula, self->sizes);
    if (by_value) {
        GscArray *value = gsc_array_new(parameter->type, 1);
        gsc_draft_launch_add_arg(launch, parameter->name, GSC_ARG_VALUE)->value = value;
        return gsc_number_parse(gsc_number_format(GSC_TYPE_DOUBLE, number).text, value, 0, error);
    }
    if (!(number >= 1 && number * (double)parameter->size <= 8.0 * MAX_LENGTH &&
          number <= MAX_LENGTH && number == floor(number))) {
        gsc_fail(error, GSC_ERROR_INPUT, _("These must be whole numbers from 1 to %u."),
                 (guint)(8 * MAX_LENGTH / MAX(parameter->size, 8)));
        g_prefix_error(error, "Length: ");
        return FALSE;
    }
    if (parameter->space == GSC_SPACE_LOCAL) {
        gsc_draft_launch_add_arg(launch, parameter->name, GSC_ARG_LOCAL)->local_bytes =
            (gsize)number * parameter->size;
        return TRUE;
    }
    if (gsc_draft_find_buffer(draft, parameter->name) == GSC_NO_BUFFER &&
        !add_buffer(self, draft, argument, parameter, (gsize)number, error))
        return FALSE;
    GscDraftArg *arg = gsc_draft_launch_add_arg(launch, parameter->name, GSC_ARG_BUFFER);
    arg->buffer = (guint)gsc_draft_find_buffer(draft, parameter->name);
    if (!parameter->is_const && parameter->space == GSC_SPACE_GLOBAL)
        gsc_draft_get_buffer(draft, arg->buffer)->access = GSC_BUFFER_READ_WRITE;
    return TRUE;
}

static gboolean fail_for_name(GError **error, const char *key, const char *name)
{
    gsc_fail(error, GSC_ERROR_INPUT, _("The kernel has no fitting parameter “%s”."), name);
    g_prefix_error(error, "[Run] %s: ", key);
    return FALSE;
}

static gboolean set_repeat(GscDraftLaunch *launch, GStrv names, GError **error)
{
    int *places[] = {&launch->repeat.from, &launch->repeat.to, &launch->repeat.count};
    for (guint k = 0; k < G_N_ELEMENTS(places); k++) {
        for (guint i = 0; i < launch->args->len; i++) {
            if (g_str_equal(gsc_draft_launch_get_arg(launch, i)->name, names[k]))
                *places[k] = (int)i;
        }
        if (*places[k] == GSC_NO_ARG)
            return fail_for_name(error, "Repeat", names[k]);
    }
    launch->repeat.enabled = TRUE;
    return TRUE;
}

static gboolean add_launch(GscCase *self, GscDraft *draft, const GscExercise *exercise,
                           const GscSignature *signature, GError **error)
{
    GscDraftLaunch *launch = gsc_draft_add_launch(draft, signature->name);
    launch->global[0] = self->sizes.n;
    launch->local[0] = self->sizes.group;
    for (guint i = 0; i < signature->parameters->len; i++) {
        const GscParameter *parameter = g_ptr_array_index(signature->parameters, i);
        const GscArgument *argument = gsc_exercise_find_argument(exercise, parameter->name);
        if (!add_argument(self, draft, launch, argument, parameter, error)) {
            g_prefix_error(error, "[Argument %s] ", parameter->name);
            return FALSE;
        }
    }
    return !*exercise->repeat || set_repeat(launch, exercise->repeat, error);
}

gboolean gsc_case_build(GscCase *self, const GscExercise *exercise, GPtrArray *signatures,
                        GError **error)
{
    g_autoptr(GscDraft) draft = gsc_draft_new(exercise->title, exercise->source);
    g_free(draft->options);
    draft->options = g_strdup(exercise->options);
    for (guint i = 0; i < signatures->len; i++) {
        if (!add_launch(self, draft, exercise, g_ptr_array_index(signatures, i), error))
            return FALSE;
    }
    for (char **name = exercise->results; *name; name++) {
        int buffer = gsc_draft_find_buffer(draft, *name);
        if (buffer == GSC_NO_BUFFER ||
            gsc_draft_get_buffer(draft, (guint)buffer)->access == GSC_BUFFER_READ_ONLY)
            return fail_for_name(error, "Results", *name);
        gsc_draft_add_output(draft, (guint)buffer);
    }
    self->experiment = gsc_draft_build(draft, error);
    return self->experiment != NULL;
}

void gsc_case_clear(GscCase *self)
{
    g_clear_pointer(&self->experiment, gsc_experiment_unref);
}
