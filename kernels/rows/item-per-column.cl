uint below(uint above)
{
    return rotate(above * 2654435761u + 1u, 7u);
}

kernel void walk_down(global uint *grid,
                      uint columns, uint rows)
{
    uint col = get_global_id(0);
    if (col >= columns)
        return;
    uint value = col;
    for (uint row = 0; row < rows; row++) {
        grid[row * columns + col] = value;
        value = below(value);
    }
}
