#include "model/gsc-description.h"

#include "config.h"
#include "model/gsc-request.h"

GscDevice *gsc_device_new(void)
{
    return g_atomic_rc_box_new0(GscDevice);
}

GscDevice *gsc_device_new_simulator(void)
{
    GscDevice *self = gsc_device_new();
    *self = (GscDevice){
        .engine = GSC_SIMULATOR,
        .kind = GSC_DEVICE_SIMULATOR,
        .name = g_strdup("simulator"),
        .platform = g_strdup("Groupscope " GSC_VERSION),
        .version = g_strdup("OpenCL C 3.0"),
        .extensions =
            g_strdup("cl_khr_fp64 cl_khr_byte_addressable_store "
                     "cl_khr_global_int32_base_atomics cl_khr_global_int32_extended_atomics "
                     "cl_khr_local_int32_base_atomics cl_khr_local_int32_extended_atomics "
                     "cl_khr_int64_base_atomics cl_khr_int64_extended_atomics "
                     "cl_khr_fp16 cl_ext_float_atomics cl_khr_subgroups "
                     "cl_khr_subgroup_extended_types cl_khr_subgroup_non_uniform_vote "
                     "cl_khr_subgroup_ballot cl_khr_subgroup_non_uniform_arithmetic "
                     "cl_khr_subgroup_shuffle cl_khr_subgroup_shuffle_relative "
                     "cl_khr_subgroup_clustered_reduce cl_intel_required_subgroup_size"),
        .units = GSC_SCHEDULE_DEFAULT.units,
        .max_group_size = 4096,
        .max_buffer_bytes = (guint64)256 << 20,
        .global_bytes = (guint64)512 << 20,
        .local_bytes = (guint64)1 << 20,
    };
    return self;
}

GscDevice *gsc_device_ref(GscDevice *self)
{
    return g_atomic_rc_box_acquire(self);
}

static void device_clear(gpointer data)
{
    GscDevice *self = data;
    g_free(self->name);
    g_free(self->platform);
    g_free(self->version);
    g_free(self->extensions);
}

void gsc_device_unref(GscDevice *self)
{
    g_atomic_rc_box_release_full(self, device_clear);
}

gboolean gsc_device_has_extension(const GscDevice *self, const char *extension)
{
    g_auto(GStrv) names = g_strsplit(self->extensions, " ", -1);
    return g_strv_contains((const char *const *)names, extension);
}

static void parameter_free(gpointer data)
{
    GscParameter *parameter = data;
    g_free(parameter->name);
    g_free(parameter->type_name);
    g_free(parameter);
}

GscSignature *gsc_signature_new(const char *name)
{
    GscSignature *self = g_new0(GscSignature, 1);
    self->name = g_strdup(name);
    self->dims = 1;
    self->parameters = g_ptr_array_new_with_free_func(parameter_free);
    return self;
}

GscParameter *gsc_signature_add_parameter(GscSignature *self, const char *name,
                                          const char *type_name)
{
    GscParameter *parameter = g_new(GscParameter, 1);
    *parameter = (GscParameter){g_strdup(name), g_strdup(type_name), .type = GSC_TYPE_UCHAR};
    g_ptr_array_add(self->parameters, parameter);
    return parameter;
}

void gsc_signature_free(GscSignature *self)
{
    g_free(self->name);
    g_free(self->unsupported);
    g_ptr_array_unref(self->parameters);
    g_free(self);
}
