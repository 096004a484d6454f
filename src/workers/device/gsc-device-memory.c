#include "workers/device/gsc-device-memory.h"

#include "model/gsc-limits.h"

#include <glib/gi18n.h>

#define GUARD_BYTES ((gsize)16 << 10)
/* Contents are generated this much at a time, so the host never holds a copy of a big buffer. */
#define CHUNK_BYTES ((gsize)1 << 20)

typedef struct {
    cl_mem whole; /* guard, contents, guard */
    cl_mem inner; /* the contents, as kernels get them; NULL if there are no guards */
    gboolean written;
} Block;

struct GscDeviceMemory {
    GscClDevice *target;
    const GscExperiment *experiment;
    gsize guard; /* bytes on each side */
    Block blocks[GSC_MAX_BUFFERS];
    GHashTable *parts; /* a GscArg to its sub-buffer */
    gboolean filled;
    cl_int read_status;
};

static gboolean check_sizes(const GscDeviceMemory *self, GError **error)
{
    const GscDevice *device = self->target->device;
    guint64 total = 0;
    for (guint i = 0; i < self->experiment->buffers->len; i++) {
        const GscBuffer *buffer = gsc_experiment_get_buffer(self->experiment, i);
        gsize size = gsc_buffer_get_size(buffer),
              limit = device->max_buffer_bytes - 2 * self->guard;
        total += size;
        if (size > limit)
            return gsc_fail(error, GSC_ERROR_UNSUPPORTED,
                            _("Buffer “%s” needs %zu bytes, but %s allows %zu."), buffer->name,
                            size, device->name, limit);
    }
    return total <= device->global_bytes ||
           gsc_fail(error, GSC_ERROR_UNSUPPORTED, _("The buffers need %zu bytes, but %s has %zu."),
                    (gsize)total, device->name, (gsize)device->global_bytes);
}

static gboolean allocate(GscDeviceMemory *self, guint index, GError **error)
{
    static const cl_mem_flags flags[] = {
        [GSC_BUFFER_READ_WRITE] = CL_MEM_READ_WRITE,
        [GSC_BUFFER_READ_ONLY] = CL_MEM_READ_ONLY,
        [GSC_BUFFER_WRITE_ONLY] = CL_MEM_WRITE_ONLY,
    };
    const GscBuffer *buffer = gsc_experiment_get_buffer(self->experiment, index);
    Block *block = &self->blocks[index];
    cl_buffer_region contents = {self->guard, gsc_buffer_get_size(buffer)};
    cl_int status = CL_SUCCESS;
    block->whole = clCreateBuffer(self->target->context, flags[buffer->access],
                                  contents.size + 2 * self->guard, NULL, &status);
    if (block->whole && self->guard > 0)
        block->inner =
            clCreateSubBuffer(block->whole, 0, CL_BUFFER_CREATE_TYPE_REGION, &contents, &status);
    return gsc_cl_check(status, "clCreateBuffer", error);
}

static void release_part(gpointer part)
{
    clReleaseMemObject(part);
}

GscDeviceMemory *gsc_device_memory_new(GscClDevice *target, const GscExperiment *experiment,
                                       GError **error)
{
    g_autoptr(GscDeviceMemory) self = g_new(GscDeviceMemory, 1);
    *self = (GscDeviceMemory){target, experiment,
                              experiment->bundled ? 0 : MAX(GUARD_BYTES, target->alignment)};
    self->parts = g_hash_table_new_full(NULL, NULL, NULL, release_part);
    gboolean ok = check_sizes(self, error);
    for (guint i = 0; ok && i < experiment->buffers->len; i++)
        ok = allocate(self, i, error);
    return ok ? g_steal_pointer(&self) : NULL;
}

void gsc_device_memory_free(GscDeviceMemory *self)
{
    g_hash_table_unref(self->parts);
    for (guint i = 0; i < GSC_MAX_BUFFERS; i++) {
        g_clear_pointer(&self->blocks[i].inner, clReleaseMemObject);
        g_clear_pointer(&self->blocks[i].whole, clReleaseMemObject);
    }
    g_free(self);
}

cl_mem gsc_device_memory_get_buffer(GscDeviceMemory *self, const GscArg *arg, GError **error)
{
    const Block *block = &self->blocks[arg->buffer];
    if (arg->size == 0)
        return self->guard > 0 ? block->inner : block->whole;
    cl_mem part = g_hash_table_lookup(self->parts, arg);
    if (part)
        return part;
    const GscBuffer *buffer = gsc_experiment_get_buffer(self->experiment, arg->buffer);
    if (arg->origin % self->target->alignment != 0) {
        gsc_fail(error, GSC_ERROR_UNSUPPORTED,
                 _("A sub-buffer of “%s” starts at byte %zu, but %s needs a multiple of %zu."),
                 buffer->name, arg->origin, self->target->device->name, self->target->alignment);
        return NULL;
    }
    cl_int status = CL_SUCCESS;
    cl_buffer_region region = {self->guard + arg->origin, arg->size};
    part = clCreateSubBuffer(block->whole, 0, CL_BUFFER_CREATE_TYPE_REGION, &region, &status);
    if (gsc_cl_check(status, "clCreateSubBuffer", error))
        g_hash_table_insert(self->parts, (gpointer)arg, part);
    return part;
}

void gsc_device_memory_mark_written(GscDeviceMemory *self, guint buffer)
{
    self->blocks[buffer].written =
        gsc_experiment_get_buffer(self->experiment, buffer)->access != GSC_BUFFER_READ_ONLY;
}

/* Different for each buffer and place, so that copying one guard onto another shows. As floats the
 * values are tiny, so that adding to one shows too. */
static guint32 *make_guard(const GscDeviceMemory *self, guint buffer)
{
    guint32 *words = g_malloc(self->guard);
    for (gsize i = 0; i < self->guard / sizeof *words; i++)
        words[i] = ((guint32)gsc_random_at(buffer, i) & 0x0fffffff) | 0x21010101;
    return words;
}

static gsize get_guard_offset(const GscDeviceMemory *self, guint buffer, gboolean after)
{
    return after ? self->guard +
                       gsc_buffer_get_size(gsc_experiment_get_buffer(self->experiment, buffer))
                 : 0;
}

static gboolean write_bytes(GscDeviceMemory *self, guint buffer, gsize offset, gsize size,
                            const void *data, GError **error)
{
    return GSC_CL(error, clEnqueueWriteBuffer, self->target->queue, self->blocks[buffer].whole,
                  CL_TRUE, offset, size, data, 0, NULL, NULL);
}

static gboolean fill_buffer(GscDeviceMemory *self, guint index, GError **error)
{
    const GscBuffer *buffer = gsc_experiment_get_buffer(self->experiment, index);
    gsize size = gsc_type_get_size(buffer->type), step = MIN(CHUNK_BYTES / size, buffer->length);
    if (self->filled && !self->blocks[index].written && step < buffer->length)
        return TRUE;
    g_autofree void *chunk = g_malloc(step * size);
    for (gsize first = 0; first < buffer->length; first += step) {
        gsize count = MIN(step, buffer->length - first);
        gsc_fill_generate(&buffer->fill, buffer->type, first, count, chunk);
        if (!write_bytes(self, index, self->guard + first * size, count * size, chunk, error))
            return FALSE;
    }
    if (self->filled || self->guard == 0)
        return TRUE;
    g_autofree guint32 *guard = make_guard(self, index);
    return write_bytes(self, index, 0, self->guard, guard, error) &&
           write_bytes(self, index, get_guard_offset(self, index, TRUE), self->guard, guard, error);
}

gboolean gsc_device_memory_fill(GscDeviceMemory *self, GError **error)
{
    for (guint i = 0; i < self->experiment->buffers->len; i++) {
        if (!fill_buffer(self, i, error))
            return FALSE;
    }
    self->filled = TRUE;
    /* A blocking write may return while its bytes are still on their way. */
    return GSC_CL(error, clFinish, self->target->queue);
}

static void read_bytes(GscDeviceMemory *self, guint buffer, gsize offset, gsize size, void *out)
{
    if (self->read_status == CL_SUCCESS)
        self->read_status = clEnqueueReadBuffer(self->target->queue, self->blocks[buffer].whole,
                                                CL_TRUE, offset, size, out, 0, NULL, NULL);
}

void gsc_device_memory_read(guint buffer, gsize offset, gsize size, void *out, gpointer data)
{
    GscDeviceMemory *self = data;
    read_bytes(self, buffer, self->guard + offset, size, out);
}

static gboolean check_guards(GscDeviceMemory *self, guint index, GError **error)
{
    const GscBuffer *buffer = gsc_experiment_get_buffer(self->experiment, index);
    g_autofree guint32 *guard = make_guard(self, index);
    g_autofree guint32 *before = g_memdup2(guard, self->guard),
                       *after = g_memdup2(guard, self->guard);
    read_bytes(self, index, 0, self->guard, before);
    read_bytes(self, index, get_guard_offset(self, index, TRUE), self->guard, after);
    if (memcmp(after, guard, self->guard) != 0)
        return gsc_fail(error, GSC_ERROR_CRASH,
                        _("The kernel wrote past the end of buffer “%s”, whose length is %zu."),
                        buffer->name, buffer->length);
    return memcmp(before, guard, self->guard) == 0 ||
           gsc_fail(error, GSC_ERROR_CRASH, _("The kernel wrote before the start of buffer “%s”."),
                    buffer->name);
}

gboolean gsc_device_memory_check(GscDeviceMemory *self, GError **error)
{
    for (guint i = 0; self->guard > 0 && i < self->experiment->buffers->len; i++) {
        if (!check_guards(self, i, error))
            return FALSE;
    }
    return gsc_cl_check(self->read_status, "clEnqueueReadBuffer", error);
}
