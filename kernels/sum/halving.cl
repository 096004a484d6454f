kernel void halve(global float *values, uint n)
{
    uint i = get_global_id(0);
    uint keep = (n + 1) / 2;
    if (i + keep < n)
        values[i] = values[i] + values[i + keep];
}
