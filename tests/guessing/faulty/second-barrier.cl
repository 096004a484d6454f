// race-within-group: the next tile is loaded while others still read this one.
#define T 16
kernel void multiply(global const float *a, global const float *b, global float *c, int w,
                     local float *ta, local float *tb)
{
    int x = get_local_id(0), y = get_local_id(1), col = get_global_id(0), row = get_global_id(1);
    float total = 0;
    for (int m = 0; m < w / T; m++) {
        ta[y * T + x] = a[row * w + m * T + x];
        tb[y * T + x] = b[(m * T + y) * w + col];
        barrier(CLK_LOCAL_MEM_FENCE);
        for (int k = 0; k < T; k++)
            total += ta[y * T + k] * tb[k * T + x];
    }
    c[row * w + col] = total;
}
