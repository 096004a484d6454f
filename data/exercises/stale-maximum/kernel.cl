kernel void keep_best(global const int *in, global int *best)
{
    int mine = in[get_global_id(0)];
    if (mine > best[0])
        best[0] = mine;
}
