#include "workers/sim/compile/gsc-graph.h"

#include "workers/sim/vm/gsc-opcodes.h"

typedef struct {
    LLVMBasicBlockRef block;
    guint unvisited; /* of its successors */
} Visit;

static void block_clear(gpointer data)
{
    g_array_unref(((GscBlock *)data)->predecessors);
    g_array_unref(((GscBlock *)data)->counters);
}

static void begin_visit(GscGraph *self, GArray *stack, LLVMBasicBlockRef block)
{
    Visit visit = {block, LLVMGetNumSuccessors(LLVMGetBasicBlockTerminator(block))};
    if (g_hash_table_add(self->indices, block))
        g_array_append_val(stack, visit);
}

static GPtrArray *list_in_postorder(GscGraph *self, LLVMValueRef kernel)
{
    GPtrArray *order = g_ptr_array_new();
    g_autoptr(GArray) stack = g_array_new(FALSE, FALSE, sizeof(Visit));
    begin_visit(self, stack, LLVMGetEntryBasicBlock(kernel));
    while (stack->len > 0) {
        Visit *top = &g_array_index(stack, Visit, stack->len - 1);
        if (top->unvisited > 0) {
            LLVMValueRef branch = LLVMGetBasicBlockTerminator(top->block);
            begin_visit(self, stack, LLVMGetSuccessor(branch, --top->unvisited));
        } else {
            g_ptr_array_add(order, top->block);
            g_array_set_size(stack, stack->len - 1);
        }
    }
    return order;
}

static guint look_up(GHashTable *numbers, gconstpointer block)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(numbers, block));
}

static int compare_places(gconstpointer a, gconstpointer b, gpointer places)
{
    return (int)look_up(places, a) - (int)look_up(places, b);
}

/* Counts each edge that closes no loop up or down at its target, which is ready at 0. */
static void count_edges(GscGraph *self, LLVMBasicBlockRef from, int change, int *open, GTree *ready)
{
    LLVMValueRef branch = LLVMGetBasicBlockTerminator(from);
    for (guint s = 0; s < LLVMGetNumSuccessors(branch); s++) {
        guint to = look_up(self->indices, LLVMGetSuccessor(branch, s));
        if (to < look_up(self->indices, from) && (open[to] += change) == 0)
            g_tree_insert(ready, LLVMGetSuccessor(branch, s), NULL);
    }
}

/* The source's order, as far as it has every block after those that lead to it. */
static GPtrArray *list_in_order(GscGraph *self, LLVMValueRef kernel)
{
    g_autoptr(GHashTable) places = g_hash_table_new(NULL, NULL);
    for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(kernel); block;
         block = LLVMGetNextBasicBlock(block))
        g_hash_table_insert(places, block, GUINT_TO_POINTER(g_hash_table_size(places)));
    GPtrArray *order = list_in_postorder(self, kernel);
    g_autoptr(GTree) ready = g_tree_new_with_data(compare_places, places);
    g_autofree int *open = g_new0(int, order->len);
    for (guint i = 0; i < order->len; i++)
        g_hash_table_insert(self->indices, order->pdata[i], GUINT_TO_POINTER(i));
    for (guint i = 0; i < order->len; i++)
        count_edges(self, order->pdata[i], 1, open, ready);
    g_tree_insert(ready, LLVMGetEntryBasicBlock(kernel), NULL);
    for (guint i = 0; i < order->len; i++) {
        order->pdata[i] = g_tree_node_key(g_tree_node_first(ready));
        g_tree_remove(ready, order->pdata[i]);
        count_edges(self, order->pdata[i], -1, open, ready);
    }
    return order;
}

static gboolean is_meeting(LLVMValueRef instruction)
{
    GscCallee callee = gsc_ir_get_callee(instruction);
    return g_str_equal(callee.name, "barrier") ||
           (strstr(callee.name, "_group_") && !g_str_has_prefix(callee.name, "get_"));
}

static void add_block(GscGraph *self, LLVMBasicBlockRef ir, const GscFacts *facts, gboolean counted)
{
    GscBlock block = {
        .ir = ir,
        .meets = counted,
        .predecessors = g_array_new(FALSE, FALSE, sizeof(guint)),
        .counters = g_array_new(FALSE, FALSE, sizeof(guint32)),
    };
    for (LLVMValueRef at = LLVMGetFirstInstruction(ir); at; at = LLVMGetNextInstruction(at)) {
        block.meets |= is_meeting(at);
        block.steers |= g_hash_table_contains(facts->steering, at);
    }
    g_hash_table_insert(self->indices, ir, GUINT_TO_POINTER(self->blocks->len));
    g_array_append_val(self->blocks, block);
}

/* A loop is what leads back to its head. `seen` holds, for each block, the last head plus one. */
static void study_loop(GscGraph *self, guint index, guint *seen)
{
    GscBlock *head = gsc_graph_get_block(self, index);
    gboolean polls = !LLVMIsAPHINode(LLVMGetFirstInstruction(head->ir));
    g_autoptr(GArray) pending = g_array_copy(head->predecessors);
    while (pending->len > 0) {
        guint member = g_array_index(pending, guint, pending->len - 1);
        g_array_set_size(pending, pending->len - 1);
        if (member < index || seen[member] == index + 1)
            continue;
        seen[member] = index + 1;
        GscBlock *block = gsc_graph_get_block(self, member);
        g_array_append_vals(pending, block->predecessors->data, block->predecessors->len);
        head->may_wait |= block->steers || polls;
        self->polls |= polls;
        if (block->meets && !head->counter)
            head->counter = GSC_N_FIXED_REGISTERS + self->n_counters++;
        if (block->meets)
            g_array_append_val(block->counters, head->counter);
    }
}

GscGraph *gsc_graph_new(LLVMValueRef kernel, const GscFacts *facts, gboolean counts_all)
{
    GscGraph *self = g_new(GscGraph, 1);
    *self = (GscGraph){g_array_new(FALSE, FALSE, sizeof(GscBlock)), g_hash_table_new(NULL, NULL)};
    g_array_set_clear_func(self->blocks, block_clear);
    g_autoptr(GPtrArray) order = list_in_order(self, kernel);
    for (guint i = 0; i < order->len; i++)
        add_block(self, order->pdata[i], facts, counts_all);

    for (guint i = 0; i < self->blocks->len; i++) {
        LLVMValueRef branch = LLVMGetBasicBlockTerminator(gsc_graph_get_block(self, i)->ir);
        for (guint s = 0; s < LLVMGetNumSuccessors(branch); s++) {
            guint next = gsc_graph_find(self, LLVMGetSuccessor(branch, s));
            g_array_append_val(gsc_graph_get_block(self, next)->predecessors, i);
        }
    }
    g_autofree guint *seen = g_new0(guint, self->blocks->len);
    for (guint i = 0; i < self->blocks->len; i++)
        study_loop(self, i, seen);
    return self;
}

void gsc_graph_free(GscGraph *self)
{
    g_array_unref(self->blocks);
    g_hash_table_unref(self->indices);
    g_free(self);
}
