/* A trace on the wire. */
#include "engine/gsc-wire.h"

static void wire_pass(GscWire *self, GscPass *pass)
{
    GSC_WIRE(self, pass->local);
    GSC_WIRE(self, pass->groups);
    GSC_WIRE(self, pass->seconds);
    GSC_WIRE(self, pass->kept);
    guint n_changes = gsc_wire_count(self, pass->changes->len);
    if (self->reading)
        g_array_set_size(pass->changes, n_changes);
    for (guint i = 0; i < n_changes; i++) {
        GscChange *change = &g_array_index(pass->changes, GscChange, i);
        GSC_WIRE(self, change->buffer);
        GSC_WIRE(self, change->offset);
        gsc_wire_array(self, &change->values);
    }
    gsc_wire_array(self, &pass->partials);
}

void gsc_wire_trace(GscWire *self, GscTrace *trace)
{
    gboolean has_history = trace->history != NULL, has_snapshot = trace->snapshot != NULL;
    GSC_WIRE(self, has_history);
    GSC_WIRE(self, has_snapshot);
    gsc_wire_string(self, &trace->engine);
    GSC_WIRE(self, trace->simulated);
    GSC_WIRE(self, trace->schedule);
    GSC_WIRE(self, trace->widened);
    GSC_WIRE(self, trace->unfinished);
    GSC_WIRE(self, trace->seconds);
    GSC_WIRE(self, trace->checked);
    GSC_WIRE(self, trace->recorded);
    GSC_WIRE(self, trace->sampled);
    GSC_WIRE(self, trace->groups_run);
    GSC_WIRE(self, trace->has_atomics);
    GSC_WIRE(self, trace->has_sub_groups);
    GSC_WIRE(self, trace->exhaustive);
    gsc_wire_records(self, trace->unreached);
    gsc_wire_records(self, trace->extents);
    gsc_wire_records(self, trace->moves);
    gsc_wire_records(self, trace->costs);
    GSC_WIRE(self, trace->most_steps);
    gsc_wire_string(self, &trace->printed);
    for (guint i = 0, n = gsc_wire_count(self, trace->outputs->len); i < n; i++) {
        if (self->reading)
            g_ptr_array_add(trace->outputs, NULL);
        gsc_wire_array(self, (GscArray **)&trace->outputs->pdata[i]);
    }
    for (guint i = 0, n = gsc_wire_count(self, trace->passes->len); i < n; i++)
        wire_pass(self, self->reading ? gsc_trace_add_pass(trace) : gsc_trace_get_pass(trace, i));
    for (guint i = 0, n = gsc_wire_count(self, trace->notes->len); i < n; i++) {
        if (self->reading)
            g_ptr_array_add(trace->notes, NULL);
        gsc_wire_string(self, (char **)&trace->notes->pdata[i]);
    }
    for (guint i = 0, n = gsc_wire_count(self, trace->findings->len); i < n; i++)
        gsc_wire_finding(self, gsc_wire_element(self, trace->findings, i, sizeof(GscFinding)));
    if (self->reading) {
        trace->history = has_history ? gsc_history_new() : NULL;
        trace->snapshot = has_snapshot ? gsc_snapshot_new() : NULL;
    }
    if (trace->history)
        gsc_wire_history(self, trace->history);
    if (trace->snapshot)
        gsc_wire_snapshot(self, trace->snapshot);
}
