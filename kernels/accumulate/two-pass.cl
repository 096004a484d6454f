kernel void write_block(global float2 *blocks,
                        local float2 *mine,
                        uint dim)
{
    uint me = get_local_id(0);
    uint size = get_local_size(0);
    uint group = get_group_id(0);
    if (me == 0)
        for (uint d = 0; d < dim; d++)
            mine[d] = (float2)(1.0f, 0.0f);
    barrier(CLK_LOCAL_MEM_FENCE);

    for (uint d = me; d < dim; d += size)
        blocks[group * dim + d] = mine[d];
}

/* Each group adds `fan` of the n blocks up. */
kernel void merge(global const float2 *blocks,
                  global float2 *merged,
                  uint dim, uint fan, uint n)
{
    uint me = get_local_id(0);
    uint size = get_local_size(0);
    uint group = get_group_id(0);
    uint end = min((group + 1) * fan, n);

    for (uint d = me; d < dim; d += size) {
        float2 sum = 0.0f;
        for (uint b = group * fan; b < end; b++)
            sum += blocks[b * dim + d];
        merged[group * dim + d] = sum;
    }
}
