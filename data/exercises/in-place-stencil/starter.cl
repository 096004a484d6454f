kernel void relax(global int *from, global int *to, uint n)
{
    uint i = get_global_id(0);
    int left = i > 0 && i < n ? from[i - 1] : 0;
    int right = i + 1 < n ? from[i + 1] : 0;
    barrier(CLK_GLOBAL_MEM_FENCE);
    if (i < n) {
        from[i] = left + right - from[i];
        to[i] = from[i];
    }
}
