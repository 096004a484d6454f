#include "analysis/gsc-target.h"

#include "analysis/gsc-open.h"
#include "analysis/gsc-reference.h"
#include "base/gsc-error.h"
#include "base/gsc-text.h"

#include <glib/gi18n.h>

struct GscTarget {
    /* One of these three. */
    const GscVariant *variant;
    GscPlan *plan;
    GscExperiment *experiment;

    GscSettings *settings; /* with a variant */
    char *path;            /* with a plan, or NULL */
    GscTrace *checked;     /* with an experiment, or NULL */
};

/* No variant has a dot in its name, so a mistyped path is not taken for one. */
static gboolean names_file(const char *name, const char *folder)
{
    if (g_file_test(name, G_FILE_TEST_EXISTS))
        return !g_file_test(name, G_FILE_TEST_IS_DIR) && !gsc_lesson_is_path(name);
    return strchr(name + strlen(folder), '.') ||
           (!gsc_lesson_is_path(folder) && (strpbrk(folder, "./") || !*folder));
}

GscTarget *gsc_target_open(const char *name, const GscStatement *statement,
                           GCancellable *cancellable, GError **error)
{
    static const GscStatement nothing;
    statement = statement ? statement : &nothing;
    const char *slash = gsc_lesson_is_path(name) ? NULL : strrchr(name, '/');
    g_autofree char *folder = slash ? g_strndup(name, slash - name) : g_strdup(name);
    g_autoptr(GscTarget) self = g_atomic_rc_box_new0(GscTarget);
    if (names_file(name, folder)) {
        self->path = g_strdup(name);
        self->plan = gsc_statement_open(statement, name, cancellable, error);
        return self->plan ? g_steal_pointer(&self) : NULL;
    }
    const GscLesson *lesson = gsc_lesson_find(folder, error);
    if (lesson)
        self->variant = gsc_lesson_find_variant(lesson, slash ? slash + 1 : "", error);
    if (!self->variant)
        return NULL;
    self->settings = gsc_settings_new(lesson);
    return gsc_statement_apply(statement, self->settings, error) ? g_steal_pointer(&self) : NULL;
}

GscTarget *gsc_target_new_for_variant(const GscVariant *variant, const GscSettings *settings)
{
    GscTarget *self = g_atomic_rc_box_new(GscTarget);
    *self = (GscTarget){variant, .settings = gsc_settings_copy(settings)};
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
    return self->settings ? gsc_settings_get_lesson(self->settings) : NULL;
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

GscExperiment *gsc_target_build(const GscTarget *self, const GscDevice *device,
                                GCancellable *cancellable, GError **error)
{
    if (self->variant)
        return gsc_lesson_build(self->variant, self->settings, device, error);
    if (self->experiment)
        return gsc_experiment_ref(self->experiment);
    GscExperiment *experiment = gsc_reference_build(self->plan, device->engine, cancellable, error);
    if (self->path && error && g_error_matches(*error, GSC_ERROR, GSC_ERROR_INPUT))
        gsc_text_prefix_error(error, self->path);
    return experiment;
}
