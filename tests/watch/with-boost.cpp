// A sum, a scan, a filter and a sort through Boost.Compute.
#define CL_TARGET_OPENCL_VERSION 120
#include <boost/compute/algorithm/copy_if.hpp>
#include <boost/compute/algorithm/inclusive_scan.hpp>
#include <boost/compute/algorithm/iota.hpp>
#include <boost/compute/algorithm/reduce.hpp>
#include <boost/compute/algorithm/sort.hpp>
#include <boost/compute/container/vector.hpp>
#include <boost/compute/lambda.hpp>
#include <cstdio>

namespace compute = boost::compute;

int main()
try {
    compute::vector<int> values(5000), others(5000);
    compute::iota(values.begin(), values.end(), 1);
    int total = 0;
    compute::reduce(values.begin(), values.end(), &total);
    compute::inclusive_scan(values.begin(), values.end(), others.begin());
    // Reading one element uses a queue of its own.
    compute::system::finish();
    int scanned = others[99];
    auto end = compute::copy_if(values.begin(), values.end(), others.begin(), compute::_1 % 7 == 0);
    compute::sort(others.begin(), end, compute::greater<int>());
    compute::system::finish();
    std::printf("%d\n%d\n%d\n", total, scanned, int(others[0]));
} catch (...) {
    std::fputs("Boost.Compute failed.\n", stderr);
    return 1;
}
