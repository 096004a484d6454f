#include "workers/sim/compile/gsc-ir.h"

#include <string.h>

LLVMValueRef gsc_ir_first(LLVMValueRef function)
{
    LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function);
    return block ? LLVMGetFirstInstruction(block) : NULL;
}

LLVMValueRef gsc_ir_next(LLVMValueRef instruction)
{
    LLVMValueRef next = LLVMGetNextInstruction(instruction);
    if (next)
        return next;
    LLVMBasicBlockRef block = LLVMGetNextBasicBlock(LLVMGetInstructionParent(instruction));
    return block ? LLVMGetFirstInstruction(block) : NULL;
}

const char *gsc_ir_get_name(LLVMValueRef value)
{
    size_t length = 0;
    const char *name = LLVMGetValueName2(value, &length);
    return length ? name : "";
}

LLVMOpcode gsc_ir_get_opcode(LLVMValueRef value)
{
    return LLVMIsAConstantExpr(value) ? LLVMGetConstOpcode(value) : LLVMGetInstructionOpcode(value);
}

LLVMValueRef gsc_ir_get_function(LLVMValueRef value)
{
    return LLVMIsACallInst(value) ? LLVMIsAFunction(gsc_ir_get_base(LLVMGetCalledValue(value)))
                                  : NULL;
}

/* Passes over pointers, qualifiers (U and a counted name) and vectors (Dv, a number and _). */
static GscType read_first_scalar(const char *text)
{
    static const char letters[] = "chstijlmfd";
    for (char *end = NULL;;) {
        if (*text && strchr("PKVr", *text)) {
            text++;
        } else if (*text == 'U') {
            gsize length = g_ascii_strtoull(text + 1, &end, 10);
            text = end + MIN(length, strlen(end));
        } else if (g_str_has_prefix(text, "Dv") && strchr(text, '_')) {
            text = strchr(text, '_') + 1;
        } else if (g_str_has_prefix(text, "Dh")) {
            return GSC_TYPE_HALF;
        } else {
            const char *letter = *text ? strchr(letters, *text) : NULL;
            return letter ? (GscType)(letter - letters) : GSC_TYPE_USHORT;
        }
    }
}

GscCallee gsc_ir_get_callee(LLVMValueRef value)
{
    GscCallee callee = {""};
    LLVMValueRef function = gsc_ir_get_function(value);
    if (!function)
        return callee;
    const char *name = gsc_ir_get_name(function);
    gsize length = strlen(name);
    callee.is_builtin = g_str_has_prefix(name, "_Z");
    if (callee.is_builtin) {
        char *end = NULL;
        length = g_ascii_strtoull(name + 2, &end, 10);
        length = MIN(length, strlen(end));
        name = end;
        callee.type = read_first_scalar(name + length);
    }
    g_strlcpy(callee.name, name, MIN(length + 1, sizeof callee.name));
    return callee;
}

const char *gsc_callee_get_atomic(const GscCallee *callee)
{
    gboolean is_atomic =
        g_str_has_prefix(callee->name, "atomic_") || g_str_has_prefix(callee->name, "atom_");
    return callee->is_builtin && is_atomic ? strchr(callee->name, '_') + 1 : NULL;
}

gboolean gsc_ir_is_kernel(LLVMValueRef function)
{
    return LLVMGetFunctionCallConv(function) == LLVMSPIRKERNELCallConv &&
           !LLVMIsDeclaration(function);
}

gboolean gsc_ir_is_signed(LLVMValueRef value)
{
    return LLVMIsABinaryOperator(value) &&
           LLVMGetMetadata(value, gsc_ir_get_metadata_kind(value, GSC_IR_SIGNED));
}

gboolean gsc_ir_is_pointer(LLVMValueRef value)
{
    return LLVMGetTypeKind(LLVMTypeOf(value)) == LLVMPointerTypeKind;
}

guint gsc_ir_get_address_space(LLVMValueRef pointer)
{
    return LLVMGetPointerAddressSpace(LLVMTypeOf(pointer));
}

GscSpace gsc_ir_get_space(LLVMValueRef pointer)
{
    switch (gsc_ir_is_pointer(pointer) ? gsc_ir_get_address_space(pointer) : GSC_IR_PRIVATE) {
    case GSC_IR_GLOBAL:
        return GSC_SPACE_GLOBAL;
    case GSC_IR_CONSTANT:
        return GSC_SPACE_CONSTANT;
    case GSC_IR_LOCAL:
        return GSC_SPACE_LOCAL;
    default:
        return GSC_SPACE_PRIVATE;
    }
}

guint gsc_ir_count_lanes(LLVMTypeRef type)
{
    return LLVMGetTypeKind(type) == LLVMVectorTypeKind ? LLVMGetVectorSize(type) : 1;
}

LLVMValueRef gsc_ir_get_only_user(LLVMValueRef value)
{
    LLVMUseRef use = LLVMGetFirstUse(value);
    return use && !LLVMGetNextUse(use) ? LLVMGetUser(use) : NULL;
}

LLVMValueRef gsc_ir_get_base(LLVMValueRef pointer)
{
    for (;;) {
        LLVMOpcode opcode = gsc_ir_get_opcode(pointer);
        if (opcode != LLVMGetElementPtr && opcode != LLVMBitCast && opcode != LLVMAddrSpaceCast)
            return pointer;
        pointer = LLVMGetOperand(pointer, 0);
    }
}

LLVMValueRef gsc_ir_get_element(LLVMValueRef constant, guint index)
{
#if LLVM_VERSION_MAJOR >= 15
    return LLVMGetAggregateElement(constant, index);
#else
    return LLVMIsAConstantDataSequential(constant) ? LLVMGetElementAsConstant(constant, index)
                                                   : LLVMGetOperand(constant, index);
#endif
}

guint gsc_ir_get_metadata_kind(LLVMValueRef value, const char *name)
{
    return LLVMGetMDKindIDInContext(LLVMGetTypeContext(LLVMTypeOf(value)), name, strlen(name));
}

LLVMValueRef gsc_ir_get_node_operand(LLVMValueRef node, guint index)
{
    return node && index < LLVMGetMDNodeNumOperands(node) ? LLVMGetOperand(node, index) : NULL;
}

LLVMValueRef gsc_ir_get_attached(LLVMValueRef global, const char *kind, guint index)
{
    size_t count = 0;
    LLVMValueMetadataEntry *entries = LLVMGlobalCopyAllMetadata(global, &count);
    LLVMValueRef node = NULL;
    for (guint i = 0; i < count; i++) {
        if (LLVMValueMetadataEntriesGetKind(entries, i) == gsc_ir_get_metadata_kind(global, kind))
            node = LLVMMetadataAsValue(LLVMGetTypeContext(LLVMTypeOf(global)),
                                       LLVMValueMetadataEntriesGetMetadata(entries, i));
    }
    LLVMDisposeValueMetadataEntries(entries);
    return gsc_ir_get_node_operand(node, index);
}

const char *gsc_ir_get_string(LLVMValueRef node)
{
    unsigned length = 0;
    const char *text = node ? LLVMGetMDString(node, &length) : NULL;
    g_autofree char *copy = g_strndup(text, length);
    return g_intern_string(copy);
}
