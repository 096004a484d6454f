kernel void nbody(global const float4 *bodies, global float4 *pulls, int n)
{
    float4 me = bodies[get_global_id(0)], pull = 0;
    for (int i = 0; i < n; i++) {
        float4 other = bodies[i];
        float3 way = other.xyz - me.xyz;
        float near = rsqrt(dot(way, way) + 0.01f);
        pull.xyz += way * (other.w * near * near * near);
    }
    pulls[get_global_id(0)] = pull;
}

kernel void mandelbrot(global int *turns, int most)
{
    int col = get_global_id(0), row = get_global_id(1), turn = 0;
    float re = 3.0f * col / get_global_size(0) - 2.0f, im = 2.0f * row / get_global_size(1) - 1.0f;
    float x = 0, y = 0;
    while (turn < most && x * x + y * y <= 4.0f) {
        float next = x * x - y * y + re;
        y = 2.0f * x * y + im;
        x = next;
        turn++;
    }
    turns[row * get_global_size(0) + col] = turn;
}

float normal_below(float d)
{
    float k = 1.0f / (1.0f + 0.2316419f * fabs(d));
    float tail = 0.39894228f * exp(-0.5f * d * d) * k *
                 (0.31938153f + k * (-0.35656378f + k * (1.7814779f + k * (-1.821256f + k * 1.3302744f))));
    return d > 0 ? 1.0f - tail : tail;
}

kernel void black_scholes(global const float *prices, global float *calls, int n)
{
    float price = 5.0f + prices[get_global_id(0)] / 1000, sum = 0;
    for (int i = 1; i <= n; i++) {
        float years = 0.25f * i, spread = 0.3f * sqrt(years);
        float d = (log(price / 20.0f) + 0.065f * years) / spread;
        sum += price * normal_below(d) - 20.0f * exp(-0.02f * years) * normal_below(d - spread);
    }
    calls[get_global_id(0)] = sum;
}

kernel void waves(global float *values, int n)
{
    float x = values[get_global_id(0)] * 0.001f, sum = 0;
    for (int i = 0; i < n; i++) {
        sum += sin(x) * cos(0.5f * x) + sqrt(fabs(x)) * exp(-0.1f * x) + pow(x, 0.3f);
        x = fma(x, 0.99f, 0.01f);
    }
    values[get_global_id(0)] = sum;
}

/* The sum stays in global memory, and its constants are doubles. */
kernel void springs(global const float2 *places, global float2 *forces, int n)
{
    int me = get_global_id(0);
    for (int i = 0; i < n; i++) {
        if (i == me)
            continue;
        float2 way = places[i] - places[me];
        forces[me] += normalize(way) * (float)(0.5 * (length(way) - 1.0));
    }
}

kernel void logistic(global double *values, int n)
{
    double x = 1.0 / (2.0 + values[get_global_id(0)]);
    for (int i = 0; i < n; i++)
        x = 3.7 * x * (1.0 - x) + 1e-9 * sqrt(x);
    values[get_global_id(0)] = x;
}
