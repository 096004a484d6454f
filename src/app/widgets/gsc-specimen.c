#include "app/widgets/gsc-specimen.h"

#include <glib/gi18n.h>

GscSpecimen *gsc_specimen_new_for_variant(const GscVariant *variant, const GscSettings *settings)
{
    GscSpecimen *self = g_atomic_rc_box_new(GscSpecimen);
    *self = (GscSpecimen){g_strdup(_(variant->title)), variant, gsc_settings_copy(settings)};
    return self;
}

GscSpecimen *gsc_specimen_new_for_experiment(GscExperiment *experiment)
{
    GscSpecimen *self = g_atomic_rc_box_new(GscSpecimen);
    *self =
        (GscSpecimen){g_strdup(experiment->title), .experiment = gsc_experiment_ref(experiment)};
    return self;
}

GscSpecimen *gsc_specimen_ref(GscSpecimen *self)
{
    return g_atomic_rc_box_acquire(self);
}

static void specimen_clear(gpointer data)
{
    GscSpecimen *self = data;
    g_free(self->title);
    g_clear_pointer(&self->checked, gsc_trace_unref);
    g_clear_pointer(&self->settings, gsc_settings_free);
    g_clear_pointer(&self->experiment, gsc_experiment_unref);
}

void gsc_specimen_unref(GscSpecimen *self)
{
    g_atomic_rc_box_release_full(self, specimen_clear);
}

GscExperiment *gsc_specimen_build(const GscSpecimen *self, const GscDevice *device, GError **error)
{
    if (self->variant)
        return gsc_lesson_build(self->variant, self->settings, device, error);
    return gsc_experiment_ref(self->experiment);
}
