#include "layer/gsc-call.h"

#include "layer/gsc-host-memory.h"
#include "layer/gsc-log.h"

void *gsc_call_reserve(GscCall *self, size_t size)
{
    if (self->blocking)
        gsc_host_memory_check();
    cl_uint n_waits = self->waits ? self->n_waits : 0;
    GscCommandRecord *record = gsc_log_reserve(sizeof *record, n_waits * sizeof(uint64_t) + size);
    self->record = record;
    if (!record)
        return NULL;
    *record = (GscCommandRecord){record->start, gsc_log_name(self->queue), self->kind, n_waits,
                                 self->blocking};
    uint64_t *tail = (uint64_t *)(record + 1);
    for (cl_uint i = 0; i < n_waits; i++)
        *tail++ = gsc_log_name(self->waits[i]);
    return tail;
}

void gsc_call_commit(GscCall *self, bool needs_site)
{
    if (!self->record)
        return;
    self->record->start.site = gsc_log_site(needs_site);
    gsc_log_commit(self->record, GSC_REC_COMMAND);
}

GscCall *gsc_call_begin(GscCall *self, GscTransferRecord transfer)
{
    GscTransferRecord *details = gsc_call_reserve(self, sizeof transfer);
    if (details)
        *details = transfer;
    gsc_call_commit(self, false);
    return self;
}

cl_int gsc_call_end(const GscCall *self, const char *function, cl_int status)
{
    uint64_t command = gsc_log_name_record(self->record);
    if (command && status != CL_SUCCESS)
        self->record->failed = true;
    if (!command || status != CL_SUCCESS)
        return gsc_driver_report(function, status, NULL);
    if (self->event)
        gsc_log_object(GSC_REC_EVENT, gsc_log_name(*self->event), command, NULL);
    if (self->blocking) {
        gsc_log_object(GSC_REC_SAW_COMMAND, command, 0, NULL);
        gsc_host_memory_release(self->queue);
    }
    return status;
}
