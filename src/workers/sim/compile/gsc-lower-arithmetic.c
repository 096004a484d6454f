/* Instructions that make a value from values. */
#include "workers/sim/compile/gsc-lower-private.h"

#include <glib/gi18n.h>

guint32 gsc_lower_convert(GscLowering *self, guint32 from, GscType from_type, GscType to_type,
                          guint conversion)
{
    gboolean nearest = conversion == GSC_CONVERSION_NEAREST;
    if (from_type == to_type)
        return from;
    if (from_type == GSC_TYPE_FLOAT && to_type == GSC_TYPE_DOUBLE)
        return gsc_lower_compute(self, GSC_OP_WIDEN, from, 0, 0);
    if (nearest && to_type == GSC_TYPE_FLOAT && from_type == GSC_TYPE_DOUBLE)
        return gsc_lower_compute(self, GSC_OP_NARROW, from, 0, 0);
    if (nearest && to_type == GSC_TYPE_FLOAT && from_type == GSC_TYPE_INT)
        return gsc_lower_compute(self, GSC_OP_TO_FLOAT, from, 0, 0);
    guint32 result = gsc_lower_compute(self, GSC_OP_CONVERT, from, 0, to_type);
    gsc_lower_get_last(self)->type = from_type;
    gsc_lower_get_last(self)->mode = conversion;
    return result;
}

guint32 gsc_lower_choose(GscLowering *self, guint32 condition, guint32 yes, guint32 no)
{
    guint32 result = gsc_lower_compute(self, GSC_OP_SELECT, condition, yes, no);
    self->doubtful->data[result] = self->doubtful->data[yes] || self->doubtful->data[no];
    return result;
}

guint32 gsc_lower_call_builtin(GscLowering *self, const char *name, GscType type, guint32 x,
                               guint32 y, guint32 z)
{
    guint32 result = gsc_lower_compute(self, GSC_OP_CALL, x, y, z);
    gsc_lower_get_last(self)->type = type;
    gsc_lower_get_last(self)->mask = gsc_builtin_find(name, type);
    return result;
}

GscComparison gsc_lower_get_comparison(LLVMValueRef instruction)
{
    static const GscComparison comparisons[] = {
        [LLVMIntEQ] = {GSC_OP_EQ, FALSE, FALSE},   [LLVMIntNE] = {GSC_OP_EQ, FALSE, TRUE},
        [LLVMIntULT] = {GSC_OP_ULT, FALSE, FALSE}, [LLVMIntUGE] = {GSC_OP_ULT, FALSE, TRUE},
        [LLVMIntUGT] = {GSC_OP_ULT, TRUE, FALSE},  [LLVMIntULE] = {GSC_OP_ULT, TRUE, TRUE},
        [LLVMIntSLT] = {GSC_OP_LT, FALSE, FALSE},  [LLVMIntSGE] = {GSC_OP_LT, FALSE, TRUE},
        [LLVMIntSGT] = {GSC_OP_LT, TRUE, FALSE},   [LLVMIntSLE] = {GSC_OP_LT, TRUE, TRUE},
    };
    return comparisons[LLVMGetICmpPredicate(instruction)];
}

static guint32 wrap(GscLowering *self, guint32 value, guint bits)
{
    return bits == 64 ? value : gsc_lower_compute(self, GSC_OP_WRAP, value, 0, bits);
}

static guint32 make_unsigned(GscLowering *self, guint32 value, guint bits)
{
    guint32 mask = gsc_lower_constant(self, gsc_word_unsigned(GSC_TRUE, bits));
    return bits == 64 ? value : gsc_lower_compute(self, GSC_OP_AND, value, mask, 0);
}

static guint32 compare(GscLowering *self, LLVMValueRef instruction, guint32 x, guint32 y)
{
    GscComparison how = gsc_lower_get_comparison(instruction);
    guint32 result = gsc_lower_compute(self, how.op, how.swapped ? y : x, how.swapped ? x : y, 0);
    return how.negated ? gsc_lower_compute(self, GSC_OP_EQ, result, GSC_REGISTER_ZERO, 0) : result;
}

static guint32 combine(GscLowering *self, LLVMValueRef instruction, guint bits, guint32 x,
                       guint32 y)
{
    /* For 32 bits, then for any other width. */
    static const GscOpcode ops[][2] = {
        [LLVMAdd] = {GSC_OP_ADD32, GSC_OP_ADD},  [LLVMSub] = {GSC_OP_SUB32, GSC_OP_SUB},
        [LLVMMul] = {GSC_OP_MUL32, GSC_OP_MUL},  [LLVMAnd] = {GSC_OP_AND, GSC_OP_AND},
        [LLVMOr] = {GSC_OP_OR, GSC_OP_OR},       [LLVMXor] = {GSC_OP_XOR, GSC_OP_XOR},
        [LLVMShl] = {GSC_OP_SHL, GSC_OP_SHL},    [LLVMLShr] = {GSC_OP_LSHR, GSC_OP_LSHR},
        [LLVMAShr] = {GSC_OP_ASHR, GSC_OP_ASHR}, [LLVMSDiv] = {GSC_OP_SDIV, GSC_OP_SDIV},
        [LLVMSRem] = {GSC_OP_SREM, GSC_OP_SREM}, [LLVMUDiv] = {GSC_OP_UDIV, GSC_OP_UDIV},
        [LLVMURem] = {GSC_OP_UREM, GSC_OP_UREM}, [LLVMFAdd] = {GSC_OP_FADD, GSC_OP_DADD},
        [LLVMFSub] = {GSC_OP_FSUB, GSC_OP_DSUB}, [LLVMFMul] = {GSC_OP_FMUL, GSC_OP_DMUL},
        [LLVMFDiv] = {GSC_OP_FDIV, GSC_OP_DDIV}, [LLVMFCmp] = {GSC_OP_FCMP, GSC_OP_DCMP},
    };
    LLVMOpcode opcode = gsc_ir_get_opcode(instruction);
    if (opcode == LLVMICmp)
        return compare(self, instruction, x, y);
    GscOpcode op = opcode < G_N_ELEMENTS(ops) ? ops[opcode][bits != 32] : GSC_OP_MOVE;
    if (op == GSC_OP_MOVE)
        gsc_lower_refuse(self, _("an operation outside OpenCL C"));
    guint32 detail = opcode == LLVMFCmp ? LLVMGetFCmpPredicate(instruction) : bits;
    guint32 result = gsc_lower_compute(self, op, x, y, detail);
    return op == GSC_OP_ADD || op == GSC_OP_SUB || op == GSC_OP_MUL ? wrap(self, result, bits)
                                                                    : result;
}

static guint32 cast(GscLowering *self, LLVMValueRef instruction, guint32 x)
{
    LLVMTypeRef from = LLVMTypeOf(LLVMGetOperand(instruction, 0)), to = LLVMTypeOf(instruction);
    LLVMOpcode opcode = gsc_ir_get_opcode(instruction);
    guint bits = gsc_lower_count_bits(self, from);
    switch (opcode) {
    case LLVMSExt:
        return x;
    case LLVMZExt:
    case LLVMIntToPtr:
        return make_unsigned(self, x, bits);
    case LLVMTrunc:
    case LLVMPtrToInt:
        return wrap(self, x, gsc_lower_count_bits(self, to));
    case LLVMFNeg:
        return gsc_lower_compute(self, GSC_OP_XOR, x,
                                 gsc_lower_constant(self, GSC_TRUE << (bits - 1)), 0);
    case LLVMFPToSI:
    case LLVMFPToUI:
        return gsc_lower_convert(self, x, gsc_lower_get_type(self, from, TRUE),
                                 gsc_lower_get_type(self, to, opcode == LLVMFPToSI),
                                 GSC_CONVERSION_TO_ZERO);
    case LLVMUIToFP:
    case LLVMSIToFP:
    case LLVMFPExt:
    case LLVMFPTrunc:
        return gsc_lower_convert(self,
                                 bits == 1 && opcode == LLVMUIToFP ? make_unsigned(self, x, 1) : x,
                                 gsc_lower_get_type(self, from, opcode != LLVMUIToFP),
                                 gsc_lower_get_type(self, to, TRUE), GSC_CONVERSION_NEAREST);
    default:
        gsc_lower_refuse(self, _("an operation outside OpenCL C"));
        return x;
    }
}

/* The same bits in another number of lanes. */
static GscLanes repack(GscLowering *self, GscLanes from, guint from_bits, guint count, guint bits)
{
    GscLanes to = {count};
    for (guint i = 0; i < MAX(from.count, count); i++) {
        if (from.count < count) {
            guint32 shift = gsc_lower_constant(self, i * bits % from_bits);
            guint32 part =
                gsc_lower_compute(self, GSC_OP_ASHR, from.at[i * bits / from_bits], shift, 64);
            to.at[i] = wrap(self, part, bits);
        } else {
            guint32 shift = gsc_lower_constant(self, i * from_bits % bits);
            guint32 part = gsc_lower_compute(
                self, GSC_OP_SHL, make_unsigned(self, from.at[i], from_bits), shift, bits);
            guint32 *whole = &to.at[i * from_bits / bits];
            *whole = gsc_lower_compute(self, GSC_OP_OR, *whole, part, 0);
        }
    }
    return to;
}

static GscLanes reinterpret(GscLowering *self, LLVMValueRef instruction, guint count)
{
    LLVMValueRef operand = LLVMGetOperand(instruction, 0);
    GscLanes from = gsc_lower_pass(self, operand);
    guint from_bits = gsc_lower_count_bits(self, LLVMTypeOf(operand));
    guint bits = gsc_lower_count_bits(self, LLVMTypeOf(instruction));
    if (from.count == count || self->error)
        return from;
    return repack(self, gsc_lower_check(self, from), from_bits, count, bits);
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

static GscLanes insert(GscLowering *self, LLVMValueRef instruction)
{
    GscLanes vector = gsc_lower_pass(self, LLVMGetOperand(instruction, 0));
    guint32 value = gsc_lower_pass(self, LLVMGetOperand(instruction, 1)).at[0];
    LLVMValueRef index = LLVMGetOperand(instruction, 2);
    if (LLVMIsAConstantInt(index)) {
        vector.at[LLVMConstIntGetZExtValue(index) % GSC_MAX_LANES] = value;
        return vector;
    }
    guint32 chosen = gsc_lower_use(self, index).at[0];
    for (guint i = 0; i < vector.count; i++) {
        guint32 here = gsc_lower_compute(self, GSC_OP_EQ, chosen, gsc_lower_constant(self, i), 0);
        vector.at[i] = gsc_lower_choose(self, here, value, vector.at[i]);
    }
    return vector;
}

static guint32 extract(GscLowering *self, LLVMValueRef instruction)
{
    GscLanes vector = gsc_lower_pass(self, LLVMGetOperand(instruction, 0));
    LLVMValueRef index = LLVMGetOperand(instruction, 1);
    if (LLVMIsAConstantInt(index))
        return vector.at[LLVMConstIntGetZExtValue(index) % GSC_MAX_LANES];
    guint32 chosen = gsc_lower_use(self, index).at[0];
    guint32 first = gsc_lower_gather(self, vector.at, vector.count);
    guint32 result = gsc_lower_compute(self, GSC_OP_PICK, first, chosen, GSC_REGISTER_ZERO);
    gsc_lower_get_last(self)->lanes = vector.count;
    self->doubtful->data[result] = g_hash_table_contains(self->facts->doubtful, instruction);
    return result;
}

static GscLanes choose(GscLowering *self, LLVMValueRef instruction)
{
    GscLanes condition = gsc_lower_use_operand(self, instruction, 0);
    GscLanes yes = gsc_lower_pass(self, LLVMGetOperand(instruction, 1));
    GscLanes no = gsc_lower_pass(self, LLVMGetOperand(instruction, 2));
    for (guint i = 0; i < yes.count; i++)
        yes.at[i] = gsc_lower_choose(self, gsc_lanes_get(&condition, i), yes.at[i], no.at[i]);
    return yes;
}

static GscLanes lower_by_lane(GscLowering *self, LLVMValueRef instruction)
{
    if (LLVMGetNumOperands(instruction) == 0) {
        gsc_lower_refuse(self, _("an operation outside OpenCL C"));
        return gsc_lanes_of(GSC_REGISTER_ZERO);
    }
    gboolean is_binary = LLVMGetNumOperands(instruction) > 1;
    guint bits = gsc_lower_count_bits(self, LLVMTypeOf(LLVMGetOperand(instruction, 0)));
    GscLanes x = gsc_lower_use_operand(self, instruction, 0);
    GscLanes y = is_binary ? gsc_lower_use_operand(self, instruction, 1) : x;
    for (guint i = 0; i < x.count; i++)
        x.at[i] = is_binary ? combine(self, instruction, bits, x.at[i], y.at[i])
                            : cast(self, instruction, x.at[i]);
    return x;
}

GscLanes gsc_lower_arithmetic(GscLowering *self, LLVMValueRef instruction)
{
    guint count = gsc_lower_count_lanes(self, LLVMTypeOf(instruction));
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
