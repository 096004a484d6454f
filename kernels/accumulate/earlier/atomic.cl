kernel void accumulate(global float *total,
                       local float2 *mine, uint dim)
{
    uint lid = get_local_id(0);
    if (lid == 0) {
        for (uint d = 0; d < dim; d++)
            mine[d] = (float2)(1.0f, 0.0f);
        PROBE(HELD, 0, mine[0].x);
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    /* Atomics work on one integer, so swap each float's bits. */
    volatile global uint *bits = (volatile global uint *)total;
    for (uint f = lid; f < 2 * dim; f += get_local_size(0)) {
        float2 pair = mine[f / 2];
        float term = f % 2 == 0 ? pair.x : pair.y;
        uint seen, next, found = atomic_or(&bits[f], 0);
        if (f == 0) WIDEN();
        do {
            seen = found;
            next = as_uint(as_float(seen) + term);
            found = atomic_cmpxchg(&bits[f], seen, next);
        } while (found != seen);
        if (f == 0) PROBE(READ, 0, as_float(seen));
        if (f == 0) PROBE(STORED, 0, as_float(next));
    }
}
