#include "analysis/gsc-target.h"

#include "base/gsc-error.h"
#include "formats/gsc-open.h"
#include "model/gsc-plan-build.h"

#include <glib/gi18n.h>

/* No lesson or variant has a dot in its name, so a mistyped path is not taken for one. */
static gboolean is_path(const char *target)
{
    return strchr(target, '.') || strchr(target, '/') != strrchr(target, '/') || *target == '/' ||
           (g_file_test(target, G_FILE_TEST_EXISTS) && !g_file_test(target, G_FILE_TEST_IS_DIR));
}

GscTarget *gsc_target_new(const char *target, GError **error)
{
    g_autoptr(GscTarget) self = g_atomic_rc_box_new0(GscTarget);
    if (is_path(target)) {
        self->path = g_strdup(target);
        return g_steal_pointer(&self);
    }
    const char *slash = strchrnul(target, '/');
    g_autofree char *lesson = g_strndup(target, slash - target);
    self->lesson = gsc_lesson_find(lesson, error);
    if (self->lesson)
        self->variant = gsc_lesson_find_variant(self->lesson, *slash ? slash + 1 : "", error);
    if (!self->variant)
        return NULL;
    self->settings = gsc_settings_new(self->lesson);
    return g_steal_pointer(&self);
}

GscTarget *gsc_target_new_for_variant(const GscVariant *variant, const GscSettings *settings)
{
    GscTarget *self = g_atomic_rc_box_new(GscTarget);
    *self = (GscTarget){gsc_settings_get_lesson(settings), variant, gsc_settings_copy(settings)};
    return self;
}

GscTarget *gsc_target_new_for_plan(const GscPlan *plan)
{
    GscTarget *self = g_atomic_rc_box_new0(GscTarget);
    self->plan = gsc_plan_copy(plan);
    return self;
}

GscTarget *gsc_target_new_for_experiment(GscExperiment *experiment, GscTrace *checked)
{
    GscTarget *self = g_atomic_rc_box_new0(GscTarget);
    self->experiment = gsc_experiment_ref(experiment);
    self->checked = checked ? gsc_trace_ref(checked) : NULL;
    return self;
}

GscTarget *gsc_target_ref(GscTarget *self)
{
    return g_atomic_rc_box_acquire(self);
}

static void target_clear(gpointer data)
{
    GscTarget *self = data;
    g_clear_pointer(&self->settings, gsc_settings_free);
    g_clear_pointer(&self->plan, gsc_plan_free);
    g_clear_pointer(&self->experiment, gsc_experiment_unref);
    g_clear_pointer(&self->checked, gsc_trace_unref);
    g_free(self->path);
}

void gsc_target_unref(GscTarget *self)
{
    g_atomic_rc_box_release_full(self, target_clear);
}

const char *gsc_target_get_title(const GscTarget *self)
{
    return self->variant ? _(self->variant->title)
                         : (self->plan ? self->plan->program : self->experiment)->title;
}

const GscLesson *gsc_target_get_lesson(const GscTarget *self)
{
    return self->lesson;
}

const GscVariant *gsc_target_get_variant(const GscTarget *self)
{
    return self->variant;
}

const GscSettings *gsc_target_get_settings(const GscTarget *self)
{
    return self->settings;
}

const char *gsc_target_get_path(const GscTarget *self)
{
    return self->path;
}

const GscPlan *gsc_target_get_plan(const GscTarget *self)
{
    return self->plan;
}

GscTrace *gsc_target_get_checked(const GscTarget *self)
{
    return self->checked;
}

static gboolean apply_preset(GscTarget *self, const char *name, GError **error)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (const GscPreset *preset = self->lesson->presets; preset && preset->name; preset++) {
        if (g_str_equal(preset->name, name)) {
            preset->apply(self->settings);
            return TRUE;
        }
        g_strv_builder_add(builder, preset->name);
    }
    g_auto(GStrv) names = g_strv_builder_end(builder);
    g_autofree char *message =
        g_strdup_printf(_("Lesson “%s” has no preset “%s”."), self->lesson->name, name);
    return gsc_fail_with_choices(error, GSC_ERROR_INPUT, message, (const char *const *)names);
}

static GStrv split_assignment(const char *text, GError **error)
{
    if (strchr(text, '='))
        return g_strsplit(text, "=", 2);
    gsc_fail(error, GSC_ERROR_INPUT, _("“%s” needs the form NAME=VALUE."), text);
    return NULL;
}

static gboolean read_inputs(GscTarget *self, const char *const *inputs, GError **error)
{
    /* A preset's own inputs make way for the user's. */
    gsc_settings_drop_inputs(self->settings);
    for (; *inputs; inputs++) {
        g_auto(GStrv) parts = split_assignment(*inputs, error);
        if (!parts || !gsc_settings_load_input(self->settings, parts[0], parts[1], error))
            return FALSE;
    }
    return TRUE;
}

gboolean gsc_target_configure(GscTarget *self, const char *preset, const char *const *values,
                              const char *const *inputs, GError **error)
{
    if (!self->lesson)
        return (!preset && !values && !inputs) ||
               gsc_fail(error, GSC_ERROR_INPUT,
                        _("Presets, parameters and inputs belong to lessons, and “%s” is a file."),
                        self->path);
    if (preset && !apply_preset(self, preset, error))
        return FALSE;
    gint64 size = 0; /* if the user named one */
    for (; values && *values; values++) {
        g_auto(GStrv) parts = split_assignment(*values, error);
        if (!parts || !gsc_settings_parse(self->settings, g_strstrip(parts[0]), parts[1], error))
            return FALSE;
        if (g_str_equal(parts[0], GSC_SIZE_KNOB))
            size = gsc_settings_get(self->settings, GSC_SIZE_KNOB);
    }
    if (inputs && !read_inputs(self, inputs, error))
        return FALSE;
    return size == 0 || size == gsc_settings_get(self->settings, GSC_SIZE_KNOB) ||
           gsc_fail(error, GSC_ERROR_INPUT,
                    _("The input makes n = %lld, not %lld. Leave n out: it follows the input."),
                    (long long)gsc_settings_get(self->settings, GSC_SIZE_KNOB), (long long)size);
}

GscExperiment *gsc_target_build(const GscTarget *self, const GscDevice *device,
                                GCancellable *cancellable, GError **error)
{
    if (self->lesson)
        return gsc_lesson_build(self->variant, self->settings, device, error);
    if (self->experiment)
        return gsc_experiment_ref(self->experiment);
    if (self->plan)
        return gsc_plan_build(self->plan, error);
    return gsc_open_experiment(self->path, cancellable, error);
}
