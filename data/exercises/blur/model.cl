kernel void blur(global const int *in, global int *out,
                 int width, int height)
{
    int x = get_global_id(0), y = get_global_id(1);
    if (x >= width || y >= height)
        return;

    int sum = 0;
    for (int row = max(y - 1, 0); row < min(y + 2, height); row++) {
        for (int col = max(x - 1, 0); col < min(x + 2, width); col++)
            sum += in[row * width + col];
    }
    out[y * width + x] = sum;
}
