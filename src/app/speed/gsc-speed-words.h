/* A benchmark's points, looked up and put into words. */
#pragma once

#include "analysis/gsc-bench.h"
#include "draw/speed/gsc-speed-plot.h"

/* The rung's measured point at `size`, or at its largest if that is 0. NULL if there is none, or
 * no `bench`. */
const GscBenchPoint *gsc_speed_find_point(const GscBench *bench, const GscRung *rung, guint64 size);
/* What may puzzle in the rung's line, a sentence or two a line; empty if nothing does. */
char *gsc_speed_remark_on_rung(const GscBench *bench, const GscRung *rung);

char *gsc_speed_format_rounding(const GscBenchPoint *point);

/* A few lines, with every figure of a measured point. */
char *gsc_speed_describe_point(const GscBenchPoint *point);
/* The device and its bandwidth. */
char *gsc_speed_describe_device(const GscBench *bench);
