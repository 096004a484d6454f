#define WIDTH 16
#define HEIGHT 16
kernel void forward(global float *input, global float *weights, global float *partial,
                    local float *node, local float *matrix, int hid)
{
    int by = get_group_id(1), tx = get_local_id(0), ty = get_local_id(1);
    if (get_group_id(0) > 0)
        return;
    int index = (hid + 1) * (HEIGHT * by + ty + 1) + tx + 1;
    if (tx == 0)
        node[ty] = input[HEIGHT * by + ty + 1];
    barrier(CLK_LOCAL_MEM_FENCE);
    matrix[ty * WIDTH + tx] = weights[index] * node[ty];
    for (int step = 2; step <= HEIGHT; step *= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (ty % step == 0)
            matrix[ty * WIDTH + tx] += matrix[(ty + step / 2) * WIDTH + tx];
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    weights[index] = matrix[ty * WIDTH + tx];
    if (tx == 0)
        partial[by * hid + ty] = matrix[ty];
}
