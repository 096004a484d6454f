kernel void times_sparse(global const float *values, global const int *columns,
                         global const int *row_start, global const float *x, global float *y, int dim)
{
    int row = get_global_id(0);
    if (row >= dim)
        return;
    float total = 0;
    for (int j = row_start[row]; j < row_start[row + 1]; j++)
        total += values[j] * x[columns[j]];
    y[row] = total;
}

kernel void scatter(global const float *from, global const int *new_index, global float *to)
{
    to[new_index[get_global_id(0)]] = from[get_global_id(0)];
}

kernel void frontier(global char *mask, global char *next, global char *over, int no_of_nodes)
{
    int i = get_global_id(0);
    if (i < no_of_nodes && next[i] == 1) {
        mask[i] = 1;
        *over = 1;
        next[i] = 0;
    }
}
