/* The guided lessons, as constant tables: what each step says and how it sets the view up. Texts
 * are marked with N_(): translate to show.
 *
 * A text gives no figure of the run on show, and holds whichever way a race falls on a device. Only
 * a step that fixes the simulator's schedule may say what happens. */
#pragma once

#include "lessons/gsc-lesson.h"
#include "model/gsc-trace.h"

#define GSC_MAX_CHOICES 3

/* What the class is asked before a run is revealed. */
typedef struct {
    const char *choices[GSC_MAX_CHOICES]; /* none where a number is wanted */
    /* The number that came out, or the index of the choice that did. The trace is finished. */
    double (*read)(const GscExperiment *experiment, const GscTrace *trace);
} GscPoll;

typedef enum {
    GSC_CUE_SHOW,
    GSC_CUE_CONCEAL, /* only the source */
    GSC_CUE_ASK,     /* the same, and the script's poll is put */
    GSC_CUE_REVEAL,  /* the prediction stands beside what came out */
    GSC_CUE_REPEAT,  /* a histogram of many runs */
    GSC_CUE_COST,    /* launches and measured time */
} GscCue;

/* What runs. */
typedef struct {
    const char *left, *right; /* variants; without `right`, the source stands beside the picture */
    const char *preset;       /* or NULL */
    gint64 size;              /* the lesson's first knob, or 0 to leave it */
    gint64 local;             /* the group size, likewise */
    GscSchedule schedule;     /* of the simulator; with no units, the session's engine runs it */
} GscStaging;

typedef struct {
    const char *title; /* NULL for the lesson's question */
    const char *text;
    GscStaging staging;
    GscCue cue;
    const char *tab; /* of the panes; NULL for the picture */
} GscWalkthroughStep;

typedef struct {
    const char *lesson;
    GscPoll poll;
    const GscWalkthroughStep *steps;
    guint n_steps;
} GscWalkthrough;

/* Every lesson has one. */
const GscWalkthrough *gsc_walkthrough_for_lesson(const GscLesson *lesson);
/* That of the next lesson (1) or the one before (-1), or NULL. */
const GscWalkthrough *gsc_walkthrough_get_neighbour(const GscWalkthrough *self, int direction);
const GscLesson *gsc_walkthrough_get_lesson(const GscWalkthrough *self);

GscSettings *gsc_staging_make_settings(const GscStaging *self, const GscLesson *lesson);
gboolean gsc_staging_equal(const GscStaging *self, const GscStaging *other);
