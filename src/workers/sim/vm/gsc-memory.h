/* Accesses, in full: every check is made, and everyone who listens hears. After a finding the run
 * goes on; an invalid load gives 0 and an invalid store is dropped. */
#pragma once

#include "workers/sim/vm/gsc-machine.h"

typedef enum {
    GSC_ACCESS_READ,
    GSC_ACCESS_WRITE,
    GSC_ACCESS_ATOMIC,
} GscAccessKind;

/* A valid access to bytes that lie together. */
typedef struct {
    GscAccessKind kind;
    GscWord pointer;
    GscMemory *memory;
    gsize offset, size;
    const guint8 *after; /* what the bytes will be; the access has not happened yet */
    gboolean failed;     /* a compare-and-swap that only reads */
} GscAccess;

/* Zeroed; with `unset`, also marked as never written. */
GscMemory *gsc_memory_new(GscMemoryKind kind, gsize size, gboolean unset);
void gsc_memory_free(GscMemory *self);
/* Makes local memory as new, for the next group. */
void gsc_memory_forget(GscMemory *self);

/* These carry out the actor's instruction. */
void gsc_memory_load(const GscActor *actor, GscWord pointer);
void gsc_memory_store(const GscActor *actor, GscWord pointer);
void gsc_memory_update(const GscActor *actor);
void gsc_memory_fill(const GscActor *actor, GscWord pointer, guint8 byte, guint64 size);
void gsc_memory_forget_private(const GscActor *actor, guint object);
/* FALSE if either side is invalid. */
gboolean gsc_memory_copy(const GscActor *actor, GscWord to, GscWord from, guint64 size);
