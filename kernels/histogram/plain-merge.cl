kernel void count(global const uint *values,
                  global uint *bins, uint n,
                  local uint *mine, uint n_bins)
{
    uint i = get_global_id(0);
    uint me = get_local_id(0);
    uint size = get_local_size(0);
    for (uint b = me; b < n_bins; b += size)
        mine[b] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);

    if (i < n)
        atomic_inc(&mine[values[i]]);
    barrier(CLK_LOCAL_MEM_FENCE);

    for (uint b = me; b < n_bins; b += size)
        bins[b] += mine[b];
}
