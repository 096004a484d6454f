/* The group size is a power of two. */
kernel void sum_tree(global const float *values,
                     global float *partial,
                     local float *scratch, uint n)
{
    uint lid = get_local_id(0), size = get_local_size(0);
    uint i = get_global_id(0);
    scratch[lid] = i < n ? values[i] : 0.0f;

    for (uint keep = size / 2; keep > 0; keep /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (lid < keep)
            scratch[lid] += scratch[lid + keep];
    }
    if (lid == 0)
        partial[get_group_id(0)] = scratch[0];
}
