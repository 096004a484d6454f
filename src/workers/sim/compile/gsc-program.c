#include "workers/sim/compile/gsc-program.h"

#include "base/gsc-error.h"
#include "workers/sim/compile/gsc-clang.h"
#include "workers/sim/compile/gsc-lower.h"

#include <glib/gi18n.h>

struct GscProgram {
    char *source, *options, *file_name;
    gboolean instrumented;
    gboolean may_include; /* then a file can change behind the same source */
    GscIrText *text;
    GscModule *modules[2];            /* for running, for stepping */
    GHashTable *kernels[GSC_N_FORMS]; /* name to GscKernel */
};

static gboolean may_include(const GscExperiment *experiment)
{
    return g_regex_match_simple("#\\s*include|__has_include", experiment->source, G_REGEX_RAW, 0);
}

GscProgram *gsc_program_new(const GscExperiment *experiment, GError **error)
{
    g_autoptr(GBytes) warnings = NULL;
    g_autoptr(GBytes) ir = gsc_clang_compile(experiment, &warnings, error);
    if (!ir)
        return NULL;
    GscProgram *self = g_new(GscProgram, 1);
    *self = (GscProgram){g_strdup(experiment->source),    g_strdup(experiment->options),
                         g_strdup(experiment->file_name), experiment->instrumented,
                         may_include(experiment),         gsc_ir_text_new(ir, warnings)};
    for (GscKernelForm form = 0; form < GSC_N_FORMS; form++)
        self->kernels[form] =
            g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)gsc_kernel_free);
    return self;
}

void gsc_program_free(GscProgram *self)
{
    for (GscKernelForm form = 0; form < GSC_N_FORMS; form++)
        g_hash_table_unref(self->kernels[form]);
    for (guint i = 0; i < G_N_ELEMENTS(self->modules); i++)
        g_clear_pointer(&self->modules[i], gsc_module_free);
    gsc_ir_text_free(self->text);
    g_free(self->source);
    g_free(self->options);
    g_free(self->file_name);
    g_free(self);
}

gboolean gsc_program_serves(const GscProgram *self, const GscExperiment *experiment)
{
    return !self->may_include && self->instrumented == experiment->instrumented &&
           g_strcmp0(self->options, experiment->options) == 0 &&
           g_strcmp0(self->file_name, experiment->file_name) == 0 &&
           g_str_equal(self->source, experiment->source);
}

static GscModule *get_module(GscProgram *self, GscKernelForm form, GError **error)
{
    GscModule **module = &self->modules[form == GSC_FORM_STEP];
    if (!*module)
        *module = gsc_module_new(self->text, form == GSC_FORM_STEP, error);
    if (!*module)
        gsc_clang_name_source(error, self->file_name);
    return *module;
}

static void read_required_size(LLVMValueRef function, gsize sizes[3])
{
    for (guint d = 0; d < 3; d++) {
        LLVMValueRef size = gsc_ir_get_attached(function, "reqd_work_group_size", d);
        sizes[d] = size ? LLVMConstIntGetZExtValue(size) : 0;
    }
}

static guint count_dimensions(LLVMValueRef function)
{
    guint dims = 1;
    for (LLVMValueRef instruction = gsc_ir_first(function); instruction;
         instruction = gsc_ir_next(instruction)) {
        GscCallee callee = gsc_ir_get_callee(instruction);
        if (!callee.is_builtin || !g_str_has_prefix(callee.name, "get_") ||
            LLVMGetNumArgOperands(instruction) != 1)
            continue;
        LLVMValueRef asked = LLVMGetOperand(instruction, 0);
        if (LLVMIsAConstantInt(asked) && LLVMConstIntGetZExtValue(asked) < 3)
            dims = MAX(dims, (guint)LLVMConstIntGetZExtValue(asked) + 1);
    }
    return dims;
}

static const char *read_argument_fact(LLVMValueRef function, const char *kind, guint index)
{
    const char *text = gsc_ir_get_string(gsc_ir_get_attached(function, kind, index));
    return text ? text : "";
}

static GscSignature *describe_kernel(GscModule *module, LLVMValueRef function)
{
    GscSignature *signature = gsc_signature_new(gsc_ir_get_name(function));
    signature->dims = count_dimensions(function);
    read_required_size(function, signature->required_local);
    LLVMValueRef width = gsc_ir_get_attached(function, "intel_reqd_sub_group_size", 0);
    signature->required_sub_group = width ? (guint)LLVMConstIntGetZExtValue(width) : 0;
    for (guint i = 0; i < LLVMCountParams(function); i++) {
        const char *declared = read_argument_fact(function, "kernel_arg_type", i);
        g_autofree char *type_name = g_strndup(declared, strcspn(declared, "*"));
        GscParameter *parameter = gsc_signature_add_parameter(
            signature, read_argument_fact(function, "kernel_arg_name", i), type_name);
        const GscShape *shape = gsc_debug_read_parameter(module->debug, function, i);
        parameter->space = gsc_ir_get_space(LLVMGetParam(function, i));
        parameter->is_const =
            strstr(read_argument_fact(function, "kernel_arg_type_qual", i), "const") != NULL;
        parameter->type = gsc_shape_get_scalar_type(shape);
        parameter->size = shape->size;
    }
    return signature;
}

GPtrArray *gsc_program_describe(GscProgram *self, GError **error)
{
    GscModule *module = get_module(self, GSC_FORM_RUN, error);
    if (!module)
        return NULL;
    GPtrArray *signatures = g_ptr_array_new_with_free_func((GDestroyNotify)gsc_signature_free);
    for (LLVMValueRef f = LLVMGetFirstFunction(module->ir); f; f = LLVMGetNextFunction(f)) {
        if (!gsc_ir_is_kernel(f))
            continue;
        GscSignature *signature = describe_kernel(module, f);
        g_autoptr(GError) refusal = NULL;
        if (!gsc_program_get_kernel(self, signature->name, GSC_FORM_RUN, &refusal))
            signature->unsupported = g_strdup(refusal->message);
        g_ptr_array_add(signatures, signature);
    }
    return signatures;
}

const GscKernel *gsc_program_get_kernel(GscProgram *self, const char *name, GscKernelForm form,
                                        GError **error)
{
    GscModule *module = get_module(self, form, error);
    GscKernel *kernel = module ? g_hash_table_lookup(self->kernels[form], name) : NULL;
    if (!module || kernel)
        return kernel;
    LLVMValueRef function = LLVMGetNamedFunction(module->ir, name);
    if (!function || !gsc_ir_is_kernel(function)) {
        gsc_fail(error, GSC_ERROR_INPUT, _("The source has no kernel named “%s”."), name);
        return NULL;
    }
    kernel = gsc_lower(module, function, form, error);
    if (kernel) {
        kernel->signature = describe_kernel(module, function);
        g_hash_table_insert(self->kernels[form], g_strdup(name), kernel);
    }
    return kernel;
}
