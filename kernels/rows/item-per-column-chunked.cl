/* For a grid too big to keep. An item walks down a band of 16
 * columns at once, and a launch covers the bands from `first`
 * up to `end`. Of the last row, only a sum and a sample stay. */

uint16 below(uint16 above)
{
    return rotate(above * 2654435761u + 1u, (uint16)7u);
}

kernel void walk_down(global uint16 *sample, global ulong *sums,
                      local ulong *scratch, uint first, uint end,
                      uint last_col, uint rows, uint spacing)
{
    uint lid = get_local_id(0);
    ulong sum = 0;
    for (uint band = first + get_global_id(0); band < end;
         band += get_global_size(0)) {
        uint16 col = 16 * band + (uint16)(0, 1, 2, 3, 4, 5, 6,
                             7, 8, 9, 10, 11, 12, 13, 14, 15);
        uint16 value = col;
        for (uint row = 1; row < rows; row++)
            value = below(value);

        if (band % spacing == 0)
            sample[band / spacing] = value;
        value &= as_uint16(col <= last_col);
        ulong8 eight =
            convert_ulong8(value.lo) + convert_ulong8(value.hi);
        ulong4 four = eight.lo + eight.hi;
        sum += four.x + four.y + four.z + four.w;
    }

    scratch[lid] = sum;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (lid == 0) {
        for (uint i = 1; i < get_local_size(0); i++)
            sum += scratch[i];
        sums[get_group_id(0)] += sum;
    }
}

kernel void add_up(global const ulong *sums,
                   global ulong *checksum, uint n)
{
    ulong sum = 0;
    for (uint i = 0; i < n; i++)
        sum += sums[i];
    checksum[0] = sum;
}
