/* Runs that show their inside, or their race, on either engine.
 *
 * The simulator keeps a history by itself. For a device, the kernel is rewritten to log its
 * accesses, and the simulator replays the log; see docs/recording.md. */
#pragma once

#include "engine/gsc-engine.h"

/* As gsc_engine_run(), but a device honours these too, for any kernel:
 *
 * GSC_RECORD_ACCESSES  The trace is `recorded` and has a history. Where that cannot be had, it has
 *                      only its passes, and a note says why. If several runs are asked for, the
 *                      listener hears that many unrecorded ones, and the recorded one is extra.
 * `widen`              Delays go where the experiment's widened source has them, or else where the
 *                      simulator finds a race. If no trace is `widened`, a note says why. */
GscTrace *gsc_recording_run(const GscRequest *request, const GscListener *listener,
                            GCancellable *cancellable, GError **error);
/* The note that says why the run could not be recorded, or NULL. */
const char *gsc_recording_find_excuse(const GscTrace *trace);
