#include "workers/sim/compile/gsc-lower.h"

#include "workers/sim/compile/gsc-loops.h"
#include "workers/sim/compile/gsc-lower-arithmetic.h"
#include "workers/sim/compile/gsc-lower-atomics.h"
#include "workers/sim/compile/gsc-lower-calls.h"
#include "workers/sim/compile/gsc-lower-control.h"
#include "workers/sim/compile/gsc-lower-memory.h"
#include "workers/sim/compile/gsc-prune.h"

#include <llvm-c/DebugInfo.h>

static guint find_scope(GscLowering *self, LLVMMetadataRef scope, LLVMMetadataRef inlined_at)
{
    if (!scope)
        return 0;
    g_autoptr(GBytes) key =
        g_bytes_new((LLVMMetadataRef[]){scope, inlined_at}, 2 * sizeof(LLVMMetadataRef));
    guint number = GPOINTER_TO_UINT(g_hash_table_lookup(self->scopes, key));
    if (number)
        return number;
    guint32 outer =
        find_scope(self, gsc_debug_get_outer_scope(self->module->context, scope), inlined_at);
    number = g_array_append_val(self->kernel->scopes, outer)->len - 1;
    g_hash_table_insert(self->scopes, g_steal_pointer(&key), GUINT_TO_POINTER(number));
    return number;
}

/* An instruction without a line has the one before it. */
static void locate(GscLowering *self, LLVMValueRef instruction)
{
    GscLocation location = gsc_debug_locate(instruction);
    if (location.line == 0)
        return;
    self->line = location.line;
    self->column = location.column;
    LLVMMetadataRef at = LLVMInstructionGetDebugLoc(instruction);
    if (self->form == GSC_FORM_STEP)
        self->scope = find_scope(self, LLVMDILocationGetScope(at), LLVMDILocationGetInlinedAt(at));
}

/* Once for each line that does something in a block. */
static void count_line(GscLowering *self, LLVMValueRef instruction, guint *counted)
{
    gboolean only_leaves = LLVMIsAReturnInst(instruction) ||
                           (LLVMIsABranchInst(instruction) && !LLVMIsConditional(instruction));
    if (self->form != GSC_FORM_COST || self->line == *counted || only_leaves ||
        gsc_debug_locate(instruction).line == 0)
        return;
    *counted = self->line;
    gsc_lowering_serve(self, GSC_SERVICE_LINE, NULL, 0, gsc_lowering_add_counters(self));
}

static void watch_widening(GscLowering *self, LLVMValueRef instruction)
{
    const GArray *sources = gsc_widening_get_sources(self->widening, instruction);
    if (sources)
        gsc_lowering_serve(self, GSC_SERVICE_WIDEN, NULL, 0, gsc_lowering_add_extra(self, sources));
}

static void mark_counting(GscKernel *kernel, guint first)
{
    for (guint i = first; i < kernel->code->len; i++) {
        GscInstruction *at = gsc_kernel_get_instruction(kernel, i);
        if (at->op >= GSC_OP_LOAD4 && at->op <= GSC_OP_ATOMIC)
            at->flags |= GSC_INSTRUCTION_COUNTS;
    }
}

static void lower_instruction(GscLowering *self, LLVMValueRef instruction, guint *counted)
{
    const GscAnnotation *marker = gsc_module_get_annotation(self->module, instruction);
    LLVMOpcode opcode = LLVMGetInstructionOpcode(instruction);
    if (opcode == LLVMPHI || LLVMIsADbgInfoIntrinsic(instruction))
        return;
    locate(self, instruction);
    if (!marker)
        count_line(self, instruction, counted);
    watch_widening(self, instruction);
    guint first = self->kernel->code->len;
    if (marker)
        gsc_lower_annotation(self, instruction, marker);
    else if (LLVMIsATerminatorInst(instruction))
        gsc_lower_terminator(self, instruction);
    else if (opcode == LLVMAlloca || opcode == LLVMGetElementPtr || opcode == LLVMLoad ||
             opcode == LLVMStore)
        gsc_lower_memory(self, instruction);
    else if (opcode == LLVMCall)
        gsc_lower_define(self, instruction, gsc_lower_call(self, instruction));
    else if (!gsc_lower_is_branch_condition(instruction))
        gsc_lower_define(self, instruction, gsc_lower_arithmetic(self, instruction));
    if (g_hash_table_contains(self->facts->counting, instruction))
        mark_counting(self->kernel, first);
}

static void lower_parameter(GscLowering *self, LLVMValueRef function, guint index)
{
    LLVMValueRef parameter = LLVMGetParam(function, index);
    LLVMTypeRef type = LLVMTypeOf(parameter);
    const GscShape *shape = gsc_debug_read_parameter(self->module->debug, function, index);
    const char *declared =
        gsc_ir_get_string(gsc_ir_get_attached(function, "kernel_arg_base_type", index));
    const char *access =
        gsc_ir_get_string(gsc_ir_get_attached(function, "kernel_arg_access_qual", index));
    if (g_strcmp0(access, "none") != 0 || g_strcmp0(declared, "sampler_t") == 0 ||
        g_strcmp0(declared, "queue_t") == 0)
        gsc_lowering_refuse(self, declared && g_str_has_suffix(declared, "_t") ? declared : "pipe");

    GscLanes lanes = gsc_lowering_add_registers(self, gsc_lowering_count_lanes(self, type), FALSE);
    GscKernelArgument argument = {
        .first = lanes.at[0],
        .lanes = lanes.count,
        .lane_size = MAX(gsc_lowering_count_bits(self, type) / 8, 1),
    };
    if (gsc_ir_is_pointer(parameter)) {
        GscSpace space = gsc_ir_get_space(parameter);
        argument.object =
            space == GSC_SPACE_PRIVATE
                ? gsc_lowering_add_private(self, parameter, shape->size)
                : gsc_lowering_add_object(
                      self, parameter,
                      (GscObject){.space = space,
                                  .is_parameter = TRUE,
                                  .is_written = gsc_lower_is_written(self, parameter)});
        gsc_kernel_get_object(self->kernel, argument.object)->name =
            gsc_ir_get_string(gsc_ir_get_attached(function, "kernel_arg_name", index));
        gsc_kernel_get_object(self->kernel, argument.object)->shape = shape;
    }
    g_array_append_val(self->kernel->arguments, argument);
    gsc_lower_define(self, parameter, lanes);
}

/* Such as the difference of two constant addresses. They are computed when an item starts. */
static void lower_expressions(GscLowering *self, LLVMValueRef user)
{
    for (int i = 0; i < LLVMGetNumOperands(user); i++) {
        LLVMValueRef operand = LLVMGetOperand(user, (guint)i);
        if (!gsc_lower_is_expression(operand) || g_hash_table_contains(self->values, operand))
            continue;
        lower_expressions(self, operand);
        gsc_lower_define(self, operand, gsc_lower_arithmetic(self, operand));
    }
}

/* Only the clocks remember enough to tell whether two such meet. */
static gboolean mixes_atomic_widths(const GscKernel *kernel)
{
    guint sizes = 0;
    for (guint i = 0; i < kernel->code->len; i++) {
        const GscInstruction *at = gsc_kernel_get_instruction(kernel, i);
        sizes |= at->op == GSC_OP_ATOMIC ? at->size : 0;
    }
    return (sizes & (sizes - 1)) != 0;
}

static void lower_function(GscLowering *self, LLVMValueRef function)
{
    self->line = LLVMGetDebugLocLine(function);
    self->kernel->steered = g_hash_table_size(self->facts->steering) > 0 || self->graph->polls;
    self->kernel->ordered = gsc_lower_needs_clocks(function);
    self->kernel->n_counters = self->graph->n_counters;
    g_byte_array_append(self->doubtful, (guint8[GSC_N_FIXED_REGISTERS]){0}, GSC_N_FIXED_REGISTERS);
    for (guint i = 0; i < self->graph->n_counters; i++)
        gsc_lowering_add_registers(self, 1, FALSE);
    for (guint i = 0; i < LLVMCountParams(function); i++)
        lower_parameter(self, function, i);
    for (LLVMValueRef at = gsc_ir_first(function); at; at = gsc_ir_next(at))
        lower_expressions(self, at);

    g_array_set_size(self->labels, self->graph->blocks->len);
    for (self->block = 0; self->block < self->graph->blocks->len && !self->error; self->block++) {
        const GscBlock *block = gsc_graph_get_block(self->graph, self->block);
        g_array_index(self->labels, guint32, self->block) = self->kernel->code->len;
        if (self->form != GSC_FORM_STEP)
            gsc_loops_enter_block(self);
        guint counted = 0;
        for (LLVMValueRef at = LLVMGetFirstInstruction(block->ir); at && !self->error;
             at = LLVMGetNextInstruction(at))
            lower_instruction(self, at, &counted);
    }
    if (self->error)
        return;
    gsc_lower_link(self);
    gsc_prune(self->kernel);
    self->kernel->ordered |= mixes_atomic_widths(self->kernel);
}

GscKernel *gsc_lower(GscModule *module, LLVMValueRef function, GscKernelForm form, GError **error)
{
    g_autoptr(GscKernel) kernel = gsc_kernel_new();
    g_autoptr(GHashTable) values = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    g_autoptr(GHashTable) addresses = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    g_autoptr(GHashTable) constants =
        g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    g_autoptr(GHashTable) objects = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) scopes =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    g_autoptr(GByteArray) doubtful = g_byte_array_new();
    g_autoptr(GArray) labels = g_array_new(FALSE, TRUE, sizeof(guint32));
    GscLowering self = {
        .module = module,
        .form = form,
        .layout = LLVMGetModuleDataLayout(module->ir),
        .facts = gsc_facts_new(module, function),
        .widening = gsc_widening_new(function),
        .kernel = kernel,
        .values = values,
        .addresses = addresses,
        .constants = constants,
        .objects = objects,
        .scopes = scopes,
        .doubtful = doubtful,
        .labels = labels,
    };
    self.graph = gsc_graph_new(function, self.facts, form == GSC_FORM_COST);
    lower_function(&self, function);
    gsc_graph_free(self.graph);
    gsc_widening_free(self.widening);
    gsc_facts_free(self.facts);
    if (!self.error)
        return g_steal_pointer(&kernel);
    g_propagate_error(error, self.error);
    return NULL;
}
