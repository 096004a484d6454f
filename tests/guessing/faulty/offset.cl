// race-within-group: only an offset of 0 keeps the items apart.
kernel void add_next(global int *a, int offset)
{
    int i = get_global_id(0);
    a[i] += a[i + offset];
}
