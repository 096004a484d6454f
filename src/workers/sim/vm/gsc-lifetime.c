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

/* For each position, whether it lies in an outermost loop with a SPIN. */
static guint8 *find_spinning_code(const GscKernel *kernel)
{
    guint8 *spins = g_malloc0(kernel->code->len);
    gboolean has_spin = FALSE;
    for (guint32 position = kernel->code->len, head = position, end = position; position-- > 0;) {
        const GscInstruction *at = gsc_kernel_get_instruction(kernel, position);
        const char *format = gsc_opcode_get_format(at->op);
        if (position < head) {
            head = end = position;
            has_spin = FALSE;
        }
        head = MIN(head, MIN(format[2] == 'j' ? at->c : head, format[3] == 'j' ? at->d : head));
        has_spin |= at->op == GSC_OP_SPIN;
        if (position == head)
            memset(spins + head, has_spin, end - head + 1);
    }
    return spins;
}

enum {
    USE_WRITTEN = 1,
    USE_READ = 2,
    USE_NEEDED = 4,
};

/* Returns whether that told anything new. */
static gboolean note_uses(const GscInstruction *at, guint8 *uses)
{
    const char *format = gsc_opcode_get_format(at->op);
    gboolean needed = at->op >= GSC_OP_JUMP || uses[at->a] & USE_NEEDED, grew = FALSE;
    for (guint f = 0; format[f]; f++) {
        GscRegisterRun run = gsc_instruction_get_registers(at, f);
        gboolean is_count = f == 0 && at->flags & GSC_INSTRUCTION_COUNTS;
        guint8 use = is_count           ? USE_WRITTEN | USE_READ
                     : format[f] == 'w' ? USE_WRITTEN
                     : needed           ? USE_READ | USE_NEEDED
                                        : USE_READ;
        for (guint32 i = run.first; i < run.first + run.count; i++) {
            grew |= (uses[i] & use) != use;
            uses[i] |= use;
        }
    }
    return grew;
}

GArray *gsc_lifetimes_find_tries(const GscKernel *kernel)
{
    g_autofree guint8 *spins = find_spinning_code(kernel);
    g_autofree guint8 *uses = g_malloc0(kernel->registers->len);
    for (gboolean grew = TRUE; grew;) {
        grew = FALSE;
        for (guint i = kernel->code->len; i-- > 0;)
            grew |= spins[i] && note_uses(gsc_kernel_get_instruction(kernel, i), uses);
    }
    GArray *tries = g_array_new(FALSE, FALSE, sizeof(guint32));
    for (guint32 i = GSC_N_FIXED_REGISTERS + kernel->n_counters; i < kernel->registers->len; i++) {
        if (uses[i] == (USE_WRITTEN | USE_READ))
            g_array_append_val(tries, i);
    }
    return tries;
}
