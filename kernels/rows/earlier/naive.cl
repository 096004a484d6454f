uint below(uint above)
{
    return rotate(above * 2654435761u + 1u, 7u);
}

kernel void fill_grid(global uint *grid, uint columns)
{
    uint col = get_global_id(0), row = get_global_id(1);
    PROBE(START, get_local_id(0), 0);
    if (get_local_id(0) == 0) WIDEN();
    if (col >= columns)
        return;
    uint cell = row * columns + col;
    grid[cell] = row == 0 ? col : below(grid[cell - columns]);
}
