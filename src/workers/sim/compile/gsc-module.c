/* Only two of LLVM's passes run, the inliner and mem2reg, because any other would optimise the
 * user's mistakes away. Even these lose facts, which are first put into the code as markers: calls
 * to functions that LLVM knows nothing about. */
#include "workers/sim/compile/gsc-module.h"

#include "base/gsc-error.h"
#include "workers/sim/compile/gsc-clang.h"
#include "workers/sim/compile/gsc-lanes.h"
#include "workers/sim/vm/gsc-sim-limits.h"

#include <glib/gi18n.h>
#include <llvm-c/DebugInfo.h>
#include <llvm-c/IRReader.h>
#include <llvm-c/Transforms/PassBuilder.h>

#define BEING_MEASURED G_MAXSIZE
/* Every function of so long a chain holds all that follow it, which is past the limit too. */
#define MAX_CALL_DEPTH 2000

void gsc_module_free(GscModule *self)
{
    g_hash_table_unref(self->markers);
    gsc_debug_free(self->debug);
    g_clear_pointer(&self->ir, LLVMDisposeModule);
    LLVMContextDispose(self->context);
    g_free(self);
}

const GscAnnotation *gsc_module_get_annotation(const GscModule *self, LLVMValueRef value)
{
    return g_hash_table_lookup(self->markers, gsc_ir_get_function(value));
}

static gboolean fail_at(LLVMValueRef instruction, const char *message, GError **error)
{
    GscLocation at = gsc_debug_locate(instruction);
    return gsc_fail(error, GSC_ERROR_COMPILE, GSC_SOURCE_NAME ":%u:%u: error: %s", at.line,
                    at.column, message);
}

static gboolean fail_too_long(GError **error)
{
    return gsc_fail(error, GSC_ERROR_LIMIT,
                    _("The program is too long for the simulator: the limit is %u instructions."),
                    GSC_SIM_MAX_INSTRUCTIONS);
}

static gboolean is_provided(const GscCallee *callee)
{
    return callee->is_builtin || g_str_equal(callee->name, "printf") ||
           g_str_has_prefix(callee->name, "llvm.") || g_str_has_prefix(callee->name, "__");
}

/* Finds a function's size once it is inlined. On the way it meets the two mistakes that clang
 * leaves to a linker: recursion, and functions without a body. */
static gboolean measure(LLVMValueRef function, GHashTable *sizes, guint depth, GError **error)
{
    if (g_hash_table_contains(sizes, function))
        return TRUE;
    if (depth > MAX_CALL_DEPTH)
        return fail_too_long(error);
    g_hash_table_insert(sizes, function, GSIZE_TO_POINTER(BEING_MEASURED));
    gsize size = 0;
    for (LLVMValueRef instruction = gsc_ir_first(function); instruction;
         instruction = gsc_ir_next(instruction)) {
        LLVMValueRef called = gsc_ir_get_function(instruction);
        GscCallee callee = gsc_ir_get_callee(instruction);
        g_autofree char *problem = NULL;
        if (called && LLVMIsDeclaration(called) && !is_provided(&callee))
            problem = g_strdup_printf(_("“%s” is declared but never defined"), callee.name);
        else if (GPOINTER_TO_SIZE(g_hash_table_lookup(sizes, called)) == BEING_MEASURED)
            problem =
                g_strdup_printf(_("“%s” calls itself, and OpenCL C has no recursion"), callee.name);
        if (problem)
            return fail_at(instruction, problem, error);
        if (called && !measure(called, sizes, depth + 1, error))
            return FALSE;
        size += 1 + GPOINTER_TO_SIZE(g_hash_table_lookup(sizes, called));
        size = MIN(size, GSC_SIM_MAX_INSTRUCTIONS + 1);
    }
    g_hash_table_insert(sizes, function, GSIZE_TO_POINTER(size));
    return TRUE;
}

static gboolean check_calls(GscModule *self, GError **error)
{
    g_autoptr(GHashTable) sizes = g_hash_table_new(NULL, NULL);
    gsize total = 0;
    for (LLVMValueRef f = LLVMGetFirstFunction(self->ir); f; f = LLVMGetNextFunction(f)) {
        if (!measure(f, sizes, 0, error))
            return FALSE;
        total += GPOINTER_TO_SIZE(g_hash_table_lookup(sizes, f));
    }
    return total <= GSC_SIM_MAX_INSTRUCTIONS || fail_too_long(error);
}

static LLVMValueRef add_marker(GscModule *self, LLVMBuilderRef builder, GscAnnotation marker,
                               LLVMTypeRef result, LLVMValueRef argument)
{
    LLVMTypeRef parameter = argument ? LLVMTypeOf(argument) : NULL;
    LLVMTypeRef type = LLVMFunctionType(result ? result : LLVMVoidTypeInContext(self->context),
                                        &parameter, argument ? 1 : 0, FALSE);
    LLVMValueRef function = LLVMAddFunction(self->ir, "gsc.marker", type);
    g_hash_table_insert(self->markers, function, g_memdup2(&marker, sizeof marker));
    return LLVMBuildCall2(builder, type, function, &argument, argument ? 1 : 0, "");
}

static void move_before(LLVMBuilderRef builder, LLVMValueRef instruction, LLVMMetadataRef location)
{
    LLVMPositionBuilderBefore(builder, instruction);
    LLVMSetCurrentDebugLocation2(builder, location);
}

static gboolean fits_registers(const GscModule *self, LLVMValueRef address)
{
    if (self->stepping || !LLVMIsAAllocaInst(address))
        return FALSE;
    LLVMTypeKind kind = LLVMGetTypeKind(LLVMGetAllocatedType(address));
    return kind != LLVMStructTypeKind && kind != LLVMArrayTypeKind;
}

/* mem2reg would give a variable that was never set whichever value suits it. */
static void store_unset(GscModule *self, LLVMBuilderRef builder, LLVMValueRef address,
                        GscDeclaration variable, gboolean ends)
{
    GscAnnotation marker = {GSC_ANNOTATION_UNSET, variable, .ends = ends};
    LLVMBuildStore(builder, add_marker(self, builder, marker, LLVMGetAllocatedType(address), NULL),
                   address);
}

static gboolean is_pointed_to(LLVMValueRef address)
{
    for (LLVMUseRef use = LLVMGetFirstUse(address); use; use = LLVMGetNextUse(use)) {
        LLVMValueRef user = LLVMGetUser(use);
        if (LLVMIsAStoreInst(user) ? LLVMGetOperand(user, 0) == address : !LLVMIsALoadInst(user))
            return TRUE;
    }
    return FALSE;
}

/* mem2reg drops the inliner's marks of where a variable ends. */
static void mark_returns(GscModule *self, LLVMBuilderRef builder, LLVMValueRef address,
                         GscDeclaration variable)
{
    LLVMValueRef function = LLVMGetBasicBlockParent(LLVMGetInstructionParent(address));
    if (gsc_ir_is_kernel(function))
        return;
    for (LLVMValueRef at = address; at; at = gsc_ir_next(at)) {
        if (LLVMIsAReturnInst(at)) {
            move_before(builder, at, LLVMInstructionGetDebugLoc(at));
            store_unset(self, builder, address, variable, TRUE);
        }
    }
}

static void mark_declaration(GscModule *self, LLVMBuilderRef builder, LLVMValueRef before,
                             LLVMMetadataRef location, LLVMValueRef address, LLVMValueRef node)
{
    if (!address || !(LLVMIsAAllocaInst(address) || LLVMIsAArgument(address)))
        return;
    GscDeclaration variable = gsc_debug_read_variable(self->debug, node);
    LLVMValueRef previous = LLVMGetPreviousInstruction(before);
    gboolean has_value =
        LLVMIsAArgument(address) ||
        (LLVMIsAStoreInst(previous) && gsc_ir_get_base(LLVMGetOperand(previous, 1)) == address);
    GscAnnotation marker = {has_value ? GSC_ANNOTATION_PARAMETER : GSC_ANNOTATION_DECLARE,
                            variable};
    gboolean promoted = fits_registers(self, address);
    /* Its phis inherit the name, and LLVM adds its own suffixes after the dot. */
    g_autofree char *name = g_strconcat(variable.name ? variable.name : "", ".", NULL);
    LLVMSetValueName2(address, name, strlen(name));
    move_before(builder, promoted && has_value ? previous : before, location);
    if (promoted)
        store_unset(self, builder, address, variable, FALSE);
    else
        add_marker(self, builder, marker, NULL, address);
    if (promoted && is_pointed_to(address))
        mark_returns(self, builder, address, variable);
}

static gboolean is_declaration(LLVMValueRef instruction)
{
    return LLVMIsADbgDeclareInst(instruction) ||
           g_str_equal(gsc_ir_get_callee(instruction).name, GSC_IR_DECLARE);
}

/* The access is the first from that place on whose address is a constant. */
static void mark_stray(GscModule *self, LLVMBuilderRef builder, LLVMValueRef function,
                       const GscStrayIndex *stray)
{
    LLVMValueRef access = NULL, pointer = NULL;
    guint nearest = G_MAXUINT;
    for (LLVMValueRef at = gsc_ir_first(function); at; at = gsc_ir_next(at)) {
        if (!LLVMIsALoadInst(at) && !LLVMIsAStoreInst(at))
            continue;
        GscLocation location = gsc_debug_locate(at);
        LLVMValueRef address = LLVMGetOperand(at, LLVMIsAStoreInst(at) ? 1 : 0);
        if (location.line == stray->line && location.column >= stray->column &&
            location.column < nearest && LLVMIsAConstant(address)) {
            access = at;
            pointer = address;
            nearest = location.column;
        }
    }
    if (!access)
        return;
    move_before(builder, LLVMGetNextInstruction(access), LLVMInstructionGetDebugLoc(access));
    add_marker(self, builder, (GscAnnotation){GSC_ANNOTATION_STRAY, .index = stray->index}, NULL,
               pointer);
}

static gboolean is_divisor(LLVMValueRef instruction, int operand)
{
    LLVMOpcode opcode = LLVMGetInstructionOpcode(instruction);
    return operand == 1 &&
           (opcode == LLVMSDiv || opcode == LLVMUDiv || opcode == LLVMSRem || opcode == LLVMURem);
}

/* clang folds 1 / 0 into poison, and the inliner x / 0. Poison in a vector is only filler. */
static void mark_undefined(GscModule *self, LLVMBuilderRef builder, LLVMValueRef instruction)
{
    for (int i = 0; !LLVMIsAPHINode(instruction) && i < LLVMGetNumOperands(instruction); i++) {
        LLVMValueRef operand = LLVMGetOperand(instruction, i);
        if ((LLVMIsPoison(operand) &&
             LLVMGetTypeKind(LLVMTypeOf(operand)) == LLVMIntegerTypeKind) ||
            (is_divisor(instruction, i) && LLVMIsNull(operand))) {
            move_before(builder, instruction, LLVMInstructionGetDebugLoc(instruction));
            add_marker(self, builder, (GscAnnotation){GSC_ANNOTATION_UNDEFINED}, NULL, NULL);
        }
    }
}

static void annotate(GscModule *self, LLVMBuilderRef builder, LLVMValueRef function)
{
    for (LLVMValueRef at = gsc_ir_first(function), next; at; at = next) {
        next = gsc_ir_next(at);
        gsc_lanes_narrow(builder, at);
    }
    for (LLVMValueRef instruction = gsc_ir_first(function); instruction;
         instruction = gsc_ir_next(instruction)) {
        if (is_declaration(instruction))
            mark_declaration(self, builder, instruction, LLVMInstructionGetDebugLoc(instruction),
                             gsc_ir_get_node_operand(LLVMGetOperand(instruction, 0), 0),
                             LLVMGetOperand(instruction, 1));
        mark_undefined(self, builder, instruction);
        gsc_lanes_annotate(instruction);
    }
    for (LLVMValueRef at = gsc_ir_first(function), next; at; at = next) {
        next = gsc_ir_next(at);
        if (is_declaration(at))
            LLVMInstructionEraseFromParent(at);
    }
    /* A jump can pass a declaration, and a function's result has none. */
    LLVMValueRef first = gsc_ir_first(function), body = first;
    while (LLVMIsAAllocaInst(body))
        body = LLVMGetNextInstruction(body);
    move_before(builder, body, NULL);
    for (LLVMValueRef slot = first; LLVMIsAAllocaInst(slot); slot = LLVMGetNextInstruction(slot)) {
        if (fits_registers(self, slot))
            store_unset(self, builder, slot, (GscDeclaration){NULL, &gsc_shape_bytes}, FALSE);
    }
}

static guint get_attribute(const char *name)
{
    return LLVMGetEnumAttributeKindForName(name, strlen(name));
}

static void ask_to_inline(GscModule *self, LLVMValueRef function)
{
    LLVMAttributeIndex whole = (LLVMAttributeIndex)LLVMAttributeFunctionIndex;
    LLVMRemoveEnumAttributeAtIndex(function, whole, get_attribute("noinline"));
    LLVMRemoveEnumAttributeAtIndex(function, whole, get_attribute("optnone"));
    LLVMAddAttributeAtIndex(
        function, whole, LLVMCreateEnumAttribute(self->context, get_attribute("alwaysinline"), 0));
}

static gboolean transform(GscModule *self, const GArray *strays, GError **error)
{
    LLVMBuilderRef builder = LLVMCreateBuilderInContext(self->context);
    for (LLVMValueRef f = LLVMGetFirstFunction(self->ir); f; f = LLVMGetNextFunction(f)) {
        if (!LLVMIsDeclaration(f)) {
            annotate(self, builder, f);
            for (guint i = 0; i < strays->len; i++)
                mark_stray(self, builder, f, &g_array_index(strays, GscStrayIndex, i));
            ask_to_inline(self, f);
        }
    }
    LLVMDisposeBuilder(builder);

    LLVMPassBuilderOptionsRef options = LLVMCreatePassBuilderOptions();
    LLVMErrorRef failure = LLVMRunPasses(
        self->ir, self->stepping ? "always-inline" : "always-inline,function(mem2reg)", NULL,
        options);
    LLVMDisposePassBuilderOptions(options);
    if (!failure)
        return TRUE;
    char *message = LLVMGetErrorMessage(failure);
    gsc_fail(error, GSC_ERROR_UNSUPPORTED, "LLVM: %s", message);
    LLVMDisposeErrorMessage(message);
    return FALSE;
}

static gboolean parse(GscModule *self, const char *text, GError **error)
{
    char *message = NULL;
    /* The parser frees the buffer. */
    LLVMMemoryBufferRef buffer =
        LLVMCreateMemoryBufferWithMemoryRangeCopy(text, strlen(text), GSC_CLANG);
    if (LLVMParseIRInContext(self->context, buffer, &self->ir, &message)) {
        gsc_fail(error, GSC_ERROR_UNSUPPORTED, "LLVM: %s", message);
        LLVMDisposeMessage(message);
        return FALSE;
    }
    return TRUE;
}

GscModule *gsc_module_new(const GscIrText *text, gboolean stepping, GError **error)
{
    g_autoptr(GscModule) self = g_new(GscModule, 1);
    *self = (GscModule){LLVMContextCreate(), NULL, gsc_debug_new(text->has_halves),
                        g_hash_table_new_full(NULL, NULL, NULL, g_free), stepping};
    if (!parse(self, text->code, error) || !check_calls(self, error) ||
        !transform(self, text->strays, error))
        return NULL;
    return g_steal_pointer(&self);
}
