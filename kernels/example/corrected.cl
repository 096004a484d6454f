kernel void largest(global const int *values,
                    global int *best, uint n)
{
    uint i = get_global_id(0);
    if (i < n)
        atomic_max(best, values[i]);
}
