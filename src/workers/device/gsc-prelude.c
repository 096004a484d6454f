/* A kernel gets its extra arguments without a change to its text, from a macro of its own name:
 *
 *     #define reduce(a0, a1) reduce(a0, a1, global uint *gsc_log, uint gsc_room, uint gsc_delay)
 *
 * The same names are also constants of value 0 at file scope. The parameters shadow them, so in a
 * helper function or a kernel that no launch uses, WIDEN() compiles and does nothing. */
#include "workers/device/gsc-prelude.h"

#include "model/gsc-log.h"

/* A few milliseconds either way: a spin takes nanoseconds on a CPU, and a trip to memory on a GPU.
 */
#define CPU_SPINS (1u << 19)
#define GPU_SPINS (1u << 13)
/* For a lock of the log: on a CPU its holder may be off its core for a tenth of a second. */
#define CPU_PATIENCE (1u << 27)
#define GPU_PATIENCE (1u << 16)

/* The chain of multiplications starts from a volatile load and ends in a volatile store, so it can
 * be neither removed nor moved. Those go through a character pointer, which may alias anything, so
 * the kernel's own load and store stay on their sides of it. */
#define COUNT_DELAYS G_STRINGIFY(GSC_COUNT_DELAYS)
#define DELAYS G_STRINGIFY(GSC_LOG_DELAYS)
#define SCRATCH G_STRINGIFY(GSC_LOG_SCRATCH)
const char gsc_prelude_pause[] =
    "void gsc_pause(global uint *gsc_words, uint gsc_turns) {\n"
    "  if (gsc_turns == 0) return;\n"
    "  if (gsc_turns == " COUNT_DELAYS ") {\n"
    "    atomic_inc(gsc_words + " DELAYS ");\n"
    "    return;\n"
    "  }\n"
    "  volatile global uchar *gsc_cell = (global uchar *)(gsc_words + " SCRATCH ");\n"
    "  mem_fence(CLK_GLOBAL_MEM_FENCE);\n"
    "  uint gsc_x = *gsc_cell;\n"
    "  for (uint gsc_i = 0; gsc_i < gsc_turns; gsc_i++)\n"
    "    gsc_x = (gsc_x ^ (gsc_x >> 15)) * 2654435761u + 1u;\n"
    "  *gsc_cell = (uchar)(gsc_x >> 24);\n"
    "  mem_fence(CLK_GLOBAL_MEM_FENCE);\n"
    "}\n";

static void wire_kernel(GString *text, const GscLaunch *launch)
{
    g_autoptr(GString) own = g_string_new(NULL);
    for (guint i = 0; i < launch->args->len; i++)
        g_string_append_printf(own, "%sgsc_a%u", i > 0 ? ", " : "", i);
    g_string_append_printf(
        text, "#define %s(%s) %s(%s, global uint *gsc_log, uint gsc_room, uint gsc_delay)\n",
        launch->kernel, own->str, launch->kernel, own->str);
}

char *gsc_prelude_new(const GscExperiment *experiment, const GscDevice *device, gboolean wired)
{
    GString *text = g_string_new(NULL);
    gboolean cpu = device->kind == GSC_DEVICE_CPU;
    if (experiment->instrumented)
        g_string_append_printf(text,
                               "#define PROBE(kind, slot, value) ((void)0)\n"
                               "#define GIVE_UP(tries) (++(tries) > %uu)\n"
                               "#define WIDEN() %s\n",
                               cpu ? CPU_SPINS : GPU_SPINS,
                               wired ? "gsc_pause((global uint *)(size_t)gsc_log, gsc_delay)"
                                     : "((void)0)");
    if (!wired)
        return g_string_free(text, FALSE);

    g_string_append_printf(text, "#define GSC_PATIENCE %uu\nenum { gsc_log, gsc_delay = 0 };\n%s",
                           cpu ? CPU_PATIENCE : GPU_PATIENCE, gsc_prelude_pause);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < experiment->launches->len; i++) {
        const GscLaunch *launch = gsc_experiment_get_launch(experiment, i);
        if (g_hash_table_add(seen, launch->kernel))
            wire_kernel(text, launch);
    }
    return g_string_free(text, FALSE);
}
