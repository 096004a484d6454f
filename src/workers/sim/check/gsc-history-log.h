/* Records the history: every access, and which loads flowed into each store.
 *
 * Every register and private byte carries a tag, which stands for a set of events: 0 for none, else
 * a node that is one event or the union of two other tags. Arithmetic joins its operands' tags. An
 * access lists the sources of its address apart from those of its value. A branch only chooses a
 * value, and does not flow into it. */
#pragma once

#include "workers/sim/vm/gsc-machine.h"

/* Gives the machine's trace a history. */
GscHistoryLog *gsc_history_log_new(GscMachine *machine);
void gsc_history_log_free(GscHistoryLog *self);

/* Sets the memory's region and type. Memory with the same `key`, unless that is NULL, shares a
 * region. Takes a NULL `self`. */
void gsc_history_log_add_region(GscHistoryLog *self, GscMemory *memory, gconstpointer key,
                                const char *name, GscType type);

/* Whether the request wants this group of the current launch in the history. */
gboolean gsc_history_log_keeps(const GscMachine *machine, guint32 group);

guint32 gsc_history_log_join(GscHistoryLog *self, guint32 a, guint32 b);
/* Call before each instruction. */
void gsc_history_log_follow(const GscActor *actor);
/* `tag` is that of the stored value. Returns that of the loaded one. */
guint32 gsc_history_log_add_access(const GscActor *actor, const GscAccess *access, guint32 tag);
/* `count` is the size of a sub-group that begins with the actor, or 0 for the whole group. */
void gsc_history_log_add_barrier(const GscActor *actor, guint count);
