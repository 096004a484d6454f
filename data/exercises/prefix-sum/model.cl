kernel void scan(global const int *in, global int *out,
                 global int *totals, local int *scratch,
                 uint n)
{
    uint id = get_local_id(0), size = get_local_size(0);
    uint i = get_global_id(0);
    scratch[id] = i < n ? in[i] : 0;
    barrier(CLK_LOCAL_MEM_FENCE);

    for (uint step = 1; step < size; step *= 2) {
        int left = id >= step ? scratch[id - step] : 0;
        barrier(CLK_LOCAL_MEM_FENCE);
        scratch[id] += left;
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (i < n)
        out[i] = scratch[id];
    if (id == size - 1)
        totals[get_group_id(0)] = scratch[id];
}

kernel void add_totals(global int *out,
                       global const int *totals, uint n)
{
    int before = 0;
    for (uint group = 0; group < get_group_id(0); group++)
        before += totals[group];
    if (get_global_id(0) < n)
        out[get_global_id(0)] += before;
}
