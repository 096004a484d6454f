#define COMBINE(a, b) ((a) + (b))
#define IDENTITY 0.0f

/* A group is one item. It reads one unbroken stretch, which a
 * CPU prefetches, in the widest vectors. */
kernel void sum_tuned(global const float *values,
                      global float *partial,
                      uint stretch, uint n)
{
    uint i = get_group_id(0) * stretch;
    uint end = min(i + stretch, n);

    float16 a = IDENTITY, b = IDENTITY;
    for (; i + 32 <= end; i += 32) {
        global const float16 *wide =
            (global const float16 *)(values + i);
        a = COMBINE(a, wide[0]);
        b = COMBINE(b, wide[1]);
    }
    for (; i < end; i++)
        a.s0 = COMBINE(a.s0, values[i]);

    a = COMBINE(a, b);
    float8 eight = COMBINE(a.lo, a.hi);
    float4 four = COMBINE(eight.lo, eight.hi);
    float2 pair = COMBINE(four.lo, four.hi);
    partial[get_group_id(0)] = COMBINE(pair.x, pair.y);
}
