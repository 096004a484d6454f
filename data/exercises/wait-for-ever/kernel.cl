kernel void relay(global int *done)
{
    uint group = get_group_id(0);
    while (group > 0 && atomic_or(&done[group - 1], 0) == 0)
        ;
    atomic_xchg(&done[group], 1);
}
