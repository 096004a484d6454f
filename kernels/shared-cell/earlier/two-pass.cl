#define COMBINE(a, b) ((a) + (b))
#define IDENTITY 0.0f

kernel void add_terms(global const float *a,
                      global const float *b,
                      global float *partial,
                      local float *scratch, uint n)
{
    uint i = get_global_id(0), lid = get_local_id(0);
    scratch[lid] = i < n ? a[i] + b[i] : IDENTITY;
    if (i < n) PROBE(HELD, lid, scratch[lid]);
    barrier(CLK_LOCAL_MEM_FENCE);

    for (uint live = get_local_size(0); live > 1;) {
        uint keep = (live + 1) / 2;
        if (lid + keep < live)
            scratch[lid] =
                COMBINE(scratch[lid], scratch[lid + keep]);
        barrier(CLK_LOCAL_MEM_FENCE);
        live = keep;
        if (lid < live && i < n) PROBE(HELD, lid, scratch[lid]);
    }

    if (lid == 0)
        partial[get_group_id(0)] = scratch[0];
}

/* Launched until one value is left. */
kernel void merge(global const float *values,
                  global float *merged,
                  local float *scratch, uint n)
{
    uint i = get_global_id(0), lid = get_local_id(0);
    scratch[lid] = i < n ? values[i] : IDENTITY;
    if (i < n) PROBE(HELD, lid, scratch[lid]);
    barrier(CLK_LOCAL_MEM_FENCE);

    for (uint live = get_local_size(0); live > 1;) {
        uint keep = (live + 1) / 2;
        if (lid + keep < live)
            scratch[lid] =
                COMBINE(scratch[lid], scratch[lid + keep]);
        barrier(CLK_LOCAL_MEM_FENCE);
        live = keep;
        if (lid < live && i < n) PROBE(HELD, lid, scratch[lid]);
    }

    if (lid == 0)
        merged[get_group_id(0)] = scratch[0];
}
