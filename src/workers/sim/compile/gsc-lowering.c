#include "workers/sim/compile/gsc-lowering.h"

#include "base/gsc-error.h"
#include "workers/sim/vm/gsc-sim-limits.h"

#include <glib/gi18n.h>

void gsc_lowering_refuse(GscLowering *self, const char *feature)
{
    if (!self->error)
        gsc_fail(&self->error, GSC_ERROR_UNSUPPORTED, _("not supported: %s, line %u"), feature,
                 self->line);
}

GscInstruction *gsc_lowering_get_last(GscLowering *self)
{
    return gsc_kernel_get_instruction(self->kernel, self->kernel->code->len - 1);
}

static GscInstruction *append(GscLowering *self, GscOpcode op, guint32 a, guint32 b, guint32 c,
                              guint32 d)
{
    GscInstruction instruction = {
        .op = op,
        .a = a,
        .b = b,
        .c = c,
        .d = d,
        .line = self->line,
        .column = (guint16)MIN(self->column, G_MAXUINT16),
        .scope = self->scope,
    };
    g_array_append_val(self->kernel->code, instruction);
    return gsc_lowering_get_last(self);
}

GscInstruction *gsc_lowering_emit(GscLowering *self, GscOpcode op, guint32 a, guint32 b, guint32 c,
                                  guint32 d)
{
    if (self->form == GSC_FORM_COST && op >= GSC_OP_LOAD4 && op <= GSC_OP_FILL)
        gsc_lowering_serve(self, GSC_SERVICE_ACCESS, NULL, 0, gsc_lowering_add_counters(self));
    return append(self, op, a, b, c, d);
}

GscLanes gsc_lowering_add_registers(GscLowering *self, guint count, gboolean doubtful)
{
    GArray *registers = self->kernel->registers;
    GscLanes lanes = {count};
    for (guint i = 0; i < count; i++) {
        lanes.at[i] = registers->len + i;
        g_byte_array_append(self->doubtful, &(guint8){doubtful}, 1);
    }
    g_array_set_size(registers, registers->len + count);
    return lanes;
}

guint32 gsc_lowering_compute(GscLowering *self, GscOpcode op, guint32 b, guint32 c, guint32 d)
{
    return gsc_lowering_emit(self, op, gsc_lowering_add_registers(self, 1, FALSE).at[0], b, c, d)
        ->a;
}

guint32 gsc_lowering_gather(GscLowering *self, const guint32 *registers, guint count)
{
    gboolean in_place = count > 0;
    for (guint i = 1; i < count; i++)
        in_place &= registers[i] == registers[0] + i;
    if (in_place)
        return registers[0];
    guint32 first = count > 0 ? self->kernel->registers->len : GSC_REGISTER_ZERO;
    for (guint i = 0; i < count; i++)
        gsc_lowering_compute(self, GSC_OP_MOVE, registers[i], 0, 0);
    return first;
}

guint32 gsc_lowering_add_extra(GscLowering *self, const GArray *list)
{
    GArray *extras = self->kernel->extras;
    guint32 first = extras->len;
    g_array_append_vals(extras, &list->len, 1);
    g_array_append_vals(extras, list->data, list->len);
    return first;
}

guint32 gsc_lowering_add_counters(GscLowering *self)
{
    return gsc_lowering_add_extra(self, gsc_graph_get_block(self->graph, self->block)->counters);
}

GscInstruction *gsc_lowering_serve(GscLowering *self, GscService service, const guint32 *operands,
                                   guint count, guint32 extra)
{
    guint32 first = gsc_lowering_gather(self, operands, count);
    if (!self->scratch)
        self->scratch = gsc_lowering_add_registers(self, 1, FALSE).at[0];
    GscInstruction *call = append(self, GSC_OP_SERVICE, self->scratch, first, count, extra);
    call->mode = service;
    return call;
}

static void refuse_type(GscLowering *self, LLVMTypeRef type)
{
    char *name = LLVMPrintTypeToString(type);
    gsc_lowering_refuse(self, name);
    LLVMDisposeMessage(name);
}

static LLVMTypeRef get_lane_type(LLVMTypeRef type)
{
    return LLVMGetTypeKind(type) == LLVMVectorTypeKind ? LLVMGetElementType(type) : type;
}

guint gsc_lowering_count_bits(GscLowering *self, LLVMTypeRef type)
{
    type = get_lane_type(type);
    switch (LLVMGetTypeKind(type)) {
    case LLVMIntegerTypeKind: {
        guint bits = LLVMGetIntTypeWidth(type);
        if (bits == 1 || bits == 8 || bits == 16 || bits == 32 || bits == 64)
            return bits;
        break;
    }
    case LLVMHalfTypeKind:
        return 16;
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

guint gsc_lowering_count_lanes(GscLowering *self, LLVMTypeRef type)
{
    if (gsc_ir_count_lanes(type) > GSC_MAX_LANES)
        refuse_type(self, type);
    return MIN(gsc_ir_count_lanes(type), GSC_MAX_LANES);
}

GscType gsc_lowering_get_type(GscLowering *self, LLVMTypeRef type, gboolean is_signed)
{
    guint bits = gsc_lowering_count_bits(self, type);
    LLVMTypeKind kind = LLVMGetTypeKind(get_lane_type(type));
    if (kind == LLVMHalfTypeKind)
        return GSC_TYPE_HALF;
    if (kind == LLVMFloatTypeKind || kind == LLVMDoubleTypeKind)
        return bits == 32 ? GSC_TYPE_FLOAT : GSC_TYPE_DOUBLE;
    GscType found = GSC_TYPE_CHAR;
    while (8 * gsc_type_get_size(found) < bits || gsc_type_is_signed(found) != is_signed)
        found++;
    return found;
}

guint32 gsc_lowering_constant(GscLowering *self, GscWord word)
{
    guint32 known = GPOINTER_TO_UINT(g_hash_table_lookup(self->constants, &word));
    if (known || word == 0)
        return known;
    guint32 added = gsc_lowering_add_registers(self, 1, FALSE).at[0];
    g_array_index(self->kernel->registers, GscWord, added) = word;
    g_hash_table_insert(self->constants, g_memdup2(&word, sizeof word), GUINT_TO_POINTER(added));
    return added;
}

void gsc_lowering_fail_too_big(GscLowering *self, const char *format, guint64 limit)
{
    g_autofree char *size = g_format_size_full(limit, G_FORMAT_SIZE_IEC_UNITS);
    if (!self->error)
        gsc_fail(&self->error, GSC_ERROR_LIMIT, format, size);
}

guint gsc_lowering_add_object(GscLowering *self, gconstpointer key, GscObject object)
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

guint gsc_lowering_add_private(GscLowering *self, gconstpointer key, guint64 size)
{
    gsize offset = self->kernel->private_size;
    if (size > GSC_SIM_MAX_PRIVATE_BYTES - offset) {
        gsc_lowering_fail_too_big(
            self, _("A work-item needs more private memory than the simulator’s %s."),
            GSC_SIM_MAX_PRIVATE_BYTES);
        size = 0;
    }
    self->kernel->private_size += (size + sizeof(GscWord) - 1) / sizeof(GscWord) * sizeof(GscWord);
    return gsc_lowering_add_object(self, key, (GscObject){.size = size, .offset = offset});
}

guint32 gsc_lowering_convert(GscLowering *self, guint32 from, GscType from_type, GscType to_type,
                             guint conversion)
{
    gboolean nearest = conversion == GSC_CONVERSION_NEAREST;
    if (from_type == to_type)
        return from;
    if (from_type == GSC_TYPE_FLOAT && to_type == GSC_TYPE_DOUBLE)
        return gsc_lowering_compute(self, GSC_OP_WIDEN, from, 0, 0);
    if (nearest && to_type == GSC_TYPE_FLOAT && from_type == GSC_TYPE_DOUBLE)
        return gsc_lowering_compute(self, GSC_OP_NARROW, from, 0, 0);
    if (nearest && to_type == GSC_TYPE_FLOAT && from_type == GSC_TYPE_INT)
        return gsc_lowering_compute(self, GSC_OP_TO_FLOAT, from, 0, 0);
    guint32 result = gsc_lowering_compute(self, GSC_OP_CONVERT, from, 0, to_type);
    gsc_lowering_get_last(self)->type = from_type;
    gsc_lowering_get_last(self)->mode = conversion;
    return result;
}

guint32 gsc_lowering_choose(GscLowering *self, guint32 condition, guint32 yes, guint32 no)
{
    guint32 result = gsc_lowering_compute(self, GSC_OP_SELECT, condition, yes, no);
    self->doubtful->data[result] = self->doubtful->data[yes] || self->doubtful->data[no];
    return result;
}

guint32 gsc_lowering_call_builtin(GscLowering *self, const char *name, GscType type, guint32 x,
                                  guint32 y, guint32 z)
{
    guint32 result = gsc_lowering_compute(self, GSC_OP_CALL, x, y, z);
    gsc_lowering_get_last(self)->type = type;
    gsc_lowering_get_last(self)->mask = gsc_builtin_find(name, type);
    return result;
}

guint32 gsc_lowering_wrap(GscLowering *self, guint32 value, guint bits)
{
    return bits == 64 ? value : gsc_lowering_compute(self, GSC_OP_WRAP, value, 0, bits);
}

/* A float is wide enough to round a half's result only once in effect. */
guint32 gsc_lowering_compute_real(GscLowering *self, GscOpcode for_floats, GscType type, guint32 x,
                                  guint32 y, guint32 relations)
{
    if (type == GSC_TYPE_DOUBLE)
        return gsc_lowering_compute(self, for_floats + GSC_OP_DADD - GSC_OP_FADD, x, y, relations);
    x = gsc_lowering_convert(self, x, type, GSC_TYPE_FLOAT, GSC_CONVERSION_NEAREST);
    y = gsc_lowering_convert(self, y, type, GSC_TYPE_FLOAT, GSC_CONVERSION_NEAREST);
    guint32 result = gsc_lowering_compute(self, for_floats, x, y, relations);
    return for_floats == GSC_OP_FCMP
               ? result
               : gsc_lowering_convert(self, result, GSC_TYPE_FLOAT, type, GSC_CONVERSION_NEAREST);
}

GscLanes gsc_lowering_check(GscLowering *self, GscLanes lanes)
{
    for (guint i = 0; i < lanes.count; i++) {
        if (!self->doubtful->data[lanes.at[i]])
            continue;
        lanes.at[i] = gsc_lowering_compute(self, GSC_OP_CHECK, lanes.at[i], 0, 0);
        /* With every variable in memory, a spare lane cannot be told from one that is needed. */
        if (self->form == GSC_FORM_STEP && lanes.count > 1)
            gsc_lowering_get_last(self)->flags |= GSC_INSTRUCTION_QUIET;
    }
    return lanes;
}

guint32 gsc_lowering_unset(GscLowering *self, guint object)
{
    guint32 unset = gsc_lowering_constant(self, gsc_word_new_unset(object));
    self->doubtful->data[unset] = TRUE;
    return unset;
}
