kernel void reverse(global const int *in, global int *out,
                    local int *tile)
{
    uint id = get_local_id(0), size = get_local_size(0);
    tile[id] = in[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    out[get_global_id(0)] = tile[size - 1 - id];
}
