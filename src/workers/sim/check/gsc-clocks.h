/* The race checker for a kernel that orders accesses by more than whole barriers: by a release and
 * an acquire, within a sub-group, or by waiting for a copy.
 *
 * There, two marks cannot stand for all accesses to a cell, since the next one may be ordered after
 * just those two. So a cell keeps every access that no later one stands in for, and each item has a
 * clock for global memory and one for local memory. */
#pragma once

#include "workers/sim/vm/gsc-machine.h"

/* For one launch. */
GscClocks *gsc_clocks_new(const GscKernel *kernel);
/* The clocks of `machine`, for a copy of it. */
GscClocks *gsc_clocks_copy(const GscMachine *machine, const GscMachine *copy);
void gsc_clocks_free(GscClocks *self);
/* In bytes. */
gsize gsc_clocks_measure(const GscClocks *self);

/* These use the clocks of the actor's machine. */
void gsc_clocks_check(const GscActor *actor, const GscAccess *access, gboolean same_bytes);
/* Tells of the actor's next instruction, an atomic. Without this, it is relaxed. */
void gsc_clocks_expect(const GscActor *actor, GscWord order, GscWord failure, GscWord scope);
void gsc_clocks_fence(const GscActor *actor, GscWord fences, GscWord order, GscWord scope);
/* A barrier of `count` items from `first` on. */
void gsc_clocks_pass_barrier(const GscActor *actor, GscWord fences, guint first, guint count);

/* The copier's accesses from now on belong to a new copy. Returns its event, which is `event`
 * unless that is 0. */
GscWord gsc_clocks_begin_copy(const GscActor *actor, GscWord event);
/* FALSE if one of the events, each a GscWord, has no copy under way. */
gboolean gsc_clocks_end_copies(const GscActor *actor, const guint8 *events, gsize count);
void gsc_clocks_end_group(GscMachine *machine, GscGroup *group);
