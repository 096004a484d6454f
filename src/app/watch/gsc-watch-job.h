/* Runs a program or reads a capture, and then checks it, in a thread. Emits "changed". */
#pragma once

#include "analysis/watch/gsc-watch.h"

#define GSC_TYPE_WATCH_JOB (gsc_watch_job_get_type())
G_DECLARE_FINAL_TYPE(GscWatchJob, gsc_watch_job, GSC, WATCH_JOB, GObject)

/* It is over once there is a `watch` or an `error`. */
typedef struct {
    gboolean checking; /* the capture is there */
    double fraction;
    GscWatch *watch;
    char *output; /* the program's, or NULL */
    GError *error;
} GscWatchJobState;

GscWatchJob *gsc_watch_job_run(const char *const *argv, const char *folder);
GscWatchJob *gsc_watch_job_open(const char *path);
const GscWatchJobState *gsc_watch_job_get_state(GscWatchJob *self);
/* Ends the program, whose capture is then checked; or, while it is checked, the checking. */
void gsc_watch_job_stop(GscWatchJob *self);
/* Ends both. */
void gsc_watch_job_abandon(GscWatchJob *self);
