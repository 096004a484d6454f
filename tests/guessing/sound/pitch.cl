kernel void records(global float *out, global const float *in, int p)
{
    for (int j = 0; j < 4; j++)
        out[get_global_id(0) * p + j] = in[get_global_id(0)] + j;
}

kernel void clusters(global const float *feature, global const float *centre, global int *member,
                     int npoints, int nclusters, int nfeatures)
{
    int id = get_global_id(0), best = 0;
    float least = FLT_MAX;
    for (int i = 0; id < npoints && i < nclusters; i++) {
        float d = 0;
        for (int l = 0; l < nfeatures; l++)
            d += fabs(feature[l * npoints + id] - centre[i * nfeatures + l]);
        best = d < least ? i : best;
        least = min(least, d);
    }
    member[id] = best;
}
