/* no-progress: with a flag of 0 all groups wait, so fewer lines run than with any other. */
kernel void k(volatile global int *state, global int *tries, global int *out)
{
    if (get_local_id(0) == 0) {
        while (state[0] == 0)
            atomic_inc(tries);
    }
    barrier(CLK_GLOBAL_MEM_FENCE);
    out[get_global_id(0)] = 1;
    out[get_global_id(0)] += 2;
}
