#ifdef NO_COLLECTIVES /* if the device has none */
float tree(float term, local float *scratch)
{
    uint me = get_local_id(0);
    scratch[me] = term;
    barrier(CLK_LOCAL_MEM_FENCE);

    uint live = get_local_size(0);
    while (live > 1) {
        uint keep = (live + 1) / 2;
        if (me + keep < live)
            scratch[me] += scratch[me + keep];
        barrier(CLK_LOCAL_MEM_FENCE);
        live = keep;
    }
    return scratch[0];
}
#define work_group_reduce_add(x) tree(x, scratch)
#endif

kernel void add_terms(global const float *a,
                      global const float *b,
                      global float *cell,
                      local float *scratch, uint n)
{
    uint i = get_global_id(0);
    float term = i < n ? a[i] + b[i] : 0.0f;
    cell[0] = work_group_reduce_add(term);
}
