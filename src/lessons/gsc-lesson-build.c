#include "base/gsc-error.h"
#include "lessons/gsc-recipe.h"
#include "model/gsc-plan-build.h"

#include <glib/gi18n.h>

/* The plan of the first recipe whose condition holds. */
static gboolean choose_recipe(GscHelperTask *task, const GscSettings *settings, GError **error)
{
    for (task->recipe = task->variant->recipe;; task->recipe = task->recipe->otherwise) {
        g_autoptr(GscPlan) plan = gsc_plan_copy(task->recipe->plan);
        if (!task->recipe->saved)
            gsc_recipe_set_parameters(plan, settings, task->device);
        double holds = 1;
        if (task->recipe->when && !gsc_plan_evaluate(plan, task->recipe->when, &holds, error))
            return FALSE;
        if (holds != 0) {
            task->plan = g_steal_pointer(&plan);
            return TRUE;
        }
    }
}

/* The buffer's origin marks the values as the user's, so that a helper leaves them. */
static gboolean put_input(GscPlanBuffer *buffer, const char *name, GscArray *values, GError **error)
{
    g_autoptr(GscArray) converted = gsc_array_convert(values, buffer->type);
    for (gsize i = 0; !gsc_type_is_float(buffer->type) && i < values->length; i++) {
        if (gsc_array_get(converted, i) != gsc_array_get(values, i))
            return gsc_fail(error, GSC_ERROR_INPUT,
                            _("Value %zu of input “%s” is %s, which the type %s cannot hold."),
                            i + 1, name, gsc_array_format(values, i).text,
                            gsc_type_get_name(buffer->type));
    }
    gsc_plan_buffer_set_fill(buffer, gsc_fill_values(converted));
    gsc_plan_set_text(&buffer->origin, name);
    return TRUE;
}

static gboolean put_inputs(GscPlan *plan, const GscSettings *settings, GError **error)
{
    const GscLesson *lesson = gsc_settings_get_lesson(settings);
    for (guint i = 0; lesson->inputs[i]; i++) {
        GscArray *values = gsc_settings_get_input(settings, lesson->inputs[i]);
        const char *note = gsc_settings_get_note(settings, lesson->inputs[i]);
        int buffer = gsc_plan_find_buffer(plan, lesson->input_buffers[i]);
        if (!values || buffer == GSC_NO_BUFFER)
            continue;
        if (!put_input(gsc_plan_get_buffer(plan, (guint)buffer), lesson->inputs[i], values, error))
            return FALSE;
        if (note)
            gsc_experiment_add_note(plan->program, "%s", note);
    }
    return TRUE;
}

/* A knob can make a buffer shorter than the numbers that the file lists for it. */
static void cut_lists(GscPlan *plan)
{
    for (guint i = 0; i < plan->buffers->len; i++) {
        GscPlanBuffer *buffer = gsc_plan_get_buffer(plan, i);
        GscArray *list = buffer->origin ? NULL : buffer->fill.values;
        gsize length = list && list->length > 1 ? gsc_plan_get_size(plan, buffer->length) : 0;
        if (length > 0 && length < list->length)
            gsc_plan_buffer_set_fill(
                buffer,
                (GscFill){GSC_FILL_VALUES, gsc_array_new_copy(list->type, list->data, length)});
    }
}

static GscExperiment *build(const GscVariant *variant, const GscSettings *settings,
                            const GscDevice *device, gboolean random, GError **error)
{
    GscHelperTask task = {variant, .device = device};
    if (!choose_recipe(&task, settings, error))
        return NULL;
    g_autoptr(GscPlan) plan = task.plan;
    const GscLesson *lesson = gsc_settings_get_lesson(settings);
    task.input = lesson->inputs[0] ? gsc_settings_get_input(settings, lesson->inputs[0]) : NULL;
    if (random)
        gsc_plan_buffer_set_fill(
            gsc_plan_get_buffer(plan, (guint)gsc_plan_find_buffer(plan, lesson->input_buffers[0])),
            gsc_fill_random(0, 1, 1));
    if (!task.recipe->saved && !put_inputs(plan, settings, error))
        return NULL;
    cut_lists(plan);
    const GscHelper *helper = task.recipe->helper;
    GscExperiment *experiment = helper ? helper->build(&task, error) : gsc_plan_build(plan, error);
    if (!experiment && lesson->folder)
        g_prefix_error(error, "%s, [Variant %s]: ", GSC_LESSON_FILE, variant->name);
    return experiment;
}

GscExperiment *gsc_lesson_build(const GscVariant *variant, const GscSettings *settings,
                                const GscDevice *device, GError **error)
{
    return build(variant, settings, device, FALSE, error);
}

GscExperiment *gsc_lesson_build_random(const GscVariant *variant, const GscSettings *settings,
                                       const GscDevice *device, GError **error)
{
    return build(variant, settings, device, TRUE, error);
}
