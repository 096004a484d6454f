#include "workers/sim/compile/gsc-loops.h"

#include "workers/sim/compile/gsc-lower-values.h"

/* Whether nothing is stored between the variable's change and the end of the turn. */
static gboolean changes_last(LLVMValueRef phi, LLVMBasicBlockRef latch)
{
    guint edge = 0;
    while (LLVMGetIncomingBlock(phi, edge) != latch)
        edge++;
    LLVMValueRef at = LLVMGetIncomingValue(phi, edge);
    if (!LLVMIsAInstruction(at) || LLVMGetInstructionParent(at) != latch)
        return FALSE;
    while (at && !LLVMIsAStoreInst(at) && !LLVMIsACallInst(at))
        at = LLVMGetNextInstruction(at);
    return at == NULL;
}

/* The one that the loop's condition tests, or NULL. */
static LLVMValueRef find_variable(LLVMBasicBlockRef head, LLVMBasicBlockRef latch)
{
    LLVMValueRef branch = LLVMGetBasicBlockTerminator(head);
    LLVMValueRef test = LLVMIsABranchInst(branch) && LLVMIsConditional(branch)
                            ? LLVMIsAICmpInst(LLVMGetCondition(branch))
                            : NULL;
    for (guint i = 0; test && i < 2; i++) {
        LLVMValueRef value = LLVMGetOperand(test, i);
        value = LLVMIsACastInst(value) ? LLVMGetOperand(value, 0) : value;
        if (LLVMIsAPHINode(value) && LLVMGetInstructionParent(value) == head &&
            LLVMGetTypeKind(LLVMTypeOf(value)) == LLVMIntegerTypeKind && changes_last(value, latch))
            return value;
    }
    return NULL;
}

void gsc_loops_enter_block(GscLowering *self)
{
    GArray *loops = self->kernel->loops;
    while (self->scope > 0 && g_array_index(loops, GscLoop, self->scope).last_block < self->block)
        self->scope = g_array_index(loops, GscLoop, self->scope).outer;
    const GscBlock *head = gsc_graph_get_block(self->graph, self->block);
    if (self->form != GSC_FORM_RUN || !head->counter)
        return;
    guint latch = g_array_index(head->predecessors, guint, head->predecessors->len - 1);
    LLVMValueRef variable = find_variable(head->ir, gsc_graph_get_block(self->graph, latch)->ir);
    size_t length = 0;
    const char *whole = variable ? LLVMGetValueName2(variable, &length) : "";
    g_autofree char *name = g_strndup(whole, strcspn(whole, "."));
    if (!*name)
        return;
    GscLoop loop = {g_intern_string(name), gsc_lower_pass(self, variable).at[0],
                    LLVMGetIntTypeWidth(LLVMTypeOf(variable)), self->scope, latch};
    self->scope = g_array_append_val(loops, loop)->len - 1;
}
