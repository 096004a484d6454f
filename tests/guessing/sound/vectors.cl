typedef struct {
    float4 position;
    int age;
} Body;

kernel void move(global Body *bodies, global const float3 *speed, float dt, float4 wind)
{
    size_t i = get_global_id(0);
    bodies[i].position += (float4)(speed[i], 0) * dt + wind;
    bodies[i].age++;
}

kernel void scale(global float *data)
{
    vstore4(2 * vload4(get_global_id(0), data), get_global_id(0), data);
}

kernel void wrap_around(global int *cells)
{
    int2 at = ((int2)(get_global_id(0), get_global_id(1)) - 1) & 31;
    cells[at.y * 32 + at.x] = 1;
}
