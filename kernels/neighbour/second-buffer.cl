typedef float real;

kernel void take_next(global const real *values,
                      global real *result,
                      real threshold, uint n)
{
    uint i = get_global_id(0);
    if (i >= n)
        return;
    bool takes = i + 1 < n &&
                 values[i] < threshold;
    result[i] = values[takes ? i + 1 : i];
}
