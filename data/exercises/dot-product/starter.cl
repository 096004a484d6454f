kernel void dot_product(global const int *a,
                        global const int *b,
                        global int *total, local int *scratch,
                        uint n)
{

}
