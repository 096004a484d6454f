kernel void rank(global const int *in, global uint *places,
                 global uint *counts, local uint *scratch, uint n)
{
    uint id = get_local_id(0), size = get_local_size(0);
    uint i = get_global_id(0);
    uint kept = i < n && in[i] > 0;
    scratch[id] = kept;

    for (uint step = 1; step < size; step *= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        uint left = id >= step ? scratch[id - step] : 0;
        barrier(CLK_LOCAL_MEM_FENCE);
        scratch[id] += left;
    }
    if (i < n)
        places[i] = scratch[id] - kept;
    if (id == size - 1)
        counts[get_group_id(0)] = scratch[id];
}

kernel void add_up(global uint *counts, uint groups)
{
    uint before = 0;
    for (uint group = 0; group < groups; group++) {
        uint count = counts[group];
        counts[group] = before;
        before += count;
    }
}

kernel void scatter(global const int *in, global const uint *places,
                    global const uint *counts, global int *out,
                    uint n)
{
    uint i = get_global_id(0);
    if (i < n && in[i] > 0)
        out[counts[get_group_id(0)] + places[i]] = in[i];
}
