kernel void scan(global const int *in, global int *out, local int *t)
{
    int me = get_local_id(0), n = 2 * get_local_size(0);
    t[2 * me] = in[2 * me];
    t[2 * me + 1] = in[2 * me + 1];
    for (int d = 1; d < n; d *= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        int i = 2 * d * (me + 1) - 1;
        if (i < n)
            t[i] += t[i - d];
    }
    if (me == 0)
        t[n - 1] = 0;
    for (int d = n / 2; d > 0; d /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        int i = 2 * d * (me + 1) - 1;
        if (i < n) {
            int left = t[i - d];
            t[i - d] = t[i];
            t[i] += left;
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    out[2 * me] = t[2 * me];
    out[2 * me + 1] = t[2 * me + 1];
}
