kernel void accumulate(global float2 *total,
                       local float2 *mine,
                       uint dim)
{
    uint me = get_local_id(0);
    uint group = get_group_id(0);
    if (me == 0)
        for (uint d = 0; d < dim; d++)
            mine[d] = (float2)(1.0f, 0.0f);
    barrier(CLK_LOCAL_MEM_FENCE |
            CLK_GLOBAL_MEM_FENCE);

    /* Meant to let the groups take turns. */
    uint turns = get_num_groups(0);
    for (uint turn = 0; turn < turns; turn++) {
        if (turn == group && me == 0)
            for (uint d = 0; d < dim; d++)
                total[d] = total[d] + mine[d];
        barrier(CLK_GLOBAL_MEM_FENCE);
    }
}
