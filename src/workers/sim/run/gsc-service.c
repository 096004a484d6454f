#include "workers/sim/run/gsc-service.h"

#include "workers/sim/check/gsc-clocks.h"
#include "workers/sim/check/gsc-tally.h"
#include "workers/sim/explain/gsc-explain.h"
#include "workers/sim/run/gsc-print.h"

void gsc_service_overflow(const GscActor *actor)
{
    const GscWord *registers = actor->item->registers;
    GscOverflow overflow = {actor->at, (gint64)registers[actor->at->b],
                            (gint64)registers[actor->at->c]};
    if (!gsc_actor_is_heard(actor))
        return;
    gsc_explain_overflow(actor, overflow);
    if (actor->at->mask)
        actor->item->overflow = overflow;
}

static void widen(const GscActor *actor)
{
    const guint32 *sources = gsc_kernel_get_extra(actor->machine->launch.kernel, actor->at->d);
    for (guint i = 1; i <= sources[0] && actor->item->overflow.at; i++) {
        if (sources[i] == actor->item->overflow.at->mask) {
            gsc_explain_widened(actor);
            actor->item->overflow.at = NULL;
        }
    }
}

static GscWord find_space(const GscActor *actor, GscWord pointer)
{
    GscMemoryKind kind = gsc_actor_find_memory(actor, pointer)->kind;
    return kind == GSC_MEMORY_GLOBAL  ? GSC_FENCE_GLOBAL
           : kind == GSC_MEMORY_LOCAL ? GSC_FENCE_LOCAL
                                      : 0;
}

void gsc_service_call(const GscActor *actor)
{
    const GscWord *operands = &actor->item->registers[actor->at->b];
    switch ((GscService)actor->at->mode) {
    case GSC_SERVICE_WIDEN:
        widen(actor);
        break;
    case GSC_SERVICE_PRINT:
        gsc_print(actor);
        break;
    case GSC_SERVICE_SPACE:
        actor->item->registers[actor->at->a] = find_space(actor, operands[0]);
        break;
    case GSC_SERVICE_ORDER:
        if (actor->machine->clocks)
            gsc_clocks_expect(actor, operands[0], operands[1], operands[2]);
        break;
    case GSC_SERVICE_FENCE:
        if (actor->machine->clocks)
            gsc_clocks_fence(actor, operands[0], operands[1], operands[2]);
        break;
    case GSC_SERVICE_LINE:
    case GSC_SERVICE_ACCESS:
        if (actor->machine->tally)
            gsc_tally_hear(actor);
        break;
    }
}
