#include "workers/sim/compile/gsc-lower-control.h"

#include "workers/sim/compile/gsc-lower-arithmetic.h"

#include <glib/gi18n.h>

#define MAX_THREADED_JUMPS 16

typedef struct {
    guint32 to, from;
    LLVMValueRef value;
} Move;

gboolean gsc_lower_is_branch_condition(LLVMValueRef instruction)
{
    LLVMValueRef user = LLVMIsAICmpInst(instruction) ? gsc_ir_get_only_user(instruction) : NULL;
    return user && LLVMIsABranchInst(user) && LLVMGetNextInstruction(instruction) == user;
}

static GArray *list_moves(GscLowering *self, const GscBlock *target)
{
    GArray *moves = g_array_new(FALSE, FALSE, sizeof(Move));
    LLVMBasicBlockRef here = gsc_graph_get_block(self->graph, self->block)->ir;
    for (LLVMValueRef phi = LLVMGetFirstInstruction(target->ir); LLVMIsAPHINode(phi);
         phi = LLVMGetNextInstruction(phi)) {
        guint edge = 0;
        while (LLVMGetIncomingBlock(phi, edge) != here)
            edge++;
        LLVMValueRef value = LLVMGetIncomingValue(phi, edge);
        GscLanes to = gsc_lower_pass(self, phi), from = gsc_lower_pass(self, value);
        for (guint i = 0; i < to.count; i++) {
            Move move = {to.at[i], from.at[i], value};
            if (move.to != move.from)
                g_array_append_val(moves, move);
        }
    }
    return moves;
}

static guint count_readers(const GArray *moves, guint32 read)
{
    guint count = 0;
    for (guint i = 0; i < moves->len; i++)
        count += g_array_index(moves, Move, i).from == read;
    return count;
}

/* The `i + 1` that ends a loop can write straight into `i`. */
static void merge_last_move(GscLowering *self, GArray *moves)
{
    for (guint i = 0; i < moves->len; i++) {
        const Move *move = &g_array_index(moves, Move, i);
        if (!LLVMIsABinaryOperator(move->value) || !gsc_ir_get_only_user(move->value) ||
            LLVMGetInstructionParent(move->value) !=
                gsc_graph_get_block(self->graph, self->block)->ir)
            continue;
        GscInstruction *last = gsc_lowering_get_last(self);
        if (gsc_opcode_get_format(last->op)[0] == 'w' && last->a == move->from &&
            count_readers(moves, move->to) == 0) {
            last->a = move->to;
            g_array_remove_index_fast(moves, i);
            return;
        }
    }
}

/* The moves happen all at once, so a register is saved if another move has yet to read it. */
static void emit_moves(GscLowering *self, GArray *moves)
{
    while (moves->len > 0) {
        guint next = 0;
        while (next + 1 < moves->len && count_readers(moves, g_array_index(moves, Move, next).to))
            next++;
        Move move = g_array_index(moves, Move, next);
        g_array_remove_index(moves, next);
        guint32 saved = count_readers(moves, move.to)
                            ? gsc_lowering_compute(self, GSC_OP_MOVE, move.to, 0, 0)
                            : 0;
        for (guint i = 0; i < moves->len; i++) {
            if (g_array_index(moves, Move, i).from == move.to)
                g_array_index(moves, Move, i).from = saved;
        }
        gsc_lowering_emit(self, GSC_OP_MOVE, move.to, move.from, 0, 0);
    }
}

/* Does all that taking an edge does, and returns the label to go on from. */
static guint32 cross(GscLowering *self, LLVMBasicBlockRef ir, gboolean only_edge)
{
    guint index = gsc_graph_find(self->graph, ir);
    const GscBlock *target = gsc_graph_get_block(self->graph, index);
    gboolean closes_loop = index <= self->block;
    g_autoptr(GArray) moves = list_moves(self, target);
    if (only_edge)
        merge_last_move(self, moves);
    emit_moves(self, moves);
    if (target->counter)
        gsc_lowering_emit(self, GSC_OP_ADD, target->counter, closes_loop ? target->counter : 0,
                          gsc_lowering_constant(self, closes_loop), 0);
    if (closes_loop && target->may_wait)
        gsc_lowering_emit(self, GSC_OP_SPIN, 0, 0, 0, 0);
    return index;
}

static guint32 add_label(GscLowering *self, guint32 position)
{
    return g_array_append_val(self->labels, position)->len - 1;
}

static guint32 lower_edge(GscLowering *self, LLVMBasicBlockRef ir)
{
    guint32 start = self->kernel->code->len, label = cross(self, ir, FALSE);
    if (self->kernel->code->len == start)
        return label;
    gsc_lowering_emit(self, GSC_OP_JUMP, 0, 0, label, 0);
    return add_label(self, start);
}

static void lower_jump(GscLowering *self, LLVMBasicBlockRef ir, gboolean only_edge)
{
    guint32 label = cross(self, ir, only_edge);
    if (label != self->block + 1)
        gsc_lowering_emit(self, GSC_OP_JUMP, 0, 0, label, 0);
}

/* Without `no`, the branch goes on to whatever is emitted next. */
static void lower_fork(GscLowering *self, GscOpcode op, guint32 x, guint32 y, LLVMBasicBlockRef yes,
                       LLVMBasicBlockRef no)
{
    guint position = self->kernel->code->len;
    gsc_lowering_emit(self, op, x, y, 0, 0);
    guint32 taken = lower_edge(self, yes);
    guint32 other = no ? lower_edge(self, no) : add_label(self, self->kernel->code->len);
    gsc_kernel_get_instruction(self->kernel, position)->c = taken;
    gsc_kernel_get_instruction(self->kernel, position)->d = other;
}

static void lower_branch(GscLowering *self, LLVMValueRef branch)
{
    LLVMValueRef condition = LLVMGetCondition(branch);
    GscLoweredTest how = {GSC_OP_EQ, FALSE, TRUE};
    guint32 x, y = GSC_REGISTER_ZERO;
    if (gsc_lower_is_branch_condition(condition)) {
        GscLocation location = gsc_debug_locate(condition);
        self->line = location.line ? location.line : self->line;
        self->column = location.line ? location.column : self->column;
        how = gsc_lower_get_comparison(condition);
        x = gsc_lower_use_scalar(self, condition, how.swapped);
        y = gsc_lower_use_scalar(self, condition, !how.swapped);
    } else {
        x = gsc_lower_use(self, condition).at[0];
    }
    GscOpcode op = how.op == GSC_OP_EQ   ? GSC_OP_IF_EQ
                   : how.op == GSC_OP_LT ? GSC_OP_IF_LT
                                         : GSC_OP_IF_ULT;
    lower_fork(self, op, x, y, LLVMGetSuccessor(branch, how.negated),
               LLVMGetSuccessor(branch, !how.negated));
}

static LLVMValueRef get_case(LLVMValueRef choice, guint successor)
{
#if LLVM_VERSION_MAJOR >= 22
    return LLVMGetSwitchCaseValue(choice, successor);
#else
    return LLVMGetOperand(choice, 2 * successor);
#endif
}

static void lower_switch(GscLowering *self, LLVMValueRef choice)
{
    guint32 value = gsc_lower_use_scalar(self, choice, 0);
    for (guint i = 1; i < LLVMGetNumSuccessors(choice); i++)
        lower_fork(self, GSC_OP_IF_EQ, value, gsc_lower_use(self, get_case(choice, i)).at[0],
                   LLVMGetSuccessor(choice, i), NULL);
    lower_jump(self, LLVMGetSwitchDefaultDest(choice), FALSE);
}

void gsc_lower_terminator(GscLowering *self, LLVMValueRef instruction)
{
    switch (LLVMGetInstructionOpcode(instruction)) {
    case LLVMBr:
        if (LLVMIsConditional(instruction))
            lower_branch(self, instruction);
        else
            lower_jump(self, LLVMGetSuccessor(instruction, 0), TRUE);
        break;
    case LLVMSwitch:
        lower_switch(self, instruction);
        break;
    case LLVMUnreachable:
        gsc_lowering_emit(self, GSC_OP_UNDEFINED, 0, 0, 0, 0);
        G_GNUC_FALLTHROUGH;
    case LLVMRet:
        gsc_lowering_emit(self, GSC_OP_RETURN, 0, 0, 0, 0);
        break;
    default:
        gsc_lowering_refuse(self, _("an operation outside OpenCL C"));
    }
}

static guint32 pass_jumps(const GscKernel *kernel, guint32 position)
{
    for (guint i = 0; i < MAX_THREADED_JUMPS; i++) {
        const GscInstruction *at = gsc_kernel_get_instruction(kernel, position);
        position = at->op == GSC_OP_JUMP ? at->c : position;
    }
    return position;
}

static void for_each_target(GscLowering *self, gboolean resolve)
{
    for (guint i = 0; i < self->kernel->code->len; i++) {
        GscInstruction *at = gsc_kernel_get_instruction(self->kernel, i);
        guint32 *targets[] = {&at->c, &at->d};
        for (guint t = 0; t < G_N_ELEMENTS(targets); t++) {
            if (gsc_opcode_get_format(at->op)[2 + t] == 'j')
                *targets[t] = resolve ? g_array_index(self->labels, guint32, *targets[t])
                                      : pass_jumps(self->kernel, *targets[t]);
        }
    }
}

void gsc_lower_link(GscLowering *self)
{
    for_each_target(self, TRUE);
    for_each_target(self, FALSE);
    /* A jump to a branch becomes that branch, so a turn of a loop takes only one. */
    for (guint i = 0; i < self->kernel->code->len; i++) {
        GscInstruction *at = gsc_kernel_get_instruction(self->kernel, i);
        const GscInstruction *target =
            at->op == GSC_OP_JUMP ? gsc_kernel_get_instruction(self->kernel, at->c) : at;
        if (gsc_opcode_get_format(target->op)[3] == 'j')
            *at = *target;
    }
}
