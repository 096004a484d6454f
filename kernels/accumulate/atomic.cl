kernel void accumulate(global float *total,
                       local float2 *mine,
                       uint dim)
{
    uint me = get_local_id(0);
    uint size = get_local_size(0);
    if (me == 0)
        for (uint d = 0; d < dim; d++)
            mine[d] = (float2)(1.0f, 0.0f);
    barrier(CLK_LOCAL_MEM_FENCE);

    /* Atomics take integers: swap the bits. */
    for (uint f = me; f < 2 * dim; f += size) {
        float2 pair = mine[f / 2];
        float term = f % 2 == 0 ? pair.x : pair.y;
        global uint *p = (global uint *)&total[f];
        uint seen, next, found = atomic_or(p, 0);
        do {
            seen = found;
            next = as_uint(as_float(seen) + term);
            found = atomic_cmpxchg(p, seen, next);
        } while (found != seen);
    }
}
