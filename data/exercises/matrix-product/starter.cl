kernel void multiply(global const int *a, global const int *b,
                     global int *c, local int *tile_a,
                     local int *tile_b, uint n)
{

}
