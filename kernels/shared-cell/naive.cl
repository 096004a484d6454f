kernel void add_terms(global const float *a,
                      global const float *b,
                      global float *cell, uint n)
{
    uint i = get_global_id(0);
    if (i >= n)
        return;
    float term = a[i] + b[i];
    cell[0] += term;
}
