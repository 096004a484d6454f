/* Measures memory bandwidth: it reads, and does little else.
 * The host defines VECTOR as the width that suits the device. */
kernel void stream(global const VECTOR *data,
                   global VECTOR *sums, uint count)
{
    uint size = get_local_size(0);
    data += get_group_id(0) * count * size + get_local_id(0);
    VECTOR sum = 0;
    for (uint i = 0; i < count; i += 4, data += 4 * size)
        sum += data[0] + data[size] + data[2 * size] +
               data[3 * size];
    sums[get_global_id(0)] = sum;
}
