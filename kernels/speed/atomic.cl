/* Atomics work on integers, so swap the float's bits. */
kernel void sum_atomic(global const float *values,
                       volatile global uint *total, uint n)
{
    uint i = get_global_id(0);
    if (i >= n)
        return;
    float term = values[i];
    uint seen, found = atomic_or(total, 0);
    do {
        seen = found;
        uint next = as_uint(as_float(seen) + term);
        found = atomic_cmpxchg(total, seen, next);
    } while (found != seen);
}
