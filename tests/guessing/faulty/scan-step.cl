// race-between-groups: a distance of half the range would hide it.
kernel void step_in_place(global int *a, int d)
{
    int i = get_global_id(0);
    if (i >= d)
        a[i] += a[i - d];
}
