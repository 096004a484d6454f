#define SCALE 16.0f /* count in sixteenths */

kernel void sum(global const float *values,
                global int *count, uint n)
{
    uint i = get_global_id(0);
    if (i >= n)
        return;
    int term = convert_int_rte(values[i] * SCALE);
    atomic_add(count, term);
}

kernel void finish(global const int *count,
                   global float *total)
{
    total[0] = count[0] / SCALE;
}
