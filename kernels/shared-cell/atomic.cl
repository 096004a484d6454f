kernel void add_terms(global const float *a,
                      global const float *b,
                      global float *cell, uint n)
{
    uint i = get_global_id(0);
    if (i >= n)
        return;
    float term = a[i] + b[i];

    /* Atomics take integers: swap the bits. */
    global uint *bits = (global uint *)cell;
    uint seen, next, found = atomic_or(bits, 0);
    do {
        seen = found;
        next = as_uint(as_float(seen) + term);
        found = atomic_cmpxchg(bits, seen, next);
    } while (found != seen);
}
