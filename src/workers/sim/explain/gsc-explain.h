/* Findings other than races, in the student's terms. Each call counts one occurrence, if the
 * checkers are listening. */
#pragma once

#include "workers/sim/vm/gsc-machine.h"

typedef enum {
    GSC_ACCESS_FAULT_BOUNDS,
    GSC_ACCESS_FAULT_NULL,
    GSC_ACCESS_FAULT_ALIGNMENT,
    GSC_ACCESS_FAULT_READ_ONLY,
    GSC_ACCESS_FAULT_WRITE_ONLY,
} GscAccessFault;

void gsc_explain_access(const GscActor *actor, const GscAccess *access, GscAccessFault fault);
/* The row's length is the instruction's `d`, or unknown if that is 0. */
void gsc_explain_inner_bound(const GscActor *actor, GscWord array, gint64 index);
void gsc_explain_unset_memory(const GscActor *actor, GscWord pointer, gsize size);
void gsc_explain_unset_variable(const GscActor *actor, guint object);
void gsc_explain_division(const GscActor *actor, gboolean by_zero);
void gsc_explain_undefined(const GscActor *actor);
/* `conversion` is the one that does not fit, as written, and `given` the type of its value. Either
 * may be NULL. */
void gsc_explain_format(const GscActor *actor, const char *conversion, const char *given);
/* Also without checkers. `size` is 0 if the loop reads no shared cell. */
void gsc_explain_waiting(const GscActor *actor, GscWord pointer, gsize size);

/* A note. */
void gsc_explain_overflow(const GscActor *actor, GscOverflow overflow);
/* The result of the item's `overflow` is now widened, or indexes an array. */
void gsc_explain_widened(const GscActor *actor);

/* `other` is not at this meeting, or is there on another turn of a loop. */
void gsc_explain_divergence(const GscActor *actor, const GscItem *other);
/* `other` is there too, with other arguments where all must give the same. */
void gsc_explain_unequal_arguments(const GscActor *actor, const GscItem *other);
void gsc_explain_open_copy(const GscActor *actor);
void gsc_explain_stride(const GscActor *actor);
void gsc_explain_stale_event(const GscActor *actor);
/* An atomic that only loads or only stores is given an order that it cannot have. */
void gsc_explain_order(const GscActor *actor, gboolean loads);
