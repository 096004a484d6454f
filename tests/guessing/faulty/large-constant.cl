// race-within-group: the branch needs the number that its test names.
kernel void mark(global int *a, int code)
{
    if (code == 54321)
        a[0] = get_global_id(0);
}
