#include "layer/gsc-objects.h"

#include "layer/gsc-log.h"

#include <limits.h>
#include <pthread.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef enum {
    KIND_BUFFER,
    KIND_IMAGE,
    KIND_PROGRAM,
    KIND_KERNEL,
    KIND_COUNT,
} Kind;

/* None is ever removed: the driver reuses the addresses of released objects, and so their entries.
 */
typedef struct {
    uint64_t key;
    Kind kind;
    GscLayerBuffer buffer;
    GscLayerKernel kernel; /* a program uses its identity */
    unsigned count;
} Entry;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static void *entries;

static int compare_entries(const void *a, const void *b)
{
    uint64_t x = ((const Entry *)a)->key, y = ((const Entry *)b)->key;
    return (x > y) - (x < y);
}

static Entry *look_up(uint64_t key, bool add)
{
    /* A loop of launches asks for the same few, and need not take the lock for them. */
    static Entry *recent[1024];
    Entry **slot = &recent[key * GSC_HASH_START >> 54];
    Entry *entry = __atomic_load_n(slot, __ATOMIC_ACQUIRE);
    if (entry && entry->key == key)
        return entry;
    Entry wanted = {key, KIND_COUNT};
    pthread_mutex_lock(&lock);
    Entry **found = tfind(&wanted, &entries, compare_entries);
    if (!found && add) {
        Entry *fresh = malloc(sizeof *fresh);
        if (!fresh)
            abort();
        *fresh = wanted;
        found = tsearch(fresh, &entries, compare_entries);
    }
    entry = found ? *found : NULL;
    pthread_mutex_unlock(&lock);
    if (entry)
        __atomic_store_n(slot, entry, __ATOMIC_RELEASE);
    return entry;
}

static Entry *find(const void *handle, Kind kind)
{
    Entry *entry = look_up((uintptr_t)handle, false);
    return entry && entry->kind == kind ? entry : NULL;
}

static Entry *add(const void *handle, Kind kind)
{
    Entry *entry = look_up((uintptr_t)handle, true);
    for (uint32_t i = 0; i < entry->kernel.n_arguments; i++)
        free(entry->kernel.arguments[i].value);
    free(entry->kernel.arguments);
    *entry = (Entry){entry->key, kind};
    return entry;
}

const GscLayerKernel *gsc_objects_find_kernel(cl_kernel kernel)
{
    const Entry *entry = find(kernel, KIND_KERNEL);
    return entry ? &entry->kernel : NULL;
}

const GscLayerBuffer *gsc_objects_find_buffer(cl_mem buffer)
{
    const Entry *entry = find(buffer, KIND_BUFFER);
    return entry ? &entry->buffer : NULL;
}

unsigned gsc_objects_count(uint64_t key)
{
    /* No address is odd. */
    return __atomic_fetch_add(&look_up(key | 1, true)->count, 1, __ATOMIC_RELAXED);
}

/* Calls a function that makes an object, and returns from the hook if it fails. */
#define CREATE(type, object, function, ...)                                                        \
    cl_int status = CL_SUCCESS;                                                                    \
    type object = gsc_driver.function(__VA_ARGS__, &status);                                       \
    if (gsc_driver_report(#function, status, error) != CL_SUCCESS)                                 \
    return object

static cl_command_queue note_queue(cl_command_queue queue, cl_device_id device)
{
    cl_command_queue_properties properties = 0;
    char name[256] = "";
    gsc_driver.clGetCommandQueueInfo(queue, CL_QUEUE_PROPERTIES, sizeof properties, &properties,
                                     NULL);
    gsc_driver.clGetDeviceInfo(device, CL_DEVICE_NAME, sizeof name - 1, name, NULL);
    gsc_log_object(GSC_REC_QUEUE, gsc_log_name(queue),
                   (properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) != 0, name);
    return queue;
}

static cl_command_queue create_queue(cl_context context, cl_device_id device,
                                     cl_command_queue_properties properties, cl_int *error)
{
    CREATE(cl_command_queue, queue, clCreateCommandQueue, context, device, properties);
    return note_queue(queue, device);
}

static cl_command_queue create_queue_with(cl_context context, cl_device_id device,
                                          const cl_queue_properties *properties, cl_int *error)
{
    CREATE(cl_command_queue, queue, clCreateCommandQueueWithProperties, context, device,
           properties);
    return note_queue(queue, device);
}

static cl_mem note_buffer(cl_mem buffer, cl_mem_flags flags, GscBufferRecord facts,
                          GscLayerBuffer known)
{
    known.host_readable &= !(flags & (CL_MEM_HOST_NO_ACCESS | CL_MEM_HOST_WRITE_ONLY));
    add(buffer, KIND_BUFFER)->buffer = known;
    GscBufferRecord *record = gsc_log_reserve(sizeof *record, 0);
    if (!record)
        return buffer;
    facts.start = record->start;
    facts.handle = gsc_log_name(buffer);
    facts.has_values |= (flags & (CL_MEM_COPY_HOST_PTR | CL_MEM_USE_HOST_PTR)) != 0;
    facts.host = flags & CL_MEM_USE_HOST_PTR ? facts.host : 0;
    facts.read_only = (flags & CL_MEM_READ_ONLY) != 0;
    *record = facts;
    gsc_log_commit(record, GSC_REC_BUFFER);
    return buffer;
}

static cl_mem create_buffer(cl_context context, cl_mem_flags flags, size_t size, void *host,
                            cl_int *error)
{
    CREATE(cl_mem, buffer, clCreateBuffer, context, flags, size, host);
    return note_buffer(buffer, flags, (GscBufferRecord){.size = size, .host = (uintptr_t)host},
                       (GscLayerBuffer){buffer, size, true});
}

static cl_mem create_buffer_with(cl_context context, const cl_mem_properties *properties,
                                 cl_mem_flags flags, size_t size, void *host, cl_int *error)
{
    CREATE(cl_mem, buffer, clCreateBufferWithProperties, context, properties, flags, size, host);
    /* Properties can import memory that has values already. */
    GscBufferRecord facts = {
        .size = size, .host = (uintptr_t)host, .has_values = properties && *properties};
    return note_buffer(buffer, flags, facts, (GscLayerBuffer){buffer, size, true});
}

static cl_mem create_sub_buffer(cl_mem parent, cl_mem_flags flags, cl_buffer_create_type type,
                                const void *info, cl_int *error)
{
    CREATE(cl_mem, buffer, clCreateSubBuffer, parent, flags, type, info);
    const cl_buffer_region *region = info;
    const GscLayerBuffer *known = gsc_objects_find_buffer(parent);
    if (!known) {
        add(buffer, KIND_IMAGE);
        return buffer;
    }
    GscBufferRecord facts = {
        .size = region->size, .parent = gsc_log_name(parent), .origin = region->origin};
    return note_buffer(buffer, flags & CL_MEM_READ_ONLY, facts, *known);
}

static cl_mem note_image(cl_mem image, const cl_image_desc *description)
{
    add(image, KIND_IMAGE);
    if (description && description->buffer)
        gsc_log_object(GSC_REC_ALIAS, gsc_log_name(description->buffer), 0, NULL);
    return image;
}

static cl_mem create_image(cl_context context, cl_mem_flags flags, const cl_image_format *format,
                           const cl_image_desc *description, void *host, cl_int *error)
{
    CREATE(cl_mem, image, clCreateImage, context, flags, format, description, host);
    return note_image(image, description);
}

static cl_mem create_image_with(cl_context context, const cl_mem_properties *properties,
                                cl_mem_flags flags, const cl_image_format *format,
                                const cl_image_desc *description, void *host, cl_int *error)
{
    CREATE(cl_mem, image, clCreateImageWithProperties, context, properties, flags, format,
           description, host);
    return note_image(image, description);
}

static size_t measure_string(const char **strings, const size_t *lengths, cl_uint index)
{
    /* Programs often count the closing zero, and drivers let them. */
    return lengths && lengths[index] ? strnlen(strings[index], lengths[index])
                                     : strlen(strings[index]);
}

static cl_program create_program(cl_context context, cl_uint count, const char **strings,
                                 const size_t *lengths, cl_int *error)
{
    CREATE(cl_program, program, clCreateProgramWithSource, context, count, strings, lengths);
    size_t size = 0;
    for (cl_uint i = 0; i < count; i++)
        size += measure_string(strings, lengths, i);
    Entry *entry = add(program, KIND_PROGRAM);
    GscObjectRecord *record = gsc_log_reserve(sizeof *record, size);
    if (!record)
        return program;
    char *end = (char *)(record + 1);
    for (cl_uint i = 0; i < count; i++)
        end = mempcpy(end, strings[i], measure_string(strings, lengths, i));
    entry->kernel.identity = gsc_hash(GSC_HASH_START, record + 1, size);
    record->handle = gsc_log_name(program);
    record->other = true;
    gsc_log_commit(record, GSC_REC_PROGRAM);
    return program;
}

static cl_program note_sourceless(cl_program program)
{
    add(program, KIND_PROGRAM);
    gsc_log_object(GSC_REC_PROGRAM, gsc_log_name(program), false, NULL);
    return program;
}

static cl_program load_binary(cl_context context, cl_uint n_devices, const cl_device_id *devices,
                              const size_t *lengths, const unsigned char **binaries,
                              cl_int *statuses, cl_int *error)
{
    CREATE(cl_program, program, clCreateProgramWithBinary, context, n_devices, devices, lengths,
           binaries, statuses);
    return note_sourceless(program);
}

static cl_program load_il(cl_context context, const void *il, size_t length, cl_int *error)
{
    CREATE(cl_program, program, clCreateProgramWithIL, context, il, length);
    return note_sourceless(program);
}

static void note_build(cl_program program, const char *options)
{
    char folder[PATH_MAX];
    options = options ? options : "";
    Entry *entry = find(program, KIND_PROGRAM);
    if (!entry || !entry->kernel.identity)
        return;
    if (!getcwd(folder, sizeof folder))
        *folder = '\0';
    size_t size = strlen(options) + 1;
    entry->kernel.identity = gsc_hash(entry->kernel.identity, options, size);
    GscObjectRecord *record = gsc_log_reserve(sizeof *record, size + strlen(folder) + 1);
    if (!record)
        return;
    record->handle = gsc_log_name(program);
    memcpy(mempcpy(record + 1, options, size), folder, strlen(folder) + 1);
    gsc_log_commit(record, GSC_REC_BUILD);
}

typedef void (*BuildCallback)(cl_program, void *);

static cl_int build_program(cl_program program, cl_uint n_devices, const cl_device_id *devices,
                            const char *options, BuildCallback callback, void *data)
{
    note_build(program, options);
    return gsc_driver_report(
        "clBuildProgram",
        gsc_driver.clBuildProgram(program, n_devices, devices, options, callback, data), NULL);
}

static cl_int compile_program(cl_program program, cl_uint n_devices, const cl_device_id *devices,
                              const char *options, cl_uint n_headers, const cl_program *headers,
                              const char **names, BuildCallback callback, void *data)
{
    note_build(program, options);
    for (cl_uint i = 0; headers && names && i < n_headers; i++)
        gsc_log_object(GSC_REC_EMBED, gsc_log_name(program), gsc_log_name(headers[i]), names[i]);
    return gsc_driver_report("clCompileProgram",
                             gsc_driver.clCompileProgram(program, n_devices, devices, options,
                                                         n_headers, headers, names, callback, data),
                             NULL);
}

static cl_program link_program(cl_context context, cl_uint n_devices, const cl_device_id *devices,
                               const char *options, cl_uint n_parts, const cl_program *parts,
                               BuildCallback callback, void *data, cl_int *error)
{
    CREATE(cl_program, program, clLinkProgram, context, n_devices, devices, options, n_parts, parts,
           callback, data);
    uint64_t identity = GSC_HASH_START;
    note_sourceless(program);
    for (cl_uint i = 0; i < n_parts; i++) {
        const Entry *part = find(parts[i], KIND_PROGRAM);
        identity = identity && part && part->kernel.identity
                       ? gsc_hash(identity, &part->kernel.identity, sizeof identity)
                       : 0;
        gsc_log_object(GSC_REC_LINK, gsc_log_name(program), gsc_log_name(parts[i]), NULL);
    }
    find(program, KIND_PROGRAM)->kernel.identity = identity;
    return program;
}

static GscLayerKernel *note_kernel(cl_kernel kernel)
{
    char name[1024] = "";
    cl_program program = NULL;
    cl_uint count = 0;
    gsc_driver.clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, sizeof name - 1, name, NULL);
    gsc_driver.clGetKernelInfo(kernel, CL_KERNEL_PROGRAM, sizeof program, &program, NULL);
    gsc_driver.clGetKernelInfo(kernel, CL_KERNEL_NUM_ARGS, sizeof count, &count, NULL);
    const Entry *source = find(program, KIND_PROGRAM);
    GscLayerKernel *known = &add(kernel, KIND_KERNEL)->kernel;
    if (source && source->kernel.identity)
        known->identity = gsc_hash(source->kernel.identity, name, strlen(name));
    known->arguments = calloc((size_t)count + 1, sizeof *known->arguments);
    known->n_arguments = known->arguments ? count : 0;
    gsc_log_object(GSC_REC_KERNEL, gsc_log_name(kernel), gsc_log_name(program), name);
    return known;
}

static cl_kernel create_kernel(cl_program program, const char *name, cl_int *error)
{
    CREATE(cl_kernel, kernel, clCreateKernel, program, name);
    note_kernel(kernel);
    return kernel;
}

static cl_int create_kernels(cl_program program, cl_uint room, cl_kernel *kernels, cl_uint *count)
{
    cl_uint made = 0;
    cl_int status = gsc_driver.clCreateKernelsInProgram(program, room, kernels, &made);
    for (cl_uint i = 0; status == CL_SUCCESS && kernels && i < made; i++)
        note_kernel(kernels[i]);
    if (count && status == CL_SUCCESS)
        *count = made;
    return gsc_driver_report("clCreateKernelsInProgram", status, NULL);
}

static void keep_argument(GscLayerArgument *argument, GscArgumentKind kind, size_t size,
                          const void *value)
{
    if (!value || size != argument->record.size || !argument->value) {
        free(argument->value);
        argument->value = value ? malloc(size + 1) : NULL;
    }
    if (value && argument->value)
        memcpy(argument->value, value, size);
    argument->record = (GscArgumentRecord){value && !argument->value ? GSC_ARGUMENT_FOREIGN : kind,
                                           (uint32_t)size};
}

static cl_kernel clone_kernel(cl_kernel original, cl_int *error)
{
    CREATE(cl_kernel, kernel, clCloneKernel, original);
    const GscLayerKernel *from = gsc_objects_find_kernel(original);
    GscLayerKernel *to = note_kernel(kernel);
    for (uint32_t i = 0; from && i < from->n_arguments && i < to->n_arguments; i++)
        keep_argument(&to->arguments[i], from->arguments[i].record.kind,
                      from->arguments[i].record.size, from->arguments[i].value);
    return kernel;
}

static void note_argument(cl_kernel kernel, cl_uint index, GscArgumentKind kind, size_t size,
                          const void *value)
{
    Entry *entry = find(kernel, KIND_KERNEL);
    if (entry && index < entry->kernel.n_arguments)
        keep_argument(&entry->kernel.arguments[index], kind, size, value);
}

static cl_int set_argument(cl_kernel kernel, cl_uint index, size_t size, const void *value)
{
    cl_int status = gsc_driver.clSetKernelArg(kernel, index, size, value);
    if (status != CL_SUCCESS)
        return gsc_driver_report("clSetKernelArg", status, NULL);
    cl_mem handle = NULL;
    if (value && size == sizeof handle)
        memcpy(&handle, value, size);
    if (handle && find(handle, KIND_BUFFER))
        note_argument(kernel, index, GSC_ARGUMENT_BUFFER, size, value);
    else if (handle && find(handle, KIND_IMAGE))
        note_argument(kernel, index, GSC_ARGUMENT_FOREIGN, 0, NULL);
    else
        note_argument(kernel, index, value ? GSC_ARGUMENT_VALUE : GSC_ARGUMENT_LOCAL, size, value);
    return status;
}

static cl_int set_svm_argument(cl_kernel kernel, cl_uint index, const void *pointer)
{
    note_argument(kernel, index, GSC_ARGUMENT_FOREIGN, 0, NULL);
    return gsc_driver_report("clSetKernelArgSVMPointer",
                             gsc_driver.clSetKernelArgSVMPointer(kernel, index, pointer), NULL);
}

void gsc_objects_hook(cl_icd_dispatch *dispatch)
{
    dispatch->clCreateCommandQueue = create_queue;
    dispatch->clCreateCommandQueueWithProperties = create_queue_with;
    dispatch->clCreateBuffer = create_buffer;
    dispatch->clCreateBufferWithProperties = create_buffer_with;
    dispatch->clCreateSubBuffer = create_sub_buffer;
    dispatch->clCreateImage = create_image;
    dispatch->clCreateImageWithProperties = create_image_with;
    dispatch->clCreateProgramWithSource = create_program;
    dispatch->clCreateProgramWithBinary = load_binary;
    dispatch->clCreateProgramWithIL = load_il;
    dispatch->clBuildProgram = build_program;
    dispatch->clCompileProgram = compile_program;
    dispatch->clLinkProgram = link_program;
    dispatch->clCreateKernel = create_kernel;
    dispatch->clCreateKernelsInProgram = create_kernels;
    dispatch->clCloneKernel = clone_kernel;
    dispatch->clSetKernelArg = set_argument;
    dispatch->clSetKernelArgSVMPointer = set_svm_argument;
}
