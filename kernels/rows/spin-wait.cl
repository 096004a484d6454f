uint below(uint above)
{
    return rotate(above * 2654435761u + 1u, 7u);
}

kernel void fill_grid(volatile global uint *grid,
                      uint columns,
                      volatile global uint *done,
                      global uint *gave_up)
{
    uint col = get_global_id(0);
    uint row = get_global_id(1);
    uint across = get_num_groups(0);
    uint group = row * across + get_group_id(0);
    uint up = group - across, tries = 0;

    if (get_local_id(0) == 0 && row > 0) {
        while (atomic_or(&done[up], 0) == 0) {
            if (GIVE_UP(tries)) {
                gave_up[group] = 1;
                break;
            }
        }
    }
    barrier(CLK_GLOBAL_MEM_FENCE);

    uint cell = row * columns + col;
    if (col < columns && row == 0)
        grid[cell] = col;
    else if (col < columns)
        grid[cell] = below(grid[cell - columns]);
    barrier(CLK_GLOBAL_MEM_FENCE);
    if (get_local_id(0) == 0)
        atomic_xchg(&done[group], 1);
}
