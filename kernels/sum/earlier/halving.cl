#define COMBINE(a, b) ((a) + (b))
#define IDENTITY 0.0f

kernel void halve(global float *values, uint n)
{
    uint i = get_global_id(0);
    uint keep = (n + 1) / 2;
    if (i + keep < n)
        values[i] = COMBINE(values[i], values[i + keep]);
}
