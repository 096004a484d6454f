/* A kernel while it is lowered, and the means to add registers, objects and instructions to it.
 *
 * Each LLVM value becomes a list of registers, one a lane. A register is written by one instruction
 * only (a phi's, by the edges into its block), so swizzles and most casts are merely another list
 * and cost nothing. The first failure is kept, and the lowering runs on harmlessly after it. */
#pragma once

#include "workers/sim/compile/gsc-graph.h"
#include "workers/sim/compile/gsc-widening.h"
#include "workers/sim/vm/gsc-builtins.h"
#include "workers/sim/vm/gsc-kernel.h"

#include <llvm-c/Target.h>

typedef struct {
    guint count;
    guint32 at[GSC_MAX_LANES];
} GscLanes;

typedef struct {
    GscModule *module;
    GscKernelForm form;
    LLVMTargetDataRef layout;
    GscFacts *facts;
    GscGraph *graph;
    GscWidening *widening;
    GscKernel *kernel;
    GError *error;

    GHashTable *values;    /* LLVM value to GscLanes */
    GHashTable *addresses; /* LLVM value to GscAddress */
    GHashTable *constants; /* GscWord to its register */
    GHashTable *objects;   /* LLVM value or marker to its object's number */
    GHashTable *scopes;    /* a scope and where it was inlined, to its number */
    GByteArray *doubtful;  /* for each register, whether it may be unset */
    GArray *labels;        /* guint32 positions; the first are the blocks' */

    guint64 variable_bytes; /* of all that are outside private memory */
    guint block;
    guint line, column, scope;
    guint32 scratch; /* the register of results that nobody reads; 0 until one is needed */
} GscLowering;

void gsc_lowering_refuse(GscLowering *self, const char *feature);
/* `format` takes the limit, as a size. */
void gsc_lowering_fail_too_big(GscLowering *self, const char *format, guint64 limit);

/* The result lasts until the next instruction is added. */
GscInstruction *gsc_lowering_emit(GscLowering *self, GscOpcode op, guint32 a, guint32 b, guint32 c,
                                  guint32 d);
/* Adds an instruction that writes a new register, and returns that. */
guint32 gsc_lowering_compute(GscLowering *self, GscOpcode op, guint32 b, guint32 c, guint32 d);
GscInstruction *gsc_lowering_get_last(GscLowering *self);
guint32 gsc_lowering_add_extra(GscLowering *self, const GArray *list);
/* The same for the registers that count the turns of the loops around here. */
guint32 gsc_lowering_add_counters(GscLowering *self);
GscLanes gsc_lowering_add_registers(GscLowering *self, guint count, gboolean doubtful);
/* The first of consecutive registers that hold these. */
guint32 gsc_lowering_gather(GscLowering *self, const guint32 *registers, guint count);

GscInstruction *gsc_lowering_serve(GscLowering *self, GscService service, const guint32 *operands,
                                   guint count, guint32 extra);

guint gsc_lowering_count_bits(GscLowering *self, LLVMTypeRef type); /* of one lane */
guint gsc_lowering_count_lanes(GscLowering *self, LLVMTypeRef type);
GscType gsc_lowering_get_type(GscLowering *self, LLVMTypeRef type, gboolean is_signed);
guint gsc_lowering_add_object(GscLowering *self, gconstpointer key, GscObject object);
guint gsc_lowering_add_private(GscLowering *self, gconstpointer key, guint64 size);

/* Each of these returns the register that holds its result. */
guint32 gsc_lowering_constant(GscLowering *self, GscWord word);
guint32 gsc_lowering_unset(GscLowering *self, guint object);
guint32 gsc_lowering_wrap(GscLowering *self, guint32 value, guint bits);
guint32 gsc_lowering_convert(GscLowering *self, guint32 from, GscType from_type, GscType to_type,
                             guint conversion);
guint32 gsc_lowering_choose(GscLowering *self, guint32 condition, guint32 yes, guint32 no);
guint32 gsc_lowering_call_builtin(GscLowering *self, const char *name, GscType type, guint32 x,
                                  guint32 y, guint32 z);
/* One of FADD to FCMP, for any real type. */
guint32 gsc_lowering_compute_real(GscLowering *self, GscOpcode for_floats, GscType type, guint32 x,
                                  guint32 y, guint32 relations);
/* The same lanes, with a finding for each that is unset. */
GscLanes gsc_lowering_check(GscLowering *self, GscLanes lanes);

static inline GscLanes gsc_lanes_of(guint32 only)
{
    return (GscLanes){1, {only}};
}

/* A scalar serves for every lane. */
static inline guint32 gsc_lanes_get(const GscLanes *self, guint lane)
{
    return self->at[self->count == 1 ? 0 : lane];
}
