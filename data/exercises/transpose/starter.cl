kernel void transpose(global const float *in, global float *out,
                      local float *tile, uint width, uint height)
{

}
