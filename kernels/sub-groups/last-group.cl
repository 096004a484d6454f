kernel void sum(global const int *values,
                global int *partial,
                global atomic_uint *done,
                global int *total, uint n)
{
    uint i = get_global_id(0);
    uint groups = get_num_groups(0);
    int mine = i < n ? values[i] : 0;
    int sum = work_group_reduce_add(mine);
    if (get_local_id(0) != 0)
        return;

    partial[get_group_id(0)] = sum;
    uint ticket = atomic_fetch_add_explicit(
        done, 1, memory_order_acq_rel,
        memory_scope_device);
    if (ticket == groups - 1) {
        int all = 0;
        for (uint g = 0; g < groups; g++)
            all += partial[g];
        total[0] = all;
    }
}
