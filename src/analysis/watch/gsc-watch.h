/* The verdict on a capture: its launches checked in the simulator, and its host's mistakes. */
#pragma once

#include "base/gsc-error.h"
#include "model/gsc-capture.h"
#include "model/gsc-finding.h"

#include <gio/gio.h>

#define GSC_WATCH_SECONDS 120.0 /* for checking all launches */

typedef struct {
    GscFinding *finding;
    guint command, other; /* the second is GSC_NONE unless two commands are at fault */
    guint launch;         /* the one of the two that is a launch, or GSC_NONE */
    const char *source;   /* that its lines are in, or NULL */
    GPtrArray *fixes;     /* GscFix of `source`, for all findings of its launch; or NULL */
    guint number;         /* by which those know it */
} GscWatchFinding;

typedef enum {
    GSC_WATCH_UNCHECKED,
    GSC_WATCH_CLEAN,
    GSC_WATCH_FAULTY,
} GscWatchState;

typedef struct {
    GscCapture *capture;
    GArray *findings; /* GscWatchFinding */
    GPtrArray *notes;
    guint launches_checked;
    const char *doubt; /* the title of the first check that had no finding and was not clean */
    guint8 *states;    /* GscWatchState, by command */
} GscWatch;

typedef struct {
    double seconds;                                   /* for all launches */
    void (*progress)(double fraction, gpointer data); /* or NULL */
    gpointer data;
} GscWatchOptions;

/* Blocks, and never runs anything on a device. It also fills in the capture's buffer names and
 * written bytes. After a cancel, the remaining launches stay unchecked. */
GscWatch *gsc_watch_new(GscCapture *capture, const GscWatchOptions *options,
                        GCancellable *cancellable);
void gsc_watch_free(GscWatch *self);

GscExitStatus gsc_watch_get_exit_status(const GscWatch *self);
/* A few words: the first finding's title, or how much is known to be clean. */
const char *gsc_watch_get_title(const GscWatch *self);
/* Such as "3 of 100 launches checked". */
char *gsc_watch_describe_count(const GscWatch *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(GscWatch, gsc_watch_free)
