typedef float real;

/* Each points at the one whose value it takes. */
kernel void point(global const real *values,
                  global real *result,
                  global uint *to,
                  real threshold, uint n)
{
    uint i = get_global_id(0);
    if (i >= n)
        return;
    bool takes = i + 1 < n &&
                 values[i] < threshold;
    uint target = takes ? i + 1 : i;
    to[i] = target;
    result[i] = values[target];
}

/* The pointer's pointer reaches twice as far. */
kernel void jump(global const real *values,
                 global real *result,
                 global uint *to,
                 global const uint *from, uint n)
{
    uint i = get_global_id(0);
    if (i >= n)
        return;
    uint target = from[from[i]];
    to[i] = target;
    result[i] = values[target];
}
