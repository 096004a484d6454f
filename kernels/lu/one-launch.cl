kernel void lu(global float *a, uint n)
{
    uint col = get_global_id(0);
    uint row = get_global_id(1);
    bool inside = row < n && col < n;

    for (uint k = 0; k + 1 < n; k++) {
        barrier(CLK_GLOBAL_MEM_FENCE);
        if (inside && row > k && col == k)
            a[row * n + k] /= a[k * n + k];
        barrier(CLK_GLOBAL_MEM_FENCE);
        if (inside && row > k && col > k)
            a[row * n + col] -=
                a[row * n + k] * a[k * n + col];
    }
}
