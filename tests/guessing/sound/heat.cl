#define BLOCK_SIZE 16
#define WITHIN(x, low, high) ((x) >= (low) && (x) <= (high))
// Several steps of heat flow in one launch, on tiles that overlap.
kernel void heat(int iterations, global float *power, global float *from, global float *to,
                 int grid_cols, int grid_rows, int border_cols, int border_rows, float rate)
{
    local float now[BLOCK_SIZE][BLOCK_SIZE], next[BLOCK_SIZE][BLOCK_SIZE];
    int tx = get_local_id(0), ty = get_local_id(1), inner = BLOCK_SIZE - 2 * iterations;
    int x = inner * get_group_id(0) - border_cols + tx, y = inner * get_group_id(1) - border_rows + ty;
    bool inside = WITHIN(x, 0, grid_cols - 1) && WITHIN(y, 0, grid_rows - 1), done = false;
    now[ty][tx] = inside ? from[y * grid_cols + x] : 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int i = 0; i < iterations; i++) {
        done = inside && WITHIN(tx, i + 1, BLOCK_SIZE - i - 2) && WITHIN(ty, i + 1, BLOCK_SIZE - i - 2);
        if (done)
            next[ty][tx] = power[y * grid_cols + x] +
                           rate * (now[ty - 1][tx] + now[ty + 1][tx] + now[ty][tx - 1] + now[ty][tx + 1]);
        barrier(CLK_LOCAL_MEM_FENCE);
        if (i == iterations - 1)
            break;
        if (done)
            now[ty][tx] = next[ty][tx];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (done)
        to[y * grid_cols + x] = next[ty][tx];
}
