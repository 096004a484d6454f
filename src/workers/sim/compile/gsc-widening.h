/* Where the result of signed arithmetic is widened, or indexes an array.
 *
 * A compiler may take it that such arithmetic never overflows, and do all of it in 64 bits. So
 * there an overflow changes what a kernel does from device to device, where elsewhere it merely
 * wraps. */
#pragma once

#include "workers/sim/compile/gsc-ir.h"

typedef struct GscWidening GscWidening;

GscWidening *gsc_widening_new(LLVMValueRef kernel);
void gsc_widening_free(GscWidening *self);

/* From 1, for arithmetic that is the source of some use; else 0. */
guint16 gsc_widening_get_number(const GscWidening *self, LLVMValueRef arithmetic);
/* The numbers, as guint32, of the arithmetic that `use` widens; or NULL. */
const GArray *gsc_widening_get_sources(const GscWidening *self, LLVMValueRef use);
