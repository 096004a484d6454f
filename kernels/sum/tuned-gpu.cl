#define COMBINE(a, b) ((a) + (b))
#define IDENTITY 0.0f

/* Neighbouring items load neighbouring vectors, which a GPU
 * fetches together. The group size is a power of two. */
kernel void sum_tuned(global const float *values,
                      global float *partial,
                      local float *scratch, uint n)
{
    global const float4 *quads = (global const float4 *)values;
    uint i = get_global_id(0), lid = get_local_id(0);
    uint items = get_global_size(0), q = i;

    float4 sum = IDENTITY;
    for (; q + 3 * items < n / 4; q += 4 * items) {
        float4 a = quads[q], b = quads[q + items];
        float4 c = quads[q + 2 * items];
        float4 d = quads[q + 3 * items];
        a = COMBINE(COMBINE(a, b), COMBINE(c, d));
        sum = COMBINE(sum, a);
    }
    for (; q < n / 4; q += items)
        sum = COMBINE(sum, quads[q]);
    for (uint rest = n / 4 * 4 + i; rest < n; rest += items)
        sum.x = COMBINE(sum.x, values[rest]);

    float2 pair = COMBINE(sum.lo, sum.hi);
    scratch[lid] = COMBINE(pair.x, pair.y);
    for (uint keep = get_local_size(0) / 2; keep; keep /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (lid < keep)
            scratch[lid] =
                COMBINE(scratch[lid], scratch[lid + keep]);
    }
    if (lid == 0)
        partial[get_group_id(0)] = scratch[0];
}
