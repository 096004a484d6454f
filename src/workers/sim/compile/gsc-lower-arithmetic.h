/* Instructions that make a value from values. */
#pragma once

#include "workers/sim/compile/gsc-lower-values.h"

/* An integer comparison as one of EQ, LT and ULT. */
typedef struct {
    GscOpcode op;
    gboolean swapped, negated;
} GscLoweredTest;

GscLoweredTest gsc_lower_get_comparison(LLVMValueRef instruction);
GscLanes gsc_lower_arithmetic(GscLowering *self, LLVMValueRef instruction);
