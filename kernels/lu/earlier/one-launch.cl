kernel void lu(global float *a, uint n)
{
    uint col = get_global_id(0), row = get_global_id(1);
    uint lid = get_local_id(1) * get_local_size(0) +
               get_local_id(0);
    bool inside = row < n && col < n;
    PROBE(START, lid, 0);
    if (lid == 0) WIDEN();

    for (uint k = 0; k + 1 < n; k++) {
        barrier(CLK_GLOBAL_MEM_FENCE);
        if (inside && col == k && row > k)
            a[row * n + k] /= a[k * n + k];
        barrier(CLK_GLOBAL_MEM_FENCE);
        for (uint j = k + 1; j < n; j++) {
            if (inside && col == j && row > k)
                a[row * n + j] -= a[row * n + k] * a[k * n + j];
        }
        if (inside) PROBE(HELD, lid, a[row * n + col]);
    }
}
