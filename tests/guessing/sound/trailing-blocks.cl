#define EDGE 16
// The matrix must be a block wider than the range.
kernel void update(global float *m, int matrix_dim)
{
    int x = get_local_id(0), y = get_local_id(1);
    int top = (get_group_id(1) + 1) * EDGE, left = (get_group_id(0) + 1) * EDGE;
    m[(top + y) * matrix_dim + left + x] -= m[y * matrix_dim + left + x] * m[(top + y) * matrix_dim + x];
}

kernel void mark(global const int *key, global char *marked)
{
    if (key[get_global_id(0)] < 0)
        marked[get_global_id(0)] = 1;
}
