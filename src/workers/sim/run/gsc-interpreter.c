/* One dispatch loop, threaded through a table of labels. While a history is recorded, a second
 * table sends every instruction past the recorder first, so a plain run pays nothing for it. A
 * third sends them past gsc-wide.h, and then the loop runs a whole group. */
#include "workers/sim/run/gsc-interpreter.h"

#include "workers/sim/check/gsc-history-log.h"
#include "workers/sim/check/gsc-waiting.h"
#include "workers/sim/explain/gsc-explain.h"
#include "workers/sim/run/gsc-access.h"
#include "workers/sim/run/gsc-service.h"
#include "workers/sim/vm/gsc-arithmetic.h"

/* FALSE if that ends a wide group's attempt. */
static gboolean overflow(const GscActor *actor, const GscWide *wide)
{
    if (wide)
        return gsc_wide_may_overflow(wide, actor->at);
    actor->machine->launch.reached[gsc_actor_get_position(actor)] = TRUE;
    gsc_service_overflow(actor);
    return TRUE;
}

#define A (registers[at->a])
#define B (registers[at->b])
#define C (registers[at->c])
#define D (registers[at->d])
#define ACTOR (&(GscActor){machine, group, item, at})
#define IS_STEP(pointer)                                                                           \
    (gsc_group_find_memory(group, n_objects, pointer)->kind <= GSC_MEMORY_LOCAL)

#define NEXT() goto *dispatch[(++at)->op]
#define GIVE(value)                                                                                \
    do {                                                                                           \
        A = (value);                                                                               \
        NEXT();                                                                                    \
    } while (0)
#define GO_TO(position)                                                                            \
    do {                                                                                           \
        at = code + (position);                                                                    \
        if (--fuel == 0)                                                                           \
            goto leave;                                                                            \
        goto *dispatch[at->op];                                                                    \
    } while (0)
#define STEP(wanted)                                                                               \
    do {                                                                                           \
        if (wanted) {                                                                              \
            if (steps == 0)                                                                        \
                goto leave;                                                                        \
            steps--;                                                                               \
        }                                                                                          \
        reached[at - code] = TRUE;                                                                 \
    } while (0)

/* Returns the steps that are left. It also stops when the item's fuel is spent. */
static guint64 interpret(GscMachine *machine, GscGroup *group, GscItem *item, guint64 steps,
                         GscWide *wide)
{
    /* clang-format off */
#define X(name, format) &&name,
    static const void *const plain[] = {GSC_OPCODES(X)};
#undef X
#define X(name, format) &&record,
    static const void *const recording[] = {GSC_OPCODES(X)};
#undef X
#define X(name, format) &&widened,
    static const void *const widening[] = {GSC_OPCODES(X)};
#undef X
    const void *const *dispatch = wide ? widening : machine->tracing ? recording : plain;
    const GscInstruction *code = gsc_kernel_get_instruction(machine->launch.kernel, 0);
    const GscInstruction *at = code + item->position;
    guint n_objects = machine->launch.kernel->objects->len;
    GscWord *registers = item->registers;
    guint32 fuel = item->fuel;
    guint8 *reached = machine->launch.reached;
    goto *dispatch[at->op];

record:
    gsc_history_log_follow(ACTOR);
    goto *plain[at->op];

widened:
    if (!(at = gsc_wide_advance(wide, at)))
        return 0;
    goto *plain[at->op];

#define X(name, value, fault)                                                                      \
name:                                                                                              \
    if (G_UNLIKELY(fault))                                                                         \
        goto faulty;                                                                               \
    if (G_UNLIKELY(GSC_OP_##name >= GSC_OP_ADD && GSC_OP_##name <= GSC_OP_MUL32 &&                \
                   gsc_opcode_overflows(GSC_OP_##name, B, C)) &&                                   \
        at->flags & GSC_INSTRUCTION_SIGNED && !overflow(ACTOR, wide))                              \
        return 0;                                                                                  \
    GIVE(value);
    GSC_ARITHMETIC(X)
#undef X

PICK:     GIVE(C < at->lanes ? registers[at->b + C] : D);

faulty:
    if (wide)
        return 0;
    if (at->op == GSC_OP_CHECK)
        gsc_explain_unset_variable(ACTOR, gsc_word_get_unset_object(B));
    else
        gsc_explain_division(ACTOR, C == 0);
    GIVE(0);

JUMP:     GO_TO(at->c);
IF_EQ:    if (A == B) GO_TO(at->c);
          GO_TO(at->d);
IF_LT:    if ((gint64)A < (gint64)B) GO_TO(at->c);
          GO_TO(at->d);
IF_ULT:   if (A < B) GO_TO(at->c);
          GO_TO(at->d);
    /* clang-format on */

SPIN:
    if (gsc_waiting_look_at_item(ACTOR)) {
        at++;
        goto leave;
    }
    NEXT();

LOAD4:
LOAD:
    STEP(IS_STEP(B + C * at->d));
    gsc_access_load(ACTOR, B + C * at->d);
    NEXT();

STORE4:
STORE:
    STEP(IS_STEP(B + C * at->d));
    gsc_access_store(ACTOR, B + C * at->d);
    NEXT();

ATOMIC:
    STEP(IS_STEP(B));
    gsc_access_update(ACTOR);
    NEXT();

COPY:
    STEP(IS_STEP(A) || IS_STEP(B));
    gsc_access_copy(ACTOR, A, B, C);
    NEXT();

FILL:
    STEP(IS_STEP(A));
    gsc_access_fill(ACTOR, A, (guint8)B, C);
    NEXT();

FORGET:
    gsc_access_forget_private(ACTOR, at->d);
    NEXT();

BOUND:
    if (G_UNLIKELY(C >= at->d))
        gsc_explain_inner_bound(ACTOR, B, (gint64)C);
    NEXT();

SERVICE:
    if (at->mode != GSC_SERVICE_WIDEN || item->overflow.at)
        gsc_service_call(ACTOR);
    NEXT();

UNDEFINED:
    gsc_explain_undefined(ACTOR);
    NEXT();

BARRIER:
COLLECTIVE:
ASYNC_COPY:
ASYNC_WAIT:
RETURN:
    item->state = at->op == GSC_OP_RETURN ? GSC_ITEM_DONE : GSC_ITEM_AT_BARRIER;
    group->n_ready--;
    reached[at - code] = TRUE;
leave:
    item->position = (guint32)(at - code);
    item->fuel = fuel;
    return steps;
}

void gsc_interpret(GscMachine *machine, GscGroup *group, GscItem *item, guint64 steps)
{
    while (item->state == GSC_ITEM_READY && !machine->error) {
        guint32 fuel = item->fuel;
        guint64 left = interpret(machine, group, item, steps, NULL);
        machine->branches += fuel - item->fuel;
        machine->steps += steps - left;
        if (item->fuel > 0)
            return;
        steps = left;
        item->fuel = GSC_FUEL;
        gsc_waiting_look_at_item(
            &(GscActor){machine, group, item,
                        gsc_kernel_get_instruction(machine->launch.kernel, item->position)});
        gsc_machine_check_budget(machine, item);
    }
}

GscWideEnd gsc_interpret_wide(GscMachine *machine, GscWide *wide, guint32 group,
                              GscJournal *journal, guint64 max_work)
{
    GscItem all = {gsc_wide_start(wide, group, journal, max_work)};
    do
        all.fuel = GSC_FUEL;
    while (interpret(machine, NULL, &all, GSC_ALL_STEPS, wide) > 0);
    return gsc_wide_finish(wide);
}
