typedef float real;

kernel void take_next(global real *values,
                      real threshold, uint n)
{
    uint i = get_global_id(0);
    PROBE(START, get_local_id(0), 0);
    if (i + 1 < n && values[i] < threshold) {
        WIDEN();
        values[i] = values[i + 1];
    }
}
