kernel void relax(global int *from, global int *to, uint n)
{
    uint i = get_global_id(0);
    if (i < n) {
        int left = i > 0 ? from[i - 1] : 0;
        int right = i + 1 < n ? from[i + 1] : 0;
        to[i] = left + right - from[i];
    }
}
