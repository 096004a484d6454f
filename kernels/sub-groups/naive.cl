kernel void sum(global const int *values,
                global int *total, uint n)
{
    uint i = get_global_id(0);
    int mine = i < n ? values[i] : 0;
    int sum = sub_group_reduce_add(mine);
    if (get_local_id(0) == 0)
        atomic_add(total, sum);
}
