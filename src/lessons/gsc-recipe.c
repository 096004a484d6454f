#include "lessons/gsc-recipe.h"

#include "base/gsc-error.h"

#include <glib/gi18n.h>

void gsc_recipe_set_parameters(GscPlan *plan, const GscSettings *settings, const GscDevice *device)
{
    for (const GscKnob *knob = gsc_settings_get_lesson(settings)->knobs; knob->name; knob++) {
        gsc_plan_set_parameter_number(plan, knob->name,
                                      (double)gsc_settings_get(settings, knob->name));
        for (guint i = 0; knob->choices && knob->choices[i]; i++)
            gsc_plan_set_parameter_number(plan, knob->choices[i], i);
    }
    gsc_plan_set_parameter_number(plan, "cpu", device->kind == GSC_DEVICE_CPU);
    gsc_plan_set_parameter_number(plan, "gpu", device->kind == GSC_DEVICE_GPU);
    gsc_plan_set_parameter_number(plan, "units", MAX(device->units, 1));
    gsc_plan_set_parameter_number(plan, "max_group", (double)device->max_group_size);
}

void gsc_helper_rewrite(const GscHelperTask *task, const char *pattern, const char *replacement)
{
    GscExperiment *program = task->plan->program;
    char **sources[] = {&program->source, &program->widened_source, &program->earlier_source};
    g_autoptr(GRegex) regex = g_regex_new(pattern, 0, 0, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(sources); i++) {
        char *old = *sources[i];
        if (old)
            *sources[i] = g_regex_replace(regex, old, -1, 0, replacement, 0, NULL);
        g_free(old);
    }
}

gboolean gsc_helper_require(const GscHelperTask *task, gboolean fits, GError **error)
{
    return fits ||
           gsc_fail(error, GSC_ERROR_INPUT,
                    _("The helper “%s” needs the parameters, buffers and result of the bundled "
                      "lesson that it was written for. Remove “Helper”, and use “Expect”."),
                    task->recipe->helper->name);
}
