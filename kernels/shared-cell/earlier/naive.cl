#define COMBINE(a, b) ((a) + (b))
#define IDENTITY 0.0f

kernel void add_terms(global const float *a,
                      global const float *b,
                      global float *cell, uint n)
{
    uint i = get_global_id(0), lid = get_local_id(0);
    PROBE(START, lid, 0);
    if (i >= n)
        return;
    float term = a[i] + b[i];
    PROBE(HELD, lid, term);

    float seen = cell[0];
    WIDEN();
    cell[0] = COMBINE(seen, term);
    PROBE(READ, lid, seen);
    PROBE(STORED, lid, COMBINE(seen, term));
}
