#include "workers/sim/run/gsc-machine-run.h"

#include "model/gsc-limits.h"
#include "workers/sim/check/gsc-clocks.h"
#include "workers/sim/check/gsc-history-log.h"
#include "workers/sim/check/gsc-tally.h"
#include "workers/sim/run/gsc-group.h"
#include "workers/sim/run/gsc-launch.h"
#include "workers/sim/run/gsc-take-snapshot.h"

#include <glib/gi18n.h>

static void read_buffer(guint buffer, gsize offset, gsize size, void *out, gpointer data)
{
    const GscMachine *self = data;
    memcpy(out, ((GscMemory *)self->buffers->pdata[buffer])->data + offset, size);
}

static void add_buffers(GscMachine *self)
{
    const GPtrArray *buffers = self->request->experiment->buffers;
    g_autoptr(GscDevice) device = gsc_device_new_simulator();
    guint64 total = 0;
    for (guint i = 0; i < buffers->len; i++) {
        total += gsc_buffer_get_size(buffers->pdata[i]);
        if (gsc_buffer_get_size(buffers->pdata[i]) > device->max_buffer_bytes)
            gsc_machine_fail_memory(self, device->max_buffer_bytes);
    }
    if (total > device->global_bytes)
        gsc_machine_fail_memory(self, device->global_bytes);

    for (guint i = 0; i < buffers->len && !self->error; i++) {
        const GscBuffer *buffer = buffers->pdata[i];
        gboolean unset = buffer->fill.kind == GSC_FILL_UNSET || buffer->unset;
        GscMemory *memory = gsc_memory_new(GSC_MEMORY_GLOBAL, gsc_buffer_get_size(buffer),
                                           unset && (self->checking || self->stepping));
        gsc_fill_generate(&buffer->fill, buffer->type, 0, buffer->length, memory->data);
        memory->access = buffer->access;
        for (gsize b = 0; memory->unset && buffer->unset && b < memory->size; b++)
            memory->unset[b] = ((const guint8 *)buffer->unset->data)[b] != 0;
        g_ptr_array_add(self->buffers, memory);
    }
}

static void record_launch(GscMachine *self)
{
    const GscRunningLaunch *launch = &self->launch;
    double seconds = (double)(g_get_monotonic_time() - launch->started) / G_USEC_PER_SEC;
    self->trace->seconds += seconds;
    if (self->recorder && self->request->record >= GSC_RECORD_PASSES)
        gsc_trace_builder_add_pass(self->recorder, launch->local, seconds);
}

void gsc_machine_run_advance(GscMachine *self)
{
    guint next = self->launch.index + 1;
    if (self->finished || self->error || self->launch.n_admitted < self->launch.n_groups ||
        self->launch.resident->len > 0)
        return;
    record_launch(self);
    self->finished = next == self->request->experiment->launches->len || self->skipped > 0;
    if (!self->finished) {
        gsc_machine_clear_launch(self);
        gsc_launch_begin(self, next);
    }
}

void gsc_machine_run_begin_history(GscMachine *self)
{
    self->tracing = self->request->record >= GSC_RECORD_ACCESSES;
    self->flow = gsc_history_log_new(self);
    for (guint i = 0; i < self->buffers->len; i++) {
        const GscBuffer *buffer = gsc_experiment_get_buffer(self->request->experiment, i);
        gsc_history_log_add_region(self->flow, self->buffers->pdata[i], NULL, buffer->name,
                                   buffer->type);
    }
    if (!self->launch.kernel)
        return;
    self->trace->history->complete = FALSE;
    gsc_launch_add_regions(self);
    for (guint i = 0; i < self->launch.resident->len; i++)
        gsc_group_begin_history(self->launch.resident->pdata[i], self);
}

static GscTraceBuilder *new_recorder(GscMachine *self)
{
    return gsc_trace_builder_new(self->request->experiment, self->trace, read_buffer, self);
}

void gsc_machine_run_start(GscMachine *self)
{
    self->recorder = new_recorder(self);
    add_buffers(self);
    /* A snapshot's regions are the history's. */
    if (self->request->record >= GSC_RECORD_ACCESSES || self->stepping)
        gsc_machine_run_begin_history(self);
    if (self->request->cost)
        self->tally = gsc_tally_new();
    if (!self->error)
        gsc_launch_begin(self, 0);
}

static void list_extents(GscMachine *self)
{
    for (guint i = 0; i < self->buffers->len; i++) {
        GscExtent extent = ((GscMemory *)self->buffers->pdata[i])->extent;
        if (extent.low > extent.high)
            extent.low = extent.high = 0;
        g_array_append_val(self->trace->extents, extent);
    }
}

static void tell_of_kernel(gpointer key, gpointer reached, gpointer data)
{
    const GscKernel *kernel = key;
    GscMachine *self = data;
    GscTrace *trace = self->trace;
    trace->has_atomics |= gsc_kernel_uses(kernel, GSC_OP_ATOMIC);
    trace->has_sub_groups |= kernel->has_sub_groups;
    if (trace->history && kernel->has_sub_groups)
        trace->history->sub_group_size = self->launch.sub_group_size;
    if (kernel->relaxes)
        gsc_trace_add_note(trace,
                           _("In the simulator a load always sees the latest store. Memory orders "
                             "decide what counts as a race, but a device may also show older "
                             "values."));
}

/* Later launches would read what the groups that were passed over have not written. */
static void tell_of_sample(GscMachine *self)
{
    const GscRunningLaunch *launch = &self->launch;
    self->trace->sampled = TRUE;
    gsc_trace_add_note(self->trace,
                       _("Launch %u would not end in the time limit, so only %u of its %u groups "
                         "ran: the first, the last, some in the middle, and their neighbours."),
                       launch->index + 1, launch->n_groups - (guint)self->skipped,
                       launch->n_groups);
    if (launch->index + 1 < self->request->experiment->launches->len)
        gsc_trace_add_note(self->trace, _("The launches after it did not run."));
}

static void fill_trace(GscMachine *self)
{
    GscTrace *trace = self->trace;
    trace->unfinished = !self->finished;
    trace->groups_run = self->n_ended;
    g_hash_table_foreach(self->reached, tell_of_kernel, self);
    if (self->skipped > 0)
        tell_of_sample(self);
    trace->checked = self->checking && !self->shadow_full && (self->finished || self->stuck);
    if (!self->finished && self->launch.started)
        record_launch(self);
    if (!self->recorder)
        self->recorder = new_recorder(self);
    gsc_trace_builder_read_outputs(self->recorder);
    if (self->request->stop && !self->error)
        trace->snapshot = gsc_snapshot_take(self);
    if (self->checking)
        list_extents(self);
    if (self->shadow_full)
        gsc_trace_add_note(trace,
                           _("This run writes too much memory to be checked for races in full. Try "
                             "a smaller size."));
    if (self->printed->len > GSC_TRACE_PRINTED_BYTES)
        gsc_trace_add_note(trace, _("Only the first %zu KiB of printed text are kept."),
                           GSC_TRACE_PRINTED_BYTES >> 10);
    if (self->printed->len > 0)
        trace->printed = g_utf8_make_valid(
            self->printed->str, (gssize)MIN(self->printed->len, GSC_TRACE_PRINTED_BYTES));
}

void gsc_machine_run_drop_listeners(GscMachine *self)
{
    if (self->tally)
        gsc_tally_finish(g_steal_pointer(&self->tally), self->trace);
    g_clear_pointer(&self->clocks, gsc_clocks_free);
    g_clear_pointer(&self->flow, gsc_history_log_free);
}

void gsc_machine_run_finish(GscMachine *self)
{
    if (self->launch.resident)
        fill_trace(self);
    gsc_machine_run_drop_listeners(self);
}
