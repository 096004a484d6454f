kernel void transpose(global const float *in, global float *out,
                      local float *tile, uint width, uint height)
{
    uint size = get_local_size(0);
    uint a = get_local_id(0), b = get_local_id(1);
    uint left = get_group_id(0) * size, top = get_group_id(1) * size;

    if (left + a < width && top + b < height)
        tile[b * (size + 1) + a] = in[(top + b) * width + left + a];
    barrier(CLK_LOCAL_MEM_FENCE);
    if (left + b < width && top + a < height)
        out[(left + b) * height + top + a] = tile[a * (size + 1) + b];
}
