kernel void accumulate(global float2 *total,
                       local float2 *mine, uint dim)
{
    uint lid = get_local_id(0), group = get_group_id(0);
    PROBE(START, lid, 0);
    if (lid == 0) {
        for (uint d = 0; d < dim; d++)
            mine[d] = (float2)(1.0f, 0.0f);
        PROBE(HELD, 0, mine[0].x);
    }
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);

    /* Meant to let the groups take turns. */
    for (uint turn = 0; turn < get_num_groups(0); turn++) {
        if (turn == group && lid == 0) {
            for (uint d = 0; d < dim; d++) {
                float2 seen = total[d];
                if (d == 0) WIDEN();
                total[d] = seen + mine[d];
                if (d == 0) PROBE(READ, 0, seen.x);
                if (d == 0) PROBE(STORED, 0, seen.x + mine[0].x);
            }
        }
        barrier(CLK_GLOBAL_MEM_FENCE);
    }
}
