#include "workers/sim/compile/gsc-widening.h"

#define MAX_FOLLOWED 48 /* values, back from one use */

struct GscWidening {
    GHashTable *numbers;
    GHashTable *sources;
};

typedef struct {
    LLVMValueRef values[MAX_FOLLOWED];
    guint count;
} Trail;

static void follow(Trail *trail, LLVMValueRef value)
{
    for (guint i = 0; i < trail->count; i++) {
        if (trail->values[i] == value)
            return;
    }
    if (LLVMIsAInstruction(value) && trail->count < MAX_FOLLOWED)
        trail->values[trail->count++] = value;
}

static gboolean stores_into(LLVMValueRef instruction, LLVMValueRef variable)
{
    return LLVMIsAStoreInst(instruction) && LLVMGetOperand(instruction, 1) == variable;
}

/* A variable that stayed in memory is followed only to a store that is sure to be the last. */
static void follow_variable(Trail *trail, LLVMValueRef load)
{
    LLVMValueRef variable = LLVMGetOperand(load, 0), store = load;
    if (!LLVMIsAAllocaInst(variable))
        return;
    while (store && !stores_into(store, variable))
        store = LLVMGetPreviousInstruction(store);
    if (store) {
        follow(trail, LLVMGetOperand(store, 0));
        return;
    }
    for (LLVMUseRef use = LLVMGetFirstUse(variable); use; use = LLVMGetNextUse(use)) {
        if (!stores_into(LLVMGetUser(use), variable))
            continue;
        if (store)
            return;
        store = LLVMGetUser(use);
    }
    if (store)
        follow(trail, LLVMGetOperand(store, 0));
}

/* A mask, a remainder or a shift to the right gives a value that is in range again. */
static void follow_operands(Trail *trail, LLVMValueRef value)
{
    LLVMOpcode opcode = LLVMGetInstructionOpcode(value);
    if (opcode == LLVMLoad)
        follow_variable(trail, value);
    if (opcode != LLVMAdd && opcode != LLVMSub && opcode != LLVMMul && opcode != LLVMPHI &&
        opcode != LLVMSelect)
        return;
    for (int i = opcode == LLVMSelect; i < LLVMGetNumOperands(value); i++)
        follow(trail, LLVMGetOperand(value, (guint)i));
}

static void follow_use(Trail *trail, LLVMValueRef use)
{
    if (LLVMIsASExtInst(use) ||
        (LLVMIsAZExtInst(use) && LLVMIsAGetElementPtrInst(gsc_ir_get_only_user(use))))
        follow(trail, LLVMGetOperand(use, 0));
    for (int i = 1; LLVMIsAGetElementPtrInst(use) && i < LLVMGetNumOperands(use); i++)
        follow(trail, LLVMGetOperand(use, (guint)i));
}

static void study(GscWidening *self, LLVMValueRef use)
{
    Trail trail = {.count = 0};
    g_autoptr(GArray) sources = NULL;
    follow_use(&trail, use);
    for (guint i = 0; i < trail.count; i++) {
        LLVMValueRef value = trail.values[i];
        follow_operands(&trail, value);
        if (!gsc_ir_is_signed(value))
            continue;
        guint32 number = gsc_widening_get_number(self, value);
        number = number ? number : g_hash_table_size(self->numbers) % G_MAXUINT16 + 1;
        g_hash_table_insert(self->numbers, value, GUINT_TO_POINTER(number));
        sources = sources ? sources : g_array_new(FALSE, FALSE, sizeof number);
        g_array_append_val(sources, number);
    }
    if (sources)
        g_hash_table_insert(self->sources, use, g_steal_pointer(&sources));
}

GscWidening *gsc_widening_new(LLVMValueRef kernel)
{
    GscWidening *self = g_new(GscWidening, 1);
    *self = (GscWidening){g_hash_table_new(NULL, NULL),
                          g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref)};
    for (LLVMValueRef at = gsc_ir_first(kernel); at; at = gsc_ir_next(at))
        study(self, at);
    return self;
}

void gsc_widening_free(GscWidening *self)
{
    g_hash_table_unref(self->numbers);
    g_hash_table_unref(self->sources);
    g_free(self);
}

guint16 gsc_widening_get_number(const GscWidening *self, LLVMValueRef arithmetic)
{
    return (guint16)GPOINTER_TO_UINT(g_hash_table_lookup(self->numbers, arithmetic));
}

const GArray *gsc_widening_get_sources(const GscWidening *self, LLVMValueRef use)
{
    return g_hash_table_lookup(self->sources, use);
}
