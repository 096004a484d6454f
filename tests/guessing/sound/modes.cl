kernel void combine(global const int *a, global int *out, int mode, int n)
{
    int i = get_global_id(0);
    if (i >= n)
        out[i] = 0;
    else if (mode == 0)
        out[i] = a[i] + 1;
    else if (mode == 7)
        out[i] = a[i] * 2;
}
