uint below(uint above)
{
    return rotate(above * 2654435761u + 1u, 7u);
}

kernel void fill_row(global uint *grid,
                     uint columns, uint row)
{
    uint col = get_global_id(0);
    if (col >= columns)
        return;
    uint cell = row * columns + col;
    if (row == 0)
        grid[cell] = col;
    else
        grid[cell] = below(grid[cell - columns]);
}
