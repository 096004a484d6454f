kernel void multiply(global const int *a, global const int *b,
                     global int *c, local int *tile_a,
                     local int *tile_b, uint n)
{
    uint size = get_local_size(0);
    uint col = get_local_id(0), row = get_local_id(1);
    uint x = get_global_id(0), y = get_global_id(1);
    int sum = 0;

    for (uint first = 0; first < n; first += size) {
        bool in_a = y < n && first + col < n;
        bool in_b = x < n && first + row < n;
        tile_a[row * size + col] = in_a ? a[y * n + first + col] : 0;
        tile_b[row * size + col] = in_b ? b[(first + row) * n + x] : 0;
        barrier(CLK_LOCAL_MEM_FENCE);
        for (uint k = 0; k < size; k++)
            sum += tile_a[row * size + k] * tile_b[k * size + col];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (x < n && y < n)
        c[y * n + x] = sum;
}
