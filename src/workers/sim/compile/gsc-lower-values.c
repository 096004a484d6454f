#include "workers/sim/compile/gsc-lower-values.h"

#include <glib/gi18n.h>

static GscWord evaluate(GscLowering *self, LLVMValueRef constant);

gboolean gsc_lower_is_written(GscLowering *self, LLVMValueRef base)
{
    return gsc_ir_get_space(base) != GSC_SPACE_CONSTANT &&
           (self->facts->writes_anywhere || g_hash_table_contains(self->facts->written, base));
}

static void write_constant(GscLowering *self, LLVMValueRef constant, guint8 *bytes)
{
    LLVMTypeRef type = LLVMTypeOf(constant);
    LLVMTypeKind kind = LLVMGetTypeKind(type);
    if (LLVMIsUndef(constant) || LLVMIsNull(constant))
        return;
    if (kind == LLVMStructTypeKind) {
        for (guint i = 0; i < LLVMCountStructElementTypes(type); i++)
            write_constant(self, gsc_ir_get_element(constant, i),
                           bytes + LLVMOffsetOfElement(self->layout, type, i));
    } else if (kind == LLVMArrayTypeKind || kind == LLVMVectorTypeKind) {
        guint count =
            kind == LLVMArrayTypeKind ? LLVMGetArrayLength(type) : LLVMGetVectorSize(type);
        gsize stride = LLVMABISizeOfType(self->layout, LLVMGetElementType(type));
        for (guint i = 0; i < count; i++)
            write_constant(self, gsc_ir_get_element(constant, i), bytes + i * stride);
    } else {
        gsc_word_store(bytes, MAX(gsc_lowering_count_bits(self, type) / 8, 1),
                       evaluate(self, constant));
    }
}

static guint find_global(GscLowering *self, LLVMValueRef global)
{
    guint number = GPOINTER_TO_UINT(g_hash_table_lookup(self->objects, global));
    if (number)
        return number;
    GscDeclaration declared =
        gsc_debug_read_variable(self->module->debug, gsc_ir_get_attached(global, "dbg", 0));
    GscObject object = {
        .name = declared.name,
        .symbol = g_intern_string(gsc_ir_get_name(global)),
        /* clang keeps some initialisers in the private space. */
        .space = gsc_ir_get_space(global) == GSC_SPACE_PRIVATE ? GSC_SPACE_CONSTANT
                                                               : gsc_ir_get_space(global),
        .shape = declared.shape,
        .is_written = gsc_lower_is_written(self, global),
        .size = LLVMABISizeOfType(self->layout, LLVMGlobalGetValueType(global)),
    };
    g_autoptr(GscDevice) device = gsc_device_new_simulator();
    self->variable_bytes += MIN(object.size, device->global_bytes);
    if (!LLVMGetInitializer(global))
        gsc_lowering_refuse(self, object.symbol);
    else if (self->variable_bytes > device->max_buffer_bytes)
        gsc_lowering_fail_too_big(self,
                                  _("This run needs more memory than the simulator’s limit of %s."),
                                  device->max_buffer_bytes);
    else if (object.space != GSC_SPACE_LOCAL)
        object.initial = g_malloc0(MAX(object.size, 1));
    number = gsc_lowering_add_object(self, global, object);
    if (object.initial)
        write_constant(self, LLVMGetInitializer(global), object.initial);
    return number;
}

guint64 gsc_lower_step_into(GscLowering *self, LLVMValueRef pointer, guint operand,
                            LLVMTypeRef *type, gboolean *is_member)
{
    *is_member = operand > 1 && LLVMGetTypeKind(*type) == LLVMStructTypeKind;
    if (*is_member) {
        guint member = (guint)LLVMConstIntGetZExtValue(LLVMGetOperand(pointer, operand));
        guint64 offset = LLVMOffsetOfElement(self->layout, *type, member);
        *type = LLVMStructGetTypeAtIndex(*type, member);
        return offset;
    }
    *type = operand == 1 ? LLVMGetGEPSourceElementType(pointer) : LLVMGetElementType(*type);
    return LLVMABISizeOfType(self->layout, *type);
}

static GscWord evaluate_expression(GscLowering *self, LLVMValueRef constant)
{
    GscWord word = evaluate(self, LLVMGetOperand(constant, 0));
    LLVMTypeRef type = NULL;
    gboolean is_member = FALSE;
    switch (LLVMGetConstOpcode(constant)) {
    case LLVMGetElementPtr:
        for (guint i = 1; i < (guint)LLVMGetNumOperands(constant); i++) {
            guint64 step = gsc_lower_step_into(self, constant, i, &type, &is_member);
            word += is_member ? step : step * evaluate(self, LLVMGetOperand(constant, i));
        }
        return word;
    case LLVMBitCast:
    case LLVMAddrSpaceCast:
    case LLVMPtrToInt:
    case LLVMIntToPtr:
    case LLVMTrunc:
    case LLVMSExt:
        return word;
    case LLVMAdd:
        return word + evaluate(self, LLVMGetOperand(constant, 1));
    case LLVMSub:
        return word - evaluate(self, LLVMGetOperand(constant, 1));
    default:
        gsc_lowering_refuse(self, _("a constant computed from an address"));
        return 0;
    }
}

static GscWord evaluate(GscLowering *self, LLVMValueRef constant)
{
    LLVMTypeRef type = LLVMTypeOf(constant);
    LLVMBool inexact = FALSE;
    if (LLVMIsUndef(constant) || LLVMIsNull(constant))
        return 0;
    if (LLVMIsAConstantInt(constant))
        return gsc_lowering_count_bits(self, type) == LLVMGetIntTypeWidth(type)
                   ? (GscWord)LLVMConstIntGetSExtValue(constant)
                   : 0;
    if (LLVMIsAConstantFP(constant))
        return gsc_word_from_real(gsc_lowering_get_type(self, type, TRUE),
                                  LLVMConstRealGetDouble(constant, &inexact));
    if (LLVMIsAGlobalVariable(constant))
        return gsc_pointer_new(find_global(self, constant));
    if (LLVMIsAConstantExpr(constant))
        return gsc_word_wrap(evaluate_expression(self, constant),
                             gsc_lowering_count_bits(self, type));
    gsc_lowering_refuse(self, _("a pointer to a function"));
    return 0;
}

gboolean gsc_lower_is_expression(LLVMValueRef value)
{
    return LLVMIsAConstantExpr(value) && LLVMGetConstOpcode(value) != LLVMGetElementPtr &&
           !gsc_ir_is_pointer(value);
}

static GscLanes lower_constant(GscLowering *self, LLVMValueRef constant)
{
    GscLanes lanes = {gsc_lowering_count_lanes(self, LLVMTypeOf(constant))};
    gboolean is_vector = LLVMGetTypeKind(LLVMTypeOf(constant)) == LLVMVectorTypeKind;
    for (guint i = 0; i < lanes.count && !LLVMIsUndef(constant) && !LLVMIsNull(constant); i++)
        lanes.at[i] = gsc_lowering_constant(
            self, evaluate(self, is_vector ? gsc_ir_get_element(constant, i) : constant));
    return lanes;
}

void gsc_lower_define(GscLowering *self, LLVMValueRef value, GscLanes lanes)
{
    g_hash_table_insert(self->values, value, g_memdup2(&lanes, sizeof lanes));
}

GscLanes gsc_lower_pass(GscLowering *self, LLVMValueRef value)
{
    if (LLVMIsAConstant(value) && !gsc_lower_is_expression(value))
        return lower_constant(self, value);
    const GscLanes *known = g_hash_table_lookup(self->values, value);
    if (known)
        return *known;
    /* Only a phi is met before it is defined. */
    GscLanes lanes =
        gsc_lowering_add_registers(self, gsc_lowering_count_lanes(self, LLVMTypeOf(value)),
                                   g_hash_table_contains(self->facts->doubtful, value));
    gsc_lower_define(self, value, lanes);
    return lanes;
}

GscLanes gsc_lower_use(GscLowering *self, LLVMValueRef value)
{
    return gsc_lowering_check(self, gsc_lower_pass(self, value));
}
