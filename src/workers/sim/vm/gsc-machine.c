#include "workers/sim/vm/gsc-machine.h"

#include "base/gsc-error.h"
#include "model/gsc-limits.h"
#include "workers/sim/check/gsc-history-log.h"
#include "workers/sim/vm/gsc-launch.h"
#include "workers/sim/vm/gsc-memory.h"
#include "workers/sim/vm/gsc-schedule.h"
#include "workers/sim/vm/gsc-take-snapshot.h"

#include <glib/gi18n.h>

#define WORK_BETWEEN_PROGRESS ((guint64)1 << 24)

void gsc_machine_check_budget(GscMachine *self, const GscItem *running)
{
    guint64 work = self->steps + self->branches;
    if (work > self->max_work && !self->error)
        gsc_fail(&self->error, GSC_ERROR_LIMIT,
                 _("The simulator stopped at its limit of %llu steps, on line %u. Try a smaller "
                   "size, or look "
                   "for a loop that never ends."),
                 (unsigned long long)self->max_work,
                 gsc_kernel_get_instruction(self->launch.kernel, running->position)->line);
    if (work < self->next_progress || !self->progress)
        return;
    self->next_progress = work + WORK_BETWEEN_PROGRESS;
    const GscRunningLaunch *launch = &self->launch;
    double ended = (double)(launch->n_admitted - launch->resident->len) / launch->n_groups;
    self->progress((launch->index + ended) / self->request->experiment->launches->len);
}

void gsc_machine_fail_memory(GscMachine *self, guint64 limit)
{
    g_autofree char *size = g_format_size_full(limit, G_FORMAT_SIZE_IEC_UNITS);
    if (!self->error)
        gsc_fail(&self->error, GSC_ERROR_LIMIT,
                 _("This run needs more memory than the simulator’s limit of %s."), size);
}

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
        gboolean unset = buffer->fill.kind == GSC_FILL_UNSET;
        GscMemory *memory = gsc_memory_new(GSC_MEMORY_GLOBAL, gsc_buffer_get_size(buffer),
                                           unset && (self->checking || self->stepping));
        gsc_fill_generate(&buffer->fill, buffer->type, 0, buffer->length, memory->data);
        memory->access = buffer->access;
        gsc_history_log_add_region(self->flow, memory, NULL, buffer->name, buffer->type);
        g_ptr_array_add(self->buffers, memory);
    }
}

static void record_launch(GscMachine *self)
{
    const GscRunningLaunch *launch = &self->launch;
    double seconds = (double)(g_get_monotonic_time() - launch->started) / G_USEC_PER_SEC;
    self->trace->seconds += seconds;
    if (self->request->record >= GSC_RECORD_PASSES)
        gsc_trace_builder_add_pass(self->recorder, launch->local, seconds,
                                   launch->probes ? (GscProbe *)launch->probes->data : NULL,
                                   launch->n_probes);
}

void gsc_machine_advance(GscMachine *self)
{
    guint next = self->launch.index + 1;
    if (self->finished || self->error || self->launch.n_admitted < self->launch.n_groups ||
        self->launch.resident->len > 0)
        return;
    record_launch(self);
    self->finished = next == self->request->experiment->launches->len;
    if (!self->finished) {
        gsc_launch_clear(self);
        gsc_launch_begin(self, next);
    }
}

static void fill_trace(GscMachine *self)
{
    GscTrace *trace = self->trace;
    trace->unfinished = !self->finished;
    if (!self->finished && self->launch.started)
        record_launch(self);
    gsc_trace_builder_read_outputs(self->recorder);
    if (self->request->stop && !self->error)
        trace->snapshot = gsc_snapshot_take(self);
    if (!self->finished && !self->stuck)
        trace->checked = FALSE;
    if (self->printed->len > GSC_TRACE_PRINTED_BYTES)
        gsc_trace_add_note(trace, _("Only the first %zu KiB of printed text are kept."),
                           GSC_TRACE_PRINTED_BYTES >> 10);
    if (self->printed->len > 0)
        trace->printed = g_utf8_make_valid(
            self->printed->str, (gssize)MIN(self->printed->len, GSC_TRACE_PRINTED_BYTES));
}

static void run_launches(GscMachine *self)
{
    const GArray *moves = self->request->moves;
    gsc_launch_begin(self, 0);
    for (guint i = 0; moves && i < moves->len && !self->finished && !self->error; i++)
        gsc_schedule_follow(self, g_array_index(moves, GscMove, i));
    if (!self->request->stop)
        gsc_schedule_run(self);
    else if (!self->finished && !self->error)
        self->stuck = !gsc_schedule_can_move(self, self->request->schedule.units);
    fill_trace(self);
    gsc_launch_clear(self);
}

gboolean gsc_machine_run(GscMachine *self, GError **error)
{
    const GscRequest *request = self->request;
    g_autoptr(GPtrArray) buffers = g_ptr_array_new_with_free_func((GDestroyNotify)gsc_memory_free);
    g_autoptr(GHashTable) statics =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)gsc_memory_free);
    g_autoptr(GscTraceBuilder) recorder =
        gsc_trace_builder_new(request->experiment, self->trace, read_buffer, self);
    g_autoptr(GString) printed = g_string_new(NULL);
    self->buffers = buffers;
    self->statics = statics;
    self->recorder = recorder;
    self->printed = printed;
    self->checking = request->check != GSC_CHECK_NONE;
    self->stepping = request->stop;
    self->eager = request->stop || (request->moves && request->moves->len > 0) ||
                  request->schedule.kind == GSC_SCHEDULE_LOCKSTEP ||
                  request->schedule.kind == GSC_SCHEDULE_RANDOM;
    self->next_progress = WORK_BETWEEN_PROGRESS;
    self->trace->checked = self->checking;
    self->tracing = request->record >= GSC_RECORD_ACCESSES;
    /* A snapshot's regions are the history's. */
    if (self->tracing || self->stepping)
        self->flow = gsc_history_log_new(self);

    add_buffers(self);
    if (!self->error)
        run_launches(self);
    g_clear_pointer(&self->flow, gsc_history_log_free);
    if (!self->error)
        return TRUE;
    g_propagate_error(error, g_steal_pointer(&self->error));
    return FALSE;
}
