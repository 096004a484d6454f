/* One dispatch loop, threaded through a table of labels. While a history is recorded, a second
 * table sends every instruction past the recorder first, so a plain run pays nothing for it. */
#include "workers/sim/run/gsc-interpreter.h"

#include "model/gsc-limits.h"
#include "workers/sim/check/gsc-history-log.h"
#include "workers/sim/check/gsc-waiting.h"
#include "workers/sim/explain/gsc-explain.h"
#include "workers/sim/run/gsc-access.h"
#include "workers/sim/run/gsc-service.h"
#include "workers/sim/vm/gsc-builtins.h"

GSC_INLINE gboolean is_step(const GscMemory *memory, guint flags)
{
    return memory->kind <= GSC_MEMORY_LOCAL && !(flags & GSC_INSTRUCTION_QUIET);
}

GSC_INLINE GscWord relate(double x, double y, guint relations)
{
    guint relation = x < y    ? GSC_RELATION_LESS
                     : x > y  ? GSC_RELATION_GREATER
                     : x == y ? GSC_RELATION_EQUAL
                              : GSC_RELATION_UNORDERED;
    return relation & relations ? GSC_TRUE : 0;
}

GSC_INLINE gboolean can_divide(GscWord x, GscWord y, guint bits)
{
    return y != 0 && !(y == GSC_TRUE && x == GSC_TRUE << (bits - 1));
}

static void add_probe(const GscActor *actor, GscWord kind, GscWord slot, GscWord value)
{
    GscRunningLaunch *launch = &actor->machine->launch;
    if ((kind == GSC_PROBE_START && slot != 0) ||
        (kind == GSC_PROBE_HELD &&
         actor->group->id >= gsc_trace_builder_count_held_groups(launch->group_size)))
        return;
    GscProbe probe = {(guint32)kind, actor->group->id, (guint32)slot, gsc_word_to_float(value)};
    if (launch->n_probes++ < GSC_TRACE_PROBES)
        g_array_append_val(launch->probes, probe);
}

#define A (registers[at->a])
#define B (registers[at->b])
#define C (registers[at->c])
#define D (registers[at->d])
#define ACTOR (&(GscActor){machine, group, item, at})
#define IS_STEP(pointer) is_step(gsc_group_find_memory(group, n_objects, pointer), at->flags)
#define FLOAT(word) gsc_word_to_float(word)
#define DOUBLE(word) gsc_word_to_double(word)
#define UNSIGNED(word) gsc_word_unsigned(word, at->d)

#define NEXT() goto *dispatch[(++at)->op]
#define GIVE(value)                                                                                \
    do {                                                                                           \
        A = (value);                                                                               \
        NEXT();                                                                                    \
    } while (0)
#define ARITHMETIC(name, type)                                                                     \
    do {                                                                                           \
        type result;                                                                               \
        if (G_UNLIKELY(__builtin_##name##_overflow((type)B, (type)C, &result)) &&                  \
            at->flags & GSC_INSTRUCTION_SIGNED)                                                    \
            gsc_service_overflow(ACTOR);                                                           \
        GIVE((GscWord)(gint64)result);                                                             \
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
static guint64 interpret(GscMachine *machine, GscGroup *group, GscItem *item, guint64 steps)
{
    /* clang-format off */
#define X(name, format) &&name,
    static const void *const plain[] = {GSC_OPCODES(X)};
#undef X
#define X(name, format) &&record,
    static const void *const recording[] = {GSC_OPCODES(X)};
#undef X
    const void *const *dispatch = machine->tracing ? recording : plain;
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

MOVE:     GIVE(B);
CHECK:    GIVE(gsc_word_is_unset(B) ? (gsc_explain_unset_variable(ACTOR, gsc_word_get_unset_object(B)), 0) : B);
SELECT:   GIVE(B ? C : D);
PICK:     GIVE(C < at->lanes ? registers[at->b + C] : D);
ADD:      ARITHMETIC(add, gint64);
SUB:      ARITHMETIC(sub, gint64);
MUL:      ARITHMETIC(mul, gint64);
ADD32:    ARITHMETIC(add, gint32);
SUB32:    ARITHMETIC(sub, gint32);
MUL32:    ARITHMETIC(mul, gint32);
AND:      GIVE(B & C);
OR:       GIVE(B | C);
XOR:      GIVE(B ^ C);
SHL:      GIVE(gsc_word_wrap(B << C % 64, at->d));
LSHR:     GIVE(gsc_word_wrap(UNSIGNED(B) >> C % 64, at->d));
ASHR:     GIVE((GscWord)((gint64)B >> C % 64));
WRAP:     GIVE(gsc_word_wrap(B, at->d));
INDEX:    GIVE(B + C * at->d);
EQ:       GIVE(B == C ? GSC_TRUE : 0);
LT:       GIVE((gint64)B < (gint64)C ? GSC_TRUE : 0);
ULT:      GIVE(B < C ? GSC_TRUE : 0);
FADD:     GIVE(gsc_word_from_float(FLOAT(B) + FLOAT(C)));
FSUB:     GIVE(gsc_word_from_float(FLOAT(B) - FLOAT(C)));
FMUL:     GIVE(gsc_word_from_float(FLOAT(B) * FLOAT(C)));
FDIV:     GIVE(gsc_word_from_float(FLOAT(B) / FLOAT(C)));
FCMP:     GIVE(relate(FLOAT(B), FLOAT(C), at->d));
DADD:     GIVE(gsc_word_from_double(DOUBLE(B) + DOUBLE(C)));
DSUB:     GIVE(gsc_word_from_double(DOUBLE(B) - DOUBLE(C)));
DMUL:     GIVE(gsc_word_from_double(DOUBLE(B) * DOUBLE(C)));
DDIV:     GIVE(gsc_word_from_double(DOUBLE(B) / DOUBLE(C)));
DCMP:     GIVE(relate(DOUBLE(B), DOUBLE(C), at->d));
TO_FLOAT: GIVE(gsc_word_from_float((float)(gint64)B));
WIDEN:    GIVE(gsc_word_from_double(FLOAT(B)));
NARROW:   GIVE(gsc_word_from_float((float)DOUBLE(B)));
CONVERT:  GIVE(gsc_convert(B, at->type, at->d, at->mode));
CALL:     GIVE(gsc_builtins[at->mask].call(at->type, B, C, D));

SDIV:
    if (!can_divide(B, C, at->d)) goto bad_division;
    GIVE((GscWord)(at->d == 64 ? (gint64)B / (gint64)C : (gint32)B / (gint32)C));
SREM:
    if (!can_divide(B, C, at->d)) goto bad_division;
    GIVE((GscWord)(at->d == 64 ? (gint64)B % (gint64)C : (gint32)B % (gint32)C));
UDIV:
    if (C == 0) goto bad_division;
    GIVE(gsc_word_wrap(UNSIGNED(B) / UNSIGNED(C), at->d));
UREM:
    if (C == 0) goto bad_division;
    GIVE(gsc_word_wrap(UNSIGNED(B) % UNSIGNED(C), at->d));
bad_division:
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

PROBE:
    if (machine->launch.probes)
        add_probe(ACTOR, A, B, C);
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
    machine->branches += item->fuel - fuel;
    item->fuel = fuel;
    return steps;
}

void gsc_interpret(GscMachine *machine, GscGroup *group, GscItem *item, guint64 steps)
{
    while (item->state == GSC_ITEM_READY && !machine->error) {
        guint64 left = interpret(machine, group, item, steps);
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
