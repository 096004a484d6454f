typedef float real;

kernel void take_next(global const real *values,
                      global real *result,
                      real threshold, uint n)
{
    uint i = get_global_id(0);
    PROBE(START, get_local_id(0), 0);
    if (i >= n)
        return;
    bool takes = i + 1 < n && values[i] < threshold;
    result[i] = takes ? values[i + 1] : values[i];
}
