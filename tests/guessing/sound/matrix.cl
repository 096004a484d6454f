#define TS 8
kernel void multiply(const int M, const int N, const int K, global const float *A,
                     global const float *B, global float *C)
{
    local float a[TS][TS], b[TS][TS + 1];
    const int row = get_local_id(0), col = get_local_id(1);
    const int r = TS * get_group_id(0) + row, c = TS * get_group_id(1) + col;
    float acc = 0.0f;
    for (int t = 0; t < K / TS; t++) {
        a[col][row] = A[(TS * t + col) * M + r];
        b[col][row] = B[c * K + TS * t + row];
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int k = 0; k < TS; k++)
            acc += a[k][row] * b[col][k];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    C[c * M + r] = acc;
}

kernel void times_vector(global const float *matrix, global const float *v, global float *w, int cols)
{
    global const float *row = matrix + get_global_id(0) * cols;
    float total = 0;
    for (int j = 0; j < cols; ++j)
        total += row[j] * v[j];
    w[get_global_id(0)] = total;
}
