/* The lowering's state, shared by its files.
 *
 * Each LLVM value becomes a list of registers, one a lane. A register is written by one instruction
 * only (a phi's, by the edges into its block), so swizzles and most casts are merely another list
 * and cost nothing. The first failure is kept, and the lowering runs on harmlessly after it. */
#pragma once

#include "workers/sim/compile/gsc-graph.h"
#include "workers/sim/compile/gsc-lower.h"
#include "workers/sim/vm/gsc-builtins.h"

#include <llvm-c/Target.h>

typedef struct {
    guint count;
    guint32 at[GSC_MAX_LANES];
} GscLanes;

/* The registers `base` + `index` * `scale`: an access does this sum itself. */
typedef struct {
    guint32 base, index, scale;
} GscAddress;

typedef struct {
    GscModule *module;
    LLVMTargetDataRef layout;
    GscFacts *facts;
    GscGraph *graph;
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
    guint line, scope;
    gboolean quiet;
} GscLowering;

/* gsc-lower.c */
void gsc_lower_refuse(GscLowering *self, const char *feature);
/* The result lasts until the next instruction is added. */
GscInstruction *gsc_lower_emit(GscLowering *self, GscOpcode op, guint32 a, guint32 b, guint32 c,
                               guint32 d);
/* Adds an instruction that writes a new register, and returns that. */
guint32 gsc_lower_compute(GscLowering *self, GscOpcode op, guint32 b, guint32 c, guint32 d);
GscInstruction *gsc_lower_get_last(GscLowering *self);
guint32 gsc_lower_add_extra(GscLowering *self, const GArray *list);
GscLanes gsc_lower_add_registers(GscLowering *self, guint count, gboolean doubtful);
/* The first of consecutive registers that hold these. */
guint32 gsc_lower_gather(GscLowering *self, const guint32 *registers, guint count);

/* gsc-lower-values.c */
guint gsc_lower_count_bits(GscLowering *self, LLVMTypeRef type); /* of one lane */
guint gsc_lower_count_lanes(GscLowering *self, LLVMTypeRef type);
GscType gsc_lower_get_type(GscLowering *self, LLVMTypeRef type, gboolean is_signed);
guint32 gsc_lower_constant(GscLowering *self, GscWord word);
void gsc_lower_define(GscLowering *self, LLVMValueRef value, GscLanes lanes);
/* For copying a value, which may be unset. */
GscLanes gsc_lower_pass(GscLowering *self, LLVMValueRef value);
/* For computing with it. */
GscLanes gsc_lower_use(GscLowering *self, LLVMValueRef value);
GscLanes gsc_lower_check(GscLowering *self, GscLanes lanes);
guint gsc_lower_add_object(GscLowering *self, gconstpointer key, GscObject object);
guint gsc_lower_add_private(GscLowering *self, gconstpointer key, guint64 size);
gboolean gsc_lower_is_written(GscLowering *self, LLVMValueRef base);
/* One index of a getelementptr: moves `type` on, and gives a member's offset or else a stride. */
guint64 gsc_lower_step_into(GscLowering *self, LLVMValueRef pointer, guint operand,
                            LLVMTypeRef *type, gboolean *is_member);

/* gsc-lower-arithmetic.c */
GscLanes gsc_lower_arithmetic(GscLowering *self, LLVMValueRef instruction);
guint32 gsc_lower_convert(GscLowering *self, guint32 from, GscType from_type, GscType to_type,
                          guint conversion);
guint32 gsc_lower_choose(GscLowering *self, guint32 condition, guint32 yes, guint32 no);
guint32 gsc_lower_call_builtin(GscLowering *self, const char *name, GscType type, guint32 x,
                               guint32 y, guint32 z);

/* An integer comparison as one of EQ, LT and ULT. */
typedef struct {
    GscOpcode op;
    gboolean swapped, negated;
} GscComparison;

GscComparison gsc_lower_get_comparison(LLVMValueRef instruction);

/* gsc-lower-memory.c */
void gsc_lower_memory(GscLowering *self, LLVMValueRef instruction);
void gsc_lower_annotation(GscLowering *self, LLVMValueRef call, const GscAnnotation *marker);
void gsc_lower_block_copy(GscLowering *self, LLVMValueRef call);
GscLanes gsc_lower_load(GscLowering *self, LLVMValueRef origin, LLVMValueRef pointer,
                        GscAddress address, guint lanes, guint size, guint align, guint mask);
void gsc_lower_store(GscLowering *self, GscAddress address, GscLanes value, guint size, guint align,
                     guint mask);

/* gsc-lower-control.c */
gboolean gsc_lower_is_branch_condition(LLVMValueRef instruction);
void gsc_lower_terminator(GscLowering *self, LLVMValueRef instruction);
void gsc_lower_link(GscLowering *self);

/* gsc-lower-calls.c */
GscLanes gsc_lower_call(GscLowering *self, LLVMValueRef ir);

/* gsc-lower-builtins.c; FALSE if the callee is not one of its own. */
gboolean gsc_lower_pure_builtin(GscLowering *self, LLVMValueRef instruction,
                                const GscCallee *callee, GscLanes *result);
guint gsc_lower_read_rounding(const char *name, GscConversion fallback);

static inline GscLanes gsc_lanes_of(guint32 only)
{
    return (GscLanes){1, {only}};
}

/* A scalar serves for every lane. */
static inline guint32 gsc_lanes_get(const GscLanes *self, guint lane)
{
    return self->at[self->count == 1 ? 0 : lane];
}

static inline GscLanes gsc_lower_use_operand(GscLowering *self, LLVMValueRef user, guint index)
{
    return gsc_lower_use(self, LLVMGetOperand(user, index));
}

static inline guint32 gsc_lower_use_scalar(GscLowering *self, LLVMValueRef user, guint index)
{
    return gsc_lower_use_operand(self, user, index).at[0];
}
