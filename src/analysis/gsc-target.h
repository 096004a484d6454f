/* Something to run: a lesson's variant with its settings, a plan, or a ready experiment. Constant
 * and reference-counted, so that it can be handed to a thread. */
#pragma once

#include "analysis/gsc-statement.h"
#include "engine/gsc-engine.h"

typedef struct GscTarget GscTarget;

/* `name` is LESSON/VARIANT, DIR/VARIANT or a file's path, and `statement` may be NULL. It blocks:
 * a file is compiled, and what it leaves open is guessed in the simulator. */
GscTarget *gsc_target_open(const char *name, const GscStatement *statement,
                           GCancellable *cancellable, GError **error);
/* These copy `settings` and `plan`. */
GscTarget *gsc_target_new_for_variant(const GscVariant *variant, const GscSettings *settings);
GscTarget *gsc_target_new_for_plan(const GscPlan *plan);
/* `checked`, unless NULL, is the simulator's check of it, which spares each run its own. */
GscTarget *gsc_target_new_for_experiment(GscExperiment *experiment, GscTrace *checked);
GscTarget *gsc_target_ref(GscTarget *self);
void gsc_target_unref(GscTarget *self);

const char *gsc_target_get_title(const GscTarget *self); /* in the user's language */
/* Each of these lends, and is NULL for a target of another kind. */
const GscLesson *gsc_target_get_lesson(const GscTarget *self);
const GscVariant *gsc_target_get_variant(const GscTarget *self);
const GscSettings *gsc_target_get_settings(const GscTarget *self);
const char *gsc_target_get_path(const GscTarget *self);
const GscPlan *gsc_target_get_plan(const GscTarget *self);
GscTrace *gsc_target_get_checked(const GscTarget *self);

/* Blocks, as the expected result is worked out: by a serial loop, or by a reference kernel. */
GscExperiment *gsc_target_build(const GscTarget *self, const GscDevice *device,
                                GCancellable *cancellable, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(GscTarget, gsc_target_unref)
