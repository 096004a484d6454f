kernel void rank(global const int *in, global uint *out,
                 local int *tile, uint n)
{
    uint id = get_local_id(0), size = get_local_size(0);
    uint i = get_global_id(0), below = 0;
    int mine = i < n ? in[i] : 0;

    for (uint first = 0; first < n; first += size) {
        if (first + id < n)
            tile[id] = in[first + id];
        barrier(CLK_LOCAL_MEM_FENCE);
        for (uint k = 0; k < min(size, n - first); k++)
            below += tile[k] < mine;
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (i < n)
        out[i] = below;
}
