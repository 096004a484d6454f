#include "model/gsc-plan-build.h"

#include "base/gsc-error.h"
#include "base/gsc-numbers.h"
#include "base/gsc-text.h"
#include "model/gsc-limits.h"
#include "model/gsc-options.h"
#include "model/gsc-source.h"

#include <glib/gi18n.h>
#include <math.h>

#define MAX_LOOP_DEPTH 8
/* What an engine may choose, where a launch names no group size. */
#define LARGEST_GROUP 1024

typedef struct {
    const GscPlan *plan;
    GPtrArray *names; /* GscScope: the links of `scope` */
    const GscScope *scope;
    GscExperiment *experiment;
    gboolean smaller_group; /* the last group need not be whole */
    gboolean has_rounded;
    guint turns; /* of all loops so far */
    /* By the plan's index: which buffer it means by now, since loops and repeats swap them. */
    guint meaning[GSC_MAX_BUFFERS];
    gsize reduced[GSC_MAX_BUFFERS];  /* the scalars of the one value that a repeat left there */
    gboolean spent[GSC_MAX_BUFFERS]; /* a repeat has used it as scratch space */
} Build;

static void build_clear(Build *self)
{
    g_clear_pointer(&self->names, g_ptr_array_unref);
    g_clear_pointer(&self->experiment, gsc_experiment_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Build, build_clear)

/* Names */

/* The first meaning of a name stays. */
static void define(Build *self, const char *name, double value)
{
    for (const GscScope *known = self->scope; known; known = known->outer) {
        if (g_str_equal(known->name, name))
            return;
    }
    GscScope *link = g_memdup2(&(GscScope){name, value, self->scope}, sizeof *link);
    g_ptr_array_add(self->names, link);
    self->scope = link;
}

/* Numbers come first, so that a formula may name an argument after its own. */
static void define_scalars(Build *self, gboolean with_formulas)
{
    for (guint l = 0; l < self->plan->launches->len; l++) {
        const GscPlanLaunch *launch = gsc_plan_get_launch(self->plan, l);
        for (guint a = 0; a < launch->args->len; a++) {
            const GscPlanArg *arg = gsc_plan_launch_get_arg(launch, a);
            if (arg->kind != GSC_ARG_VALUE || !arg->name || !arg->value || arg->value->length != 1)
                continue;
            double value = gsc_array_get(arg->value, 0);
            if (!arg->formula ||
                (with_formulas && gsc_formula_evaluate(arg->formula, self->scope, &value, NULL)))
                define(self, arg->name, value);
        }
    }
}

static gboolean define_names(Build *self, GError **error)
{
    self->names = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < self->plan->parameters->len; i++) {
        const GscPlanParameter *parameter = g_ptr_array_index(self->plan->parameters, i);
        double value = 0;
        if (!gsc_formula_evaluate(parameter->value, self->scope, &value, error)) {
            g_prefix_error(error, "%s: ", parameter->name);
            return FALSE;
        }
        define(self, parameter->name, value);
    }
    for (guint i = 0; i < self->plan->loops->len; i++)
        define(self, ((GscPlanLoop *)g_ptr_array_index(self->plan->loops, i))->counter, 0);
    define_scalars(self, FALSE);
    define_scalars(self, TRUE);
    return TRUE;
}

gboolean gsc_plan_evaluate(const GscPlan *self, const char *formula, double *value, GError **error)
{
    g_auto(Build) build = {self};
    return define_names(&build, error) && gsc_formula_evaluate(formula, build.scope, value, error);
}

gsize gsc_plan_get_size(const GscPlan *self, const char *formula)
{
    g_auto(Build) build = {self};
    gsize size = 0;
    if (formula && define_names(&build, NULL))
        gsc_formula_evaluate_size(formula, build.scope, 0, &size, NULL);
    return size;
}

/* The program */

static char *fill_in_options(const Build *self, GError **error)
{
    g_autoptr(GString) text = g_string_new(NULL);
    const char *at = self->plan->program->options ? self->plan->program->options : "";
    /* Without parameters, braces can only be a macro's own. */
    for (const char *open = NULL;
         self->plan->parameters->len > 0 && (open = strchr(at, '{')) && strchr(open, '}');
         at = strchr(open, '}') + 1) {
        g_autofree char *formula = g_strndup(open + 1, strcspn(open + 1, "}"));
        double value = 0;
        if (!gsc_formula_evaluate(formula, self->scope, &value, error))
            return NULL;
        g_string_append_len(text, at, open - at);
        g_string_append(text, gsc_number_format(GSC_TYPE_DOUBLE, value).text);
    }
    return g_strconcat(text->str, at, NULL);
}

static gboolean add_program(Build *self, GError **error)
{
    GscExperiment *experiment = self->experiment = gsc_experiment_copy(self->plan->program);
    g_autofree char *source = experiment->source;
    experiment->source = gsc_text_clean(source);
    experiment->own_lines = TRUE;
    g_autofree char *options = define_names(self, error) ? fill_in_options(self, error) : NULL;
    if (!options)
        return FALSE;
    gsc_plan_set_text(&experiment->options, options);
    self->smaller_group = gsc_options_allow_smaller_group(options);
    return gsc_source_check(experiment->source, experiment->file_name, error);
}

GscExperiment *gsc_plan_build_program(const GscPlan *self, GError **error)
{
    g_auto(Build) build = {self};
    return add_program(&build, error) ? g_steal_pointer(&build.experiment) : NULL;
}

/* Buffers */

static gboolean make_contents(Build *self, const GscPlanBuffer *from, gsize length, GscFill *fill,
                              GError **error)
{
    if (length > GSC_MAX_NUMBERS)
        return gsc_fail(error, GSC_ERROR_INPUT, _("There are more numbers than the limit of %zu."),
                        GSC_MAX_NUMBERS);
    g_auto(GscFormulaResult) result = {0};
    if (!gsc_formula_evaluate_values(from->contents, self->scope, self->experiment->buffers,
                                     from->type, length, &result, error))
        return FALSE;
    *fill = (GscFill){GSC_FILL_VALUES, gsc_array_convert(result.values, from->type)};
    return TRUE;
}

static gboolean add_buffer(Build *self, guint index, GError **error)
{
    const GscPlanBuffer *from = gsc_plan_get_buffer(self->plan, index);
    if (gsc_plan_find_buffer(self->plan, from->name) != (int)index)
        return gsc_fail(error, GSC_ERROR_INPUT, _("The name “%s” is used twice."), from->name);
    gsize length = 0;
    GscFill fill = gsc_fill_unset();
    if (!gsc_formula_evaluate_size(from->length, self->scope, 0, &length, error) ||
        (from->contents && length > 0 && !make_contents(self, from, length, &fill, error))) {
        g_prefix_error(error, _("Buffer “%s”: "), from->name);
        return FALSE;
    }
    self->meaning[index] =
        gsc_experiment_add_buffer(self->experiment, from->name, from->type, length,
                                  from->contents ? fill : gsc_fill_copy(&from->fill));
    GscBuffer *buffer = gsc_experiment_get_buffer(self->experiment, index);
    buffer->access = from->access;
    if (from->unset && from->unset->length == gsc_buffer_get_size(buffer))
        buffer->unset = gsc_array_ref(from->unset);
    if (!from->contents && from->fill.values && from->fill.values->length > MAX(length, 1))
        return gsc_fail(error, GSC_ERROR_INPUT, _("Buffer “%s” has length %zu, but %zu values."),
                        from->name, length, from->fill.values->length);
    if (from->fill.kind == GSC_FILL_RANDOM && !(from->fill.low <= from->fill.high))
        return gsc_fail(error, GSC_ERROR_INPUT,
                        _("The lowest random value of buffer “%s” is above the highest."),
                        from->name);
    return gsc_buffer_validate(buffer, error);
}

static gboolean add_buffers(Build *self, GError **error)
{
    if (self->plan->buffers->len > GSC_MAX_BUFFERS)
        return gsc_fail(error, GSC_ERROR_INPUT, _("There are %u buffers; the limit is %u."),
                        self->plan->buffers->len, GSC_MAX_BUFFERS);
    for (guint i = 0; i < self->plan->buffers->len; i++) {
        if (!add_buffer(self, i, error))
            return FALSE;
    }
    return TRUE;
}

/* Launches */

typedef struct {
    guint dims;
    gsize global[3], local[3];
} Range;

static gboolean evaluate_range(const Build *self, const GscPlanLaunch *launch, Range *range,
                               GError **error)
{
    *range = (Range){.local = {0, 1, 1}};
    guint local_dims = 0;
    if (!gsc_formula_evaluate_range(launch->global, self->scope, range->global, &range->dims,
                                    error) ||
        (launch->local &&
         !gsc_formula_evaluate_range(launch->local, self->scope, range->local, &local_dims, error)))
        return FALSE;
    return range->local[0] == 0 || local_dims == range->dims ||
           gsc_fail(error, GSC_ERROR_INPUT,
                    _("The range %s and the group size %s must have the same dimensions."),
                    launch->global, launch->local);
}

guint gsc_plan_get_range(const GscPlan *self, const GscPlanLaunch *launch, gsize global[3],
                         gsize local[3])
{
    g_auto(Build) build = {self};
    Range range = {0, {1, 1, 1}, {1, 1, 1}};
    gboolean known = define_names(&build, NULL) && evaluate_range(&build, launch, &range, NULL);
    memcpy(global, range.global, sizeof range.global);
    memcpy(local, range.local, sizeof range.local);
    return known ? range.dims : 0;
}

static gboolean check_range(const Range *range, GError **error)
{
    double items = 1;
    for (guint d = 0; d < range->dims; d++) {
        gboolean empty = range->global[d] == 0 || (range->local[0] > 0 && range->local[d] == 0);
        items *= empty ? 0 : (double)MAX(range->global[d], range->local[d]);
    }
    return (items >= 1 && items <= (double)GSC_MAX_ITEMS) ||
           gsc_fail(error, GSC_ERROR_INPUT, _("There must be from 1 to %zu work-items."),
                    (gsize)GSC_MAX_ITEMS);
}

static gboolean add_scalar(const Build *self, GscLaunch *launch, const GscPlanArg *arg,
                           GError **error)
{
    if (!arg->formula) {
        gsc_launch_add_value(launch, arg->value);
        return TRUE;
    }
    double number = 0;
    g_autoptr(GscArray) value = gsc_array_new(arg->value->type, arg->value->length);
    if (!gsc_formula_evaluate(arg->formula, self->scope, &number, error))
        return FALSE;
    for (gsize lane = 0; lane < value->length; lane++) {
        if (!gsc_number_parse(gsc_number_format(GSC_TYPE_DOUBLE, number).text, value, lane, error))
            return FALSE;
    }
    gsc_launch_add_value(launch, value);
    return TRUE;
}

static gboolean add_arg(const Build *self, GscLaunch *launch, const GscPlanArg *arg, GError **error)
{
    if ((arg->kind == GSC_ARG_VALUE && !arg->value) ||
        (arg->kind == GSC_ARG_BUFFER && arg->buffer >= self->plan->buffers->len))
        return gsc_fail(error, GSC_ERROR_INPUT, _("It has no value."));
    if (arg->kind == GSC_ARG_VALUE)
        return add_scalar(self, launch, arg, error);
    GscArg added = {arg->kind, .origin = arg->origin, .size = arg->size};
    if (arg->kind == GSC_ARG_BUFFER)
        added.buffer = self->meaning[arg->buffer];
    if (arg->kind == GSC_ARG_LOCAL &&
        !gsc_formula_evaluate_size(arg->formula, self->scope, 0, &added.local_bytes, error))
        return FALSE;
    gsize items = launch->local[0] > 0 ? launch->local[0] * launch->local[1] * launch->local[2]
                                       : MIN(gsc_launch_count_items(launch), LARGEST_GROUP);
    if (arg->per_item && !g_size_checked_mul(&added.local_bytes, added.local_bytes, items))
        added.local_bytes = G_MAXSSIZE;
    g_array_append_val(launch->args, added);
    return TRUE;
}

static GStrv list_guesses(const GscPlan *plan, const GscPlanLaunch *launch)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    if (launch->guessed_global)
        g_strv_builder_add(builder, "global");
    if (launch->guessed_local)
        g_strv_builder_add(builder, "local");
    for (guint i = 0; i < launch->args->len; i++) {
        const GscPlanArg *arg = gsc_plan_launch_get_arg(launch, i);
        if (arg->name &&
            (arg->kind == GSC_ARG_BUFFER ? gsc_plan_get_buffer(plan, arg->buffer)->guessed_length
                                         : arg->guessed))
            g_strv_builder_add(builder, arg->name);
    }
    g_auto(GStrv) names = g_strv_builder_end(builder);
    return *names ? g_steal_pointer(&names) : NULL;
}

static gboolean holds(const GscExperiment *experiment, int buffer, double count)
{
    return buffer >= 0 && (guint)buffer < experiment->buffers->len && count >= 1 &&
           count <= (double)gsc_experiment_get_buffer(experiment, buffer)->length;
}

static GscLaunch *add_launch(Build *self, const GscPlanLaunch *from, const Range *range,
                             GError **error)
{
    if (self->experiment->launches->len >= GSC_MAX_LAUNCHES) {
        gsc_fail(error, GSC_ERROR_INPUT, _("There are more launches than the limit of %u."),
                 GSC_MAX_LAUNCHES);
        return NULL;
    }
    GscLaunch *launch = gsc_experiment_add_launch(self->experiment, from->kernel, range->global[0],
                                                  range->local[0]);
    for (guint d = 1; d < range->dims; d++)
        gsc_launch_add_dimension(launch, range->global[d], range->local[0] ? range->local[d] : 0);
    memcpy(launch->offset, from->offset, sizeof launch->offset);
    for (guint i = 0; i < from->args->len; i++) {
        const GscPlanArg *arg = gsc_plan_launch_get_arg(from, i);
        g_autofree char *number = g_strdup_printf("%u", i + 1);
        if (!add_arg(self, launch, arg, error)) {
            g_prefix_error(error, _("Argument “%s”: "), arg->name ? arg->name : number);
            return NULL;
        }
    }
    launch->guessed = list_guesses(self->plan, from);
    GscSlice slice = {0, 0, 1};
    if (holds(self->experiment, from->partials, 1) &&
        gsc_formula_evaluate_size(from->n_partials, self->scope, 1, &slice.count, NULL) &&
        (!from->width ||
         gsc_formula_evaluate_size(from->width, self->scope, 1, &slice.stride, NULL))) {
        slice.buffer = (int)self->meaning[from->partials];
        if (holds(self->experiment, slice.buffer,
                  (double)(slice.count - 1) * (double)slice.stride + 1))
            launch->partials = slice;
    }
    return launch;
}

/* Only the first is named: a loop could have thousands. */
static void note_rounding(Build *self, const GscLaunch *launch, const Range *range)
{
    if (self->has_rounded || memcmp(launch->global, range->global, sizeof range->global) == 0)
        return;
    g_autofree char *asked = gsc_formula_format_range(range->global, range->dims);
    g_autofree char *given = gsc_formula_format_range(launch->global, range->dims);
    g_autofree char *group = gsc_formula_format_range(range->local, range->dims);
    gsc_experiment_add_note(self->experiment,
                            _("The range %s of “%s” was rounded up to %s, to make whole groups of "
                              "%s."),
                            asked, launch->kernel, given, group);
    self->has_rounded = TRUE;
}

static const GscPlanArg *find_arg(const GscPlanLaunch *launch, int index, GscArgKind kind)
{
    const GscPlanArg *arg = index >= 0 && (guint)index < launch->args->len
                                ? gsc_plan_launch_get_arg(launch, index)
                                : NULL;
    return arg && arg->kind == kind ? arg : NULL;
}

static GscArg *get_arg(const GscLaunch *launch, int index)
{
    return &g_array_index(launch->args, GscArg, index);
}

/* A repeat under way. */
typedef struct {
    guint from, to; /* the plan's buffers */
    gsize left;     /* values */
    gsize takes, width;
} Repeat;

/* `first` is its first pass. */
static gboolean start_repeat(const Build *self, const GscPlanLaunch *launch, const GscLaunch *first,
                             Repeat *repeat, GError **error)
{
    const GscPlanArg *from = find_arg(launch, launch->repeat.from, GSC_ARG_BUFFER);
    const GscPlanArg *to = find_arg(launch, launch->repeat.to, GSC_ARG_BUFFER);
    if (!from || !to || from->buffer == to->buffer ||
        gsc_plan_get_buffer(self->plan, from->buffer)->type !=
            gsc_plan_get_buffer(self->plan, to->buffer)->type)
        return gsc_fail(error, GSC_ERROR_INPUT,
                        _("It can repeat only between two different buffers of one type."));
    if (first->dims != 1 || first->local[0] == 0)
        return gsc_fail(error, GSC_ERROR_INPUT,
                        _("It can repeat only with one dimension and a given group size."));
    *repeat = (Repeat){from->buffer, to->buffer, .width = 1};
    if (launch->width &&
        !gsc_formula_evaluate_size(launch->width, self->scope, 1, &repeat->width, error))
        return FALSE;
    repeat->left =
        gsc_experiment_get_buffer(self->experiment, from->buffer)->length / repeat->width;
    if (launch->repeat.count != GSC_NO_ARG) {
        const GscArray *count = find_arg(launch, launch->repeat.count, GSC_ARG_VALUE)
                                    ? get_arg(first, launch->repeat.count)->value
                                    : NULL;
        if (!count || count->length != 1 || gsc_type_is_float(count->type) ||
            gsc_array_get(count, 0) < 1 || gsc_array_get(count, 0) > (double)GSC_MAX_ITEMS)
            return gsc_fail(error, GSC_ERROR_INPUT,
                            _("It can repeat only with a count that is an integer from 1 to %zu."),
                            (gsize)GSC_MAX_ITEMS);
        repeat->left = gsc_array_get_bits(count, 0);
    }
    repeat->takes = first->local[0] * MAX(gsc_divide_up(repeat->left, first->global[0]), 1);
    return !launch->takes ||
           gsc_formula_evaluate_size(launch->takes, self->scope, 1, &repeat->takes, error);
}

/* Makes the next pass read what this one left, and write elsewhere. */
static void turn_buffers(Build *self, const GscPlanLaunch *launch, const Repeat *repeat,
                         gsize groups)
{
    guint spare = self->meaning[repeat->from];
    self->meaning[repeat->from] = self->meaning[repeat->to];
    if (launch->repeat.fresh) {
        const GscPlanBuffer *model = gsc_plan_get_buffer(self->plan, repeat->to);
        g_autofree char *name =
            groups == 1 && gsc_plan_find_buffer(self->plan, "total") == GSC_NO_BUFFER
                ? g_strdup("total")
                : g_strdup_printf("%.*s%u", (int)strcspn(model->name, "0123456789"), model->name,
                                  self->experiment->launches->len + 1);
        spare = gsc_experiment_add_buffer(self->experiment, name, model->type,
                                          groups * repeat->width, gsc_fill_unset());
    }
    self->meaning[repeat->to] = spare;
}

/* A kernel without a count cannot guard its loads, so its range must match the values exactly. */
static gboolean shrink_range(const GscPlanLaunch *launch, Repeat *repeat, Range *range,
                             GError **error)
{
    gboolean counts = launch->repeat.count != GSC_NO_ARG;
    gsize per_item = gsc_divide_up(repeat->takes, range->local[0]);
    if (!counts && repeat->left < repeat->takes) {
        range->local[0] = gsc_divide_up(repeat->left, per_item);
        repeat->takes = range->local[0] * per_item;
    }
    gsize groups = gsc_divide_up(repeat->left, repeat->takes);
    range->global[0] = groups * range->local[0];
    if (groups >= repeat->left)
        return gsc_fail(error, GSC_ERROR_INPUT,
                        _("It would repeat for ever: its groups are too small."));
    return counts || repeat->left % repeat->takes == 0 ||
           gsc_fail(error, GSC_ERROR_INPUT,
                    _("It leaves %zu values, which do not fill whole groups. To repeat it, give "
                      "the kernel a count."),
                    repeat->left);
}

static gboolean add_passes(Build *self, const GscPlanLaunch *launch, GscLaunch *pass, Range range,
                           GError **error)
{
    Repeat repeat = {0};
    if (!start_repeat(self, launch, pass, &repeat, error))
        return FALSE;
    for (;;) {
        gsize groups = pass->global[0] / pass->local[0];
        guint index = self->meaning[repeat.to];
        GscBuffer *target = gsc_experiment_get_buffer(self->experiment, index);
        if (groups > target->length / repeat.width)
            return gsc_fail(error, GSC_ERROR_INPUT,
                            _("It has %zu groups, but buffer “%s” has length %zu."), groups,
                            target->name, target->length);
        pass->partials = (GscSlice){(int)index, groups, repeat.width};
        target->access = GSC_BUFFER_READ_WRITE;
        if (groups == 1)
            break;
        repeat.left = groups;
        if (!shrink_range(launch, &repeat, &range, error))
            return FALSE;
        turn_buffers(self, launch, &repeat, range.global[0] / range.local[0]);
        pass = add_launch(self, launch, &range, error);
        if (!pass)
            return FALSE;
        if (launch->repeat.count != GSC_NO_ARG) {
            GscArg *count = get_arg(pass, launch->repeat.count);
            g_autoptr(GscArray) before = count->value;
            count->value = gsc_array_new_from_doubles(before->type, &(double){(double)groups}, 1);
        }
    }
    self->reduced[repeat.to] = repeat.width;
    self->spent[repeat.from] = TRUE;
    if (self->experiment->view.kind == GSC_VIEW_BUFFERS)
        self->experiment->view.kind = GSC_VIEW_TREE;
    return TRUE;
}

static gboolean add_step(Build *self, const GscPlanLaunch *from, GError **error)
{
    Range range = {0};
    GscLaunch *launch = evaluate_range(self, from, &range, error) && check_range(&range, error)
                            ? add_launch(self, from, &range, error)
                            : NULL;
    if (!launch)
        return FALSE;
    if (self->smaller_group && !from->repeat.enabled)
        memcpy(launch->global, range.global, sizeof launch->global);
    note_rounding(self, launch, &range);
    return !from->repeat.enabled || add_passes(self, from, launch, range, error);
}

static const char *get_counter(const Build *self, guint index, guint depth)
{
    GStrv loops = gsc_plan_get_launch(self->plan, index)->loops;
    return loops && depth < g_strv_length(loops) ? loops[depth] : NULL;
}

static gboolean add_steps(Build *self, guint first, guint end, guint depth, GError **error);

static gboolean add_loop(Build *self, guint first, guint end, guint depth, GError **error)
{
    const char *counter = get_counter(self, first, depth);
    const GscPlanLoop *loop = gsc_plan_find_loop(self->plan, counter);
    gsize count = 0;
    if (!loop)
        return gsc_fail(error, GSC_ERROR_INPUT, _("There is no loop “%s”."), counter);
    if (!gsc_formula_evaluate_size(loop->count, self->scope, 0, &count, error)) {
        g_prefix_error(error, _("Loop “%s”: "), counter);
        return FALSE;
    }
    GscScope turn = {counter, 0, self->scope};
    self->scope = &turn;
    gboolean ok = TRUE;
    for (gsize k = 0; ok && k < count; k++) {
        turn.value = (double)k;
        ok = depth < MAX_LOOP_DEPTH && ++self->turns <= MAX_LOOP_DEPTH * GSC_MAX_LAUNCHES
                 ? add_steps(self, first, end, depth + 1, error)
                 : gsc_fail(error, GSC_ERROR_INPUT,
                            _("There are more launches than the limit of %u."), GSC_MAX_LAUNCHES);
        if (loop->swap[0] != GSC_NO_BUFFER && loop->swap[1] != GSC_NO_BUFFER) {
            guint meant = self->meaning[loop->swap[0]];
            self->meaning[loop->swap[0]] = self->meaning[loop->swap[1]];
            self->meaning[loop->swap[1]] = meant;
        }
    }
    self->scope = turn.outer;
    return ok;
}

/* The launches from `first` to below `end`, which are `depth` loops deep. */
static gboolean add_steps(Build *self, guint first, guint end, guint depth, GError **error)
{
    for (guint next = first + 1; first < end; first = next++) {
        const char *counter = get_counter(self, first, depth);
        while (counter && next < end && g_strcmp0(get_counter(self, next, depth), counter) == 0)
            next++;
        if (counter && !add_loop(self, first, next, depth, error))
            return FALSE;
        if (!counter && !add_step(self, gsc_plan_get_launch(self->plan, first), error)) {
            g_prefix_error(error, _("Launch %u: "), first + 1);
            return FALSE;
        }
    }
    return TRUE;
}

static gboolean add_launches(Build *self, GError **error)
{
    return add_program(self, error) && add_buffers(self, error) &&
           add_steps(self, 0, self->plan->launches->len, 0, error) &&
           gsc_experiment_validate(self->experiment, error);
}

/* Outputs */

static double find_largest(const GscArray *values)
{
    double largest = 0;
    for (gsize i = 0; i < values->length; i++) {
        double size = fabs(gsc_array_get(values, i));
        largest = isfinite(size) ? MAX(largest, size) : largest;
    }
    return largest;
}

/* People type a few digits. Whole numbers are held closer, so that a count off by one shows. */
static void allow_typing(GscOutput *output, const GscArray *expected, GscType type)
{
    gsize size = gsc_type_get_size(type);
    double largest = find_largest(expected), digits = size == 8 ? 1e-9 : size == 4 ? 1e-5 : 1e-3;
    gboolean whole = TRUE;
    for (gsize i = 0; i < expected->length; i++)
        whole &= gsc_array_get(expected, i) == trunc(gsc_array_get(expected, i));
    whole &= largest <= (size == 8 ? 0x1p53 : size == 4 ? 0x1p24 : 0x1p11);
    output->absolute = whole ? MIN(largest * digits, 0.25) : largest * digits / 10;
    output->relative = whole ? 0 : digits;
}

static void set_tolerance(const Build *self, GscOutput *output, const GscPlanOutput *from,
                          GscType type, const GscFormulaResult *right)
{
    if (from->has_tolerance) {
        output->absolute = from->absolute;
        output->relative = from->relative;
    } else if (right->values && self->plan->tolerance >= 0 && gsc_type_is_float(type)) {
        output->absolute = self->plan->tolerance * find_largest(right->values);
    } else if (right->bounds) {
        for (gsize i = 0; i < right->bounds->length; i++)
            output->absolute = MAX(output->absolute, gsc_array_get(right->bounds, i));
        output->bounds = right->bounds->length > 1 ? gsc_array_ref(right->bounds) : NULL;
    } else if (right->values && !from->formula && gsc_type_is_float(type)) {
        allow_typing(output, right->values, type);
    }
}

static gboolean fill_output(Build *self, const GscPlanOutput *from, GscOutput *output,
                            GError **error)
{
    const GscBuffer *buffer = gsc_experiment_get_buffer(self->experiment, output->buffer);
    if ((from->offset &&
         !gsc_formula_evaluate_size(from->offset, self->scope, 0, &output->offset, error)) ||
        (from->length &&
         !gsc_formula_evaluate_size(from->length, self->scope, 1, &output->length, error)))
        return FALSE;
    gsize rest = buffer->length - MIN(output->offset, buffer->length);
    if (!from->length)
        output->length = self->reduced[from->buffer] ? self->reduced[from->buffer] : rest;

    g_auto(GscFormulaResult) right = {0};
    if (from->formula &&
        !gsc_formula_evaluate_values(from->formula, self->scope, self->experiment->buffers,
                                     buffer->type, MIN(output->length, rest), &right, error))
        return FALSE;
    if (from->values && !from->formula)
        right.values = gsc_array_convert(
            from->values, from->values->type == buffer->type ? buffer->type : GSC_TYPE_DOUBLE);
    set_tolerance(self, output, from, buffer->type, &right);
    if (!right.values)
        return TRUE;
    output->formula = g_strdup(from->formula);
    output->of = right.fold;
    output->inputs = right.inputs;
    output->fold = from->fold;
    self->experiment->view.additive |= right.fold == GSC_FOLD_SUM;
    if (from->fold != GSC_FOLD_NONE) {
        output->folded = gsc_array_ref(right.values);
        return right.values->length == 1 ||
               gsc_fail(error, GSC_ERROR_INPUT, _("Its %s is one value, but %zu are expected."),
                        gsc_fold_get_name(from->fold), right.values->length);
    }
    output->expected = gsc_array_ref(right.values);
    output->length = from->length ? output->length : right.values->length;
    return output->length <= rest ||
           gsc_fail(error, GSC_ERROR_INPUT,
                    _("%zu values are expected, but buffer “%s” has room for %zu."), output->length,
                    buffer->name, rest);
}

static gboolean add_output(Build *self, const GscPlanOutput *from, GError **error)
{
    if (from->buffer >= self->plan->buffers->len)
        return gsc_fail(error, GSC_ERROR_INPUT, _("Output “%s” is incomplete."), from->name);
    for (guint i = 0; i < self->experiment->outputs->len; i++) {
        if (g_strcmp0(gsc_experiment_get_output(self->experiment, i)->name, from->name) == 0)
            return gsc_fail(error, GSC_ERROR_INPUT, _("The name “%s” is used twice."), from->name);
    }
    GscOutput *output =
        gsc_experiment_add_output(self->experiment, from->name, self->meaning[from->buffer], 0, 0);
    if (fill_output(self, from, output, error))
        return TRUE;
    g_prefix_error(error, _("Output “%s”: "), from->name);
    return FALSE;
}

static gboolean is_listed(const GscPlan *plan, guint buffer)
{
    for (guint i = 0; i < plan->outputs->len; i++) {
        const GscPlanOutput *output = gsc_plan_get_output(plan, i);
        if (output->buffer == buffer ||
            g_strcmp0(output->name, gsc_plan_get_buffer(plan, buffer)->name) == 0)
            return TRUE;
    }
    return FALSE;
}

static gboolean add_outputs(Build *self, GError **error)
{
    const GscPlan *plan = self->plan;
    if (plan->outputs->len > GSC_MAX_BUFFERS)
        return gsc_fail(error, GSC_ERROR_INPUT, _("There are %u outputs; the limit is %u."),
                        plan->outputs->len, GSC_MAX_BUFFERS);
    gboolean ok = TRUE;
    for (guint i = 0; ok && i < plan->outputs->len; i++)
        ok = add_output(self, gsc_plan_get_output(plan, i), error);
    for (guint i = 0; ok && !plan->only_listed && i < plan->buffers->len; i++) {
        if (!is_listed(plan, i) &&
            (self->reduced[i] || (!self->spent[i] && gsc_plan_passes_buffer(plan, i, TRUE))))
            ok = add_output(self, &(GscPlanOutput){gsc_plan_get_buffer(plan, i)->name, i}, error);
    }
    return ok && gsc_experiment_validate(self->experiment, error);
}

/* The picture of a lesson may no longer fit its edited copy. */
static GscExperiment *finish(Build *self)
{
    GscExperiment *experiment = g_steal_pointer(&self->experiment);
    GscView *view = &experiment->view;
    double cells = (double)view->columns * (double)view->rows;
    gboolean fits = view->kind != GSC_VIEW_ARRAY || holds(experiment, view->buffer, 1);
    if (view->kind == GSC_VIEW_GRID)
        fits = holds(experiment, view->buffer, cells) &&
               (!view->expected || (double)view->expected->length == cells);
    if (!holds(experiment, view->gave_up, 1))
        view->gave_up = GSC_NO_BUFFER;
    if (!fits || (view->kind != GSC_VIEW_BUFFERS && experiment->outputs->len == 0)) {
        gsc_array_unref(view->expected);
        *view = (GscView){.buffer = GSC_NO_BUFFER, .gave_up = GSC_NO_BUFFER};
    }
    return experiment;
}

GscExperiment *gsc_plan_build_launches(const GscPlan *self, GError **error)
{
    g_auto(Build) build = {self};
    return add_launches(&build, error) ? finish(&build) : NULL;
}

GscExperiment *gsc_plan_build(const GscPlan *self, GError **error)
{
    g_auto(Build) build = {self};
    return add_launches(&build, error) && add_outputs(&build, error) ? finish(&build) : NULL;
}
