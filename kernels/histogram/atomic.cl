kernel void count(global const uint *values,
                  global uint *bins, uint n)
{
    uint i = get_global_id(0);
    if (i < n)
        atomic_inc(&bins[values[i]]);
}
