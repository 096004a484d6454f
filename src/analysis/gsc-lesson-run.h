/* Runs every guided step of a lesson, for its handout. */
#pragma once

#include "engine/gsc-engine.h"
#include "lessons/gsc-lesson.h"
#include "model/gsc-handout.h"

/* `device` runs the steps that fix no schedule, with the schedule, widening and time limit of
 * `base`. A run that fails says so on its page, as one of a lesson's steps may mean it to. Blocks;
 * fails only if the lesson has no steps, or on being cancelled. */
GscHandout *gsc_lesson_run(const GscLesson *lesson, const GscDevice *device, const GscRequest *base,
                           GCancellable *cancellable, GError **error);
