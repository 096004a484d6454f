kernel void first(global const int *in, global int *squares,
                  global int *out, global uint *arrived,
                  uint n)
{
    uint i = get_global_id(0);
    if (i < n)
        squares[i] = in[i] * in[i];
}

kernel void second(global const int *squares, global int *out,
                   uint n)
{
    uint i = get_global_id(0);
    if (i < n)
        out[i] = squares[i] + squares[n - 1 - i];
}
