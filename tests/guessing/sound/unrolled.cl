kernel void reduce(global const int *in, global int *out, local int *s)
{
    int t = get_local_id(0);
    s[t] = in[get_global_id(0)];
    for (int gap = 128; gap > 0; gap >>= 1) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (t < gap)
            s[t] += s[t + gap];
    }
    if (t == 0)
        out[get_group_id(0)] = s[0];
}

kernel void pairs(global int *data)
{
    local int temp[128];
    int t = get_local_id(0), g = get_global_id(0);
    temp[2 * t] = data[2 * g];
    temp[2 * t + 1] = data[2 * g + 1];
    barrier(CLK_LOCAL_MEM_FENCE);
    data[2 * g] = temp[127 - t];
}
