/* Each group sorts its own stretch of the keys. */

kernel void bitonic(global uint *keys, local uint *mine)
{
    uint me = get_local_id(0), size = get_local_size(0);
    mine[me] = keys[get_global_id(0)] * 2654435761u;
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint run = 2; run <= size; run *= 2) {
        for (uint gap = run / 2; gap > 0; gap /= 2) {
            uint other = me ^ gap;
            if (other > me) {
                uint a = mine[me], b = mine[other];
                if ((a > b) == ((me & run) == 0)) {
                    mine[me] = b;
                    mine[other] = a;
                }
            }
            barrier(CLK_LOCAL_MEM_FENCE);
        }
    }
    keys[get_global_id(0)] = mine[me];
}

void order(global float *a, global float *b, bool rising)
{
    if ((*a > *b) == rising) {
        float kept = *a;
        *a = *b;
        *b = kept;
    }
}

kernel void bitonic_global(global float *keys)
{
    size_t me = get_local_id(0), size = 2 * get_local_size(0);
    keys += get_group_id(0) * size;
    for (size_t run = 2; run <= size; run <<= 1) {
        for (size_t gap = run >> 1; gap > 0; gap >>= 1) {
            size_t low = 2 * me - (me & (gap - 1));
            order(&keys[low], &keys[low + gap], (low & run) != 0);
            barrier(CLK_GLOBAL_MEM_FENCE);
        }
    }
}

kernel void odd_even(global int *keys)
{
    local int mine[256];
    int me = get_local_id(0), base = get_group_id(0) * 256;
    mine[me] = keys[base + me] * 7919 % 1009;
    mine[me + 128] = keys[base + me + 128] * 7919 % 1009;
    for (int phase = 0; phase < 256; phase++) {
        barrier(CLK_LOCAL_MEM_FENCE);
        int i = 2 * me + phase % 2;
        if (i + 1 < 256 && mine[i] > mine[i + 1]) {
            int kept = mine[i];
            mine[i] = mine[i + 1];
            mine[i + 1] = kept;
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    keys[base + me] = mine[me];
    keys[base + me + 128] = mine[me + 128];
}

kernel void radix(global uint *keys, local uint *mine, local uint *zeros)
{
    uint me = get_local_id(0), size = get_local_size(0);
    uint key = keys[get_global_id(0)] * 2654435761u >> 24;
    for (uint bit = 0; bit < 8; bit++) {
        uint set = key >> bit & 1;
        zeros[me] = !set;
        for (uint gap = 1; gap < size; gap *= 2) {
            barrier(CLK_LOCAL_MEM_FENCE);
            uint before = me >= gap ? zeros[me - gap] : 0;
            barrier(CLK_LOCAL_MEM_FENCE);
            zeros[me] += before;
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        mine[set ? zeros[size - 1] + me - zeros[me] : zeros[me] - 1] = key;
        barrier(CLK_LOCAL_MEM_FENCE);
        key = mine[me];
    }
    keys[get_global_id(0)] = key;
}

kernel void merge(global uint *keys, local uint *mine)
{
    int me = get_local_id(0), size = get_local_size(0);
    mine[me] = keys[get_global_id(0)] * 2654435761u;
    for (int run = 1; run < size; run *= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        uint key = mine[me];
        int within = me & (run - 1), sibling = (me - within) ^ run, low = 0, high = run;
        while (low < high) {
            int middle = (low + high) / 2;
            uint other = mine[sibling + middle];
            if (other < key || (other == key && sibling < me))
                low = middle + 1;
            else
                high = middle;
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        mine[(me & ~(2 * run - 1)) + within + low] = key;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    keys[get_global_id(0)] = mine[me];
}

/* These two sort all of them: by counting the smaller keys, and as one pass of many. */
kernel void rank(global const int *keys, global int *sorted, int n)
{
    int me = get_global_id(0), key = keys[me] * 7919 % 1009, place = 0;
    for (int i = 0; i < n; i++) {
        int other = keys[i] * 7919 % 1009;
        if (other < key || (other == key && i < me))
            place++;
    }
    sorted[place] = key;
}

kernel void bitonic_pass(global int *keys, int run, int gap)
{
    int me = get_global_id(0), low = me / gap * 2 * gap + me % gap;
    int a = keys[low], b = keys[low + gap];
    bool rising = (low & run) == 0;
    keys[low] = rising ? min(a, b) : max(a, b);
    keys[low + gap] = rising ? max(a, b) : min(a, b);
}

kernel void insertion(global uint *keys)
{
    uint mine[16];
    size_t base = get_global_id(0) * 16;
    for (int i = 0; i < 16; i++) {
        uint key = keys[base + i] * 2654435761u;
        int j = i;
        for (; j > 0 && mine[j - 1] > key; j--)
            mine[j] = mine[j - 1];
        mine[j] = key;
    }
    for (int i = 0; i < 16; i++)
        keys[base + i] = mine[i];
}
