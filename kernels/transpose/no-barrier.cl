kernel void transpose(global const int *in,
                      global int *out, uint n,
                      local int *tile)
{
    uint tx = get_local_id(0);
    uint ty = get_local_id(1);
    uint size = get_local_size(0);
    uint left = get_group_id(0) * size;
    uint top = get_group_id(1) * size;
    uint pitch = size;

    uint x = left + tx, y = top + ty;
    if (x < n && y < n)
        tile[ty * pitch + tx] = in[y * n + x];
    /* No barrier here. */

    x = top + tx, y = left + ty;
    if (x < n && y < n)
        out[y * n + x] = tile[tx * pitch + ty];
}
