kernel void sort(global int *keys, local int *s)
{
    int me = get_local_id(0), n = get_local_size(0);
    s[me] = keys[me];
    for (int k = 2; k <= n; k *= 2) {
        for (int j = k / 2; j > 0; j /= 2) {
            barrier(CLK_LOCAL_MEM_FENCE);
            int other = me ^ j;
            if (other > me) {
                int a = s[me], b = s[other];
                if ((a > b) == ((me & k) == 0)) {
                    s[me] = b;
                    s[other] = a;
                }
            }
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    keys[me] = s[me];
}
