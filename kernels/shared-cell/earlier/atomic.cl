#define COMBINE(a, b) ((a) + (b))
#define IDENTITY 0.0f

kernel void add_terms(global const float *a,
                      global const float *b,
                      global float *cell, uint n)
{
    uint i = get_global_id(0), lid = get_local_id(0);
    if (i >= n)
        return;
    float term = a[i] + b[i];
    PROBE(HELD, lid, term);

    /* Atomics work on integers, so swap the float's bits. */
    volatile global uint *bits = (volatile global uint *)cell;
    uint seen, next, found = atomic_or(bits, 0);
    WIDEN();
    do {
        seen = found;
        next = as_uint(COMBINE(as_float(seen), term));
        found = atomic_cmpxchg(bits, seen, next);
    } while (found != seen);
    PROBE(READ, lid, as_float(seen));
    PROBE(STORED, lid, as_float(next));
}
