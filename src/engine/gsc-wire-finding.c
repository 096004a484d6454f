#include "engine/gsc-wire.h"

void gsc_wire_finding(GscWire *self, GscFinding *finding)
{
    GSC_WIRE(self, finding->kind);
    GSC_WIRE(self, finding->lines);
    GSC_WIRE(self, finding->columns);
    GSC_WIRE(self, finding->launch);
    gsc_wire_string(self, &finding->buffer);
    GSC_WIRE(self, finding->count);
    gsc_wire_string(self, &finding->message);
    gsc_wire_string(self, &finding->repair);
}
