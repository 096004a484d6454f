typedef float real;

kernel void take_next(global real *values,
                      real threshold, uint n)
{
    PROBE(START, get_local_id(0), 0);
    if (get_global_id(0) != 0)
        return;
    for (uint i = 0; i + 1 < n; i++) {
        if (values[i] < threshold)
            values[i] = values[i + 1];
    }
}
