/* Something to run: a lesson's variant with its settings, or a user's experiment. Constant and
 * reference-counted, so that it can be handed to a thread. */
#pragma once

#include "lessons/gsc-lesson.h"
#include "model/gsc-trace.h"

typedef struct {
    char *title;
    const GscVariant *variant; /* with `settings`; or NULL */
    GscSettings *settings;
    GscExperiment *experiment; /* if there is no variant */
    GscTrace
        *checked; /* owned; whoever makes the specimen may set it, to spare each run its check */
} GscSpecimen;

GscSpecimen *gsc_specimen_new_for_variant(const GscVariant *variant, const GscSettings *settings);
GscSpecimen *gsc_specimen_new_for_experiment(GscExperiment *experiment);
GscSpecimen *gsc_specimen_ref(GscSpecimen *self);
void gsc_specimen_unref(GscSpecimen *self);

/* May take long: call it from a thread. */
GscExperiment *gsc_specimen_build(const GscSpecimen *self, const GscDevice *device, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(GscSpecimen, gsc_specimen_unref)
