#include "engine/gsc-wire.h"

void gsc_wire_request(GscWire *self, GscRequest *request)
{
    /* Of the pointers that travel here, a reader only asks whether they were NULL. */
    GSC_WIRE(self, *request);
    if (self->reading) {
        request->experiment = gsc_experiment_new(NULL, NULL);
        request->moves = request->moves ? g_array_new(FALSE, FALSE, sizeof(GscMove)) : NULL;
    }
    gsc_wire_experiment(self, request->experiment);
    if (request->moves)
        gsc_wire_records(self, request->moves);
}
