#include "sum-boost.h"

#include <boost/compute/algorithm/reduce.hpp>

namespace compute = boost::compute;

float sum_with_boost(cl_command_queue queue, cl_mem values, size_t n)
{
    compute::command_queue wrapped(queue);
    compute::buffer buffer(values);
    float sum = 0;
    compute::reduce(compute::make_buffer_iterator<float>(buffer, 0),
                    compute::make_buffer_iterator<float>(buffer, n), &sum, wrapped);
    return sum;
}
