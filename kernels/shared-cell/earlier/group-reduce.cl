#define COMBINE(a, b) ((a) + (b))
#define IDENTITY 0.0f

#ifdef NO_COLLECTIVES /* a stand-in, where the device has none */
float tree(float term, local float *scratch)
{
    uint lid = get_local_id(0);
    scratch[lid] = term;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint live = get_local_size(0); live > 1;) {
        uint keep = (live + 1) / 2;
        if (lid + keep < live)
            scratch[lid] =
                COMBINE(scratch[lid], scratch[lid + keep]);
        barrier(CLK_LOCAL_MEM_FENCE);
        live = keep;
    }
    return scratch[0];
}
#define work_group_reduce_add(term) tree(term, scratch)
#endif

kernel void add_terms(global const float *a,
                      global const float *b,
                      global float *cell,
                      local float *scratch, uint n)
{
    uint i = get_global_id(0), lid = get_local_id(0);
    float term = i < n ? a[i] + b[i] : IDENTITY;
    if (i < n) PROBE(HELD, lid, term);

    float whole = work_group_reduce_add(term);
    if (lid == 0) PROBE(HELD, 0, whole);
    cell[0] = whole;
    if (lid == 0) PROBE(STORED, 0, whole);
}
