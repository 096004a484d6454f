/* A sum, a dot product and two matrix products through CLBlast. */
#define CL_TARGET_OPENCL_VERSION 120
#include <clblast_c.h>
#include <stdio.h>

#define SIDE 24
#define N (SIDE * SIDE)

static void print_first(cl_command_queue queue, cl_mem buffer, CLBlastStatusCode status)
{
    float value = 0;
    clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, sizeof value, &value, 0, NULL, NULL);
    printf("%g\n", status == CLBlastSuccess ? value : -1);
}

int main(void)
{
    float values[N];
    for (int i = 0; i < N; i++)
        values[i] = (float)(i % 5);
    cl_platform_id platform;
    cl_device_id device;
    clGetPlatformIDs(1, &platform, NULL);
    clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL);
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, NULL);
    cl_mem x = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof values, values, NULL);
    cl_mem y = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof values, values, NULL);
    cl_mem one = clCreateBuffer(context, 0, sizeof(float), NULL, NULL);
    print_first(queue, one, CLBlastSsum(N, one, 0, x, 0, 1, &queue, NULL));
    print_first(queue, one, CLBlastSdot(N, one, 0, x, 0, 1, x, 0, 1, &queue, NULL));
    print_first(queue, y,
                CLBlastSgemv(CLBlastLayoutRowMajor, CLBlastTransposeNo, SIDE, SIDE, 1, x, 0, SIDE,
                             x, 0, 1, 0, y, 0, 1, &queue, NULL));
    print_first(queue, y,
                CLBlastSgemm(CLBlastLayoutRowMajor, CLBlastTransposeNo, CLBlastTransposeNo, SIDE,
                             SIDE, SIDE, 1, x, 0, SIDE, x, 0, SIDE, 0, y, 0, SIDE, &queue, NULL));
    return 0;
}
