/* The host launches these two for each k in turn. */

kernel void divide(global float *a, uint n, uint k)
{
    uint row = get_global_id(0);
    PROBE(START, get_local_id(0), 0);
    if (row > k && row < n)
        a[row * n + k] /= a[k * n + k];
}

kernel void subtract(global float *a, uint n, uint k)
{
    uint col = get_global_id(0), row = get_global_id(1);
    if (get_local_id(1) == 0) PROBE(START, get_local_id(0), 0);
    if (row > k && row < n && col > k && col < n)
        a[row * n + col] -= a[row * n + k] * a[k * n + col];
}
