// barrier-divergence: a count that fills the last group would hide it.
kernel void reverse(global int *a, local int *t, int n)
{
    if (get_global_id(0) >= n)
        return;
    t[get_local_id(0)] = a[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    a[get_global_id(0)] = t[0];
}
