/* The one way to memory: each access is checked, announced, and made. After a finding the run goes
 * on; an invalid load gives 0 and an invalid store is dropped. */
#pragma once

#include "workers/sim/vm/gsc-machine.h"

/* These carry out the actor's instruction. */
void gsc_access_load(const GscActor *actor, GscWord pointer);
void gsc_access_store(const GscActor *actor, GscWord pointer);
void gsc_access_update(const GscActor *actor);
void gsc_access_fill(const GscActor *actor, GscWord pointer, guint8 byte, guint64 size);
void gsc_access_forget_private(const GscActor *actor, guint object);
/* FALSE if either side is invalid. */
gboolean gsc_access_copy(const GscActor *actor, GscWord to, GscWord from, guint64 size);

/* What an ATOMIC leaves in its cell. */
GscWord gsc_access_combine(const GscInstruction *at, GscWord found, GscWord operand,
                           GscWord compared);

/* These make a valid access whose values are known, for an item that needs no registers. */
void gsc_access_repeat(const GscActor *actor, GscAccessKind kind, GscWord pointer, guint8 *bytes,
                       gsize size);
void gsc_access_repeat_atomic(const GscActor *actor, GscWord pointer, GscWord operand,
                              GscWord compared);
