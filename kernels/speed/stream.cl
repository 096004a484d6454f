/* Measures memory bandwidth: it reads, and does little else. */
kernel void stream(global const uint4 *data, global uint4 *sums,
                   uint apart, uint stride, uint count)
{
    data += get_global_id(0) * apart;
    uint4 sum = 0;
    for (uint i = 0; i < count; i += 4) {
        sum += data[0] + data[stride] + data[2 * stride] +
               data[3 * stride];
        data += 4 * stride;
    }
    sums[get_global_id(0)] = sum;
}
