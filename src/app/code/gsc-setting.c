#include "app/code/gsc-setting.h"

#include "base/gsc-error.h"
#include "base/gsc-numbers.h"
#include "model/gsc-contents.h"
#include "model/gsc-options.h"
#include "model/gsc-plan-build.h"

#include <glib/gi18n.h>
#include <math.h>

#define MOST_SHOWN_VALUES 256
#define ANY_GROUP "auto"

static GscPlanLaunch *get_launch(const GscPlan *plan, guint index)
{
    return index < plan->launches->len ? gsc_plan_get_launch(plan, index) : NULL;
}

static GscPlanArg *get_arg(const GscSetting *self, const GscPlanLaunch *launch)
{
    return launch && self->arg < launch->args->len ? gsc_plan_launch_get_arg(launch, self->arg)
                                                   : NULL;
}

const GscPlanLaunch *gsc_setting_find_guessed_launch(const GscPlan *plan, guint launch,
                                                     const GscPlan *guessed)
{
    const char *kernel = gsc_plan_get_launch(plan, launch)->kernel;
    guint earlier = 0;
    for (guint i = 0; i < launch; i++)
        earlier += g_str_equal(gsc_plan_get_launch(plan, i)->kernel, kernel);
    for (guint i = 0; guessed && i < guessed->launches->len; i++) {
        if (g_str_equal(gsc_plan_get_launch(guessed, i)->kernel, kernel) && earlier-- == 0)
            return gsc_plan_get_launch(guessed, i);
    }
    return NULL;
}

static char *count_values(gsize count)
{
    return g_strdup_printf(ngettext("%zu value", "%zu values", count), count);
}

/* A plan has it in bytes, and perhaps for each item. */
static char *format_local_length(const GscSetting *self, const GscPlan *plan,
                                 const GscPlanLaunch *launch, const GscPlanArg *arg)
{
    g_autofree char *prefix = g_strdup_printf("%zu * (", self->scalar_bytes);
    if (!arg->per_item && g_str_has_prefix(arg->formula, prefix))
        return g_strndup(arg->formula + strlen(prefix), strlen(arg->formula) - strlen(prefix) - 1);
    gsize global[3], local[3] = {0}, bytes = gsc_plan_get_size(plan, arg->formula);
    gsc_plan_get_range(plan, launch, global, local);
    bytes *= arg->per_item ? local[0] * local[1] * local[2] : 1;
    return bytes > 0 ? g_strdup_printf("%zu", (gsize)gsc_divide_up(bytes, self->scalar_bytes))
                     : g_strdup("");
}

static GscSettingText read_arg(const GscSetting *self, const GscPlan *plan,
                               const GscPlanLaunch *launch)
{
    const GscPlanArg *arg = get_arg(self, launch);
    gboolean length = self->kind == GSC_SETTING_LENGTH;
    if (arg && arg->kind == GSC_ARG_LOCAL && length)
        return (GscSettingText){format_local_length(self, plan, launch, arg), NULL, arg->guessed};
    if (arg && arg->kind == GSC_ARG_VALUE && !length)
        return (GscSettingText){arg->formula
                                    ? g_strdup(arg->formula)
                                    : gsc_numbers_format(arg->value, 0, arg->value->length),
                                NULL, arg->guessed};
    if (!arg || arg->kind != GSC_ARG_BUFFER)
        return (GscSettingText){0};
    const GscPlanBuffer *buffer = gsc_plan_get_buffer(plan, arg->buffer);
    if (length)
        return (GscSettingText){g_strdup(buffer->length), NULL, buffer->guessed_length};
    if (buffer->origin)
        return (GscSettingText){g_strdup(""), g_strdup(buffer->origin)};
    if (buffer->fill.values && buffer->fill.values->length > MOST_SHOWN_VALUES)
        return (GscSettingText){g_strdup(""), count_values(buffer->fill.values->length)};
    return (GscSettingText){gsc_contents_format(buffer), NULL, buffer->guessed_contents};
}

static char *format_repeat(const GscPlanLaunch *launch)
{
    const int roles[] = {launch->repeat.from, launch->repeat.to, launch->repeat.count};
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < G_N_ELEMENTS(roles) && (guint)roles[i] < launch->args->len; i++) {
        const char *name = gsc_plan_launch_get_arg(launch, roles[i])->name;
        g_string_append_printf(text, "%s%s", i > 0 ? ", " : "", name ? name : "");
    }
    return g_string_free(text, FALSE);
}

static GscSettingText read_launch(const GscSetting *self, const GscPlan *plan,
                                  const GscPlanLaunch *launch)
{
    if (!launch)
        return (GscSettingText){0};
    if (self->kind == GSC_SETTING_GLOBAL)
        return (GscSettingText){g_strdup(launch->global), NULL, launch->guessed_global};
    if (self->kind == GSC_SETTING_LOCAL)
        return (GscSettingText){g_strdup(launch->local ? launch->local : ANY_GROUP), NULL,
                                launch->guessed_local};
    if (self->kind == GSC_SETTING_REPEAT)
        return (GscSettingText){launch->repeat.enabled ? format_repeat(launch) : NULL};
    return read_arg(self, plan, launch);
}

static GscSettingText read_expected(const GscPlan *plan)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < plan->outputs->len; i++) {
        const GscPlanOutput *output = gsc_plan_get_output(plan, i);
        if (output->values && output->values->length > MOST_SHOWN_VALUES)
            return (GscSettingText){g_strdup(""), count_values(output->values->length)};
        g_autofree char *equation = gsc_plan_output_get_equation(output);
        if (equation)
            g_string_append_printf(text, "%s%s", text->len > 0 ? "; " : "", equation);
    }
    return (GscSettingText){g_strdup(text->str)};
}

static gboolean has_tolerance(const GscPlan *plan, const GscPlanOutput *output)
{
    return (output->values || output->formula) &&
           gsc_type_is_float(gsc_plan_get_buffer(plan, output->buffer)->type);
}

static GscSettingText read_tolerance(const GscPlan *plan)
{
    for (guint i = 0; i < plan->outputs->len; i++) {
        const GscPlanOutput *output = gsc_plan_get_output(plan, i);
        if (has_tolerance(plan, output))
            return (GscSettingText){g_strdup(
                output->has_tolerance ? gsc_number_format(GSC_TYPE_FLOAT, output->absolute).text
                                      : "")};
    }
    return (GscSettingText){0};
}

GscSettingText gsc_setting_read(const GscSetting *self, const GscPlan *plan, const GscPlan *guessed)
{
    if (self->kind == GSC_SETTING_OPTIONS)
        return (GscSettingText){g_strdup(plan->program->options)};
    if (self->kind == GSC_SETTING_EXPECTED)
        return read_expected(plan);
    if (self->kind == GSC_SETTING_TOLERANCE)
        return read_tolerance(plan);
    GscSettingText stated = read_launch(self, plan, get_launch(plan, self->launch));
    if (!stated.guessed)
        return stated;
    g_auto(GscSettingText) guess =
        read_launch(self, guessed, gsc_setting_find_guessed_launch(plan, self->launch, guessed));
    gsc_plan_set_text(&stated.text, "");
    gsc_plan_set_text(&stated.hint, guess.text);
    return stated;
}

void gsc_setting_text_clear(GscSettingText *self)
{
    g_free(self->text);
    g_free(self->hint);
}

void gsc_setting_drop_origin(GscPlan *plan, const GscPlanBuffer *buffer)
{
    char **kept = plan->program->notes;
    if (!kept || !buffer->origin)
        return;
    for (char **note = kept; *note; note++) {
        if (g_str_has_prefix(*note, buffer->origin) && (*note)[strlen(buffer->origin)] == ':')
            g_free(*note);
        else
            *kept++ = *note;
    }
    *kept = NULL;
}

static gboolean write_contents(GscPlan *plan, GscPlanBuffer *buffer, const char *text,
                               GError **error)
{
    g_autofree char *origin = g_strdup(buffer->origin);
    if (!gsc_contents_parse(buffer, *text ? text : "0", error))
        return FALSE;
    gsc_setting_drop_origin(plan, &(GscPlanBuffer){.origin = origin});
    buffer->guessed_contents = !*text;
    return TRUE;
}

static gboolean write_arg(const GscSetting *self, GscPlan *plan, GscPlanArg *arg, const char *text,
                          GError **error)
{
    if (arg->kind == GSC_ARG_BUFFER) {
        GscPlanBuffer *buffer = gsc_plan_get_buffer(plan, arg->buffer);
        if (self->kind == GSC_SETTING_VALUE)
            return write_contents(plan, buffer, text, error);
        gsc_plan_set_text(&buffer->length, *text ? text : "1");
        buffer->guessed_length = !*text;
        return TRUE;
    }
    if (arg->kind == GSC_ARG_LOCAL) {
        g_free(arg->formula);
        arg->formula = g_strdup_printf("%zu * (%s)", self->scalar_bytes, *text ? text : "1");
        arg->per_item = FALSE;
    } else if (!gsc_plan_arg_parse(arg, *text ? text : "0", error)) {
        return FALSE;
    }
    arg->guessed = !*text;
    return TRUE;
}

static gboolean write_repeat(GscPlanLaunch *launch, const char *text, GError **error)
{
    g_auto(GStrv) names = gsc_formula_split(text);
    int roles[] = {GSC_NO_ARG, GSC_NO_ARG, GSC_NO_ARG};
    gboolean ok = g_strv_length(names) == 2 || g_strv_length(names) == 3;
    for (guint i = 0; ok && names[i]; i++) {
        roles[i] = gsc_plan_launch_find_arg(launch, names[i]);
        ok = roles[i] != GSC_NO_ARG;
    }
    if (!ok)
        return gsc_fail(error, GSC_ERROR_INPUT,
                        _("Name the parameter to read from, the one to write to and, if there is "
                          "one, the number of values, as in “in, out, n”."));
    launch->repeat = (GscPlanRepeat){TRUE, roles[0], roles[1], roles[2], launch->repeat.fresh};
    return TRUE;
}

static gboolean write_expected(GscPlan *plan, const char *text, GError **error)
{
    g_autoptr(GscPlan) trial = gsc_plan_copy(plan);
    if (!trial->only_listed)
        g_ptr_array_set_size(trial->outputs, 0);
    for (guint i = 0; i < trial->outputs->len; i++) {
        GscPlanOutput *output = gsc_plan_get_output(trial, i);
        g_clear_pointer(&output->values, gsc_array_unref);
        g_clear_pointer(&output->formula, g_free);
        output->fold = GSC_FOLD_NONE;
    }
    g_auto(GStrv) equations = g_strsplit(text, ";", -1);
    for (char **equation = equations; *equation; equation++) {
        if (*g_strstrip(*equation) && !gsc_plan_expect(trial, *equation, error))
            return FALSE;
    }
    GPtrArray *old = plan->outputs;
    plan->outputs = trial->outputs;
    trial->outputs = old;
    return TRUE;
}

static gboolean write_tolerance(GscPlan *plan, const char *text, GError **error)
{
    g_autoptr(GscArray) number = gsc_array_new(GSC_TYPE_DOUBLE, 1);
    if (*text && !gsc_number_parse(text, number, 0, error))
        return FALSE;
    if (!isfinite(gsc_array_get(number, 0)))
        return gsc_fail(error, GSC_ERROR_INPUT, _("“%s” is not a number."), text);
    for (guint i = 0; i < plan->outputs->len; i++) {
        GscPlanOutput *output = gsc_plan_get_output(plan, i);
        if (!has_tolerance(plan, output))
            continue;
        output->has_tolerance = *text != '\0';
        output->absolute = fabs(gsc_array_get(number, 0));
        output->relative = 0;
    }
    return TRUE;
}

static gboolean write_options(GscPlan *plan, const char *text, GError **error)
{
    g_auto(GStrv) words = gsc_options_parse(text, error);
    if (words)
        gsc_plan_set_text(&plan->program->options, text);
    return words != NULL;
}

gboolean gsc_setting_write(const GscSetting *self, GscPlan *plan, const char *text, GError **error)
{
    GscPlanLaunch *launch = get_launch(plan, self->launch);
    switch (self->kind) {
    case GSC_SETTING_GLOBAL:
        gsc_plan_set_text(&launch->global, *text ? text : "1");
        launch->guessed_global = !*text;
        return TRUE;
    case GSC_SETTING_LOCAL:
        gsc_plan_set_text(&launch->local, *text && !g_str_equal(text, ANY_GROUP) ? text : NULL);
        launch->guessed_local = !*text;
        return TRUE;
    case GSC_SETTING_REPEAT:
        return write_repeat(launch, text, error);
    case GSC_SETTING_EXPECTED:
        return write_expected(plan, text, error);
    case GSC_SETTING_TOLERANCE:
        return write_tolerance(plan, text, error);
    case GSC_SETTING_OPTIONS:
        return write_options(plan, text, error);
    default:
        return write_arg(self, plan, get_arg(self, launch), text, error);
    }
}
