/* Types, constants and objects, and the registers of each value. */
#include "workers/sim/compile/gsc-lower-private.h"

#include "base/gsc-error.h"
#include "workers/sim/vm/gsc-sim-limits.h"

#include <glib/gi18n.h>

static GscWord evaluate(GscLowering *self, LLVMValueRef constant);

static void refuse_type(GscLowering *self, LLVMTypeRef type)
{
    char *name = LLVMPrintTypeToString(type);
    gsc_lower_refuse(self, name);
    LLVMDisposeMessage(name);
}

static LLVMTypeRef get_lane_type(LLVMTypeRef type)
{
    return LLVMGetTypeKind(type) == LLVMVectorTypeKind ? LLVMGetElementType(type) : type;
}

guint gsc_lower_count_bits(GscLowering *self, LLVMTypeRef type)
{
    type = get_lane_type(type);
    switch (LLVMGetTypeKind(type)) {
    case LLVMIntegerTypeKind: {
        guint bits = LLVMGetIntTypeWidth(type);
        if (bits == 1 || bits == 8 || bits == 16 || bits == 32 || bits == 64)
            return bits;
        break;
    }
    case LLVMFloatTypeKind:
        return 32;
    case LLVMDoubleTypeKind:
    case LLVMPointerTypeKind:
#if LLVM_VERSION_MAJOR >= 16
    case LLVMTargetExtTypeKind:
#endif
        return 64;
    default:
        break;
    }
    refuse_type(self, type);
    return 64;
}

guint gsc_lower_count_lanes(GscLowering *self, LLVMTypeRef type)
{
    if (gsc_ir_count_lanes(type) > GSC_MAX_LANES)
        refuse_type(self, type);
    return MIN(gsc_ir_count_lanes(type), GSC_MAX_LANES);
}

GscType gsc_lower_get_type(GscLowering *self, LLVMTypeRef type, gboolean is_signed)
{
    guint bits = gsc_lower_count_bits(self, type);
    LLVMTypeKind kind = LLVMGetTypeKind(get_lane_type(type));
    if (kind == LLVMFloatTypeKind || kind == LLVMDoubleTypeKind)
        return bits == 32 ? GSC_TYPE_FLOAT : GSC_TYPE_DOUBLE;
    GscType found = GSC_TYPE_CHAR;
    while (8 * gsc_type_get_size(found) < bits || gsc_type_is_signed(found) != is_signed)
        found++;
    return found;
}

guint32 gsc_lower_constant(GscLowering *self, GscWord word)
{
    guint32 known = GPOINTER_TO_UINT(g_hash_table_lookup(self->constants, &word));
    if (known || word == 0)
        return known;
    guint32 added = gsc_lower_add_registers(self, 1, FALSE).at[0];
    g_array_index(self->kernel->registers, GscWord, added) = word;
    g_hash_table_insert(self->constants, g_memdup2(&word, sizeof word), GUINT_TO_POINTER(added));
    return added;
}

static void fail_too_big(GscLowering *self, const char *format, guint64 limit)
{
    g_autofree char *size = g_format_size_full(limit, G_FORMAT_SIZE_IEC_UNITS);
    if (!self->error)
        gsc_fail(&self->error, GSC_ERROR_LIMIT, format, size);
}

guint gsc_lower_add_object(GscLowering *self, gconstpointer key, GscObject object)
{
    GArray *objects = self->kernel->objects;
    object.shape = object.shape ? object.shape : &gsc_shape_bytes;
    g_array_append_val(objects, object);
    if (key)
        g_hash_table_insert(self->objects, (gpointer)key, GUINT_TO_POINTER(objects->len - 1));
    if (objects->len > GSC_MAX_OBJECTS && !self->error)
        gsc_fail(&self->error, GSC_ERROR_LIMIT,
                 _("The kernel has more variables than the simulator’s limit of %u."),
                 GSC_MAX_OBJECTS);
    return objects->len - 1;
}

guint gsc_lower_add_private(GscLowering *self, gconstpointer key, guint64 size)
{
    gsize offset = self->kernel->private_size;
    if (size > GSC_SIM_MAX_PRIVATE_BYTES - offset) {
        fail_too_big(self, _("A work-item needs more private memory than the simulator’s %s."),
                     GSC_SIM_MAX_PRIVATE_BYTES);
        size = 0;
    }
    self->kernel->private_size += (size + sizeof(GscWord) - 1) / sizeof(GscWord) * sizeof(GscWord);
    return gsc_lower_add_object(self, key, (GscObject){.size = size, .offset = offset});
}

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
        gsc_word_store(bytes, MAX(gsc_lower_count_bits(self, type) / 8, 1),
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
        gsc_lower_refuse(self, object.symbol);
    else if (self->variable_bytes > device->max_buffer_bytes)
        fail_too_big(self, _("This run needs more memory than the simulator’s limit of %s."),
                     device->max_buffer_bytes);
    else if (object.space != GSC_SPACE_LOCAL)
        object.initial = g_malloc0(MAX(object.size, 1));
    number = gsc_lower_add_object(self, global, object);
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
        gsc_lower_refuse(self, _("a constant computed from an address"));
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
        return gsc_lower_count_bits(self, type) == LLVMGetIntTypeWidth(type)
                   ? (GscWord)LLVMConstIntGetSExtValue(constant)
                   : 0;
    if (LLVMIsAConstantFP(constant))
        return gsc_word_from_real(gsc_lower_get_type(self, type, TRUE),
                                  LLVMConstRealGetDouble(constant, &inexact));
    if (LLVMIsAGlobalVariable(constant))
        return gsc_pointer_new(find_global(self, constant));
    if (LLVMIsAConstantExpr(constant))
        return gsc_word_wrap(evaluate_expression(self, constant), gsc_lower_count_bits(self, type));
    gsc_lower_refuse(self, _("a pointer to a function"));
    return 0;
}

/* An expression that is no pointer is made like the instruction that it stands for. */
static GscLanes lower_constant(GscLowering *self, LLVMValueRef constant)
{
    LLVMOpcode opcode = gsc_ir_get_opcode(constant);
    if (opcode && opcode != LLVMGetElementPtr && !gsc_ir_is_pointer(constant))
        return gsc_lower_arithmetic(self, constant);
    GscLanes lanes = {gsc_lower_count_lanes(self, LLVMTypeOf(constant))};
    gboolean is_vector = LLVMGetTypeKind(LLVMTypeOf(constant)) == LLVMVectorTypeKind;
    for (guint i = 0; i < lanes.count && !LLVMIsUndef(constant) && !LLVMIsNull(constant); i++)
        lanes.at[i] = gsc_lower_constant(
            self, evaluate(self, is_vector ? gsc_ir_get_element(constant, i) : constant));
    return lanes;
}

void gsc_lower_define(GscLowering *self, LLVMValueRef value, GscLanes lanes)
{
    g_hash_table_insert(self->values, value, g_memdup2(&lanes, sizeof lanes));
}

GscLanes gsc_lower_pass(GscLowering *self, LLVMValueRef value)
{
    if (LLVMIsAConstant(value))
        return lower_constant(self, value);
    const GscLanes *known = g_hash_table_lookup(self->values, value);
    if (known)
        return *known;
    /* Only a phi is met before it is defined. */
    GscLanes lanes = gsc_lower_add_registers(self, gsc_lower_count_lanes(self, LLVMTypeOf(value)),
                                             g_hash_table_contains(self->facts->doubtful, value));
    gsc_lower_define(self, value, lanes);
    return lanes;
}

GscLanes gsc_lower_check(GscLowering *self, GscLanes lanes)
{
    for (guint i = 0; i < lanes.count; i++) {
        if (!self->doubtful->data[lanes.at[i]])
            continue;
        lanes.at[i] = gsc_lower_compute(self, GSC_OP_CHECK, lanes.at[i], 0, 0);
        /* With every variable in memory, a spare lane cannot be told from one that is needed. */
        if (self->module->stepping && lanes.count > 1)
            gsc_lower_get_last(self)->flags |= GSC_INSTRUCTION_QUIET;
    }
    return lanes;
}

GscLanes gsc_lower_use(GscLowering *self, LLVMValueRef value)
{
    return gsc_lower_check(self, gsc_lower_pass(self, value));
}
