/* Trying a kernel on a list of cases until one fails, for a sweep and for marking alike. A case
 * fails by a finding, by a wrong value under any order, or by not ending. */
#pragma once

#include "analysis/gsc-case.h"
#include "model/gsc-trace.h"

#include <gio/gio.h>

typedef struct {
    GscCase at;
    GscExperiment *experiment;
    GscSchedule schedule;
    GscTrace *trace; /* NULL if there is an `error` instead */
    GError *error;
    gboolean wrong; /* a value is not as expected */
    char *reason;   /* a sentence */
} GscFailure;

typedef struct {
    /* Called from several threads. NULL leaves the case out. */
    GscExperiment *(*make)(guint index, GscCase at, gpointer data);
    gpointer data;
    double timeout;  /* seconds for each run */
    gboolean strict; /* steps are limited as by gsc_trial_limit_steps() */
    guint threads;   /* 0: one a core */
    GCancellable *cancellable;
    /* What it has come to. */
    guint n_tried;
    GscTrace *remark; /* owned; of the first case that passed with notes, or NULL */
} GscTrial;

/* Blocks. `cases` holds GscCase. Returns the first that fails, however many threads there are; or
 * NULL. If it is cancelled, the result means nothing. */
GscFailure *gsc_trial_run(GscTrial *self, const GArray *cases);
void gsc_trial_clear(GscTrial *self);

/* An endless loop fails soon and on every machine alike, while a kernel in which each item reads
 * every value still ends. */
void gsc_trial_limit_steps(GscRequest *request);
/* Passes are recorded where they are judged. */
GscRecord gsc_trial_choose_record(const GscExperiment *experiment);

void gsc_failure_free(GscFailure *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(GscTrial, gsc_trial_clear)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GscFailure, gsc_failure_free)
