// race-between-groups: rows overlap unless the picture is at least as high as it is wide.
kernel void brighten(global float *image, int width, int height)
{
    int x = get_global_id(0), y = get_global_id(1);
    if (x < width && y < height)
        image[y * height + x] *= 2;
}
