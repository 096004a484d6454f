// out-of-bounds: the index wraps round, and no length is enough.
kernel void difference(global const int *in, global int *out)
{
    uint i = get_global_id(0);
    out[i] = in[i] - in[i - 1];
}
