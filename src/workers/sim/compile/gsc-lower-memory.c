#include "workers/sim/compile/gsc-lower-memory.h"

#include "workers/sim/compile/gsc-lanes.h"

#include <glib/gi18n.h>

static guint32 add_up(GscLowering *self, GscAddress address)
{
    if (address.index == GSC_REGISTER_ZERO)
        return address.base;
    return gsc_lowering_compute(self, GSC_OP_INDEX, address.base, address.index, address.scale);
}

static gboolean is_access_through(LLVMValueRef user, LLVMValueRef pointer)
{
    return LLVMIsALoadInst(user) || (LLVMIsAStoreInst(user) && LLVMGetOperand(user, 0) != pointer);
}

static gboolean is_only_accessed(LLVMValueRef pointer)
{
    for (LLVMUseRef use = LLVMGetFirstUse(pointer); use; use = LLVMGetNextUse(use)) {
        if (!is_access_through(LLVMGetUser(use), pointer))
            return FALSE;
    }
    return LLVMGetFirstUse(pointer) != NULL;
}

/* Whether it, or a part of it, is accessed. An address that is only computed may be one past the
 * end. */
static gboolean is_dereferenced(LLVMValueRef pointer)
{
    LLVMValueRef user = gsc_ir_get_only_user(pointer);
    GscCallee callee = user ? gsc_ir_get_callee(user) : (GscCallee){""};
    if (gsc_callee_get_atomic(&callee) || LLVMIsAMemIntrinsic(user))
        return TRUE;
    gboolean narrows = LLVMIsABitCastInst(user) || LLVMIsAAddrSpaceCastInst(user) ||
                       (LLVMIsAGetElementPtrInst(user) && LLVMIsNull(LLVMGetOperand(user, 1)));
    return narrows ? is_dereferenced(user) : is_only_accessed(pointer);
}

/* An index can leave a row, or an array in a struct, and still be inside the object. Returns the
 * length to hold it to, or 0. A struct's last array of one element is a way to say "any length". */
static guint32 find_inner_bound(LLVMValueRef pointer, LLVMTypeRef array)
{
    if (LLVMGetTypeKind(array) == LLVMVectorTypeKind)
        return LLVMGetVectorSize(array);
    LLVMValueRef base = LLVMGetOperand(pointer, 0);
    gboolean is_inner = gsc_ir_get_opcode(base) == LLVMGetElementPtr ||
                        (LLVMIsAGlobalVariable(base) && LLVMGlobalGetValueType(base) != array);
    if (!is_inner || LLVMGetTypeKind(array) != LLVMArrayTypeKind || !is_dereferenced(pointer))
        return 0;
    return LLVMGetArrayLength(array) > 1 ? LLVMGetArrayLength(array) : 0;
}

static void lower_address(GscLowering *self, LLVMValueRef pointer)
{
    GscAddress address = {gsc_lower_use_scalar(self, pointer, 0)};
    LLVMTypeRef type = NULL;
    for (guint i = 1; i < (guint)LLVMGetNumOperands(pointer); i++) {
        guint32 bound = i > 1 ? find_inner_bound(pointer, type) : 0;
        gboolean is_member = FALSE;
        guint64 step = gsc_lower_step_into(self, pointer, i, &type, &is_member);
        guint32 index =
            is_member ? gsc_lowering_constant(self, step) : gsc_lower_use_scalar(self, pointer, i);
        if (index == GSC_REGISTER_ZERO)
            continue;
        if (step > G_MAXUINT32)
            gsc_lowering_refuse(self, _("an element of 4 GiB or more"));
        address = (GscAddress){add_up(self, address), index, is_member ? 1 : (guint32)step};
        LLVMValueRef given = LLVMGetOperand(pointer, i);
        if (bound && !(LLVMIsAConstantInt(given) && LLVMConstIntGetZExtValue(given) < bound))
            gsc_lowering_emit(self, GSC_OP_BOUND, 0, address.base, index, bound);
    }
    if (is_only_accessed(pointer))
        g_hash_table_insert(self->addresses, pointer, g_memdup2(&address, sizeof address));
    else
        gsc_lower_define(self, pointer, gsc_lanes_of(add_up(self, address)));
}

static GscAddress find_address(GscLowering *self, LLVMValueRef pointer)
{
    const GscAddress *known = g_hash_table_lookup(self->addresses, pointer);
    return known ? *known : (GscAddress){gsc_lower_use(self, pointer).at[0]};
}

static guint get_flags(GscLowering *self, LLVMValueRef access)
{
    return (g_hash_table_contains(self->facts->guesses, access) ? GSC_INSTRUCTION_GUESS : 0) |
           (g_hash_table_contains(self->facts->steering, access) ? GSC_INSTRUCTION_STEERS : 0);
}

static void emit_access(GscLowering *self, GscOpcode op, guint flags, guint32 first,
                        GscAddress address, guint lanes, guint size, guint align, guint mask)
{
    GscInstruction *access =
        gsc_lowering_emit(self, op, first, address.base, address.index, address.scale);
    guint natural = (lanes == 3 ? 4 : lanes) * size;
    access->flags |= flags;
    access->lanes = lanes;
    access->size = size;
    access->mask = mask;
    access->align = CLAMP(align, 1, natural) - 1;
    if (lanes == 1 && size == 4 && access->flags == 0)
        access->op = op == GSC_OP_LOAD ? GSC_OP_LOAD4 : GSC_OP_STORE4;
}

GscLanes gsc_lower_load(GscLowering *self, LLVMValueRef origin, LLVMValueRef pointer,
                        GscAddress address, guint lanes, guint size, guint align, guint mask)
{
    if (mask == 0)
        return (GscLanes){lanes};
    GscLanes value =
        gsc_lowering_add_registers(self, lanes, gsc_ir_get_space(pointer) == GSC_SPACE_PRIVATE);
    emit_access(self, GSC_OP_LOAD, get_flags(self, origin), value.at[0], address, lanes, size,
                align, mask);
    return value;
}

void gsc_lower_store(GscLowering *self, GscAddress address, GscLanes value, guint size, guint align,
                     guint mask)
{
    guint flags = 0;
    for (guint i = 0; i < value.count; i++)
        flags |= self->doubtful->data[value.at[i]] ? GSC_INSTRUCTION_DOUBTFUL : 0;
    emit_access(self, GSC_OP_STORE, flags, gsc_lowering_gather(self, value.at, value.count),
                address, value.count, size, align, mask);
}

static guint get_lane_size(GscLowering *self, LLVMValueRef value)
{
    return MAX(gsc_lowering_count_bits(self, LLVMTypeOf(value)) / 8, 1);
}

static guint find_object(GscLowering *self, gconstpointer key)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(self->objects, key));
}

/* Returns its number, or 0 if the address is not a variable's own. */
static guint name_object(GscLowering *self, LLVMValueRef address, GscDeclaration variable)
{
    guint number = find_object(self, address);
    GscObject *object = gsc_kernel_get_object(self->kernel, number);
    if (number && !object->name && variable.name) {
        object->name = variable.name;
        object->shape = variable.shape;
    }
    return number;
}

/* A variable whose address is taken stays in memory, and its marker is still stored there. */
static gboolean lower_marker_store(GscLowering *self, LLVMValueRef store)
{
    LLVMValueRef value = LLVMGetOperand(store, 0), pointer = LLVMGetOperand(store, 1);
    const GscAnnotation *marker = gsc_module_get_annotation(self->module, value);
    if (!marker || LLVMGetNextInstruction(value) != store || !LLVMIsAAllocaInst(pointer))
        return FALSE;
    gsc_lowering_emit(self, GSC_OP_FORGET, 0, 0, 0, name_object(self, pointer, marker->variable));
    return TRUE;
}

void gsc_lower_memory(GscLowering *self, LLVMValueRef instruction)
{
    if (LLVMIsAAllocaInst(instruction)) {
        guint object = gsc_lowering_add_private(
            self, instruction, LLVMABISizeOfType(self->layout, LLVMGetAllocatedType(instruction)));
        gsc_lower_define(self, instruction,
                         gsc_lanes_of(gsc_lowering_constant(self, gsc_pointer_new(object))));
    } else if (LLVMIsAGetElementPtrInst(instruction)) {
        lower_address(self, instruction);
    } else if (LLVMIsALoadInst(instruction)) {
        LLVMValueRef pointer = LLVMGetOperand(instruction, 0);
        gsc_lower_define(self, instruction,
                         gsc_lower_load(self, instruction, pointer, find_address(self, pointer),
                                        gsc_lowering_count_lanes(self, LLVMTypeOf(instruction)),
                                        get_lane_size(self, instruction),
                                        LLVMGetAlignment(instruction),
                                        gsc_lanes_get_mask(instruction)));
    } else if (!lower_marker_store(self, instruction)) {
        LLVMValueRef value = LLVMGetOperand(instruction, 0);
        GscAddress address = find_address(self, LLVMGetOperand(instruction, 1));
        gsc_lower_store(self, address, gsc_lower_pass(self, value), get_lane_size(self, value),
                        LLVMGetAlignment(instruction), gsc_lanes_get_mask(instruction));
    }
}

static void lower_unset(GscLowering *self, LLVMValueRef call, const GscAnnotation *marker)
{
    if (!LLVMGetFirstUse(call))
        return;
    guint object = find_object(self, marker);
    if (!object)
        object = gsc_lowering_add_object(
            self, marker, (GscObject){marker->variable.name, .ends_early = marker->ends});
    guint32 unset = gsc_lowering_unset(self, object);
    GscLanes lanes = {gsc_lowering_count_lanes(self, LLVMTypeOf(call))};
    for (guint i = 0; i < lanes.count; i++)
        lanes.at[i] = unset;
    gsc_lower_define(self, call, lanes);
}

static void lower_declaration(GscLowering *self, LLVMValueRef call, const GscAnnotation *marker)
{
    GscDeclaration declared = marker->variable;
    guint object = name_object(self, LLVMGetOperand(call, 0), declared);
    if (!object)
        return;
    if (marker->kind == GSC_ANNOTATION_DECLARE)
        gsc_lowering_emit(self, GSC_OP_FORGET, 0, 0, 0, object);
    GscVariable variable = {declared.name, declared.shape, object, self->scope, self->line};
    if (self->form == GSC_FORM_STEP && declared.name &&
        declared.shape->size <= gsc_kernel_get_object(self->kernel, object)->size)
        g_array_append_val(self->kernel->variables, variable);
}

void gsc_lower_end_variable(GscLowering *self, LLVMValueRef address)
{
    guint object = find_object(self, gsc_ir_get_base(address));
    if (!object)
        return;
    gsc_kernel_get_object(self->kernel, object)->ends_early = TRUE;
    gsc_lowering_emit(self, GSC_OP_FORGET, 0, 0, 0, object);
}

void gsc_lower_annotation(GscLowering *self, LLVMValueRef call, const GscAnnotation *marker)
{
    if (marker->kind == GSC_ANNOTATION_UNDEFINED)
        gsc_lowering_emit(self, GSC_OP_UNDEFINED, 0, 0, 0, 0);
    else if (marker->kind == GSC_ANNOTATION_STRAY)
        gsc_lowering_emit(self, GSC_OP_BOUND, 0, gsc_lower_use_scalar(self, call, 0),
                          gsc_lowering_constant(self, (GscWord)marker->index), 0);
    else if (marker->kind == GSC_ANNOTATION_UNSET)
        lower_unset(self, call, marker);
    else
        lower_declaration(self, call, marker);
}

/* Between two shared places a copy is two steps, so it passes through private memory. */
void gsc_lower_block_copy(GscLowering *self, LLVMValueRef call)
{
    guint32 to = gsc_lower_use_scalar(self, call, 0), from = gsc_lower_use_scalar(self, call, 1);
    guint32 size = gsc_lower_use_scalar(self, call, 2), through = to;
    if (LLVMIsAMemSetInst(call)) {
        gsc_lowering_emit(self, GSC_OP_FILL, to, from, size, 0);
        return;
    }
    if (LLVMIsAConstantInt(LLVMGetOperand(call, 2)) &&
        gsc_ir_get_address_space(LLVMGetOperand(call, 0)) != GSC_IR_PRIVATE &&
        gsc_ir_get_address_space(LLVMGetOperand(call, 1)) != GSC_IR_PRIVATE) {
        guint object =
            gsc_lowering_add_private(self, NULL, LLVMConstIntGetZExtValue(LLVMGetOperand(call, 2)));
        through = gsc_lowering_constant(self, gsc_pointer_new(object));
    }
    gsc_lowering_emit(self, GSC_OP_COPY, through, from, size, 0)->flags |= get_flags(self, call);
    if (through != to)
        gsc_lowering_emit(self, GSC_OP_COPY, to, through, size, 0);
}
