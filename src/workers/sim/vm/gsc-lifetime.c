/* A value is written before it is read, and blocks lie in reverse postorder. So a register lives
 * from its first write to its last use, or to the end of a loop that begins in between. */
#include "workers/sim/vm/gsc-lifetime.h"

typedef struct {
    guint32 head, end;
} Loop;

static void add_uses(GscLifetime *lifetimes, GscRegisterRun run, guint32 position, gboolean writes)
{
    for (guint32 i = run.first; i < run.first + run.count; i++) {
        lifetimes[i].last = position;
        if (writes)
            lifetimes[i].first = MIN(lifetimes[i].first, position);
    }
}

static int compare_loops(gconstpointer a, gconstpointer b)
{
    return (int)((const Loop *)a)->head - (int)((const Loop *)b)->head;
}

static void extend(GscLifetime *self, const Loop *loops, guint count)
{
    guint low = 0;
    for (guint high = count; low < high;) {
        guint middle = (low + high) / 2;
        if (loops[middle].head <= self->first)
            low = middle + 1;
        else
            high = middle;
    }
    for (; low < count && loops[low].head <= self->last; low++)
        self->last = MAX(self->last, loops[low].end);
}

GscLifetime *gsc_lifetimes_find(const GscKernel *kernel)
{
    GscLifetime *lifetimes = g_new(GscLifetime, kernel->registers->len);
    for (guint i = 0; i < kernel->registers->len; i++)
        lifetimes[i] = (GscLifetime){G_MAXUINT32, 0};
    g_autoptr(GArray) loops = g_array_new(FALSE, FALSE, sizeof(Loop));
    for (guint32 position = 0; position < kernel->code->len; position++) {
        const GscInstruction *at = gsc_kernel_get_instruction(kernel, position);
        const char *format = gsc_opcode_get_format(at->op);
        const guint32 fields[] = {at->a, at->b, at->c, at->d};
        for (guint f = 0; f < G_N_ELEMENTS(fields); f++) {
            Loop loop = {fields[f], position};
            add_uses(lifetimes, gsc_instruction_get_registers(at, f), position, format[f] == 'w');
            if (format[f] == 'j' && loop.head <= position)
                g_array_append_val(loops, loop);
        }
    }
    g_array_sort(loops, compare_loops);
    for (guint i = 0; i < kernel->registers->len; i++)
        extend(&lifetimes[i], (Loop *)loops->data, loops->len);
    return lifetimes;
}
