// Its count is that of one group's values, not of the range.
kernel void pairs(global const float *in, global float *out, local float *part, uint length)
{
    uint l = get_local_id(0);
    part[l] = in[l];
    for (uint d = length / 2; d > 0; d /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (l < d)
            part[l] += part[l + d];
    }
    if (l == 0)
        *out = part[0];
}
