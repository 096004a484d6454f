kernel void sum(global const int *in, global int *out,
                local int *scratch, uint n)
{
    uint id = get_local_id(0), i = get_global_id(0);
    scratch[id] = i < n ? in[i] : 0;
    barrier(CLK_LOCAL_MEM_FENCE);

    uint step = get_local_size(0) / 2;
    for (; step > 32; step /= 2) {
        if (id < step)
            scratch[id] += scratch[id + step];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    volatile local int *warp = scratch;
    for (; step > 0; step /= 2) {
        if (id < step)
            warp[id] += warp[id + step];
    }
    if (id == 0)
        out[get_group_id(0)] = scratch[0];
}
