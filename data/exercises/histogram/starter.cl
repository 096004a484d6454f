kernel void histogram(global const uint *in, global uint *bins,
                      local uint *counts, uint n)
{

}
