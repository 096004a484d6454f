#include "workers/sim/compile/gsc-lower-private.h"

#include "base/gsc-error.h"
#include "workers/sim/compile/gsc-prune.h"

#include <glib/gi18n.h>
#include <llvm-c/DebugInfo.h>

void gsc_lower_refuse(GscLowering *self, const char *feature)
{
    if (!self->error)
        gsc_fail(&self->error, GSC_ERROR_UNSUPPORTED, _("not supported: %s, line %u"), feature,
                 self->line);
}

GscInstruction *gsc_lower_get_last(GscLowering *self)
{
    return gsc_kernel_get_instruction(self->kernel, self->kernel->code->len - 1);
}

GscInstruction *gsc_lower_emit(GscLowering *self, GscOpcode op, guint32 a, guint32 b, guint32 c,
                               guint32 d)
{
    GscInstruction instruction = {
        .op = op,
        .flags = self->quiet ? GSC_INSTRUCTION_QUIET : 0,
        .a = a,
        .b = b,
        .c = c,
        .d = d,
        .line = self->line,
        .scope = self->scope,
    };
    g_array_append_val(self->kernel->code, instruction);
    return gsc_lower_get_last(self);
}

GscLanes gsc_lower_add_registers(GscLowering *self, guint count, gboolean doubtful)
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

guint32 gsc_lower_compute(GscLowering *self, GscOpcode op, guint32 b, guint32 c, guint32 d)
{
    return gsc_lower_emit(self, op, gsc_lower_add_registers(self, 1, FALSE).at[0], b, c, d)->a;
}

guint32 gsc_lower_gather(GscLowering *self, const guint32 *registers, guint count)
{
    gboolean in_place = count > 0;
    for (guint i = 1; i < count; i++)
        in_place &= registers[i] == registers[0] + i;
    if (in_place)
        return registers[0];
    guint32 first = count > 0 ? self->kernel->registers->len : GSC_REGISTER_ZERO;
    for (guint i = 0; i < count; i++)
        gsc_lower_compute(self, GSC_OP_MOVE, registers[i], 0, 0);
    return first;
}

guint32 gsc_lower_add_extra(GscLowering *self, const GArray *list)
{
    GArray *extras = self->kernel->extras;
    guint32 first = extras->len;
    g_array_append_vals(extras, &list->len, 1);
    g_array_append_vals(extras, list->data, list->len);
    return first;
}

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
    guint line = gsc_debug_locate(instruction).line;
    if (line == 0)
        return;
    self->line = line;
    LLVMMetadataRef at = LLVMInstructionGetDebugLoc(instruction);
    if (self->module->stepping)
        self->scope = find_scope(self, LLVMDILocationGetScope(at), LLVMDILocationGetInlinedAt(at));
}

static void lower_instruction(GscLowering *self, LLVMValueRef instruction)
{
    const GscAnnotation *marker = gsc_module_get_annotation(self->module, instruction);
    LLVMOpcode opcode = LLVMGetInstructionOpcode(instruction);
    if (opcode == LLVMPHI || LLVMIsADbgInfoIntrinsic(instruction))
        return;
    locate(self, instruction);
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
        gsc_lower_refuse(self, declared && g_str_has_suffix(declared, "_t") ? declared : "pipe");

    GscLanes lanes = gsc_lower_add_registers(self, gsc_lower_count_lanes(self, type), FALSE);
    GscKernelArgument argument = {
        .first = lanes.at[0],
        .lanes = lanes.count,
        .lane_size = MAX(gsc_lower_count_bits(self, type) / 8, 1),
    };
    if (gsc_ir_is_pointer(parameter)) {
        GscSpace space = gsc_ir_get_space(parameter);
        argument.object =
            space == GSC_SPACE_PRIVATE
                ? gsc_lower_add_private(self, parameter, shape->size)
                : gsc_lower_add_object(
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

static void lower_function(GscLowering *self, LLVMValueRef function)
{
    self->line = LLVMGetDebugLocLine(function);
    self->kernel->steered = g_hash_table_size(self->facts->steering) > 0 || self->graph->polls;
    self->kernel->n_counters = self->graph->n_counters;
    g_byte_array_append(self->doubtful, (guint8[GSC_N_FIXED_REGISTERS]){0}, GSC_N_FIXED_REGISTERS);
    for (guint i = 0; i < self->graph->n_counters; i++)
        gsc_lower_add_registers(self, 1, FALSE);
    for (guint i = 0; i < LLVMCountParams(function); i++)
        lower_parameter(self, function, i);

    g_array_set_size(self->labels, self->graph->blocks->len);
    for (self->block = 0; self->block < self->graph->blocks->len && !self->error; self->block++) {
        const GscBlock *block = gsc_graph_get_block(self->graph, self->block);
        g_array_index(self->labels, guint32, self->block) = self->kernel->code->len;
        self->quiet = block->quiet;
        for (LLVMValueRef at = LLVMGetFirstInstruction(block->ir); at && !self->error;
             at = LLVMGetNextInstruction(at))
            lower_instruction(self, at);
    }
    if (self->error)
        return;
    gsc_lower_link(self);
    gsc_prune(self->kernel);
}

GscKernel *gsc_lower(GscModule *module, LLVMValueRef function, GError **error)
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
        .layout = LLVMGetModuleDataLayout(module->ir),
        .facts = gsc_facts_new(module, function),
        .kernel = kernel,
        .values = values,
        .addresses = addresses,
        .constants = constants,
        .objects = objects,
        .scopes = scopes,
        .doubtful = doubtful,
        .labels = labels,
    };
    self.graph = gsc_graph_new(function, self.facts);
    lower_function(&self, function);
    gsc_graph_free(self.graph);
    gsc_facts_free(self.facts);
    if (!self.error)
        return g_steal_pointer(&kernel);
    g_propagate_error(error, self.error);
    return NULL;
}
