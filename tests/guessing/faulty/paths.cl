// race-between-groups: a pivot far outside the matrix would hide it.
kernel void eliminate(global float *a, int n, int k)
{
    int x = get_global_id(0), y = get_global_id(1);
    a[y * n + x] -= a[y * n + k] * a[k * n + x];
}
