/* A `spec` is a target followed by its settings: "sum/tree n=31 local=5". */
#pragma once

#include "analysis/gsc-series.h"
#include "analysis/gsc-target.h"
#include "model/support.h"

/* A variant, with settings that a test may still change. */
typedef struct {
    const GscLesson *lesson;
    const GscVariant *variant;
    GscSettings *settings;
} Chosen;

void chosen_free(Chosen *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Chosen, chosen_free)

Chosen *fixture_parse(const char *spec, GError **error);
/* These assert that all goes well. */
GscExperiment *fixture_build(const char *spec, const GscDevice *device);
void fixture_set_input(Chosen *target, const char *input, const char *text);
/* Gives every input distinct values of both signs, as many as its size asks for. */
void fixture_scramble_inputs(Chosen *target);
GscSeries *fixture_run(const GscRequest *request);
void fixture_assert_right(const GscSeries *series);

/* Calls `test` with a spec for each sound variant of the lesson that starts `settings`, as in
 * "sum n=31". */
void fixture_add_sound_variants(const char *settings, GTestDataFunc test);
