/* A lesson's guided steps: what each says, and how it sets the view up. Translate to show. */
#pragma once

#include "lessons/gsc-lesson.h"
#include "model/gsc-trace.h"

#define GSC_MAX_CHOICES 4

/* What the class is asked before a run is revealed. The answer comes from that run, by formulas. */
typedef struct {
    const char *number; /* NULL where there are choices */
    const char *choices[GSC_MAX_CHOICES];
    const char *conditions[GSC_MAX_CHOICES]; /* the first that holds came out; the last has none */
} GscPoll;

typedef enum {
    GSC_CUE_SHOW,
    GSC_CUE_SOURCE, /* only the source */
    GSC_CUE_REPEAT, /* a histogram of many runs */
    GSC_CUE_TIME,   /* launches and measured time */
    GSC_CUE_ASK,    /* only the source, and the poll is put */
    GSC_CUE_REVEAL, /* the prediction stands beside what came out */
} GscCue;

/* What runs. Steps that show the same run share one. */
typedef struct {
    const GscVariant *left, *right; /* without `right`, the source stands beside the picture */
    const GscSettings *settings;
    GscSchedule schedule; /* of the simulator; with no units, the session's engine runs it */
} GscStaging;

struct GscGuidedStep {
    const char *title;
    const char *text;
    const GscStaging *staging;
    GscCue cue;
    const GscPoll *poll;         /* if it asks or reveals */
    const char *tab;             /* of the panes */
    guint first_line, last_line; /* of the left source, that it is about; or 0 */
    guint32 group;               /* that it is about, or G_MAXUINT32 */
};

static inline gboolean gsc_guided_step_conceals(const GscGuidedStep *self)
{
    return self->cue == GSC_CUE_SOURCE || self->cue == GSC_CUE_ASK;
}

/* Fails if `formula` could not be worked out for any run. */
gboolean gsc_poll_check_formula(const char *formula, GError **error);
gboolean gsc_poll_needs_costs(const GscPoll *self);
/* The number that came out, or the index of the choice that did. `costs` is GscLineCost, or NULL.
 * Fails where a formula names what this run does not tell. */
gboolean gsc_poll_read(const GscPoll *self, const GscExperiment *experiment, const GscTrace *trace,
                       const GArray *costs, double *outcome, GError **error);
/* An outcome in words. */
char *gsc_poll_describe(const GscPoll *self, double outcome);
