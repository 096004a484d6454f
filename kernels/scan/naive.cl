kernel void scan(global const int *in,
                 global int *out, local int *t)
{
    uint me = get_local_id(0);
    uint size = get_local_size(0);
    t[me] = in[me];
    barrier(CLK_LOCAL_MEM_FENCE);

    for (uint d = 1; d < size; d *= 2) {
        if (me >= d)
            t[me] += t[me - d];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    out[me] = t[me];
}
