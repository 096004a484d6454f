/* A trace on the wire. */
#include "core/gsc-wire.h"

/* Element `index` of a list; a reader first adds it, zeroed. */
static gpointer element(GscWire *self, GPtrArray *list, guint index, gsize size)
{
    if (self->reading)
        g_ptr_array_add(list, g_malloc0(size));
    return g_ptr_array_index(list, index);
}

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
    gsc_wire_records(self, pass->probes);
    GSC_WIRE(self, pass->probes_cut);
}

static void wire_finding(GscWire *self, GscFinding *finding)
{
    GSC_WIRE(self, finding->kind);
    GSC_WIRE(self, finding->lines);
    gsc_wire_string(self, &finding->buffer);
    GSC_WIRE(self, finding->count);
    gsc_wire_string(self, &finding->message);
    gsc_wire_string(self, &finding->repair);
}

static void wire_history(GscWire *self, GscHistory *history)
{
    for (guint i = 0, n = gsc_wire_count(self, history->regions->len); i < n; i++) {
        GscRegion *region = element(self, history->regions, i, sizeof *region);
        gsc_wire_string(self, &region->name);
        GSC_WIRE(self, region->type);
        GSC_WIRE(self, region->local);
    }
    gsc_wire_records(self, history->events);
    gsc_wire_records(self, history->sources);
    GSC_WIRE(self, history->complete);
}

static void wire_memory(GscWire *self, GPtrArray *list)
{
    for (guint i = 0, n = gsc_wire_count(self, list->len); i < n; i++) {
        GscMemorySnapshot *memory = element(self, list, i, sizeof *memory);
        GSC_WIRE(self, memory->region);
        gsc_wire_array(self, &memory->values);
        gsc_wire_array(self, &memory->unset);
    }
}

static void wire_group(GscWire *self, GscGroupSnapshot *group)
{
    GSC_WIRE(self, group->group);
    GSC_WIRE(self, group->unit);
    for (guint i = 0, n = gsc_wire_count(self, group->items->len); i < n; i++) {
        GscItemSnapshot *item = element(self, group->items, i, sizeof *item);
        GSC_WIRE(self, item->state);
        GSC_WIRE(self, item->line);
        guint n_texts = gsc_wire_count(self, item->variables ? g_strv_length(item->variables) : 0);
        if (self->reading)
            item->variables = g_new0(char *, (gsize)n_texts + 1);
        for (guint t = 0; item->variables && t < n_texts; t++)
            gsc_wire_string(self, &item->variables[t]);
    }
    wire_memory(self, group->memory);
}

static void wire_snapshot(GscWire *self, GscSnapshot *snapshot)
{
    GSC_WIRE(self, snapshot->finished);
    GSC_WIRE(self, snapshot->stuck);
    GSC_WIRE(self, snapshot->launch);
    GSC_WIRE(self, snapshot->steps);
    GSC_WIRE(self, snapshot->units);
    for (guint i = 0, n = gsc_wire_count(self, snapshot->resident->len); i < n; i++) {
        if (self->reading)
            g_ptr_array_add(snapshot->resident, gsc_group_snapshot_new(0, 0));
        wire_group(self, g_ptr_array_index(snapshot->resident, i));
    }
    gsc_wire_records(self, snapshot->queued);
    wire_memory(self, snapshot->memory);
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
        wire_finding(self, element(self, trace->findings, i, sizeof(GscFinding)));
    if (self->reading) {
        trace->history = has_history ? gsc_history_new() : NULL;
        trace->snapshot = has_snapshot ? gsc_snapshot_new() : NULL;
    }
    if (trace->history)
        wire_history(self, trace->history);
    if (trace->snapshot)
        wire_snapshot(self, trace->snapshot);
}
