#include "workers/device/gsc-reflect.h"

/* "uint", "float4" and the like. */
static void parse_type(GscParameter *parameter)
{
    const char *name = parameter->type_name;
    g_autofree char *brief = g_str_has_prefix(name, "unsigned ")
                                 ? g_strconcat("u", name + strlen("unsigned "), NULL)
                                 : g_strdup(name);
    char *digits = brief + strcspn(brief, "0123456789"), *end = NULL;
    guint64 lanes = MAX(g_ascii_strtoull(digits, &end, 10), 1);
    gboolean plain = *end == '\0' && lanes <= 16;
    *digits = '\0';
    if (plain && gsc_type_from_name(brief, &parameter->type))
        parameter->size = gsc_type_get_size(parameter->type) * (lanes == 3 ? 4 : lanes);
}

static gboolean add_parameter(GscSignature *signature, cl_kernel kernel, cl_uint index)
{
    char name[256] = "", type[256] = "";
    cl_kernel_arg_address_qualifier space = 0;
    cl_kernel_arg_type_qualifier qualifiers = 0;
    clGetKernelArgInfo(kernel, index, CL_KERNEL_ARG_NAME, sizeof name - 1, name, NULL);
    clGetKernelArgInfo(kernel, index, CL_KERNEL_ARG_TYPE_NAME, sizeof type - 1, type, NULL);
    clGetKernelArgInfo(kernel, index, CL_KERNEL_ARG_TYPE_QUALIFIER, sizeof qualifiers, &qualifiers,
                       NULL);
    clGetKernelArgInfo(kernel, index, CL_KERNEL_ARG_ADDRESS_QUALIFIER, sizeof space, &space, NULL);
    type[strcspn(type, "*")] = '\0';

    GscParameter *parameter = gsc_signature_add_parameter(signature, name, g_strstrip(type));
    parameter->space = space == CL_KERNEL_ARG_ADDRESS_GLOBAL     ? GSC_SPACE_GLOBAL
                       : space == CL_KERNEL_ARG_ADDRESS_CONSTANT ? GSC_SPACE_CONSTANT
                       : space == CL_KERNEL_ARG_ADDRESS_LOCAL    ? GSC_SPACE_LOCAL
                                                                 : GSC_SPACE_PRIVATE;
    parameter->is_const =
        (qualifiers & CL_KERNEL_ARG_TYPE_CONST) || parameter->space == GSC_SPACE_CONSTANT;
    parse_type(parameter);
    return space != 0;
}

GscSignature *gsc_reflect_kernel(cl_kernel kernel, cl_device_id id, gboolean *described)
{
    gsize size = 0;
    clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, 0, NULL, &size);
    g_autofree char *name = g_malloc0(size + 1);
    clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, size, name, NULL);
    GscSignature *signature = gsc_signature_new(name);
    clGetKernelWorkGroupInfo(kernel, id, CL_KERNEL_COMPILE_WORK_GROUP_SIZE,
                             sizeof signature->required_local, signature->required_local, NULL);
    cl_uint count = 0;
    clGetKernelInfo(kernel, CL_KERNEL_NUM_ARGS, sizeof count, &count, NULL);
    *described = TRUE;
    for (cl_uint i = 0; i < count; i++)
        *described &= add_parameter(signature, kernel, i);
    return signature;
}

guint gsc_reflect_count_dims(const char *source, const char *kernel)
{
    g_autofree char *name = g_regex_escape_string(kernel, -1);
    for (guint dims = 3; dims > 1; dims--) {
        /* From the kernel's name to the call, with no other kernel's start between them. */
        g_autofree char *pattern = g_strdup_printf(
            "\\bvoid\\s+%s\\s*\\((?:(?!kernel\\s+void\\b).)*?\\bget_\\w+\\s*\\(\\s*%u\\s*\\)", name,
            dims - 1);
        if (g_regex_match_simple(pattern, source, G_REGEX_DOTALL | G_REGEX_RAW, 0))
            return dims;
    }
    return 1;
}
