kernel void scan(global const int *in,
                 global int *out, uint n,
                 local int *from, local int *to)
{
    uint i = get_global_id(0);
    uint me = get_local_id(0);
    uint size = get_local_size(0);
    from[me] = i < n ? in[i] : 0;
    barrier(CLK_LOCAL_MEM_FENCE);

    for (uint d = 1; d < size; d *= 2) {
        int left = me >= d ? from[me - d] : 0;
        to[me] = from[me] + left;
        barrier(CLK_LOCAL_MEM_FENCE);
        local int *spare = from;
        from = to;
        to = spare;
    }
    if (i < n)
        out[i] = from[me];
}
