#include "analysis/gsc-recording.h"

GscTrace *gsc_recording_run(const GscRequest *request, const GscListener *listener,
                            GCancellable *cancellable, GError **error)
{
    return gsc_engine_run(request, listener, cancellable, error);
}
