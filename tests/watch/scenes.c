/* A host program with one scene for each way of using OpenCL. Usage: scenes NAME [COUNT]
 *
 * A scene whose name ends in "-bad" makes the mistake that its twin avoids. */
#define CL_TARGET_OPENCL_VERSION 200
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl.h>
#include <pthread.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#define N 64
#define BYTES (N * sizeof(int))

static const char kernels[] =
    "kernel void count(global int *a) { a[get_global_id(0)] = get_global_id(0); }\n"
    "kernel void twice(global int *a) { a[get_global_id(0)] *= 2; }\n"
    "kernel void shift(global int *a) { a[get_global_id(0) / 2] = get_global_id(0); }\n"
    "kernel void add(global int *a, int n) { a[get_global_id(0)] += n; }\n";

static cl_device_id device;
static cl_context context;
static cl_command_queue queue;
static cl_program program;
static bool bad;
static long count;

static cl_command_queue new_queue(cl_command_queue_properties properties)
{
    return clCreateCommandQueue(context, device, properties, NULL);
}

static cl_mem new_buffer(size_t size)
{
    return clCreateBuffer(context, 0, size, NULL, NULL);
}

static cl_mem new_ones(void)
{
    int ones[N];
    for (int i = 0; i < N; i++)
        ones[i] = 1;
    return clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, BYTES, ones, NULL);
}

static cl_program load(const char *source)
{
    return clCreateProgramWithSource(context, 1, &source, NULL, NULL);
}

static void build(cl_program built, const char *options)
{
    program = built;
    clBuildProgram(program, 1, &device, options, NULL, NULL);
}

static cl_kernel new_kernel(const char *name, cl_mem buffer)
{
    cl_kernel kernel = clCreateKernel(program, name, NULL);
    clSetKernelArg(kernel, 0, sizeof(cl_mem), &buffer);
    return kernel;
}

static cl_event launch_after(cl_command_queue on, const char *name, cl_mem buffer, cl_event first)
{
    cl_event event = NULL;
    clEnqueueNDRangeKernel(on, new_kernel(name, buffer), 1, NULL, &(size_t){N}, &(size_t){16},
                           first != NULL, first ? &first : NULL, &event);
    return event;
}

static void launch(const char *name, cl_mem buffer)
{
    launch_after(queue, name, buffer, NULL);
}

static void print_values(const int *values)
{
    long sum = 0;
    for (int i = 0; i < N; i++)
        sum += values[i];
    printf("%ld\n", sum);
    fflush(stdout);
}

static void print(cl_mem buffer)
{
    int values[N] = {0};
    clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, BYTES, values, 0, NULL, NULL);
    print_values(values);
}

static void launch_and_print(const char *name, cl_mem buffer)
{
    launch(name, buffer);
    print(buffer);
}

static void strings(void)
{
    const char *parts[] = {"#define ID get_global_id(0)\nignored", "kernel void k(global int *a)\n",
                           "{ a[ID / SHARE] = ID; }\n"};
    build(clCreateProgramWithSource(context, 3, parts, (size_t[]){28, 0, 0}, NULL),
          bad ? "-D SHARE=2" : "-D SHARE=1");
    launch_and_print("k", new_ones());
}

static void renumbered(void)
{
    build(load("#define ID get_global_id(0)\n"
               "#line 1 \"mine.cl\"\n"
               "kernel void k(global int *a)\n"
               "#line 70\n"
               "{ a[ID + 1] = a[ID]; }\n"
               "#line 1 \"other.cl\"\n"),
          "");
    launch_and_print("k", new_buffer(2 * BYTES));
}

/* The test runs this in a folder that has include/share.h. */
static void header(void)
{
    build(load("#include \"share.h\"\n"
               "kernel void k(global int *a)\n"
               "{ a[get_global_id(0) / SHARE] = get_global_id(0); }\n"),
          bad ? "-I include -DBAD=1" : "-Iinclude -DBAD=0");
    launch_and_print("k", new_ones());
}

static void linked(void)
{
    const char *name = "place.h";
    cl_program declaration = load("int place(int i);\n");
    cl_program parts[] = {
        load("#include \"place.h\"\nint place(int i) { return i / SHARE; }\n"),
        load("#include \"place.h\"\n"
             "kernel void k(global int *a)\n"
             "{ a[place(get_global_id(0))] = get_global_id(0); }\n"),
    };
    for (int i = 0; i < 2; i++)
        clCompileProgram(parts[i], 1, &device,
                         i == 1 ? ""
                         : bad  ? "-DSHARE=2"
                                : "-DSHARE=1",
                         1, &declaration, &name, NULL, NULL);
    program = clLinkProgram(context, 1, &device, "", 2, parts, NULL, NULL, NULL);
    launch_and_print("k", new_ones());
}

static void sub_buffer(void)
{
    cl_mem whole = new_buffer(4 * BYTES);
    cl_buffer_region region = {2 * BYTES, bad ? BYTES / 2 : BYTES};
    cl_mem part = clCreateSubBuffer(whole, 0, CL_BUFFER_CREATE_TYPE_REGION, &region, NULL);
    clEnqueueFillBuffer(queue, whole, &(int){3}, sizeof(int), 2 * BYTES, BYTES, 0, NULL, NULL);
    launch("twice", part);
    clFinish(queue);
    print(part);
}

static void fill_and_copy(void)
{
    cl_mem first = new_buffer(BYTES), second = new_buffer(BYTES);
    clEnqueueFillBuffer(queue, first, &(int){5}, sizeof(int), 0, bad ? BYTES - 4 : BYTES, 0, NULL,
                        NULL);
    clEnqueueCopyBuffer(queue, first, second, 0, 0, BYTES, 0, NULL, NULL);
    launch_and_print("twice", second);
}

static void mapped(void)
{
    cl_mem buffer = clCreateBuffer(context, CL_MEM_ALLOC_HOST_PTR, BYTES, NULL, NULL);
    int *values =
        clEnqueueMapBuffer(queue, buffer, CL_TRUE, CL_MAP_WRITE, 0, BYTES, 0, NULL, NULL, NULL);
    for (int i = 0; i < N; i++)
        values[i] = 7;
    if (!bad)
        clEnqueueUnmapMemObject(queue, buffer, values, 0, NULL, NULL);
    launch_and_print("twice", buffer);
}

static void host_pointer(void)
{
    static int values[N] = {1, 2, 3};
    cl_mem buffer = clCreateBuffer(context, CL_MEM_USE_HOST_PTR, BYTES, values, NULL);
    launch("twice", buffer);
    print_values(
        clEnqueueMapBuffer(queue, buffer, CL_TRUE, CL_MAP_READ, 0, BYTES, 0, NULL, NULL, NULL));
}

static void hidden_buffer(void)
{
    cl_mem hidden = clCreateBuffer(context, CL_MEM_HOST_NO_ACCESS, BYTES, NULL, NULL);
    cl_mem shown = new_buffer(BYTES);
    launch("count", hidden);
    launch("twice", hidden);
    clEnqueueCopyBuffer(queue, hidden, shown, 0, 0, BYTES, 0, NULL, NULL);
    print(shown);
}

static void offset(void)
{
    cl_mem buffer = new_buffer(2 * BYTES);
    clEnqueueFillBuffer(queue, buffer, &(int){1}, sizeof(int), 0, bad ? BYTES : 2 * BYTES, 0, NULL,
                        NULL);
    clEnqueueNDRangeKernel(queue, new_kernel("twice", buffer), 1, &(size_t){N / 2}, &(size_t){N},
                           NULL, 0, NULL, NULL);
    print(buffer);
}

static void idle_read(void)
{
    build(load("kernel void k(global int *a) {\n"
               "  local int s[16]; int me = get_local_id(0);\n"
               "  if (me < 8) s[me] = 1;\n"
               "  barrier(CLK_LOCAL_MEM_FENCE);\n"
               "  int seen = s[me];\n"
               "  a[get_global_id(0)] = me < USED ? max(seen, 1) : 1; }"),
          bad ? "-DUSED=9" : "-DUSED=8");
    launch_and_print("k", new_ones());
}

static void two_queues(void)
{
    cl_mem buffer = new_ones();
    cl_command_queue other = new_queue(0);
    cl_event counted = launch_after(other, "count", buffer, NULL);
    clFlush(other);
    /* Long enough for the answer to be right either way. */
    usleep(200000);
    launch_after(queue, "twice", buffer, bad ? NULL : counted);
    print(buffer);
    clFinish(other);
}

static void out_of_order(void)
{
    cl_mem buffer = new_ones();
    queue = new_queue(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
    launch("count", buffer);
    if (!bad)
        clEnqueueBarrierWithWaitList(queue, 0, NULL, NULL);
    launch("twice", buffer);
    clFinish(queue);
    print(buffer);
}

static void halves(void)
{
    cl_mem buffer = new_ones();
    cl_command_queue queues[] = {new_queue(0), new_queue(0)};
    for (size_t i = 0; i < 2; i++)
        clEnqueueNDRangeKernel(queues[i], new_kernel("twice", buffer), 1,
                               &(size_t){i * (N / 2 - (bad ? 16 : 0))}, &(size_t){N / 2},
                               &(size_t){16}, 0, NULL, NULL);
    clFinish(queues[0]);
    clFinish(queues[1]);
    print(buffer);
}

static void user_event(void)
{
    cl_mem buffer = new_buffer(BYTES);
    int values[N] = {0};
    cl_event ready = clCreateUserEvent(context, NULL);
    clEnqueueWriteBuffer(queue, buffer, CL_FALSE, 0, BYTES, values, 1, &ready, NULL);
    launch("twice", buffer);
    values[0] = 21;
    clSetUserEventStatus(ready, CL_COMPLETE);
    print(buffer);
}

static void *work(void *buffer)
{
    cl_command_queue own = new_queue(0);
    launch_after(own, "twice", buffer, NULL);
    clFinish(own);
    return NULL;
}

static void threads(void)
{
    pthread_t workers[4];
    cl_mem buffers[4];
    work(new_ones()); /* PoCL cannot compile one kernel in two threads at once */
    for (int i = 0; i < 4; i++)
        pthread_create(&workers[i], NULL, work, buffers[i] = new_ones());
    for (int i = 0; i < 4; i++)
        pthread_join(workers[i], NULL);
    print(buffers[3]);
}

static void changed(void)
{
    cl_mem buffer = new_buffer(BYTES);
    static int values[N];
    clEnqueueWriteBuffer(queue, buffer, CL_FALSE, 0, BYTES, values, 0, NULL, NULL);
    if (!bad)
        clFinish(queue);
    values[9] = 1;
    launch_and_print("twice", buffer);
}

static void freed(void)
{
    cl_mem buffer = new_buffer(BYTES);
    int *values = calloc(N, sizeof(int));
    cl_event written;
    clEnqueueWriteBuffer(queue, buffer, CL_FALSE, 0, BYTES, values, 0, NULL, &written);
    if (!bad)
        clWaitForEvents(1, &written);
    free(values);
    launch_and_print("twice", buffer);
}

static void unawaited(void)
{
    static int values[N];
    cl_mem buffer = new_ones();
    launch("twice", buffer);
    clFinish(queue);
    clEnqueueReadBuffer(queue, buffer, CL_FALSE, 0, BYTES, values, 0, NULL, NULL);
    if (bad)
        usleep(200000);
    else
        clFinish(queue);
    print_values(values);
}

static void ignored_error(void)
{
    cl_mem buffer = new_ones();
    clEnqueueNDRangeKernel(queue, new_kernel("count", buffer), 1, NULL, &(size_t){N},
                           &(size_t){1 << 20}, 0, NULL, NULL);
    launch_and_print("twice", buffer);
}

static void binary(void)
{
    size_t size = 0;
    clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, NULL);
    unsigned char *bytes = malloc(size);
    clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof bytes, &bytes, NULL);
    build(clCreateProgramWithBinary(context, 1, &device, &size, (const unsigned char **)&bytes,
                                    NULL, NULL),
          "");
    free(bytes);
    launch_and_print("twice", new_ones());
}

static void image(void)
{
    int pixel[4] = {3};
    cl_mem picture =
        clCreateImage(context, CL_MEM_COPY_HOST_PTR, &(cl_image_format){CL_RGBA, CL_SIGNED_INT32},
                      &(cl_image_desc){CL_MEM_OBJECT_IMAGE2D, 1, 1}, pixel, NULL);
    cl_mem buffer = new_buffer(BYTES);
    cl_kernel doubler = new_kernel("twice", buffer);
    build(load("kernel void look(global int *a, read_only image2d_t picture)\n"
               "{ a[get_global_id(0)] = read_imagei(picture, (int2)0).x; }"),
          "");
    cl_kernel kernel = new_kernel("look", buffer);
    clSetKernelArg(kernel, 1, sizeof(cl_mem), &picture);
    clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &(size_t){N}, NULL, 0, NULL, NULL);
    clEnqueueNDRangeKernel(queue, doubler, 1, NULL, &(size_t){N}, &(size_t){16}, 0, NULL, NULL);
    print(buffer);
}

static void shared_memory(void)
{
    int *values = clSVMAlloc(context, 0, BYTES, 0);
    cl_kernel kernel = clCreateKernel(program, "count", NULL);
    clSetKernelArgSVMPointer(kernel, 0, values);
    clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &(size_t){N}, &(size_t){16}, 0, NULL, NULL);
    clEnqueueSVMMap(queue, CL_TRUE, CL_MAP_READ, values, BYTES, 0, NULL, NULL);
    print_values(values);
}

static void crash(void)
{
    launch_and_print(bad ? "shift" : "twice", new_ones());
    raise(SIGKILL);
}

static void hang(void)
{
    signal(SIGINT, SIG_IGN);
    launch_and_print(bad ? "shift" : "twice", new_ones());
    for (;;)
        pause();
}

static void nothing(void)
{
    print(new_ones());
}

static double read_clock(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

/* Its second line is the seconds that all launches after the first ten took. */
static void run_loop(bool waits)
{
    cl_mem buffer = new_ones();
    cl_kernel kernel = new_kernel("add", buffer);
    double start = 0;
    for (int i = 0; i < count; i++) {
        if (i == 10) {
            clFinish(queue);
            start = read_clock();
        }
        clSetKernelArg(kernel, 1, sizeof(int), &(int){i % 2});
        clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &(size_t){N}, &(size_t){16}, 0, NULL, NULL);
        if (waits || i % 1000 == 0)
            clFinish(queue);
    }
    print(buffer);
    printf("%f\n", read_clock() - start);
}

static void loop(void)
{
    run_loop(false);
}

static void waiting_loop(void)
{
    run_loop(true);
}

/* It would take long on a CPU too, so the program leaves once it has started. */
static void huge(void)
{
    const size_t items = (size_t)1 << 22;
    build(load("kernel void k(global uint *a)\n"
               "{ uint x = get_global_id(0); for (int i = 0; i < 20000; i++) x = x * x + i;\n"
               "  a[get_global_id(0)] = x; }"),
          "");
    cl_event event;
    clEnqueueNDRangeKernel(queue, new_kernel("k", new_buffer(4 * items)), 1, NULL, &items,
                           &(size_t){64}, 0, NULL, &event);
    clFlush(queue);
    for (cl_int status = CL_QUEUED; status > CL_RUNNING; usleep(1000))
        clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, NULL);
    _exit(0);
}

int main(int argc, char **argv)
{
#define SCENE(name)                                                                                \
    {                                                                                              \
#name, name                                                                                \
    }
    static const struct {
        const char *name;
        void (*play)(void);
    } scenes[] = {
        SCENE(strings),       SCENE(header),        SCENE(linked),       SCENE(sub_buffer),
        SCENE(fill_and_copy), SCENE(mapped),        SCENE(host_pointer), SCENE(hidden_buffer),
        SCENE(offset),        SCENE(two_queues),    SCENE(out_of_order), SCENE(halves),
        SCENE(user_event),    SCENE(threads),       SCENE(changed),      SCENE(freed),
        SCENE(unawaited),     SCENE(ignored_error), SCENE(binary),       SCENE(image),
        SCENE(shared_memory), SCENE(crash),         SCENE(hang),         SCENE(nothing),
        SCENE(loop),          SCENE(waiting_loop),  SCENE(huge),         SCENE(renumbered),
        SCENE(idle_read),
    };
    cl_platform_id platform;
    if (argc < 2 || clGetPlatformIDs(1, &platform, NULL) != CL_SUCCESS)
        return 2;
    clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL);
    context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    queue = new_queue(0);
    build(load(kernels), "");
    size_t length = strcspn(argv[1], "-");
    bad = argv[1][length] != '\0';
    count = argc > 2 ? strtol(argv[2], NULL, 10) : 100000;
    for (size_t i = 0; i < sizeof scenes / sizeof *scenes; i++) {
        if (strlen(scenes[i].name) == length && strncmp(scenes[i].name, argv[1], length) == 0) {
            scenes[i].play();
            return 0;
        }
    }
    return 2;
}
