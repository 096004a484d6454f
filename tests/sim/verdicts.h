/* Tables of small kernels with what checking them must find. All run as 2 groups of 4, in
 * sub-groups of 2. */
#pragma once

#include "fixture.h"

/* The parameters are on line 1, so a body starts on line 2. */
#define KERNEL(parameters, body)                                                                   \
    "kernel void k(" parameters ") { int i = get_global_id(0), me = get_local_id(0);\n" body "}"
#define LOCAL_FENCE "barrier(CLK_LOCAL_MEM_FENCE);"
#define GLOBAL_FENCE "barrier(CLK_GLOBAL_MEM_FENCE);"

typedef struct {
    const char *name;
    const char *source;
    const char *findings;
    const char *words; /* in the first finding's message or repair, or else in the notes */
} Case;

/* Adds a test for each, up to one without a name. */
void verdicts_add(const char *family, const Case *cases);
