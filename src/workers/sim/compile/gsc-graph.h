/* A kernel's blocks and loops. */
#pragma once

#include "workers/sim/compile/gsc-facts.h"

typedef struct {
    LLVMBasicBlockRef ir;
    gboolean meets, steers; /* it has a barrier or the like; it has a steering access */
    GArray *predecessors;   /* guint */
    GArray *counters;       /* guint32, of the loops around it, if it meets */

    /* Of the loop that it heads. */
    gboolean may_wait;
    guint32 counter; /* the register that counts its turns if it has a barrier; else 0 */
} GscBlock;

typedef struct {
    /* GscBlock, those that can be reached, in the source's order if that will do: a value is made
     * before it is used, and only an edge that closes a loop leads backwards. */
    GArray *blocks;
    GHashTable *indices;
    guint n_counters;
    gboolean polls; /* some loop has no variable of its own, so only memory can end it */
} GscGraph;

/* With `counts_all`, every block is taken to meet. */
GscGraph *gsc_graph_new(LLVMValueRef kernel, const GscFacts *facts, gboolean counts_all);
void gsc_graph_free(GscGraph *self);

static inline GscBlock *gsc_graph_get_block(const GscGraph *self, guint index)
{
    return &g_array_index(self->blocks, GscBlock, index);
}

static inline guint gsc_graph_find(const GscGraph *self, LLVMBasicBlockRef block)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(self->indices, block));
}
