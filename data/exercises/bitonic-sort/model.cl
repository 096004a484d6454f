kernel void compare(global int *data, uint block, uint gap)
{
    uint i = get_global_id(0), partner = i ^ gap;
    if (partner < i)
        return;

    int low = min(data[i], data[partner]);
    int high = max(data[i], data[partner]);
    bool upwards = (i & block) == 0;
    data[i] = upwards ? low : high;
    data[partner] = upwards ? high : low;
}
