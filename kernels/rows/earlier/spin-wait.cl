uint below(uint above)
{
    return rotate(above * 2654435761u + 1u, 7u);
}

kernel void fill_grid(volatile global uint *grid, uint columns,
                      volatile global uint *done,
                      global uint *gave_up)
{
    uint col = get_global_id(0), row = get_global_id(1);
    uint lid = get_local_id(0), across = get_num_groups(0);
    uint group = row * across + get_group_id(0);
    PROBE(START, lid, 0);

    if (lid == 0 && row > 0) {
        uint tries = 0;
        while (atomic_or(&done[group - across], 0) == 0) {
            if (GIVE_UP(tries)) {
                gave_up[group] = 1;
                break;
            }
        }
    }
    barrier(CLK_GLOBAL_MEM_FENCE);

    uint cell = row * columns + col;
    if (col < columns)
        grid[cell] = row == 0 ? col : below(grid[cell - columns]);
    barrier(CLK_GLOBAL_MEM_FENCE);
    if (lid == 0)
        atomic_xchg(&done[group], 1);
}
