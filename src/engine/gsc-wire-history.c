#include "engine/gsc-wire.h"

void gsc_wire_history(GscWire *self, GscHistory *history)
{
    for (guint i = 0, n = gsc_wire_count(self, history->regions->len); i < n; i++) {
        GscRegion *region = gsc_wire_element(self, history->regions, i, sizeof *region);
        gsc_wire_string(self, &region->name);
        GSC_WIRE(self, region->type);
        GSC_WIRE(self, region->local);
    }
    gsc_wire_records(self, history->events);
    gsc_wire_records(self, history->turns);
    gsc_wire_records(self, history->sources);
    gsc_wire_records(self, history->lanes);
    gsc_wire_records(self, history->losses);
    GSC_WIRE(self, history->complete);
    GSC_WIRE(self, history->partial);
    GSC_WIRE(self, history->sub_group_size);
}
