kernel void keep_odd(global const int *in, global int *out, global int *count)
{
    int value = in[get_global_id(0)];
    if (value % 2 == 1)
        out[atomic_inc(count)] = value;
}
