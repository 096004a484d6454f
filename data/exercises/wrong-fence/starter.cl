kernel void rotate_left(global int *data)
{
    uint id = get_local_id(0), size = get_local_size(0);
    global int *part = data + get_group_id(0) * size;

    int next = part[(id + 1) % size];
    barrier(CLK_LOCAL_MEM_FENCE);
    part[id] = next;
}
