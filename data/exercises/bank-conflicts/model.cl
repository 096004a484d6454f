kernel void sum(global const int *in, global int *out,
                local int *scratch, uint n)
{
    uint id = get_local_id(0), size = get_local_size(0);
    uint i = get_global_id(0);
    scratch[id] = i < n ? in[i] : 0;

    for (uint step = size / 2; step > 0; step /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (id < step)
            scratch[id] += scratch[id + step];
    }
    if (id == 0)
        out[get_group_id(0)] = scratch[0];
}
