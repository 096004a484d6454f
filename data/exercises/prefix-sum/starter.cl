kernel void scan(global const int *in, global int *out,
                 global int *totals, local int *scratch,
                 uint n)
{

}

kernel void add_totals(global int *out,
                       global const int *totals, uint n)
{

}
