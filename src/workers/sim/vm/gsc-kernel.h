/* A kernel as bytecode, with all that running and explaining it needs. Nothing here knows LLVM. */
#pragma once

#include "model/gsc-description.h"
#include "workers/sim/vm/gsc-opcodes.h"
#include "workers/sim/vm/gsc-shape.h"
#include "workers/sim/vm/gsc-word.h"

/* Something that a pointer can point into, or that an unset value can name. */
typedef struct {
    const char *name;   /* interned; NULL if the compiler made it */
    const char *symbol; /* interned; of a variable outside the kernels, which they all share */
    GscSpace space;
    const GscShape *shape; /* of the variable, or of one element behind a parameter */
    gboolean is_parameter; /* a pointer's target: the launch gives its memory */
    gboolean is_written;   /* FALSE only if no instruction can store into it */
    gboolean ends_early;   /* a called function's, which is unset again when that returns */
    gsize size;
    gsize offset;     /* of a private object, in the item's private memory */
    guint asked_line; /* of a shuffle or a broadcast, whose undefined result names this object */
    guint8 *initial;  /* owned; of a variable outside the kernels */
} GscObject;

typedef struct {
    guint object;       /* for a pointer or a struct; else 0 */
    guint first, lanes; /* its registers */
    guint lane_size;
} GscKernelArgument;

/* A private variable that stepping can show. */
typedef struct {
    const char *name; /* interned */
    const GscShape *shape;
    guint object, scope, line;
} GscVariable;

/* A loop with a barrier, and the variable that tells its turns apart. */
typedef struct {
    const char *name;  /* interned */
    guint value, bits; /* its register, and its width */
    guint outer, last_block;
} GscLoop;

typedef struct {
    GArray *code;      /* GscInstruction */
    GArray *extras;    /* guint32: lists that instructions refer to, each led by its length */
    GArray *registers; /* GscWord, as an item starts */
    GArray *objects;   /* GscObject */
    GArray *arguments; /* GscKernelArgument */
    GArray *variables; /* GscVariable */
    GArray *scopes;    /* guint32, each scope's parent; scope 0 is outside all functions */
    GArray *loops;     /* GscLoop, from 1 */
    guint n_counters;  /* the registers after the fixed ones count turns of loops with barriers */
    gsize private_size;
    GscSignature *signature;
    gboolean steered; /* the order of atomic or volatile accesses can decide a branch */
    gboolean ordered; /* more than its barriers decides which of its accesses race */
    gboolean relaxes; /* it asks for a memory order that is weaker than the simulator's */
    gboolean has_sub_groups;
} GscKernel;

/* All forms of a kernel take the same steps. */
typedef enum {
    GSC_FORM_RUN,
    GSC_FORM_STEP, /* its variables stay in memory, where they can be shown */
    GSC_FORM_COST, /* it tells a tally of each line and access */
    GSC_N_FORMS,
} GscKernelForm;

typedef struct {
    guint32 first, count;
} GscRegisterRun;

GscKernel *gsc_kernel_new(void);
void gsc_kernel_free(GscKernel *self);

const char *gsc_opcode_get_format(GscOpcode op);
/* The registers that field a, b, c or d names, by its number from 0. */
GscRegisterRun gsc_instruction_get_registers(const GscInstruction *self, guint field);
gboolean gsc_kernel_uses(const GscKernel *self, GscOpcode op);
/* One instruction a line, with constants in place of their registers. */
char *gsc_kernel_disassemble(const GscKernel *self);
/* As the source would write it, such as "tile[2][3]". The pointer may be out of bounds. */
char *gsc_kernel_name_cell(const GscKernel *self, GscWord pointer, gsize size);

/* A number that names no object gives the null one. */
static inline GscObject *gsc_kernel_get_object(const GscKernel *self, guint index)
{
    return &g_array_index(self->objects, GscObject, index < self->objects->len ? index : 0);
}

static inline GscInstruction *gsc_kernel_get_instruction(const GscKernel *self, guint position)
{
    return &g_array_index(self->code, GscInstruction, position);
}

static inline const guint32 *gsc_kernel_get_extra(const GscKernel *self, guint index)
{
    return &g_array_index(self->extras, guint32, index);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(GscKernel, gsc_kernel_free)
