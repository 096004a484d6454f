/* One work-item at one instruction, now or earlier: what it takes to put a finding in words. */
#pragma once

#include "workers/sim/explain/gsc-finding-log.h"
#include "workers/sim/vm/gsc-machine.h"

typedef struct {
    GscFindingLog *log; /* NULL if nobody listens */
    const GscRunningLaunch *launch;
    guint32 group, item; /* linear */
    const GscInstruction *at;
} GscWitness;

GscWitness gsc_witness_of(const GscActor *actor);

/* "5", or "(1, 2)" where there is more than one dimension. */
typedef struct {
    char text[40];
} GscIdText;

GscIdText gsc_witness_name_item(const GscWitness *self);
GscIdText gsc_witness_name_group(const GscWitness *self);
/* A sentence: who does what to which cell, and where. */
char *gsc_witness_tell_access(const GscWitness *self, GscAccessKind kind, GscWord pointer,
                              gsize size);
/* `other` is the second party, or NULL. The buffer is the one that `pointer` leads into. */
GscFault gsc_witness_get_fault(const GscWitness *self, const GscWitness *other, GscFindingKind kind,
                               GscWord pointer);

static inline const GscObject *gsc_witness_get_object(const GscWitness *self, GscWord pointer)
{
    return gsc_kernel_get_object(self->launch->kernel, gsc_pointer_get_object(pointer));
}
