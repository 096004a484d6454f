// out-of-bounds: a smaller group or count would hide it.
kernel void shift(global int *a, int n)
{
    local int t[16];
    t[get_local_id(0)] = a[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    if (get_global_id(0) < n)
        a[get_global_id(0)] = t[get_local_id(0) + 1];
}
