#include "workers/sim/compile/gsc-prune.h"

typedef struct {
    const GscKernel *kernel;
    guint8 *needed; /* for each register */
    gboolean grew;
} Needs;

static void need(Needs *self, guint32 first, guint count)
{
    for (guint i = 0; i < count; i++) {
        self->grew |= !self->needed[first + i];
        self->needed[first + i] = TRUE;
    }
}

static void need_operands(Needs *self, const GscInstruction *at)
{
    for (guint field = 0; field < 4; field++) {
        GscRegisterRun run = gsc_instruction_get_registers(at, field);
        if (field == 0 && at->op == GSC_OP_STORE) {
            for (guint i = 0; i < run.count; i++)
                need(self, run.first + i, at->mask >> i & 1);
        } else if (gsc_opcode_get_format(at->op)[field] == 'r') {
            need(self, run.first, run.count);
        }
    }
}

static gboolean stays(const Needs *self, const GscInstruction *at)
{
    gboolean divides = at->op >= GSC_OP_SDIV && at->op <= GSC_OP_UREM;
    return at->op >= GSC_OP_JUMP || divides || self->needed[at->a];
}

static void compact(GscKernel *kernel, const Needs *needs)
{
    g_autofree guint32 *moved = g_new(guint32, kernel->code->len);
    guint count = 0;
    for (guint i = 0; i < kernel->code->len; i++) {
        const GscInstruction *at = gsc_kernel_get_instruction(kernel, i);
        moved[i] = count;
        if (stays(needs, at))
            *gsc_kernel_get_instruction(kernel, count++) = *at;
    }
    g_array_set_size(kernel->code, count);
    for (guint i = 0; i < count; i++) {
        GscInstruction *at = gsc_kernel_get_instruction(kernel, i);
        const char *format = gsc_opcode_get_format(at->op);
        at->c = format[2] == 'j' ? moved[at->c] : at->c;
        at->d = format[3] == 'j' ? moved[at->d] : at->d;
    }
}

void gsc_prune(GscKernel *kernel)
{
    g_autofree guint8 *needed = g_malloc0(kernel->registers->len);
    Needs needs = {kernel, needed};
    need(&needs, 0, GSC_N_FIXED_REGISTERS + kernel->n_counters);
    while (needs.grew) {
        needs.grew = FALSE;
        for (guint i = kernel->code->len; i-- > 0;) {
            if (stays(&needs, gsc_kernel_get_instruction(kernel, i)))
                need_operands(&needs, gsc_kernel_get_instruction(kernel, i));
        }
    }
    compact(kernel, &needs);
}
