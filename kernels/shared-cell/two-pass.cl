kernel void add_terms(global const float *a,
                      global const float *b,
                      global float *partial,
                      local float *scratch, uint n)
{
    uint i = get_global_id(0);
    uint me = get_local_id(0);
    scratch[me] = i < n ? a[i] + b[i] : 0.0f;
    barrier(CLK_LOCAL_MEM_FENCE);

    uint live = get_local_size(0);
    while (live > 1) {
        uint keep = (live + 1) / 2;
        if (me + keep < live)
            scratch[me] += scratch[me + keep];
        barrier(CLK_LOCAL_MEM_FENCE);
        live = keep;
    }
    if (me == 0)
        partial[get_group_id(0)] = scratch[0];
}

/* Launched until one value is left. */
kernel void merge(global const float *values,
                  global float *merged,
                  local float *scratch, uint n)
{
    uint i = get_global_id(0);
    uint me = get_local_id(0);
    scratch[me] = i < n ? values[i] : 0.0f;
    barrier(CLK_LOCAL_MEM_FENCE);

    uint live = get_local_size(0);
    while (live > 1) {
        uint keep = (live + 1) / 2;
        if (me + keep < live)
            scratch[me] += scratch[me + keep];
        barrier(CLK_LOCAL_MEM_FENCE);
        live = keep;
    }
    if (me == 0)
        merged[get_group_id(0)] = scratch[0];
}
