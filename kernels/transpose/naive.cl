kernel void transpose(global const int *in,
                      global int *out, uint n)
{
    uint x = get_global_id(0);
    uint y = get_global_id(1);
    if (x < n && y < n) {
        int value = in[y * n + x];
        out[x * n + y] = value;
    }
}
