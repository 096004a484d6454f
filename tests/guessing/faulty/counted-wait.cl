/* no-progress: each group waits for the next, and counts its tries. */
kernel void k(volatile global int *state, global int *tries, global int *out)
{
    int g = get_group_id(0);
    if (get_local_id(0) == 0) {
        while (state[g + 1] == 0)
            tries[g]++;
    }
    barrier(CLK_GLOBAL_MEM_FENCE);
    out[get_global_id(0)] = g;
}
