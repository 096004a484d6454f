#include "workers/sim/check/gsc-unreached.h"

#include "workers/sim/vm/gsc-kernel.h"

static gboolean is_shared(const GscKernel *kernel, guint number)
{
    const GscObject *object = gsc_kernel_get_object(kernel, number);
    return object->space != GSC_SPACE_PRIVATE && (object->name || !object->initial);
}

/* For each register, whether it is known to point into private memory or a literal. */
static guint8 *find_private_pointers(const GscKernel *kernel)
{
    guint8 *known = g_malloc0(kernel->registers->len);
    for (guint i = 0; i < kernel->registers->len; i++) {
        guint object = gsc_pointer_get_object(g_array_index(kernel->registers, GscWord, i));
        known[i] = object > 0 && !is_shared(kernel, object);
    }
    for (guint i = 0; i < kernel->arguments->len; i++) {
        const GscKernelArgument *argument = &g_array_index(kernel->arguments, GscKernelArgument, i);
        known[argument->first] = argument->object > 0 && !is_shared(kernel, argument->object);
    }
    for (guint i = 0; i < kernel->code->len; i++) {
        const GscInstruction *at = gsc_kernel_get_instruction(kernel, i);
        if (at->op == GSC_OP_INDEX || at->op == GSC_OP_MOVE || at->op == GSC_OP_CHECK)
            known[at->a] = known[at->b];
    }
    return known;
}

static gboolean matters(const GscInstruction *at, const guint8 *is_private)
{
    if (at->line == 0)
        return FALSE;
    if (at->op == GSC_OP_COPY || at->op == GSC_OP_FILL)
        return !is_private[at->a] || (at->op == GSC_OP_COPY && !is_private[at->b]);
    if (at->op >= GSC_OP_LOAD4 && at->op <= GSC_OP_ATOMIC)
        return !is_private[at->b];
    return at->op >= GSC_OP_BARRIER && at->op <= GSC_OP_ASYNC_WAIT;
}

typedef struct {
    guint32 line, column, op;
    gboolean reached;
} Site;

static int compare_places(const Site *x, const Site *y)
{
    if (x->line != y->line)
        return x->line < y->line ? -1 : 1;
    return x->column != y->column ? (int)x->column - (int)y->column : (int)x->op - (int)y->op;
}

static int compare_sites(gconstpointer a, gconstpointer b)
{
    int order = compare_places(a, b);
    return order ? order : ((const Site *)b)->reached - ((const Site *)a)->reached;
}

static void add_sites(gpointer key, gpointer reached, gpointer sites)
{
    const GscKernel *kernel = key;
    g_autofree guint8 *is_private = find_private_pointers(kernel);
    for (guint i = 0; i < kernel->code->len; i++) {
        const GscInstruction *at = gsc_kernel_get_instruction(kernel, i);
        Site site = {at->line, at->column, at->op, ((const guint8 *)reached)[i]};
        if (matters(at, is_private))
            g_array_append_val(sites, site);
    }
}

/* A function is inlined at each call, and has run if any of its copies has. */
void gsc_unreached_list(GHashTable *reached, GArray *lines)
{
    g_autoptr(GArray) sites = g_array_new(FALSE, FALSE, sizeof(Site));
    g_hash_table_foreach(reached, add_sites, sites);
    g_array_sort(sites, compare_sites);
    for (guint i = 0, last = 0; i < sites->len; i++) {
        const Site *site = &g_array_index(sites, Site, i);
        if (site->reached || site->line == last || (i > 0 && compare_places(site - 1, site) == 0))
            continue;
        last = site->line;
        g_array_append_val(lines, site->line);
    }
}
