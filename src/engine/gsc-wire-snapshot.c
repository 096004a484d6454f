#include "engine/gsc-wire.h"

static void wire_memory(GscWire *self, GPtrArray *list)
{
    for (guint i = 0, n = gsc_wire_count(self, list->len); i < n; i++) {
        GscMemorySnapshot *memory = gsc_wire_element(self, list, i, sizeof *memory);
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
        GscItemSnapshot *item = gsc_wire_element(self, group->items, i, sizeof *item);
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

void gsc_wire_snapshot(GscWire *self, GscSnapshot *snapshot)
{
    GSC_WIRE(self, snapshot->finished);
    GSC_WIRE(self, snapshot->stuck);
    GSC_WIRE(self, snapshot->launch);
    GSC_WIRE(self, snapshot->groups);
    GSC_WIRE(self, snapshot->local);
    GSC_WIRE(self, snapshot->steps);
    GSC_WIRE(self, snapshot->moves_made);
    GSC_WIRE(self, snapshot->units);
    GSC_WIRE(self, snapshot->sub_group_size);
    for (guint i = 0, n = gsc_wire_count(self, snapshot->resident->len); i < n; i++) {
        if (self->reading)
            g_ptr_array_add(snapshot->resident, gsc_group_snapshot_new(0, 0));
        wire_group(self, g_ptr_array_index(snapshot->resident, i));
    }
    gsc_wire_records(self, snapshot->queued);
    wire_memory(self, snapshot->memory);
}
