"""Reductions, scans and a filter through PyOpenCL's own kernels."""
import numpy as np
import pyopencl as cl
import pyopencl.algorithm
import pyopencl.array
import pyopencl.scan

context = cl.Context(cl.get_platforms()[0].get_devices()[:1])
queue = cl.CommandQueue(context)
values = cl.array.to_device(queue, np.arange(1, 5001, dtype=np.int32))
print(cl.array.sum(values).get())
print(cl.array.max(2 * values + 1).get())
kept, count, _ = cl.algorithm.copy_if(values, "ary[i] % 7 == 0")
print(count.get())
cl.scan.InclusiveScanKernel(context, np.int32, "a+b", neutral="0")(values)
print(values.get()[99])
