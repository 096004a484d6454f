kernel void rank(global const int *in, global uint *places,
                 global uint *counts, local uint *scratch, uint n)
{

}

kernel void add_up(global uint *counts, uint groups)
{

}

kernel void scatter(global const int *in, global const uint *places,
                    global const uint *counts, global int *out,
                    uint n)
{

}
