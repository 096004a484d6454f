/* A lesson's variant, run and ready to draw. */
#pragma once

#include "draw/gsc-picture.h"
#include "lessons/gsc-lesson.h"
#include "model/support.h"

typedef struct {
    GscExperiment *experiment;
    GscTrace *trace;
    GscPicture *picture;
} Shown;

static inline void shown_clear(Shown *self)
{
    gsc_picture_free(self->picture);
    gsc_trace_unref(self->trace);
    gsc_experiment_unref(self->experiment);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Shown, shown_clear)

/* `words` is "LESSON VARIANT KNOB VALUE ...". Device 0 runs it if `schedule` is GSC_N_SCHEDULES. */
static inline Shown show(const char *words, GscScheduleKind schedule)
{
    g_auto(GStrv) word = g_strsplit(words, " ", -1);
    const GscLesson *lesson = gsc_lesson_find(word[0], NULL);
    g_autoptr(GscSettings) settings = gsc_settings_new(lesson);
    for (guint i = 2; word[i]; i += 2)
        g_assert_true(gsc_settings_parse(settings, word[i], word[i + 1], NULL));
    g_autoptr(GscDevice) simulator = gsc_device_new_simulator();
    Shown self = {gsc_lesson_build(gsc_lesson_find_variant(lesson, word[1], NULL), settings,
                                   simulator, NULL)};
    g_assert_nonnull(self.experiment);
    gboolean simulated = schedule != GSC_N_SCHEDULES;
    GscRequest request = gsc_request_new(self.experiment, simulated ? GSC_SIMULATOR : 0);
    request.record = GSC_RECORD_ACCESSES;
    request.timeout = 300;
    if (simulated)
        request.schedule.kind = schedule;
    self.trace = run_request(&request, NULL);
    self.picture = gsc_picture_new(self.experiment, self.trace);
    return self;
}

#define ON_DEVICE GSC_N_SCHEDULES
