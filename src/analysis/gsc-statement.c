#include "analysis/gsc-statement.h"

#include "analysis/gsc-guess.h"
#include "analysis/gsc-open.h"
#include "analysis/gsc-plan-sync.h"
#include "base/gsc-error.h"
#include "base/gsc-text.h"
#include "model/gsc-arguments.h"
#include "model/gsc-contents.h"
#include "model/gsc-paste.h"
#include "model/gsc-plan-build.h"

#include <glib/gi18n.h>

void gsc_statement_clear(GscStatement *self)
{
    g_free(self->preset);
    g_strfreev(self->values);
    g_strfreev(self->inputs);
    g_strfreev(self->lengths);
    g_strfreev(self->expected);
    g_free(self->kernel);
    g_free(self->global);
    g_free(self->local);
    g_free(self->options);
    g_free(self->like);
}

static GStrv split_assignment(const char *text, GError **error)
{
    if (!strchr(text, '=')) {
        gsc_fail(error, GSC_ERROR_INPUT, _("“%s” needs the form NAME=VALUE."), text);
        return NULL;
    }
    GStrv parts = g_strsplit(text, "=", 2);
    g_strstrip(parts[0]);
    return parts;
}

/* Lessons */

static gboolean load_inputs(GStrv inputs, GscSettings *settings, GError **error)
{
    /* A preset's own inputs make way for the user's. */
    gsc_settings_drop_inputs(settings);
    for (; *inputs; inputs++) {
        g_auto(GStrv) parts = split_assignment(*inputs, error);
        if (!parts || !gsc_settings_load_input(settings, parts[0], parts[1], error))
            return FALSE;
    }
    return TRUE;
}

gboolean gsc_statement_apply(const GscStatement *self, GscSettings *settings, GError **error)
{
    if (self->lengths || self->expected || self->kernel || self->global || self->local ||
        self->options || self->like)
        return gsc_fail(error, GSC_ERROR_INPUT,
                        _("A lesson has its own launches. Change its parameters with --set."));
    if (self->preset) {
        const GscPreset *preset =
            gsc_lesson_find_preset(gsc_settings_get_lesson(settings), self->preset, error);
        if (!preset)
            return FALSE;
        gsc_settings_apply_preset(settings, preset);
    }
    gint64 size = 0; /* if the user named one */
    for (char **text = self->values; text && *text; text++) {
        g_auto(GStrv) parts = split_assignment(*text, error);
        if (!parts || !gsc_settings_parse(settings, parts[0], parts[1], error))
            return FALSE;
        if (g_str_equal(parts[0], GSC_SIZE_KNOB))
            size = gsc_settings_get(settings, GSC_SIZE_KNOB);
    }
    if (self->inputs && !load_inputs(self->inputs, settings, error))
        return FALSE;
    return size == 0 || size == gsc_settings_get(settings, GSC_SIZE_KNOB) ||
           gsc_fail(error, GSC_ERROR_INPUT,
                    _("The input makes n = %lld, not %lld. Leave n out: it follows the input."),
                    (long long)gsc_settings_get(settings, GSC_SIZE_KNOB), (long long)size);
}

/* Files */

typedef struct {
    GscPlan *plan;
    GPtrArray *signatures;
} Work;

static gboolean refuse_name(const Work *self, const char *name, GscArgKind kind, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(0, NULL, TRUE);
    for (guint i = 0; kind == GSC_ARG_VALUE && i < self->plan->parameters->len; i++)
        g_ptr_array_add(names, ((GscPlanParameter *)self->plan->parameters->pdata[i])->name);
    for (guint l = 0; l < self->plan->launches->len; l++) {
        const GscPlanLaunch *launch = gsc_plan_get_launch(self->plan, l);
        for (guint a = 0; a < launch->args->len; a++) {
            const GscPlanArg *arg = gsc_plan_launch_get_arg(launch, a);
            if (arg->name && (arg->kind == kind || arg->kind == GSC_ARG_BUFFER) &&
                !g_ptr_array_find_with_equal_func(names, arg->name, g_str_equal, NULL))
                g_ptr_array_add(names, arg->name);
        }
    }
    g_autofree char *message =
        g_strdup_printf(_("The kernel has no fitting parameter “%s”."), name);
    if (names->len == 0)
        return gsc_fail(error, GSC_ERROR_INPUT, "%s", message);
    return gsc_fail_with_choices(error, GSC_ERROR_INPUT, message,
                                 (const char *const *)names->pdata);
}

/* The buffer of that name, or else the first that a parameter of that name gets. */
static int find_buffer(const GscPlan *plan, const char *name)
{
    int buffer = gsc_plan_find_buffer(plan, name);
    for (guint l = 0; buffer == GSC_NO_BUFFER && l < plan->launches->len; l++) {
        const GscPlanLaunch *launch = gsc_plan_get_launch(plan, l);
        int index = gsc_plan_launch_find_arg(launch, name);
        if (index != GSC_NO_ARG && gsc_plan_launch_get_arg(launch, index)->kind == GSC_ARG_BUFFER)
            buffer = (int)gsc_plan_launch_get_arg(launch, index)->buffer;
    }
    return buffer;
}

static gboolean set_contents(GscPlanBuffer *buffer, const char *text, GError **error)
{
    if (!gsc_contents_parse(buffer, text, error))
        return FALSE;
    const GscArray *values = buffer->fill.values;
    if (values && values->length > 1 && buffer->guessed_length) {
        gsc_plan_set_number(&buffer->length, (double)values->length);
        buffer->guessed_length = FALSE;
    }
    return TRUE;
}

static gboolean set_value(const Work *self, const char *name, const char *text, GError **error)
{
    if (gsc_plan_find_parameter(self->plan, name)) {
        gsc_plan_set_parameter(self->plan, name, text);
        return TRUE;
    }
    gboolean found = FALSE;
    for (guint l = 0; l < self->plan->launches->len; l++) {
        const GscPlanLaunch *launch = gsc_plan_get_launch(self->plan, l);
        int index = gsc_plan_launch_find_arg(launch, name);
        GscPlanArg *arg = index == GSC_NO_ARG ? NULL : gsc_plan_launch_get_arg(launch, index);
        if (arg && arg->kind == GSC_ARG_VALUE && arg->value) {
            found = TRUE;
            if (!gsc_plan_arg_parse(arg, text, error))
                return FALSE;
        }
    }
    int buffer = found ? GSC_NO_BUFFER : find_buffer(self->plan, name);
    if (buffer != GSC_NO_BUFFER)
        return set_contents(gsc_plan_get_buffer(self->plan, buffer), text, error);
    return found || refuse_name(self, name, GSC_ARG_VALUE, error);
}

static gboolean set_input(const Work *self, const char *name, const char *path, GError **error)
{
    int buffer = find_buffer(self->plan, name);
    return buffer == GSC_NO_BUFFER ? refuse_name(self, name, GSC_ARG_BUFFER, error)
                                   : gsc_open_load_numbers(self->plan, buffer, path, error);
}

static void set_buffer_length(const Work *self, GscPlanBuffer *buffer, const char *text)
{
    gsc_plan_set_text(&buffer->length, text);
    buffer->guessed_length = FALSE;
    gsize length = gsc_plan_get_size(self->plan, text);
    if (length == 0 || !buffer->fill.values || buffer->fill.values->length == 1 ||
        buffer->guessed_contents || buffer->fill.values->length == length)
        return;
    g_autoptr(GscArray) all = buffer->fill.values;
    buffer->fill.values = gsc_array_new_copy(all->type, all->data, MIN(length, all->length));
    gsc_experiment_add_note(
        self->plan->program,
        length < all->length
            ? _("Buffer “%s” has length %zu, and takes the first of its %zu values.")
            : _("Buffer “%s” has length %zu, and repeats its %zu values."),
        buffer->name, length, all->length);
}

/* As for a buffer, a local array's length is in scalars. */
static gboolean set_length(const Work *self, const char *name, const char *text, GError **error)
{
    int buffer = find_buffer(self->plan, name);
    gboolean found = buffer != GSC_NO_BUFFER;
    if (found)
        set_buffer_length(self, gsc_plan_get_buffer(self->plan, buffer), text);
    for (guint l = 0; l < self->plan->launches->len; l++) {
        const GscPlanLaunch *launch = gsc_plan_get_launch(self->plan, l);
        const GscSignature *signature = gsc_signatures_find(self->signatures, launch->kernel);
        int index = gsc_plan_launch_find_arg(launch, name);
        if (index == GSC_NO_ARG || !signature || (guint)index >= signature->parameters->len ||
            gsc_plan_launch_get_arg(launch, index)->kind != GSC_ARG_LOCAL)
            continue;
        GscPlanArg *arg = gsc_plan_launch_get_arg(launch, index);
        const GscParameter *parameter = g_ptr_array_index(signature->parameters, index);
        g_free(arg->formula);
        arg->formula = g_strdup_printf("%zu * (%s)", gsc_type_get_size(parameter->type), text);
        arg->per_item = arg->guessed = FALSE;
        found = TRUE;
    }
    return found || refuse_name(self, name, GSC_ARG_LOCAL, error);
}

typedef gboolean (*Setter)(const Work *self, const char *name, const char *text, GError **error);

static gboolean set_each(const Work *self, const char *option, GStrv assignments, Setter set,
                         GError **error)
{
    for (char **text = assignments; text && *text; text++) {
        g_auto(GStrv) parts = split_assignment(*text, error);
        if (!parts || !set(self, parts[0], parts[1], error)) {
            g_prefix_error(error, "%s: ", option);
            return FALSE;
        }
    }
    return TRUE;
}

/* A kernel that the file does not launch gets a guessed launch. */
static gboolean choose_kernel(const Work *self, const char *name, GError **error)
{
    GscSignature *signature = gsc_signatures_find(self->signatures, name);
    if (!signature) {
        g_autofree const char **names = g_new0(const char *, self->signatures->len + 1);
        for (guint i = 0; i < self->signatures->len; i++)
            names[i] = ((GscSignature *)g_ptr_array_index(self->signatures, i))->name;
        g_autofree char *message = g_strdup_printf(_("The source has no kernel named “%s”."), name);
        return gsc_fail_with_choices(error, GSC_ERROR_INPUT, message, names);
    }
    GscPlan *plan = self->plan;
    guint before = plan->launches->len;
    for (guint i = before; i-- > 0;) {
        if (!g_str_equal(gsc_plan_get_launch(plan, i)->kernel, name))
            g_ptr_array_remove_index(plan->launches, i);
    }
    /* What all the launches were to give says nothing of some of them. */
    if (plan->launches->len < before) {
        g_ptr_array_set_size(plan->outputs, 0);
        plan->only_listed = FALSE;
    }
    g_autoptr(GPtrArray) only = g_ptr_array_new();
    g_ptr_array_add(only, signature);
    if (plan->launches->len == 0)
        gsc_plan_sync(plan, only);
    return TRUE;
}

/* A saved file need not name its arguments. */
static void name_arguments(const Work *self, GscPlanLaunch *launch)
{
    const GscSignature *signature = gsc_signatures_find(self->signatures, launch->kernel);
    for (guint i = 0; signature && i < MIN(signature->parameters->len, launch->args->len); i++) {
        GscPlanArg *arg = gsc_plan_launch_get_arg(launch, i);
        if (!arg->name)
            arg->name = g_strdup(((GscParameter *)signature->parameters->pdata[i])->name);
    }
}

static gboolean find_launches(Work *self, const GscStatement *statement, const char *path,
                              GCancellable *cancellable, GError **error)
{
    GscPlan *plan = self->plan;
    self->signatures = gsc_open_describe(plan, cancellable, error);
    if (self->signatures && self->signatures->len == 0) {
        gsc_fail(error, GSC_ERROR_INPUT, _("The source has no kernel."));
        gsc_text_prefix_error(error, path);
    }
    if (!self->signatures || self->signatures->len == 0) {
        gsc_paste_explain_error(error, plan->program->source, plan->program->file_name);
        return FALSE;
    }
    if (statement->kernel && !choose_kernel(self, statement->kernel, error))
        return FALSE;
    if (plan->launches->len == 0)
        gsc_plan_sync(plan, self->signatures);
    for (guint i = 0; i < plan->launches->len; i++)
        name_arguments(self, gsc_plan_get_launch(plan, i));
    return TRUE;
}

static gboolean state_launches(const Work *self, const GscStatement *statement, GError **error)
{
    for (guint i = 0; i < self->plan->launches->len; i++) {
        GscPlanLaunch *launch = gsc_plan_get_launch(self->plan, i);
        if (statement->global)
            gsc_plan_set_text(&launch->global, statement->global);
        if (statement->local)
            gsc_plan_set_text(&launch->local, statement->local);
        launch->guessed_global &= !statement->global;
        launch->guessed_local &= !statement->local;
    }
    return set_each(self, "--set", statement->values, set_value, error) &&
           set_each(self, "--input", statement->inputs, set_input, error) &&
           set_each(self, "--length", statement->lengths, set_length, error);
}

/* A reference that the user names speaks of every output, whatever the file expected. */
static gboolean state_result(GscPlan *plan, const GscStatement *statement, GError **error)
{
    for (guint i = 0; statement->like && i < plan->outputs->len; i++) {
        GscPlanOutput *output = gsc_plan_get_output(plan, i);
        g_clear_pointer(&output->values, gsc_array_unref);
        g_clear_pointer(&output->formula, g_free);
    }
    for (char **text = statement->expected; text && *text; text++) {
        if (!gsc_plan_expect(plan, *text, error)) {
            g_prefix_error(error, "--expect: ");
            return FALSE;
        }
    }
    plan->only_listed &= !statement->like || plan->outputs->len > 0;
    return !statement->like || gsc_open_load_reference(plan, statement->like, error);
}

static gboolean leaves_open(const GscPlan *plan)
{
    gboolean open = plan->launches->len == 0;
    for (guint i = 0; i < plan->buffers->len; i++)
        open |= gsc_plan_get_buffer(plan, i)->guessed_length ||
                gsc_plan_get_buffer(plan, i)->guessed_contents;
    for (guint l = 0; l < plan->launches->len; l++) {
        const GscPlanLaunch *launch = gsc_plan_get_launch(plan, l);
        open |= launch->guessed_global || launch->guessed_local;
        for (guint a = 0; a < launch->args->len; a++)
            open |= gsc_plan_launch_get_arg(launch, a)->guessed;
    }
    return open;
}

GscPlan *gsc_statement_open(const GscStatement *self, const char *path, GCancellable *cancellable,
                            GError **error)
{
    if (self->preset) {
        gsc_fail(error, GSC_ERROR_INPUT, _("Presets belong to lessons, and “%s” is a file."), path);
        return NULL;
    }
    g_autoptr(GscPlan) plan = gsc_open_plan(path, self->options, cancellable, error);
    Work work = {plan};
    gboolean ok = plan != NULL;
    /* Compiling is spared where a file says it all. */
    if (ok && (leaves_open(plan) || self->kernel || self->global || self->local || self->values ||
               self->inputs || self->lengths))
        ok = find_launches(&work, self, path, cancellable, error) &&
             state_launches(&work, self, error);
    g_autoptr(GPtrArray) signatures = work.signatures;
    ok = ok && state_result(plan, self, error) &&
         (!signatures || gsc_guess_plan(plan, signatures, cancellable, error));
    return ok ? g_steal_pointer(&plan) : NULL;
}
