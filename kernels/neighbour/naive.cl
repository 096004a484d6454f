typedef float real;

kernel void take_next(global real *values,
                      real threshold, uint n)
{
    uint i = get_global_id(0);
    if (i + 1 < n && values[i] < threshold)
        values[i] = values[i + 1];
}
