kernel void tree_sum(global const int *in, global int *total,
                     local int *scratch)
{
    uint id = get_local_id(0);
    scratch[id] = in[id];
    barrier(CLK_LOCAL_MEM_FENCE);

    for (uint step = 4; step > id; step /= 2)
        scratch[id] += scratch[id + step];
    if (id == 0)
        total[0] = scratch[0];
}
