kernel void histogram(global const uint *in, global uint *bins,
                      local uint *counts, uint n)
{
    uint id = get_local_id(0), size = get_local_size(0);
    for (uint bin = id; bin < 16; bin += size)
        counts[bin] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);

    if (get_global_id(0) < n)
        atomic_inc(&counts[in[get_global_id(0)]]);
    barrier(CLK_LOCAL_MEM_FENCE);

    for (uint bin = id; bin < 16; bin += size)
        atomic_add(&bins[bin], counts[bin]);
}
