typedef float real;

kernel void take_next(global real *values,
                      real threshold, uint n)
{
    uint i = get_global_id(0);
    PROBE(START, get_local_id(0), 0);
    bool has_next = i + 1 < n;
    if (i % (2 * get_local_size(0)) == 0) WIDEN();
    real next = has_next ? values[i + 1] : 0;

    barrier(CLK_GLOBAL_MEM_FENCE);

    if (has_next && values[i] < threshold)
        values[i] = next;
}
