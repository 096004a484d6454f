kernel void add_squares(global const int *in, global int *total,
                        local int *scratch, uint n)
{
    uint id = get_local_id(0), i = get_global_id(0);
    scratch[id] = i < n ? in[i] * in[i] : 0;
    barrier(CLK_LOCAL_MEM_FENCE);

    for (uint step = get_local_size(0) / 2; step > 0; step /= 2) {
        if (id < step)
            scratch[id] += scratch[id + step];
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (id == 0)
        atomic_add(total, scratch[0]);
}
