kernel void histogram(global const uchar *pixels, global uint *bins, int count)
{
    local uint mine[256];
    int l = get_local_id(0);
    mine[l] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (int i = get_global_id(0); i < count; i += get_global_size(0))
        atomic_inc(&mine[pixels[i]]);
    barrier(CLK_LOCAL_MEM_FENCE);
    atomic_add(bins + l, mine[l]);
}

kernel void by_fraction(global const float *x, global int *counts, int num_bins)
{
    int bin = (int)(x[get_global_id(0)] * num_bins);
    atomic_add(&counts[bin], 1);
}
