#define COMBINE(a, b) ((a) + (b))
#define IDENTITY 0.0f

/* An item loads 8 vectors. Neighbouring items load neighbouring
 * ones, which a GPU fetches together. The group size is a power
 * of two. */
kernel void sum_tuned(global const float *values,
                      global float *partial,
                      local float *scratch, uint n)
{
    global const float4 *quads = (global const float4 *)values;
    uint lid = get_local_id(0), size = get_local_size(0);
    uint q = get_group_id(0) * 8 * size + lid;

    float4 loaded[8], sum = IDENTITY;
    for (uint j = 0; j < 8; j++, q += size)
        loaded[j] = q < n / 4 ? quads[q] : (float4)IDENTITY;
    for (uint j = 0; j < 8; j++)
        sum = COMBINE(sum, loaded[j]);
    if (get_global_id(0) == 0) {
        for (uint rest = n / 4 * 4; rest < n; rest++)
            sum.x = COMBINE(sum.x, values[rest]);
    }

    float2 pair = COMBINE(sum.lo, sum.hi);
    scratch[lid] = COMBINE(pair.x, pair.y);
    for (uint keep = size / 2; keep > 0; keep /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (lid < keep)
            scratch[lid] =
                COMBINE(scratch[lid], scratch[lid + keep]);
    }
    if (lid == 0)
        partial[get_group_id(0)] = scratch[0];
}
