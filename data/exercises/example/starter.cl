kernel void add_squares(global const int *in, global int *total,
                        local int *scratch, uint n)
{

}
