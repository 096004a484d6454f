#include "workers/device/gsc-platform.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <unistd.h>

#define MAX_PLATFORMS 16
#define MAX_DEVICES 64 /* on each platform */

#define GET_INFO(id, name, field) clGetDeviceInfo((id), (name), sizeof(field), &(field), NULL)

static char *get_text(cl_device_id id, cl_device_info name)
{
    gsize size = 0;
    clGetDeviceInfo(id, name, 0, NULL, &size);
    g_autofree char *text = g_malloc0(size + 1);
    clGetDeviceInfo(id, name, size, text, NULL);
    return g_utf8_make_valid(g_strstrip(text), -1);
}

static GscDevice *describe_device(cl_platform_id platform, cl_device_id id, int index)
{
    GscDevice *device = gsc_device_new();
    cl_device_type type = 0;
    char platform_name[256] = "";
    GET_INFO(id, CL_DEVICE_TYPE, type);
    clGetPlatformInfo(platform, CL_PLATFORM_NAME, sizeof platform_name - 1, platform_name, NULL);
    device->engine = index;
    device->kind = type & CL_DEVICE_TYPE_GPU   ? GSC_DEVICE_GPU
                   : type & CL_DEVICE_TYPE_CPU ? GSC_DEVICE_CPU
                                               : GSC_DEVICE_OTHER;
    device->name = get_text(id, CL_DEVICE_NAME);
    device->platform = g_utf8_make_valid(platform_name, -1);
    device->version = get_text(id, CL_DEVICE_VERSION);
    device->extensions = get_text(id, CL_DEVICE_EXTENSIONS);
    GET_INFO(id, CL_DEVICE_MAX_COMPUTE_UNITS, device->units);
    GET_INFO(id, CL_DEVICE_MAX_WORK_GROUP_SIZE, device->max_group_size);
    GET_INFO(id, CL_DEVICE_MAX_MEM_ALLOC_SIZE, device->max_buffer_bytes);
    GET_INFO(id, CL_DEVICE_GLOBAL_MEM_SIZE, device->global_bytes);
    GET_INFO(id, CL_DEVICE_LOCAL_MEM_SIZE, device->local_bytes);
    return device;
}

static GscClDevice *target_new(cl_platform_id platform, cl_device_id id, int index)
{
    GscClDevice *self = g_new(GscClDevice, 1);
    *self = (GscClDevice){describe_device(platform, id, index), id};
    gsize item_sizes[16] = {0};
    cl_uint alignment_bits = 0;
    GET_INFO(id, CL_DEVICE_MAX_WORK_ITEM_SIZES, item_sizes);
    GET_INFO(id, CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE, self->constant_bytes);
    GET_INFO(id, CL_DEVICE_MEM_BASE_ADDR_ALIGN, alignment_bits);
    memcpy(self->max_item_sizes, item_sizes, sizeof self->max_item_sizes);
    self->alignment = alignment_bits / 8;
    return self;
}

static void target_free(gpointer data)
{
    GscClDevice *self = data;
    g_clear_pointer(&self->programs, g_hash_table_unref);
    g_clear_pointer(&self->queue, clReleaseCommandQueue);
    g_clear_pointer(&self->timed_queue, clReleaseCommandQueue);
    g_clear_pointer(&self->context, clReleaseContext);
    gsc_device_unref(self->device);
    g_free(self);
}

gboolean gsc_platform_check_cache(GError **error)
{
    const char *chosen = g_getenv("POCL_CACHE_DIR");
    g_autofree char *folder =
        chosen ? g_canonicalize_filename(chosen, NULL)
               : g_build_filename(g_get_user_cache_dir(), "pocl", "kcache", NULL);
    g_autofree char *existing = g_strdup(folder);
    while (!g_file_test(existing, G_FILE_TEST_EXISTS)) {
        g_autofree char *child = existing;
        existing = g_path_get_dirname(child);
    }
    if (g_file_test(existing, G_FILE_TEST_IS_DIR) && g_access(existing, W_OK | X_OK) == 0)
        return TRUE;
    return gsc_fail(error, GSC_ERROR_NO_DEVICE,
                    _("The OpenCL driver PoCL cannot work, because its cache folder “%s” cannot be "
                      "written. Set POCL_CACHE_DIR to a folder that can."),
                    folder);
}

GPtrArray *gsc_platform_find_targets(GError **error)
{
    g_autoptr(GPtrArray) targets = g_ptr_array_new_with_free_func(target_free);
    cl_platform_id platforms[MAX_PLATFORMS];
    cl_uint n_platforms = 0;
    if (clGetPlatformIDs(MAX_PLATFORMS, platforms, &n_platforms) != CL_SUCCESS)
        n_platforms = 0;
    for (guint p = 0; p < MIN(n_platforms, MAX_PLATFORMS); p++) {
        cl_device_id ids[MAX_DEVICES];
        cl_uint n_ids = 0;
        if (clGetDeviceIDs(platforms[p], CL_DEVICE_TYPE_ALL, MAX_DEVICES, ids, &n_ids) !=
            CL_SUCCESS)
            continue;
        for (guint d = 0; d < MIN(n_ids, MAX_DEVICES); d++)
            g_ptr_array_add(targets, target_new(platforms[p], ids[d], (int)targets->len));
    }
    if (targets->len > 0)
        return g_steal_pointer(&targets);
    if (n_platforms == 0 || gsc_platform_check_cache(error))
        gsc_fail(error, GSC_ERROR_NO_DEVICE,
                 _("No OpenCL device was found. Install your graphics card’s OpenCL driver, or "
                   "PoCL to run kernels on the processor (on Debian and Ubuntu: sudo apt install "
                   "pocl-opencl-icd)."));
    return NULL;
}

GscClDevice *gsc_platform_open_target(GPtrArray *targets, int index, GError **error)
{
    if (index < 0 || (guint)index >= targets->len) {
        gsc_fail(error, GSC_ERROR_NO_DEVICE, _("There is no device %d; the last one is %u."), index,
                 targets->len - 1);
        return NULL;
    }
    GscClDevice *self = g_ptr_array_index(targets, index);
    cl_int status = CL_SUCCESS;
    if (!self->context)
        self->context = clCreateContext(NULL, 1, &self->id, NULL, NULL, &status);
    if (self->context && !self->queue)
        self->queue = clCreateCommandQueue(self->context, self->id, 0, &status);
    if (self->queue && !self->timed_queue)
        self->timed_queue =
            clCreateCommandQueue(self->context, self->id, CL_QUEUE_PROFILING_ENABLE, &status);
    if (self->timed_queue)
        return self;
    gsc_fail(error, GSC_ERROR_NO_DEVICE, _("The driver cannot open %s (OpenCL error %d)."),
             self->device->name, status);
    return NULL;
}
