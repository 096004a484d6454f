#pragma once

#include "base/gsc-numbers.h"

/* What an experiment may ask for. */
#define GSC_MAX_SOURCE_BYTES ((gsize)1 << 20)
#define GSC_MAX_BUFFERS 64u
#define GSC_MAX_BUFFER_BYTES ((guint64)2 << 30)
#define GSC_MAX_LAUNCHES 65536u
#define GSC_MAX_ARGS 256u                /* of one launch */
#define GSC_MAX_ITEMS ((guint64)1 << 32) /* in one launch */
#define GSC_MAX_RUNS 100000u
#define GSC_DEFAULT_TIMEOUT 60.0 /* seconds, for each run */

/* What a file may hold; base/gsc-numbers.h has the limits of numbers. */
#define GSC_MAX_PLAN_FILE_BYTES ((gsize)256 << 20)

/* What a trace keeps. Outputs are always whole. */
#define GSC_TRACE_BYTES ((gsize)96 << 20) /* changes and partials together */
#define GSC_TRACE_VALUES ((gsize)1 << 20) /* from the front of each buffer */
#define GSC_TRACE_PRINTED_BYTES ((gsize)64 << 10)
