kernel void sum(global const int *in, global int *total, uint n)
{
    int mine = 0;
    for (uint i = get_global_id(0); i < n; i += get_global_size(0))
        mine += in[i];
    atomic_add(total, mine);
}
