kernel void add_up(global const int *in, global int *total)
{
    int seen = total[0];
    int mine = in[get_global_id(0)];
    total[0] = seen + mine;
}
