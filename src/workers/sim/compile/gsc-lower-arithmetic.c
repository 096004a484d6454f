#include "workers/sim/compile/gsc-lower-arithmetic.h"

#include <glib/gi18n.h>

GscLoweredTest gsc_lower_get_comparison(LLVMValueRef instruction)
{
    static const GscLoweredTest comparisons[] = {
        [LLVMIntEQ] = {GSC_OP_EQ, FALSE, FALSE},   [LLVMIntNE] = {GSC_OP_EQ, FALSE, TRUE},
        [LLVMIntULT] = {GSC_OP_ULT, FALSE, FALSE}, [LLVMIntUGE] = {GSC_OP_ULT, FALSE, TRUE},
        [LLVMIntUGT] = {GSC_OP_ULT, TRUE, FALSE},  [LLVMIntULE] = {GSC_OP_ULT, TRUE, TRUE},
        [LLVMIntSLT] = {GSC_OP_LT, FALSE, FALSE},  [LLVMIntSGE] = {GSC_OP_LT, FALSE, TRUE},
        [LLVMIntSGT] = {GSC_OP_LT, TRUE, FALSE},   [LLVMIntSLE] = {GSC_OP_LT, TRUE, TRUE},
    };
    return comparisons[LLVMGetICmpPredicate(instruction)];
}

static guint32 make_unsigned(GscLowering *self, guint32 value, guint bits)
{
    guint32 mask = gsc_lowering_constant(self, gsc_word_unsigned(GSC_TRUE, bits));
    return bits == 64 ? value : gsc_lowering_compute(self, GSC_OP_AND, value, mask, 0);
}

static guint32 compare(GscLowering *self, LLVMValueRef instruction, guint32 x, guint32 y)
{
    GscLoweredTest how = gsc_lower_get_comparison(instruction);
    guint32 result =
        gsc_lowering_compute(self, how.op, how.swapped ? y : x, how.swapped ? x : y, 0);
    return how.negated ? gsc_lowering_compute(self, GSC_OP_EQ, result, GSC_REGISTER_ZERO, 0)
                       : result;
}

static guint32 combine(GscLowering *self, LLVMValueRef instruction, guint bits, guint32 x,
                       guint32 y)
{
    /* For 32 bits, then for any other width. */
    static const GscOpcode ops[][2] = {
        [LLVMAdd] = {GSC_OP_ADD32, GSC_OP_ADD},
        [LLVMSub] = {GSC_OP_SUB32, GSC_OP_SUB},
        [LLVMMul] = {GSC_OP_MUL32, GSC_OP_MUL},
        [LLVMAnd] = {GSC_OP_AND, GSC_OP_AND},
        [LLVMOr] = {GSC_OP_OR, GSC_OP_OR},
        [LLVMXor] = {GSC_OP_XOR, GSC_OP_XOR},
        [LLVMShl] = {GSC_OP_SHL, GSC_OP_SHL},
        [LLVMLShr] = {GSC_OP_LSHR, GSC_OP_LSHR},
        [LLVMAShr] = {GSC_OP_ASHR, GSC_OP_ASHR},
        [LLVMSDiv] = {GSC_OP_SDIV, GSC_OP_SDIV},
        [LLVMSRem] = {GSC_OP_SREM, GSC_OP_SREM},
        [LLVMUDiv] = {GSC_OP_UDIV, GSC_OP_UDIV},
        [LLVMURem] = {GSC_OP_UREM, GSC_OP_UREM},
        [LLVMFAdd] = {GSC_OP_FADD},
        [LLVMFSub] = {GSC_OP_FSUB},
        [LLVMFMul] = {GSC_OP_FMUL},
        [LLVMFDiv] = {GSC_OP_FDIV},
        [LLVMFCmp] = {GSC_OP_FCMP},
    };
    LLVMOpcode opcode = gsc_ir_get_opcode(instruction);
    if (opcode == LLVMICmp)
        return compare(self, instruction, x, y);
    GscOpcode op = opcode < G_N_ELEMENTS(ops) ? ops[opcode][0] : GSC_OP_MOVE;
    if (op == GSC_OP_MOVE) {
        gsc_lowering_refuse(self, _("an operation outside OpenCL C"));
        return x;
    }
    if (op >= GSC_OP_FADD)
        return gsc_lowering_compute_real(
            self, op, gsc_lowering_get_type(self, LLVMTypeOf(LLVMGetOperand(instruction, 0)), TRUE),
            x, y, opcode == LLVMFCmp ? LLVMGetFCmpPredicate(instruction) : 0);
    op = ops[opcode][bits != 32];
    guint32 result = gsc_lowering_compute(self, op, x, y, bits);
    if (gsc_ir_is_signed(instruction) && bits >= 32) {
        gsc_lowering_get_last(self)->flags |= GSC_INSTRUCTION_SIGNED;
        gsc_lowering_get_last(self)->mask = gsc_widening_get_number(self->widening, instruction);
    }
    return op == GSC_OP_ADD || op == GSC_OP_SUB || op == GSC_OP_MUL
               ? gsc_lowering_wrap(self, result, bits)
               : result;
}

static guint32 cast(GscLowering *self, LLVMValueRef instruction, guint32 x)
{
    LLVMTypeRef from = LLVMTypeOf(LLVMGetOperand(instruction, 0)), to = LLVMTypeOf(instruction);
    LLVMOpcode opcode = gsc_ir_get_opcode(instruction);
    guint bits = gsc_lowering_count_bits(self, from);
    switch (opcode) {
    case LLVMSExt:
        return x;
    case LLVMZExt:
    case LLVMIntToPtr:
        return make_unsigned(self, x, bits);
    case LLVMTrunc:
    case LLVMPtrToInt:
        return gsc_lowering_wrap(self, x, gsc_lowering_count_bits(self, to));
    case LLVMFNeg:
        return gsc_lowering_compute(self, GSC_OP_XOR, x,
                                    gsc_lowering_constant(self, GSC_TRUE << (bits - 1)), 0);
    case LLVMFPToSI:
    case LLVMFPToUI:
        return gsc_lowering_convert(self, x, gsc_lowering_get_type(self, from, TRUE),
                                    gsc_lowering_get_type(self, to, opcode == LLVMFPToSI),
                                    GSC_CONVERSION_TO_ZERO);
    case LLVMUIToFP:
    case LLVMSIToFP:
    case LLVMFPExt:
    case LLVMFPTrunc:
        return gsc_lowering_convert(
            self, bits == 1 && opcode == LLVMUIToFP ? make_unsigned(self, x, 1) : x,
            gsc_lowering_get_type(self, from, opcode != LLVMUIToFP),
            gsc_lowering_get_type(self, to, TRUE), GSC_CONVERSION_NEAREST);
    default:
        gsc_lowering_refuse(self, _("an operation outside OpenCL C"));
        return x;
    }
}

/* The same bits in another number of lanes. */
static GscLanes repack(GscLowering *self, GscLanes from, guint from_bits, guint count, guint bits)
{
    GscLanes to = {count};
    for (guint i = 0; i < MAX(from.count, count); i++) {
        if (from.count < count) {
            guint32 shift = gsc_lowering_constant(self, i * bits % from_bits);
            guint32 part =
                gsc_lowering_compute(self, GSC_OP_ASHR, from.at[i * bits / from_bits], shift, 64);
            to.at[i] = gsc_lowering_wrap(self, part, bits);
        } else {
            guint32 shift = gsc_lowering_constant(self, i * from_bits % bits);
            guint32 part = gsc_lowering_compute(
                self, GSC_OP_SHL, make_unsigned(self, from.at[i], from_bits), shift, bits);
            guint32 *whole = &to.at[i * from_bits / bits];
            *whole = gsc_lowering_compute(self, GSC_OP_OR, *whole, part, 0);
        }
    }
    return to;
}

static GscLanes reinterpret(GscLowering *self, LLVMValueRef instruction, guint count)
{
    LLVMValueRef operand = LLVMGetOperand(instruction, 0);
    GscLanes from = gsc_lower_pass(self, operand);
    guint from_bits = gsc_lowering_count_bits(self, LLVMTypeOf(operand));
    guint bits = gsc_lowering_count_bits(self, LLVMTypeOf(instruction));
    if (from.count == count || self->error)
        return from;
    return repack(self, gsc_lowering_check(self, from), from_bits, count, bits);
}

static GscLanes shuffle(GscLowering *self, LLVMValueRef instruction, guint count)
{
    GscLanes from[] = {gsc_lower_pass(self, LLVMGetOperand(instruction, 0)),
                       gsc_lower_pass(self, LLVMGetOperand(instruction, 1))};
    GscLanes to = {count};
    for (guint i = 0; i < count && !self->error; i++) {
        int lane = LLVMGetMaskValue(instruction, i);
        if (lane >= 0)
            to.at[i] = from[(guint)lane / from[0].count].at[(guint)lane % from[0].count];
    }
    return to;
}

static guint32 use_lane(GscLowering *self, LLVMValueRef index, guint count)
{
    guint32 lane = gsc_lower_use(self, index).at[0];
    gsc_lowering_emit(self, GSC_OP_BOUND, 0, GSC_REGISTER_ZERO, lane, count);
    return lane;
}

static GscLanes insert(GscLowering *self, LLVMValueRef instruction)
{
    GscLanes vector = gsc_lower_pass(self, LLVMGetOperand(instruction, 0));
    guint32 value = gsc_lower_pass(self, LLVMGetOperand(instruction, 1)).at[0];
    LLVMValueRef index = LLVMGetOperand(instruction, 2);
    if (LLVMIsAConstantInt(index)) {
        vector.at[LLVMConstIntGetZExtValue(index) % GSC_MAX_LANES] = value;
        return vector;
    }
    guint32 chosen = use_lane(self, index, vector.count);
    for (guint i = 0; i < vector.count; i++) {
        guint32 here =
            gsc_lowering_compute(self, GSC_OP_EQ, chosen, gsc_lowering_constant(self, i), 0);
        vector.at[i] = gsc_lowering_choose(self, here, value, vector.at[i]);
    }
    return vector;
}

static guint32 extract(GscLowering *self, LLVMValueRef instruction)
{
    GscLanes vector = gsc_lower_pass(self, LLVMGetOperand(instruction, 0));
    LLVMValueRef index = LLVMGetOperand(instruction, 1);
    if (LLVMIsAConstantInt(index))
        return vector.at[LLVMConstIntGetZExtValue(index) % GSC_MAX_LANES];
    guint32 chosen = use_lane(self, index, vector.count);
    guint32 first = gsc_lowering_gather(self, vector.at, vector.count);
    guint32 result = gsc_lowering_compute(self, GSC_OP_PICK, first, chosen, GSC_REGISTER_ZERO);
    gsc_lowering_get_last(self)->lanes = vector.count;
    self->doubtful->data[result] = g_hash_table_contains(self->facts->doubtful, instruction);
    return result;
}

static GscLanes choose(GscLowering *self, LLVMValueRef instruction)
{
    GscLanes condition = gsc_lower_use_operand(self, instruction, 0);
    GscLanes yes = gsc_lower_pass(self, LLVMGetOperand(instruction, 1));
    GscLanes no = gsc_lower_pass(self, LLVMGetOperand(instruction, 2));
    for (guint i = 0; i < yes.count; i++)
        yes.at[i] = gsc_lowering_choose(self, gsc_lanes_get(&condition, i), yes.at[i], no.at[i]);
    return yes;
}

static GscLanes lower_by_lane(GscLowering *self, LLVMValueRef instruction)
{
    if (LLVMGetNumOperands(instruction) == 0) {
        gsc_lowering_refuse(self, _("an operation outside OpenCL C"));
        return gsc_lanes_of(GSC_REGISTER_ZERO);
    }
    gboolean is_binary = LLVMGetNumOperands(instruction) > 1;
    guint bits = gsc_lowering_count_bits(self, LLVMTypeOf(LLVMGetOperand(instruction, 0)));
    GscLanes x = gsc_lower_use_operand(self, instruction, 0);
    GscLanes y = is_binary ? gsc_lower_use_operand(self, instruction, 1) : x;
    for (guint i = 0; i < x.count; i++)
        x.at[i] = is_binary ? combine(self, instruction, bits, x.at[i], y.at[i])
                            : cast(self, instruction, x.at[i]);
    return x;
}

GscLanes gsc_lower_arithmetic(GscLowering *self, LLVMValueRef instruction)
{
    guint count = gsc_lowering_count_lanes(self, LLVMTypeOf(instruction));
    switch (gsc_ir_get_opcode(instruction)) {
    case LLVMBitCast:
    case LLVMAddrSpaceCast:
    case LLVMFreeze:
        return reinterpret(self, instruction, count);
    case LLVMShuffleVector:
        return shuffle(self, instruction, count);
    case LLVMInsertElement:
        return insert(self, instruction);
    case LLVMExtractElement:
        return gsc_lanes_of(extract(self, instruction));
    case LLVMSelect:
        return choose(self, instruction);
    default:
        return lower_by_lane(self, instruction);
    }
}
