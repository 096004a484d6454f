// race-between-groups: a wider row would move the cells that are read out of the items' reach.
kernel void mirror(global uchar4 *image, int width)
{
    int x = get_global_id(0), y = get_global_id(1);
    image[y * width + x] = image[y * width + width - 1 - x];
}
