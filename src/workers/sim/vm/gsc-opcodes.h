/* The instruction set.
 *
 * Functions are inlined and vectors are split into lanes, so a work-item is one flat frame of
 * registers and a position. Constants and arguments have registers too. The format tells what the
 * fields a, b, c and d are: w a register written, r a register read, j a position, k a number.
 * The instructions before JUMP only compute, and those from LOAD4 on deal with the world outside.
 */
#pragma once

#include <glib.h>

/* clang-format off */
#define GSC_OPCODES(X)                                                                             \
    X(MOVE,       "wr--") /* a = b */                                                              \
    X(CHECK,      "wr--") /* a = b, or 0 and a finding if b is unset */                            \
    X(SELECT,     "wrrr") /* a = b ? c : d */                                                      \
    X(PICK,       "wrrr") /* a = c < lanes ? register (b + c) : d */                               \
    X(ADD,        "wrr-") /* a = b + c, in 64 bits */                                              \
    X(SUB,        "wrr-")                                                                          \
    X(MUL,        "wrr-")                                                                          \
    X(ADD32,      "wrr-") /* the same in 32 bits */                                                \
    X(SUB32,      "wrr-")                                                                          \
    X(MUL32,      "wrr-")                                                                          \
    X(AND,        "wrr-")                                                                          \
    X(OR,         "wrr-")                                                                          \
    X(XOR,        "wrr-")                                                                          \
    X(SHL,        "wrrk") /* a = b << c, in d bits */                                              \
    X(LSHR,       "wrrk")                                                                          \
    X(ASHR,       "wrrk")                                                                          \
    X(SDIV,       "wrrk") /* a = b / c, in d bits; 0 and a finding if there is no such number */   \
    X(SREM,       "wrrk")                                                                          \
    X(UDIV,       "wrrk")                                                                          \
    X(UREM,       "wrrk")                                                                          \
    X(WRAP,       "wr-k") /* a = the low d bits of b */                                            \
    X(INDEX,      "wrrk") /* a = b + c * d */                                                      \
    X(EQ,         "wrr-") /* a = b == c */                                                         \
    X(LT,         "wrr-")                                                                          \
    X(ULT,        "wrr-")                                                                          \
    X(FADD,       "wrr-") /* a = b + c, as floats */                                               \
    X(FSUB,       "wrr-")                                                                          \
    X(FMUL,       "wrr-")                                                                          \
    X(FDIV,       "wrr-")                                                                          \
    X(FCMP,       "wrrk") /* a = b relates to c in one of the GscRelation ways in d */             \
    X(DADD,       "wrr-") /* the same as doubles */                                                \
    X(DSUB,       "wrr-")                                                                          \
    X(DMUL,       "wrr-")                                                                          \
    X(DDIV,       "wrr-")                                                                          \
    X(DCMP,       "wrrk")                                                                          \
    X(TO_FLOAT,   "wr--") /* a = (float)b, from a signed integer */                                \
    X(WIDEN,      "wr--") /* a = (double)b, from a float */                                        \
    X(NARROW,     "wr--") /* a = (float)b, from a double */                                        \
    X(CONVERT,    "wr-k") /* a = b from `type` to type d, by the GscConversion `mode` */           \
    X(CALL,       "wrrr") /* a = builtin number `mask` (b, c, d), of `type` */                     \
    X(JUMP,       "--j-") /* go to c */                                                            \
    X(IF_EQ,      "rrjj") /* go to a == b ? c : d */                                               \
    X(IF_LT,      "rrjj")                                                                          \
    X(IF_ULT,     "rrjj")                                                                          \
    X(SPIN,       "----") /* ends a turn of a loop that may be a wait */                           \
    X(RETURN,     "----")                                                                          \
    X(LOAD4,      "wrrk") /* a = the 4 bytes at b + c * d */                                       \
    X(STORE4,     "rrrk")                                                                          \
    X(LOAD,       "wrrk") /* the same for the lanes in `mask`, `size` bytes each, from a on */     \
    X(STORE,      "rrrk")                                                                          \
    X(ATOMIC,     "wrrr") /* a = *b, which the GscOperation `mode` combines with c; d compares */  \
    X(COPY,       "rrr-") /* c bytes from b to a */                                                \
    X(FILL,       "rrr-") /* c bytes of value b at a */                                            \
    X(FORGET,     "---k") /* private object d becomes unset */                                     \
    X(BOUND,      "-rrk") /* a finding unless c indexes the d elements of the array at b */        \
    X(BARRIER,    "-r-k") /* with fences b. These four list their loops' counters at extra d */    \
    X(COLLECTIVE, "wrkk") /* a = the values in GscOpReach `mask`, combined by `mode` */            \
    X(ASYNC_COPY, "wrkk") /* a = its event. Elements have `size` bytes */                          \
    X(ASYNC_WAIT, "wrkk") /* These three and the next read the c registers from b on */            \
    X(SERVICE,    "wrkk") /* the GscService `mode`, with the list at extra d */                    \
    X(UNDEFINED,  "----") /* a finding: the compiler saw that this has no defined result */
/* clang-format on */

typedef enum {
#define X(name, format) GSC_OP_##name,
    GSC_OPCODES(X)
#undef X
} GscOpcode;

/* These are the bits of LLVM's floating-point predicates. */
typedef enum {
    GSC_RELATION_EQUAL = 1,
    GSC_RELATION_GREATER = 2,
    GSC_RELATION_LESS = 4,
    GSC_RELATION_UNORDERED = 8,
} GscRelation;

/* A COLLECTIVE's operands are a value, an argument, and what to give if the item that it asks for
 * is absent. An ASYNC_COPY's are to, from, count, both strides and an event; an ASYNC_WAIT's are a
 * count and a pointer to events. */
typedef enum {
    GSC_REACH_ALL, /* in clusters of as many items as the argument says, unless that is 0 */
    GSC_REACH_INCLUSIVE,
    GSC_REACH_EXCLUSIVE,
    GSC_REACH_ONE,        /* the item that the argument names, which is the same for all */
    GSC_REACH_ANY,        /* the same, where each may name another */
    GSC_REACH_ACTIVE = 8, /* added to these where only some items need make the call */
} GscOpReach;

/* What an item asks of the simulator without taking a step, with the operands. */
typedef enum {
    GSC_SERVICE_WIDEN, /* a value is widened that comes from the SIGNED arithmetic whose `mask`s are
                          listed */
    GSC_SERVICE_PRINT, /* format, values; each value's type and lanes are listed */
    GSC_SERVICE_SPACE, /* pointer; gives the GscFence of its memory */
    GSC_SERVICE_ORDER, /* order, order on failure, scope: of the next ATOMIC */
    GSC_SERVICE_FENCE, /* fences, order, scope */
    GSC_SERVICE_LINE,  /* for the cost, a line begins; the loops' counters are listed */
    GSC_SERVICE_ACCESS, /* the same for the access that is the next instruction */
} GscService;

/* Stands for a pointer among the types of printed values. */
#define GSC_PRINT_POINTER GSC_N_TYPES

/* The values of OpenCL's memory_order and memory_scope. */
typedef enum {
    GSC_MEMORY_ORDER_RELAXED,
    GSC_MEMORY_ORDER_ACQUIRE = 2,
    GSC_MEMORY_ORDER_RELEASE,
    GSC_MEMORY_ORDER_ACQ_REL,
    GSC_MEMORY_ORDER_SEQ_CST,
} GscMemoryOrder;

typedef enum {
    GSC_SCOPE_WORK_ITEM,
    GSC_SCOPE_WORK_GROUP,
    GSC_SCOPE_DEVICE,
    GSC_SCOPE_ALL_DEVICES,
    GSC_SCOPE_SUB_GROUP,
} GscMemoryScope;

typedef enum {
    GSC_FENCE_LOCAL = 1,
    GSC_FENCE_GLOBAL = 2,
} GscFence;

typedef enum {
    GSC_INSTRUCTION_QUIET = 1 << 0,     /* a CHECK that makes no finding */
    GSC_INSTRUCTION_GUESS = 1 << 1,     /* a load that a compare-and-swap will verify */
    GSC_INSTRUCTION_DOUBTFUL = 1 << 2,  /* a store of a value that may be unset */
    GSC_INSTRUCTION_STEERS = 1 << 3,    /* an atomic or volatile read that may decide a branch */
    GSC_INSTRUCTION_SUB_GROUP = 1 << 4, /* a meeting of one sub-group */
    GSC_INSTRUCTION_SIGNED = 1 << 5,    /* arithmetic whose overflow is undefined */
    GSC_INSTRUCTION_COUNTS = 1 << 6,    /* an access whose value goes nowhere but into its cell */
} GscInstructionFlags;

typedef struct {
    guint8 op;    /* GscOpcode */
    guint8 flags; /* GscInstructionFlags */
    guint8 type;  /* GscType */
    guint8 mode;
    guint8 size, lanes;
    guint16 mask;
    guint32 a, b, c, d;
    guint32 line;
    guint16 column;
    guint32 align : 8;  /* the bits of an address that must be zero */
    guint32 scope : 24; /* in a kernel lowered for stepping; else its GscLoop, or 0 */
} GscInstruction;

/* Whether it stores some lanes of a vector, and leaves others. */
static inline gboolean gsc_instruction_stores_part(const GscInstruction *self)
{
    return self->op == GSC_OP_STORE && self->mask != (1u << self->lanes) - 1;
}

/* Registers that the machine fills. Those with three dimensions take three places. */
enum {
    GSC_REGISTER_ZERO,
    GSC_REGISTER_GLOBAL_ID,
    GSC_REGISTER_LOCAL_ID = GSC_REGISTER_GLOBAL_ID + 3,
    GSC_REGISTER_GROUP_ID = GSC_REGISTER_LOCAL_ID + 3,
    GSC_REGISTER_GLOBAL_OFFSET = GSC_REGISTER_GROUP_ID + 3,
    GSC_REGISTER_GLOBAL_SIZE = GSC_REGISTER_GLOBAL_OFFSET + 3,
    GSC_REGISTER_LOCAL_SIZE = GSC_REGISTER_GLOBAL_SIZE + 3,
    GSC_REGISTER_ENQUEUED_SIZE = GSC_REGISTER_LOCAL_SIZE + 3,
    GSC_REGISTER_NUM_GROUPS = GSC_REGISTER_ENQUEUED_SIZE + 3,
    GSC_REGISTER_WORK_DIM = GSC_REGISTER_NUM_GROUPS + 3,
    GSC_REGISTER_SUB_GROUP_SIZE,
    GSC_N_FIXED_REGISTERS,
};
