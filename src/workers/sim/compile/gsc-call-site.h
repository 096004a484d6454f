/* A call of a builtin while it is lowered, and the rules that say how. */
#pragma once

#include "workers/sim/compile/gsc-lower-values.h"

#define GSC_NO_RESULT gsc_lanes_of(GSC_REGISTER_ZERO)

typedef struct {
    GscLowering *lowering;
    LLVMValueRef ir;
    GscCallee callee;
    guint n_arguments;
    guint detail; /* from its rule */
} GscCallSite;

/* The first that fits is taken. A list of them ends with a NULL pattern. */
typedef struct {
    const char *pattern;
    GscLanes (*lower)(const GscCallSite *call);
    guint detail;
    guint n_arguments; /* at least */
} GscCallRule;

GscLanes gsc_call_site_refuse(const GscCallSite *self);

/* Each of these returns a register. An argument that is not there is 0. */
guint32 gsc_call_site_get_scalar(const GscCallSite *self, guint index);
guint32 gsc_call_site_get_constant(const GscCallSite *self, GscWord word);
/* In 64 bits, where that matters. */
guint32 gsc_call_site_apply(const GscCallSite *self, GscOpcode op, guint32 x, guint32 y);
/* `sizes` is the first of three registers. */
guint32 gsc_call_site_make_linear(const GscCallSite *self, const guint32 ids[3], guint32 sizes);
guint32 gsc_call_site_get_local_linear_id(const GscCallSite *self);
