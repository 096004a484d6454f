kernel void smooth(global const int *in, global int *out, local int *tile)
{
    int i = get_global_id(0), me = get_local_id(0), size = get_local_size(0);
    int n = get_global_size(0);
    tile[me + 1] = in[i];
    if (me == 0)
        tile[0] = i > 0 ? in[i - 1] : 0;
    if (me == size - 1)
        tile[size + 1] = i + 1 < n ? in[i + 1] : 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    out[i] = tile[me] + tile[me + 1] + tile[me + 2];
}
