// The values are indices, and the macro is no group size.
#define BINS 256
kernel void count(global const uint *values, local uchar *bins, global uint *out)
{
    size_t l = get_local_id(0), i = get_global_id(0);
    for (int k = 0; k < BINS; k++)
        bins[l * BINS + k] = 0;
    for (int k = 0; k < BINS; k++) {
        uint value = values[i * BINS + k];
        bins[l * BINS + value]++;
    }
    out[i] = bins[l * BINS + 1];
}
