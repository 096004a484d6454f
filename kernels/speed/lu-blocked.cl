/* Works on tiles of B by B cells, for k = 0, B, 2B, ... The
 * matrix's size is a multiple of B. */
#define B 16

/* One group of B items factorises the tile on the diagonal. */
kernel void corner(global float *a, uint n, uint k)
{
    local float tile[B][B];
    uint row = get_local_id(0);
    a += (k + row) * n + k;
    for (uint col = 0; col < B; col++)
        tile[row][col] = a[col];
    for (uint p = 0; p + 1 < B; p++) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (row > p) {
            float factor = tile[row][p] /= tile[p][p];
            for (uint col = p + 1; col < B; col++)
                tile[row][col] -= factor * tile[p][col];
        }
    }
    for (uint col = 0; col < B; col++)
        a[col] = tile[row][col];
}

/* An item solves one column right of it and one row below it. */
kernel void edges(global float *a, uint n, uint k)
{
    global const float *tile = a + k * n + k;
    uint i = k + B + get_global_id(0);
    float u[B], l[B];
    for (uint p = 0; p < B; p++) {
        u[p] = a[(k + p) * n + i];
        l[p] = a[i * n + k + p];
        for (uint q = 0; q < p; q++) {
            u[p] -= tile[p * n + q] * u[q];
            l[p] -= l[q] * tile[q * n + p];
        }
        l[p] /= tile[p * n + p];
    }
    for (uint p = 0; p < B; p++) {
        a[(k + p) * n + i] = u[p];
        a[i * n + k + p] = l[p];
    }
}

/* An item takes four cells through B steps in one visit. */
kernel void subtract(global float *a, uint n, uint k)
{
    uint col = k + B + 4 * get_global_id(0);
    uint row = k + B + get_global_id(1);
    float4 cells = vload4(0, a + row * n + col);
    for (uint p = k; p < k + B; p++)
        cells -= a[row * n + p] * vload4(0, a + p * n + col);
    vstore4(cells, 0, a + row * n + col);
}
