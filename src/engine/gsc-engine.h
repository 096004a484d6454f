/* Running things on an engine. Every call blocks and may be made from any thread; the window makes
 * them from a GTask. A worker that is known to be healthy is kept for the next call. */
#pragma once

#include "model/gsc-description.h"
#include "model/gsc-log.h"
#include "model/gsc-progress.h"
#include "model/gsc-syntax.h"
#include "model/gsc-trace.h"

#include <gio/gio.h>

/* Called on the caller's thread. Any member may be NULL. */
typedef struct {
    void (*progress)(GscProgress progress, gpointer data);
    void (*trace)(GscTrace *trace, guint run, gpointer data); /* lends it */
    gpointer data;
    /* Lends each finding when it is first made, long before its trace. It holds even if the run is
     * then cancelled or times out; only its count is not final. */
    void (*finding)(const GscFinding *finding, gpointer data);
} GscListener;

/* GscDevice. Without any, fails with GSC_ERROR_NO_DEVICE and says what to install. */
GPtrArray *gsc_engine_list_devices(GCancellable *cancellable, GError **error);

/* GscSignature, for each kernel in the experiment's source. */
GPtrArray *gsc_engine_describe(GscExperiment *experiment, int engine, GCancellable *cancellable,
                               GError **error);

/* From the simulator's worker. With `expand`, the tree's text is the preprocessed source. */
GscSyntax *gsc_engine_parse(GscExperiment *experiment, gboolean expand, GCancellable *cancellable,
                            GError **error);

/* Returns the first run's trace; `listener`, if any, hears every run. If the call fails other than
 * by being cancelled, the traces that the listener heard are not to be trusted. */
GscTrace *gsc_engine_run(const GscRequest *request, const GscListener *listener,
                         GCancellable *cancellable, GError **error);

/* One run on a device of a source that was rewritten to fill a log. `log` must start out zeroed. */
GscTrace *gsc_engine_run_logged(const GscRequest *request, const GscListener *listener, GscLog *log,
                                GCancellable *cancellable, GError **error);

/* Ends the kept workers. */
void gsc_engine_shutdown(void);
