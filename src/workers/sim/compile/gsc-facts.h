/* What following a kernel's values shows before it runs. Each table is a set of LLVM values. */
#pragma once

#include "workers/sim/compile/gsc-module.h"

typedef struct {
    GHashTable *doubtful; /* values that may be copies of an unset variable */
    GHashTable *guesses;  /* loads whose value a compare-and-swap on the same array compares */
    GHashTable *steering; /* atomics and volatile loads that may decide a branch or an address */
    GHashTable
        *counting; /* accesses that only keep a count in a cell, in a kernel that is steered */
    GHashTable *written;      /* the parameters and variables that are stored into */
    gboolean writes_anywhere; /* some store's pointer could not be followed */
} GscFacts;

GscFacts *gsc_facts_new(const GscModule *module, LLVMValueRef kernel);
void gsc_facts_free(GscFacts *self);
