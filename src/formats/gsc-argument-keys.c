#include "formats/gsc-argument-keys.h"

#include "base/gsc-numbers.h"
#include "formats/gsc-plan-keys.h"
#include "model/gsc-arguments.h"
#include "model/gsc-plan-build.h"

#include <glib/gi18n.h>

#define DEFAULT_TOLERANCE 1e-5

static const char *take_formula(const GscPlan *plan, GscSection *section, const char *key)
{
    const char *formula = gsc_section_take(section, key, NULL);
    g_autoptr(GError) cause = NULL;
    gsc_plan_evaluate(plan, formula, &(double){0}, &cause);
    gsc_section_check(section, key, &cause);
    return formula;
}

static void read_contents(GscSection *section, GscPlanBuffer *buffer)
{
    const char *contents = gsc_section_take(section, "Contents", "unset");
    g_autoptr(GError) cause = NULL;
    buffer->varied = g_str_equal(contents, "varied");
    if (buffer->varied)
        buffer->range = gsc_section_take_range(section);
    else if (!g_str_equal(contents, "unset"))
        buffer->fill =
            (GscFill){GSC_FILL_VALUES, gsc_numbers_parse(contents, buffer->type, &cause)};
    gsc_section_check(section, "Contents", &cause);
}

static void read_arg(GscPlan *plan, GscSection *section, GscPlanArg *arg,
                     const GscParameter *parameter)
{
    if (parameter->space == GSC_SPACE_PRIVATE) {
        arg->kind = GSC_ARG_VALUE;
        arg->value = gsc_array_new(parameter->type, 1);
        arg->formula = g_strdup(take_formula(plan, section, "Value"));
        return;
    }
    const char *length = take_formula(plan, section, "Length");
    if (parameter->space == GSC_SPACE_LOCAL) {
        arg->kind = GSC_ARG_LOCAL;
        arg->formula = g_strdup_printf("%zu * (%s)", parameter->size, length);
        return;
    }
    if (gsc_plan_find_buffer(plan, parameter->name) == GSC_NO_BUFFER) {
        GscPlanBuffer *buffer = gsc_plan_get_buffer(
            plan, gsc_plan_add_buffer(plan, parameter->name, parameter->type, 0, gsc_fill_unset()));
        g_free(buffer->length);
        buffer->length = g_strdup_printf(
            "%zu * (%s)", MAX(parameter->size / gsc_type_get_size(parameter->type), 1), length);
        buffer->access = GSC_BUFFER_READ_ONLY;
        read_contents(section, buffer);
    }
    arg->kind = GSC_ARG_BUFFER;
    arg->buffer = (guint)gsc_plan_find_buffer(plan, parameter->name);
    if (!parameter->is_const && parameter->space == GSC_SPACE_GLOBAL)
        gsc_plan_get_buffer(plan, arg->buffer)->access = GSC_BUFFER_READ_WRITE;
}

static void read_launch(GscPlan *plan, GscSection *run, const GscSignature *signature, GStrv repeat)
{
    GscPlanLaunch *launch = gsc_plan_add_launch(plan, signature->name);
    gsc_plan_set_text(&launch->global, "groups * group");
    gsc_plan_set_text(&launch->local, "group");
    for (guint i = 0; i < signature->parameters->len; i++) {
        const GscParameter *parameter = g_ptr_array_index(signature->parameters, i);
        GscSection *section =
            gsc_key_file_find(gsc_section_get_file(run), "Argument", parameter->name);
        GscPlanArg *arg = gsc_plan_launch_add_arg(launch, parameter->name, GSC_ARG_NULL);
        if (section)
            read_arg(plan, section, arg, parameter);
        else
            gsc_section_fail(run, "Kernels", _("There is no section [%s %s]."), "Argument",
                             parameter->name);
    }
    int *places[] = {&launch->repeat.from, &launch->repeat.to, &launch->repeat.count};
    launch->repeat.enabled = *repeat != NULL;
    for (guint k = 0; k < G_N_ELEMENTS(places) && repeat[k]; k++) {
        if ((*places[k] = gsc_plan_launch_find_arg(launch, repeat[k])) == GSC_NO_ARG)
            gsc_section_fail(run, "Repeat", _("The kernel has no fitting parameter “%s”."),
                             repeat[k]);
    }
}

/* Any type will do to try a section's keys. */
static void try_sections(const GscPlan *plan, GscKeyFile *file)
{
    g_autoptr(GscPlan) scratch = gsc_plan_copy(plan);
    GscPlanLaunch *launch = gsc_plan_add_launch(scratch, "");
    g_autoptr(GPtrArray) sections = gsc_key_file_list(file, "Argument");
    for (guint i = 0; i < sections->len; i++) {
        GscSection *section = g_ptr_array_index(sections, i);
        GscParameter parameter = {(char *)gsc_section_get_name(section),
                                  .space = gsc_section_has(section, "Value") ? GSC_SPACE_PRIVATE
                                                                             : GSC_SPACE_GLOBAL,
                                  .type = GSC_TYPE_DOUBLE};
        read_arg(scratch, section, gsc_plan_launch_add_arg(launch, NULL, GSC_ARG_NULL), &parameter);
    }
}

void gsc_plan_read_argument_keys(GscPlan *plan, GscSection *run, GPtrArray *signatures)
{
    gsc_plan_set_text(&plan->program->options, gsc_section_take(run, "Options", ""));
    g_auto(GStrv) kernels = gsc_section_take_list(run, "Kernels", NULL);
    g_auto(GStrv) results = gsc_section_take_list(run, "Results", NULL);
    g_auto(GStrv) repeat = gsc_section_take_list(run, "Repeat", "");
    plan->tolerance = gsc_section_take_tolerance(run, DEFAULT_TOLERANCE);
    if (*repeat && (g_strv_length(repeat) != 3 || g_strv_length(kernels) != 1))
        gsc_section_fail(run, "Repeat",
                         _("This needs one kernel and three names: from, to and count."));
    if (!signatures) {
        try_sections(plan, gsc_section_get_file(run));
        return;
    }
    for (char **name = kernels; *name; name++) {
        const GscSignature *signature = gsc_signatures_find(signatures, *name);
        if (signature)
            read_launch(plan, run, signature, repeat);
        else
            gsc_section_fail(run, "Kernels", _("The source has no kernel “%s”."), *name);
    }
    for (char **name = results; *name; name++) {
        int buffer = gsc_plan_find_buffer(plan, *name);
        if (buffer == GSC_NO_BUFFER || !gsc_plan_passes_buffer(plan, (guint)buffer, TRUE))
            gsc_section_fail(run, "Results", _("The kernel has no fitting parameter “%s”."), *name);
        else
            gsc_plan_add_output(plan, (guint)buffer);
    }
}
