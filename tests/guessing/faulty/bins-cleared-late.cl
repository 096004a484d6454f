// race-within-group: values equal to the ids would hide the unset bins, and the race with them.
kernel void count(global const uchar *image, global uint *counts)
{
    local uint bins[256];
    int l = get_local_id(0);
    bins[l] = 0;
    bins[image[get_global_id(0)]]++;
    atomic_add(&counts[l], bins[l]);
}
