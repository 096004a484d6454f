// race-within-group: rows as wide as the range would hide it.
kernel void blur(global int *a, int width, int height)
{
    int i = get_global_id(0), row = i / width, column = i % width;
    if (row + 1 < height)
        a[row * width + column] += a[(row + 1) * width + column];
}
