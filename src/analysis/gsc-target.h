/* What a user asks to see: a lesson's variant with its settings, or a file. */
#pragma once

#include "engine/gsc-engine.h"
#include "lessons/gsc-lesson.h"

typedef struct {
    const GscLesson *lesson; /* these three are NULL for a file */
    const GscVariant *variant;
    GscSettings *settings;
    char *path; /* NULL for a lesson */
} GscTarget;

/* `target` is LESSON/VARIANT or a file's path. */
GscTarget *gsc_target_new(const char *target, GError **error);
void gsc_target_free(GscTarget *self);

/* Applies a preset, then NAME=VALUE for each of `values`, then NAME=FILE for each of `inputs`. Any
 * of the three may be NULL. */
gboolean gsc_target_configure(GscTarget *self, const char *preset, const char *const *values,
                              const char *const *inputs, GError **error);

/* Blocks: a lesson runs its serial reference, and a file is compiled to learn its parameters. */
GscExperiment *gsc_target_build(const GscTarget *self, const GscDevice *device,
                                GCancellable *cancellable, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(GscTarget, gsc_target_free)
