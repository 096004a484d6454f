/* Measures memory bandwidth: it reads, and does little else. */
kernel void stream(global const uint4 *data, global uint4 *sums,
                   uint count)
{
    uint size = get_local_size(0);
    data += get_group_id(0) * count * size + get_local_id(0);
    uint4 sum = 0;
    for (uint i = 0; i < count; i += 4, data += 4 * size)
        sum += data[0] + data[size] + data[2 * size] +
               data[3 * size];
    sums[get_global_id(0)] = sum;
}
