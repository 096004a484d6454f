/* LLVM's C interface gives neither a node's tag nor its links by name, and their places have moved
 * between versions. So links are found by the kind of node that they lead to, and tags follow from
 * what a node has. */
#include "workers/sim/compile/gsc-debug.h"

#include "workers/sim/compile/gsc-clang.h"

#include <llvm-c/DebugInfo.h>

/* A node's file, scope and name come before its links. */
#define FIRST_LINK 3

struct GscDebug {
    GHashTable *known; /* node to shape */
    GPtrArray *shapes;
    gboolean has_halves;
};

static const GscShape *read_shape(GscDebug *self, LLVMValueRef type);

GscDebug *gsc_debug_new(gboolean has_halves)
{
    GscDebug *self = g_new(GscDebug, 1);
    self->known = g_hash_table_new(NULL, NULL);
    self->shapes = g_ptr_array_new_with_free_func((GDestroyNotify)gsc_shape_free);
    self->has_halves = has_halves;
    return self;
}

void gsc_debug_free(GscDebug *self)
{
    g_hash_table_unref(self->known);
    g_ptr_array_unref(self->shapes);
    g_free(self);
}

static gboolean is_a(LLVMValueRef node, LLVMMetadataKind kind)
{
    return node && LLVMGetMetadataKind(LLVMValueAsMetadata(node)) == kind;
}

static LLVMValueRef find_link(LLVMValueRef node, LLVMMetadataKind kind)
{
    for (guint i = FIRST_LINK; node && i < LLVMGetMDNodeNumOperands(node); i++) {
        if (is_a(LLVMGetOperand(node, i), kind))
            return LLVMGetOperand(node, i);
    }
    return NULL;
}

static LLVMValueRef find_type(LLVMValueRef node)
{
    LLVMValueRef type = find_link(node, LLVMDIBasicTypeMetadataKind);
    type = type ? type : find_link(node, LLVMDIDerivedTypeMetadataKind);
    return type ? type : find_link(node, LLVMDICompositeTypeMetadataKind);
}

static gsize get_size(LLVMValueRef type)
{
    return LLVMDITypeGetSizeInBits(LLVMValueAsMetadata(type)) / 8;
}

static const char *get_name(LLVMValueRef type)
{
    const char *name = gsc_ir_get_string(gsc_ir_get_node_operand(type, 2));
    return name ? name : "";
}

static GscShape *add_shape(GscDebug *self, GscShapeKind kind, gsize size)
{
    GscShape *shape = g_new(GscShape, 1);
    *shape = (GscShape){kind, MAX(size, 1)};
    g_ptr_array_add(self->shapes, shape);
    return shape;
}

static void read_scalar(const GscDebug *self, GscShape *shape, const char *name)
{
    gboolean is_real = g_str_equal(name, "float") || g_str_equal(name, "double") ||
                       (self->has_halves && g_str_equal(name, "half"));
    gboolean is_signed = !strstr(name, "unsigned") && !g_str_equal(name, "half");
    for (GscType type = 0; type < GSC_N_TYPES; type++) {
        if (gsc_type_get_size(type) == shape->size && gsc_type_is_float(type) == is_real &&
            (is_real || gsc_type_is_signed(type) == is_signed)) {
            shape->kind = GSC_SHAPE_SCALAR;
            shape->type = type;
        }
    }
}

/* One node has all of an array's dimensions. */
static void read_array(GscDebug *self, GscShape *shape, LLVMValueRef type, LLVMValueRef ranges)
{
    const GscShape *element = read_shape(self, find_type(type));
    for (guint i = LLVMGetMDNodeNumOperands(ranges); i-- > 0;) {
        LLVMValueRef bound = gsc_ir_get_node_operand(LLVMGetOperand(ranges, i), 0);
        gsize count =
            bound && LLVMIsAConstantInt(bound) ? MAX(LLVMConstIntGetSExtValue(bound), 0) : 0;
        GscShape *level = i ? add_shape(self, GSC_SHAPE_ARRAY, count * element->size) : shape;
        level->element = element;
        level->count = count;
        element = level;
    }
    gboolean is_vector = LLVMDITypeGetFlags(LLVMValueAsMetadata(type)) & LLVMDIFlagVector;
    shape->kind = is_vector ? GSC_SHAPE_VECTOR : GSC_SHAPE_ARRAY;
}

static void read_members(GscDebug *self, GscShape *shape, LLVMValueRef members)
{
    guint length = LLVMGetMDNodeNumOperands(members);
    shape->members = g_new0(GscMember, length);
    for (guint i = 0; i < length; i++) {
        LLVMValueRef member = LLVMGetOperand(members, i);
        if (is_a(member, LLVMDIDerivedTypeMetadataKind) && get_size(member) > 0)
            shape->members[shape->count++] = (GscMember){
                get_name(member), LLVMDITypeGetOffsetInBits(LLVMValueAsMetadata(member)) / 8,
                read_shape(self, find_type(member))};
    }
    if (shape->count == 0)
        g_clear_pointer(&shape->members, g_free);
    else if (shape->count > 1 && shape->members[shape->count - 1].offset == 0)
        shape->kind = GSC_SHAPE_UNION;
    else
        shape->kind = GSC_SHAPE_STRUCT;
}

static const GscShape *read_shape(GscDebug *self, LLVMValueRef type)
{
    /* Typedefs and qualifiers have no size of their own. */
    while (is_a(type, LLVMDIDerivedTypeMetadataKind) && get_size(type) == 0)
        type = find_type(type);
    if (!type)
        return &gsc_shape_bytes;
    GscShape *shape = g_hash_table_lookup(self->known, type);
    if (shape)
        return shape;
    shape = add_shape(self, GSC_SHAPE_OPAQUE, get_size(type));
    g_hash_table_insert(self->known, type, shape);

    LLVMValueRef parts = find_link(type, LLVMMDTupleMetadataKind);
    LLVMValueRef first = gsc_ir_get_node_operand(parts, 0);
    if (is_a(type, LLVMDIDerivedTypeMetadataKind)) {
        shape->kind = GSC_SHAPE_POINTER;
        shape->element = read_shape(self, find_type(type));
    } else if (is_a(type, LLVMDIBasicTypeMetadataKind)) {
        read_scalar(self, shape, get_name(type));
    } else if (is_a(first, LLVMDIEnumeratorMetadataKind)) {
        read_scalar(self, shape, "int");
    } else if (is_a(first, LLVMDISubrangeMetadataKind)) {
        read_array(self, shape, type, parts);
    } else if (first) {
        read_members(self, shape, parts);
    }
    return shape;
}

GscDeclaration gsc_debug_read_variable(GscDebug *self, LLVMValueRef variable)
{
    return (GscDeclaration){
        gsc_ir_get_string(gsc_ir_get_node_operand(variable, 1)),
        read_shape(self, find_type(variable)),
        variable ? LLVMDIVariableGetLine(LLVMValueAsMetadata(variable)) : 0,
    };
}

const GscShape *gsc_debug_read_parameter(GscDebug *self, LLVMValueRef kernel, guint index)
{
    LLVMMetadataRef function = LLVMGetSubprogram(kernel);
    LLVMValueRef node =
        function ? LLVMMetadataAsValue(LLVMGetTypeContext(LLVMTypeOf(kernel)), function) : NULL;
    LLVMValueRef types =
        find_link(find_link(node, LLVMDISubroutineTypeMetadataKind), LLVMMDTupleMetadataKind);
    const GscShape *shape = read_shape(self, gsc_ir_get_node_operand(types, index + 1));
    return shape->kind == GSC_SHAPE_POINTER ? shape->element : shape;
}

static gboolean is_in_source(LLVMMetadataRef location)
{
    unsigned length = 0;
    LLVMMetadataRef file = LLVMDIScopeGetFile(LLVMDILocationGetScope(location));
    const char *name = file ? LLVMDIFileGetFilename(file, &length) : "";
    return length == strlen(GSC_SOURCE_NAME) && memcmp(name, GSC_SOURCE_NAME, length) == 0;
}

GscLocation gsc_debug_locate(LLVMValueRef instruction)
{
    LLVMMetadataRef location = LLVMInstructionGetDebugLoc(instruction);
    if (!location)
        return (GscLocation){0};
    while (LLVMDILocationGetInlinedAt(location) && !is_in_source(location))
        location = LLVMDILocationGetInlinedAt(location);
    return (GscLocation){LLVMDILocationGetLine(location), LLVMDILocationGetColumn(location)};
}

LLVMMetadataRef gsc_debug_get_outer_scope(LLVMContextRef context, LLVMMetadataRef scope)
{
    if (LLVMGetMetadataKind(scope) == LLVMDISubprogramMetadataKind)
        return NULL;
    return LLVMValueAsMetadata(LLVMGetOperand(LLVMMetadataAsValue(context, scope), 1));
}
