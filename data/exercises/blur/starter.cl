kernel void blur(global const int *in, global int *out,
                 int width, int height)
{

}
