kernel void compare(global int *data, uint block, uint gap)
{

}
