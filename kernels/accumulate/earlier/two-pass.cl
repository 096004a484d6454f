kernel void write_block(global float2 *blocks,
                        local float2 *mine, uint dim)
{
    uint lid = get_local_id(0), group = get_group_id(0);
    if (lid == 0) {
        for (uint d = 0; d < dim; d++)
            mine[d] = (float2)(1.0f, 0.0f);
        PROBE(HELD, 0, mine[0].x);
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    for (uint d = lid; d < dim; d += get_local_size(0))
        blocks[group * dim + d] = mine[d];
}

/* Each group adds up to `fan` of the n blocks into one. */
kernel void merge(global const float2 *blocks,
                  global float2 *merged,
                  uint dim, uint fan, uint n)
{
    uint lid = get_local_id(0), group = get_group_id(0);
    uint first = group * fan, count = min(fan, n - first);

    for (uint d = lid; d < dim; d += get_local_size(0)) {
        float2 sum = 0.0f;
        for (uint b = 0; b < count; b++) {
            float2 part = blocks[(first + b) * dim + d];
            if (d == 0) PROBE(HELD, b, part.x);
            sum += part;
        }
        merged[group * dim + d] = sum;
    }
}
