#define EDGE 16
// Factors one block; the local buffer holds EDGE values for each item.
kernel void factor(global float *m, local float *block, int matrix_dim, int offset)
{
    int t = get_local_id(0), at = (offset + get_group_id(0) * EDGE) * (matrix_dim + 1);
    for (int i = 0; i < EDGE; i++)
        block[i * EDGE + t] = m[at + i * matrix_dim + t];
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int i = 0; i < EDGE - 1; i++) {
        if (t > i)
            block[t * EDGE + i] /= block[i * EDGE + i];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    for (int i = 1; i < EDGE; i++)
        m[at + i * matrix_dim + t] = block[i * EDGE + t];
}
