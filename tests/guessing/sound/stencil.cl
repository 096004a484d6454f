kernel void smooth(global const float *src, global float *dst, local float *tile, int n)
{
    int g = get_global_id(0), l = get_local_id(0) + 1;
    tile[l] = src[g];
    if (l == 1)
        tile[0] = g > 0 ? src[g - 1] : 0;
    if (l == get_local_size(0))
        tile[l + 1] = g + 1 < n ? src[g + 1] : 0;
    barrier(CLK_LOCAL_MEM_FENCE);
    dst[g] = tile[l - 1] + tile[l] + tile[l + 1];
}

kernel void convolve(global const int *image, constant int *mask, global int *result,
                     int imageWidth, int maskWidth)
{
    int x = get_global_id(0), y = get_global_id(1), total = 0;
    for (int r = 0; r < maskWidth; r++)
        for (int c = 0; c < maskWidth; c++)
            total += mask[r * maskWidth + c] * image[(y + r) * imageWidth + x + c];
    result[y * get_global_size(0) + x] = total;
}
