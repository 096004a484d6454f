kernel void sum(global const int *in, global int *total, uint n)
{
    uint first = 16 * get_global_id(0);
    int mine = 0;
    for (uint i = first; i < min(first + 16, n); i++)
        mine += in[i];
    total[0] += mine;
}
