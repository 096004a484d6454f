kernel void largest(global const int *values,
                    global int *best, uint n)
{
    uint i = get_global_id(0);
    if (i < n && values[i] > best[0])
        best[0] = values[i];
}
