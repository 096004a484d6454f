// race-within-group: distinct values would hide it.
kernel void count(global const int *in, global int *bins)
{
    int value = in[get_global_id(0)];
    bins[value]++;
}
