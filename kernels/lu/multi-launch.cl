/* The host launches both for each k in turn. */

kernel void divide(global float *a,
                   uint n, uint k)
{
    uint row = get_global_id(0);
    if (row > k && row < n)
        a[row * n + k] /= a[k * n + k];
}

kernel void subtract(global float *a,
                     uint n, uint k)
{
    uint col = get_global_id(0);
    uint row = get_global_id(1);
    if (row > k && row < n && col > k && col < n)
        a[row * n + col] -=
            a[row * n + k] * a[k * n + col];
}
