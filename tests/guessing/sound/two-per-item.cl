#define WG 64
kernel void reduce(global float *g_in, global float *g_out, unsigned int n)
{
    local float part[WG];
    unsigned int tid = get_local_id(0);
    unsigned int i = get_group_id(0) * (get_local_size(0) * 2) + tid;
    part[tid] = i < n ? g_in[i] : 0;
    if (i + WG < n)
        part[tid] += g_in[i + WG];
    for (unsigned int s = WG / 2; s > 0; s >>= 1) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (tid < s)
            part[tid] += part[tid + s];
    }
    if (tid == 0)
        g_out[get_group_id(0)] = part[0];
}
