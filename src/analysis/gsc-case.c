#include "analysis/gsc-case.h"

#include "base/gsc-error.h"
#include "base/gsc-numbers.h"
#include "model/gsc-plan-build.h"
#include "model/gsc-trace.h"

#include <float.h>
#include <glib/gi18n.h>
#include <math.h>

#define MAX_LENGTH ((gsize)1 << 24)
#define SHOWN_VALUES 10
#define MAX_LISTED ((gsize)1 << 20)
/* Handed-out exercises hold results for these very values, so the seeds must never change. */
#define SEEDS_PER_INPUT 5

/* Floats get fractions, so that a detour through int shows, and ones that add up exactly. */
#define FLOAT_STEP 0.75

const char *const gsc_pattern_names[] = {"mixed",   "negative", "rising", "falling",
                                         "extreme", "equal",    "given",  NULL};

void gsc_cases_insert(GArray *cases, GscCase added)
{
    guint place = cases->len;
    for (; place > 0; place--) {
        GscCase other = g_array_index(cases, GscCase, place - 1);
        if (other.n < added.n || (other.n == added.n && other.group <= added.group))
            break;
    }
    for (guint i = place; i-- > 0;) {
        GscCase other = g_array_index(cases, GscCase, i);
        if (other.n != added.n || other.group != added.group)
            break;
        if (other.pattern == added.pattern)
            return;
    }
    g_array_insert_val(cases, place, added);
}

/* The end of the type's range that is furthest below zero; for an unsigned type, its top. */
static double get_far_end(GscType type)
{
    if (gsc_type_is_float(type))
        return type == GSC_TYPE_DOUBLE ? -DBL_MAX : type == GSC_TYPE_FLOAT ? -FLT_MAX : -65504;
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
static double get_in_range(const double *range, GscPattern pattern, double fraction)
{
    double low = range[0], high = range[1];
    if (pattern == GSC_PATTERN_NEGATIVE && low <= -1)
        high = MIN(high, -1);
    return low + floor(fraction * (floor(high - low) + 1));
}

GscArray *gsc_case_make_values(GscCase self, GscType type, gsize count, guint place,
                               const double *range)
{
    GscPattern pattern = self.pattern;
    guint64 seed = gsc_random_at(self.n * 2048 + self.group, place * SEEDS_PER_INPUT + pattern);
    gboolean sorted = pattern == GSC_PATTERN_RISING || pattern == GSC_PATTERN_FALLING;
    GscArray *values = gsc_array_new(type, count);
    for (gsize i = 0; i < count; i++) {
        guint64 random = gsc_random_at(seed, pattern == GSC_PATTERN_EQUAL ? 0 : i);
        gsize rank = pattern == GSC_PATTERN_FALLING ? count - 1 - i : i;
        double fraction = sorted ? (double)rank / (double)count : (double)(random >> 11) * 0x1p-53;
        double value = range                          ? get_in_range(range, pattern, fraction)
                       : pattern == GSC_PATTERN_EQUAL ? (double)(2 + random % 7)
                                                      : get_distinct(type, pattern, rank, count);
        /* Shuffled while it is filled. */
        gsize other = sorted ? i : random % (i + 1);
        gsc_array_set(values, i, gsc_array_get(values, other));
        gsc_array_set(values, other, value);
    }
    return values;
}

static gboolean fill_buffer(GscCase self, GscPlan *plan, guint index, GError **error)
{
    GscPlanBuffer *buffer = gsc_plan_get_buffer(plan, index);
    gsize length = gsc_plan_get_size(plan, buffer->length);
    g_auto(GStrv) ends = gsc_formula_split(buffer->range ? buffer->range : "");
    double range[2] = {0, 0};
    for (guint k = 0; k < 2 && ends[k]; k++) {
        if (!gsc_plan_evaluate(plan, ends[k], &range[k], error))
            return FALSE;
    }
    if (!(range[0] <= range[1] && isfinite(range[1] - range[0])))
        return gsc_fail(error, GSC_ERROR_INPUT,
                        _("This must be two numbers, the lower one first."));
    if (length > MAX_LENGTH)
        return gsc_fail(error, GSC_ERROR_INPUT, _("There are more numbers than the limit of %zu."),
                        MAX_LENGTH);
    gsc_plan_buffer_set_fill(
        buffer, (GscFill){GSC_FILL_VALUES, gsc_case_make_values(self, buffer->type, length, index,
                                                                *ends ? range : NULL)});
    return TRUE;
}

gboolean gsc_case_fill(GscCase self, GscPlan *plan, GError **error)
{
    for (guint i = 0; self.pattern != GSC_PATTERN_GIVEN && i < plan->buffers->len; i++) {
        if (gsc_plan_get_buffer(plan, i)->varied && !fill_buffer(self, plan, i, error)) {
            g_prefix_error(error, _("Buffer “%s”: "), gsc_plan_get_buffer(plan, i)->name);
            return FALSE;
        }
    }
    return TRUE;
}

char *gsc_case_format_values(const GscArray *values)
{
    g_autofree char *front = gsc_numbers_format(values, 0, MIN(values->length, SHOWN_VALUES));
    return values->length > SHOWN_VALUES ? g_strdup_printf("%s … (%zu)", front, values->length)
                                         : g_steal_pointer(&front);
}

/* NULL for a buffer that is unset, merely cleared, or too long to list. */
static GscArray *get_input(const GscBuffer *buffer)
{
    const GscArray *values = buffer->fill.values;
    if (buffer->fill.kind == GSC_FILL_UNSET || buffer->length > MAX_LISTED ||
        (values && values->length == 1 && buffer->length > 1 && gsc_array_get(values, 0) == 0))
        return NULL;
    return gsc_fill_to_array(&buffer->fill, buffer->type, buffer->length);
}

char *gsc_case_describe(GscCase self, const GscExperiment *experiment, GscSchedule schedule)
{
    GString *text = g_string_new(NULL);
    g_autofree char *order = gsc_schedule_describe(schedule);
    g_string_printf(text, _("Smallest failing case: n = %zu, in groups of %zu."), self.n,
                    self.group);
    g_string_append_printf(text, "\n%s", order);
    for (guint i = 0; i < experiment->buffers->len; i++) {
        const GscBuffer *buffer = gsc_experiment_get_buffer(experiment, i);
        g_autoptr(GscArray) input = get_input(buffer);
        g_autofree char *values = input ? gsc_case_format_values(input) : NULL;
        if (values)
            g_string_append_printf(text, "\n%s = %s", buffer->name, values);
    }
    return g_string_free(text, FALSE);
}

void gsc_case_add_json(GscJson *json, GscCase self, const GscExperiment *experiment,
                       GscSchedule schedule)
{
    gsc_json_open(json, "case", '{');
    gsc_json_count(json, "n", self.n);
    gsc_json_count(json, "group_size", self.group);
    gsc_json_string(json, "values", gsc_pattern_names[self.pattern]);
    gsc_json_string(json, "schedule", gsc_schedule_kind_get_name(schedule.kind));
    gsc_json_count(json, "units", schedule.units);
    gsc_json_count(json, "seed", schedule.seed);
    gsc_json_open(json, "inputs", '{');
    for (guint i = 0; i < experiment->buffers->len; i++) {
        const GscBuffer *buffer = gsc_experiment_get_buffer(experiment, i);
        g_autoptr(GscArray) input = get_input(buffer);
        if (input)
            gsc_json_values(json, buffer->name, input);
    }
    gsc_json_close(json, '}');
    gsc_json_close(json, '}');
}
