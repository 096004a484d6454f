#include "analysis/gsc-plan-sync.h"

#include "analysis/guess/gsc-hints.h"
#include "model/gsc-arguments.h"
#include "model/gsc-limits.h"
#include "model/gsc-plan-build.h"

static const GscParameter *get_parameter(const GscSignature *signature, guint index)
{
    return g_ptr_array_index(signature->parameters, index);
}

static gboolean kind_fits(const GscPlanArg *arg, const GscParameter *parameter)
{
    if (parameter->space == GSC_SPACE_PRIVATE)
        return arg->kind == GSC_ARG_VALUE && arg->value;
    if (parameter->space == GSC_SPACE_LOCAL)
        return arg->kind == GSC_ARG_LOCAL;
    return arg->kind == GSC_ARG_BUFFER || arg->kind == GSC_ARG_NULL;
}

static gsize count_lanes(const GscParameter *parameter)
{
    return MAX(
        (parameter->size ? parameter->size : sizeof(int)) / gsc_type_get_size(parameter->type), 1);
}

static void add_guessed_arg(GscPlan *self, GscPlanLaunch *launch, const GscParameter *parameter)
{
    GscPlanArg *arg = gsc_plan_launch_add_arg(launch, parameter->name, GSC_ARG_BUFFER);
    int known = gsc_plan_find_buffer(self, parameter->name);
    if (parameter->space == GSC_SPACE_PRIVATE) {
        arg->kind = GSC_ARG_VALUE;
        arg->value = gsc_array_new(parameter->type, count_lanes(parameter));
    } else if (parameter->space == GSC_SPACE_LOCAL) {
        arg->kind = GSC_ARG_LOCAL;
        arg->formula = g_strdup_printf("%zu", MAX(parameter->size, 1));
        arg->per_item = TRUE;
    } else if (known != GSC_NO_BUFFER &&
               gsc_plan_get_buffer(self, known)->type == parameter->type) {
        arg->buffer = (guint)known;
    } else {
        arg->buffer =
            gsc_plan_add_buffer(self, parameter->name, parameter->type, count_lanes(parameter),
                                gsc_fill_constant(parameter->type, 0));
        gsc_plan_get_buffer(self, arg->buffer)->guessed_length = TRUE;
        gsc_plan_get_buffer(self, arg->buffer)->guessed_contents = TRUE;
    }
    arg->guessed = arg->kind != GSC_ARG_BUFFER;
    gsc_plan_arg_set_parameter(arg, parameter);
}

GscPlanLaunch *gsc_plan_add_guessed_launch(GscPlan *self, const GscSignature *signature)
{
    GscPlanLaunch *launch = gsc_plan_add_launch(self, signature->name);
    launch->guessed_global = launch->guessed_local = TRUE;
    for (guint i = 0; i < signature->parameters->len; i++)
        add_guessed_arg(self, launch, get_parameter(signature, i));
    return launch;
}

static gboolean has_parameter(const GscSignature *signature, const char *name)
{
    for (guint i = 0; i < signature->parameters->len; i++) {
        if (g_strcmp0(get_parameter(signature, i)->name, name) == 0)
            return TRUE;
    }
    return FALSE;
}

/* The old argument for a parameter: the one of its name, or else the one in its place if that has
 * lost its own parameter, which is what renaming looks like. Taken ones are NULL. */
static int match_arg(GscPlanArg **old, gsize n_old, const GscSignature *signature, guint index)
{
    const GscParameter *parameter = get_parameter(signature, index);
    for (guint i = 0; i < n_old; i++) {
        if (old[i] && g_strcmp0(old[i]->name, parameter->name) == 0 && kind_fits(old[i], parameter))
            return (int)i;
    }
    gboolean renamed = index < n_old && old[index] && kind_fits(old[index], parameter) &&
                       !has_parameter(signature, old[index]->name);
    return renamed ? (int)index : GSC_NO_ARG;
}

static void rename_buffer(GscPlan *self, guint index, const char *from, const char *to)
{
    GscPlanBuffer *buffer = gsc_plan_get_buffer(self, index);
    if (g_strcmp0(buffer->name, from) != 0 || gsc_plan_find_buffer(self, to) != GSC_NO_BUFFER)
        return;
    for (guint i = 0; i < self->outputs->len; i++) {
        GscPlanOutput *output = gsc_plan_get_output(self, i);
        if (g_strcmp0(output->name, from) == 0) {
            g_free(output->name);
            output->name = g_strdup(to);
        }
    }
    g_free(buffer->name);
    buffer->name = g_strdup(to);
}

/* A buffer follows its parameter's type only when that changes, since a file may hold, say, the
 * bits of floats as integers on purpose. */
static void fit_arg(GscPlan *self, GscPlanArg *arg, const GscParameter *parameter)
{
    gboolean retyped = arg->type_name && !g_str_equal(arg->type_name, parameter->type_name) &&
                       gsc_parameter_has_scalar_type(parameter);
    if (arg->kind == GSC_ARG_BUFFER && arg->buffer < self->buffers->len) {
        GscPlanBuffer *buffer = gsc_plan_get_buffer(self, arg->buffer);
        rename_buffer(self, arg->buffer, arg->name, parameter->name);
        if (retyped && buffer->type != parameter->type)
            gsc_plan_buffer_set_type(buffer, parameter->type);
    } else if (arg->kind == GSC_ARG_LOCAL && retyped && arg->per_item &&
               gsc_plan_get_size(self, arg->formula) < parameter->size) {
        gsc_plan_set_number(&arg->formula, (double)parameter->size);
    } else if (arg->kind == GSC_ARG_VALUE && parameter->size > 0 &&
               (retyped || gsc_array_get_size(arg->value) != parameter->size)) {
        g_autoptr(GscArray) old = arg->value, converted = gsc_array_convert(old, parameter->type);
        arg->value = gsc_fill_to_array(&(GscFill){GSC_FILL_VALUES, converted}, parameter->type,
                                       count_lanes(parameter));
    }
    gsc_plan_arg_set_parameter(arg, parameter);
}

static void fit_launch(GscPlan *self, GscPlanLaunch *launch, const GscSignature *signature)
{
    gsize n_old = 0;
    g_autofree GscPlanArg **old = (GscPlanArg **)g_ptr_array_steal(launch->args, &n_old);
    GscPlanRepeat repeat = {FALSE, GSC_NO_ARG, GSC_NO_ARG, GSC_NO_ARG, launch->repeat.fresh};
    for (guint i = 0; i < signature->parameters->len; i++) {
        int match = match_arg(old, n_old, signature, i);
        if (match == GSC_NO_ARG) {
            add_guessed_arg(self, launch, get_parameter(signature, i));
            continue;
        }
        fit_arg(self, old[match], get_parameter(signature, i));
        g_ptr_array_add(launch->args, g_steal_pointer(&old[match]));
        repeat.from = match == launch->repeat.from ? (int)i : repeat.from;
        repeat.to = match == launch->repeat.to ? (int)i : repeat.to;
        repeat.count = match == launch->repeat.count ? (int)i : repeat.count;
    }
    repeat.enabled = launch->repeat.enabled && repeat.from != GSC_NO_ARG && repeat.to != GSC_NO_ARG;
    launch->repeat = repeat;
    /* The array knows how to free those that are left over. */
    for (gsize i = 0; i < n_old; i++) {
        if (old[i])
            g_ptr_array_add(launch->args, old[i]);
    }
    g_ptr_array_set_size(launch->args, (int)signature->parameters->len);
    gsize global[3], local[3];
    guint dims = launch->guessed_local ? 0 : gsc_plan_get_range(self, launch, global, local);
    if (dims > 0 && signature->required_local[0] > 0 && local[0] == 0) {
        g_free(launch->local);
        launch->local = gsc_formula_format_range(signature->required_local, dims);
    }
}

static gboolean is_launched(const GscPlan *self, const char *kernel)
{
    for (guint i = 0; i < self->launches->len; i++) {
        if (g_str_equal(gsc_plan_get_launch(self, i)->kernel, kernel))
            return TRUE;
    }
    return FALSE;
}

/* By name, or else a kernel that nothing launches and that has the same parameters: it was renamed.
 */
static const GscSignature *match_kernel(const GscPlan *self, const GscPlanLaunch *launch,
                                        GPtrArray *signatures)
{
    const GscSignature *renamed = NULL;
    for (guint s = 0; s < signatures->len; s++) {
        const GscSignature *signature = g_ptr_array_index(signatures, s);
        if (g_str_equal(signature->name, launch->kernel))
            return signature;
        gboolean same = !renamed && signature->parameters->len == launch->args->len;
        for (guint i = 0; same && i < launch->args->len; i++)
            same = g_strcmp0(gsc_plan_launch_get_arg(launch, i)->name,
                             get_parameter(signature, i)->name) == 0;
        renamed = same && !is_launched(self, signature->name) ? signature : renamed;
    }
    return renamed;
}

/* What the user typed or loaded is worth keeping, in case its parameter comes back. */
static gboolean is_precious(const GscPlanBuffer *buffer)
{
    return buffer->fill.values && buffer->fill.values->length > 1;
}

static void start_afresh(GscPlan *self, GPtrArray *signatures)
{
    g_ptr_array_set_size(self->launches, 0);
    g_ptr_array_set_size(self->outputs, 0);
    for (guint i = self->buffers->len; i-- > 0;) {
        if (!is_precious(gsc_plan_get_buffer(self, i)))
            gsc_plan_remove_buffer(self, i);
    }
    gsc_array_unref(self->program->view.expected);
    self->program->view = (GscView){.buffer = GSC_NO_BUFFER, .gave_up = GSC_NO_BUFFER};
    self->only_listed = FALSE;
    for (guint i = 0; i < MIN(signatures->len, GSC_MAX_BUFFERS); i++)
        gsc_plan_add_guessed_launch(self, g_ptr_array_index(signatures, i));
}

void gsc_plan_sync(GscPlan *self, GPtrArray *signatures)
{
    if (signatures->len == 0)
        return;
    guint n_buffers = self->buffers->len, n_matched = 0;
    g_autofree gboolean *was_passed = g_new0(gboolean, n_buffers);
    for (guint i = 0; i < n_buffers; i++)
        was_passed[i] = gsc_plan_passes_buffer(self, i, FALSE);
    /* All are matched before any is renamed, since several launches may share a kernel. */
    g_autofree const GscSignature **matches = g_new0(const GscSignature *, self->launches->len);
    for (guint i = 0; i < self->launches->len; i++)
        matches[i] = match_kernel(self, gsc_plan_get_launch(self, i), signatures);

    for (guint i = 0; i < self->launches->len; i++) {
        GscPlanLaunch *launch = gsc_plan_get_launch(self, i);
        if (!matches[i])
            continue;
        n_matched++;
        g_free(launch->kernel);
        launch->kernel = g_strdup(matches[i]->name);
        fit_launch(self, launch, matches[i]);
    }
    for (guint i = n_buffers; i-- > 0;) {
        if (was_passed[i] && !gsc_plan_passes_buffer(self, i, FALSE) &&
            !is_precious(gsc_plan_get_buffer(self, i)))
            gsc_plan_remove_buffer(self, i);
    }
    if (n_matched == 0)
        start_afresh(self, signatures);
}

static gsize get_length(const GscPlan *plan, const GscPlanArg *arg)
{
    return gsc_plan_get_size(plan, gsc_plan_get_buffer(plan, arg->buffer)->length);
}

gboolean gsc_plan_launch_guess_repeat(GscPlanLaunch *self, const GscPlan *plan)
{
    GscPlanRepeat repeat = {TRUE, GSC_NO_ARG, GSC_NO_ARG, GSC_NO_ARG};
    gsize longest = 0, shortest = G_MAXSIZE;
    for (guint i = 0; i < self->args->len; i++) {
        const GscPlanArg *arg = gsc_plan_launch_get_arg(self, i);
        if (arg->kind == GSC_ARG_VALUE && arg->value->length == 1 &&
            !gsc_type_is_float(arg->value->type) &&
            (repeat.count == GSC_NO_ARG || gsc_hints_is_count(arg->name)))
            repeat.count = (int)i;
        if (arg->kind == GSC_ARG_BUFFER && !arg->is_const && get_length(plan, arg) <= shortest) {
            shortest = get_length(plan, arg);
            repeat.to = (int)i;
        }
    }
    for (guint i = 0; i < self->args->len; i++) {
        const GscPlanArg *arg = gsc_plan_launch_get_arg(self, i);
        if (arg->kind == GSC_ARG_BUFFER && (int)i != repeat.to && get_length(plan, arg) > longest) {
            longest = get_length(plan, arg);
            repeat.from = (int)i;
        }
    }
    if (repeat.from == GSC_NO_ARG || repeat.to == GSC_NO_ARG)
        return FALSE;
    self->repeat = repeat;
    return TRUE;
}
