kernel void first(global const int *in, global int *squares,
                  global int *out, global uint *arrived,
                  uint n)
{
    uint i = get_global_id(0);
    if (i < n)
        squares[i] = in[i] * in[i];

    barrier(CLK_GLOBAL_MEM_FENCE);
    if (get_local_id(0) == 0) {
        atomic_inc(arrived);
        while (atomic_or(arrived, 0) < get_num_groups(0))
            ;
    }
    barrier(CLK_GLOBAL_MEM_FENCE);

    if (i < n)
        out[i] = squares[i] + squares[n - 1 - i];
}

kernel void second(global const int *squares, global int *out,
                   uint n)
{
}
