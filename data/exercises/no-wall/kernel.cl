kernel void gather(global int *parts, global int *total)
{
    uint group = get_group_id(0);
    if (get_local_id(0) == 0)
        parts[group] = 1 << group;
    barrier(CLK_GLOBAL_MEM_FENCE);

    if (group == 2 && get_local_id(0) == 0)
        total[0] = parts[0] + parts[1] + parts[2];
}
