/* Findings other than races, in the student's terms. Each call counts one occurrence, if the
 * checkers are listening. */
#pragma once

#include "workers/sim/vm/gsc-memory.h"

typedef enum {
    GSC_ACCESS_FAULT_BOUNDS,
    GSC_ACCESS_FAULT_NULL,
    GSC_ACCESS_FAULT_ALIGNMENT,
    GSC_ACCESS_FAULT_READ_ONLY,
    GSC_ACCESS_FAULT_WRITE_ONLY,
} GscAccessFault;

/* A sentence: who does what to which cell, and where. */
char *gsc_explain_deed(const GscRunningLaunch *launch, guint group, guint item, GscAccessKind kind,
                       const char *cell, guint line);

void gsc_explain_access(const GscActor *actor, const GscAccess *access, GscAccessFault fault);
void gsc_explain_inner_bound(const GscActor *actor, GscWord array, gint64 index);
void gsc_explain_unset_memory(const GscActor *actor, GscWord pointer, gsize size);
void gsc_explain_unset_variable(const GscActor *actor, guint object);
void gsc_explain_division(const GscActor *actor, gboolean by_zero);
void gsc_explain_undefined(const GscActor *actor);
void gsc_explain_format(const GscActor *actor);
/* `other` is not at the actor's barrier, or is there on another turn of a loop. */
void gsc_explain_divergence(const GscActor *actor, const GscItem *other);
void gsc_explain_unequal_copies(const GscActor *actor, const GscItem *other);
void gsc_explain_open_copy(const GscActor *actor);
/* Also without checkers. `size` is 0 if the loop reads no shared cell. */
void gsc_explain_waiting(const GscActor *actor, GscWord pointer, gsize size);
