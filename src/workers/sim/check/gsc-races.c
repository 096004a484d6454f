/* Races are judged by ordering, not by luck. Each access leaves a mark: who, when and where in the
 * code. A clock ticks at every barrier and admission. An earlier mark is unordered with an access
 * if another item left it, either in another group during this launch, or in the same group since
 * its last barrier with the right fence.
 *
 * Two marks of each kind are enough, if they are kept as different as can be: from two groups if
 * two have been there, else from two items. Whoever comes next differs from at least one of them.
 * Old marks expire by their time, so nothing is ever cleared. */
#include "workers/sim/check/gsc-races.h"

#include "workers/sim/explain/gsc-explain-race.h"
#include "workers/sim/vm/gsc-sim-limits.h"

#define MAX_CELL_SHIFT 4

typedef struct {
    const GscActor *actor;
    const GscAccess *access;
    const GscOrder *order;
    GscAccessStamp mark;
    gboolean same_bytes, is_glance;
    gsize cell;
    guint counted; /* a bit for each kind of race that this access has been counted for */
} Check;

GSC_INLINE gboolean order_is_foreign(const GscOrder *self, const GscAccessStamp *mark)
{
    return mark->time >= self->horizon && mark->who - self->first >= self->count;
}

GSC_INLINE gboolean order_clashes(const GscOrder *self, const GscAccessStamp *mark, guint32 who)
{
    return mark->time >= self->horizon && mark->who != who &&
           (mark->time >= self->since || mark->who - self->first >= self->count);
}

GSC_INLINE void order_remember(const GscOrder *self, GscAccessStamp pair[2], GscAccessStamp mark)
{
    if (order_is_foreign(self, &pair[0])) {
        if (pair[1].time < self->since || order_is_foreign(self, &pair[1]))
            pair[1] = mark;
    } else if (pair[0].time < self->since) {
        pair[0] = mark;
    } else if (pair[1].time < self->since && pair[0].who != mark.who &&
               !order_is_foreign(self, &pair[1])) {
        pair[1] = mark;
    }
}

GSC_INLINE void order_remember_write(const GscOrder *self, GscCell *cell, GscAccessStamp mark,
                                     gboolean same_bytes)
{
    if (same_bytes) {
        order_remember(self, cell->writes, mark);
    } else {
        cell->writes[0] = mark;
        cell->writes[1].time = 0;
    }
}

static gsize count_cells(const GscMemory *memory, guint shift)
{
    return (memory->size >> shift) + 1;
}

/* Gives each new cell the marks of the old one that it lies in. Pages without marks stay untouched.
 */
static gpointer split(gpointer old, gsize cell_size, gsize count, guint by)
{
    static const guint8 blank[MAX(sizeof(GscCell), sizeof(GscAtomicCell))];
    guint8 *cells = g_malloc0_n(count, cell_size);
    for (gsize i = 0; old && i < count; i++) {
        const guint8 *from = (guint8 *)old + (i >> by) * cell_size;
        if (memcmp(from, blank, cell_size) != 0)
            memcpy(cells + i * cell_size, from, cell_size);
    }
    g_free(old);
    return cells;
}

static gboolean reshape(GscMachine *machine, GscMemory *memory, guint shift, gboolean atomics)
{
    GscShadow *shadow = &memory->shadow;
    gsize count = count_cells(memory, shift);
    gsize bytes = count * (sizeof(GscCell) + (atomics ? sizeof(GscAtomicCell) : 0));
    if (machine->shadow_bytes - shadow->bytes + bytes > GSC_SIM_MAX_SHADOW_BYTES) {
        memory->tracked = FALSE;
        machine->shadow_full = TRUE;
        return FALSE;
    }
    if (!shadow->cells || shift != shadow->shift)
        shadow->cells = split(shadow->cells, sizeof(GscCell), count, shadow->shift - shift);
    if (atomics)
        shadow->atomics =
            split(shadow->atomics, sizeof(GscAtomicCell), count, shadow->shift - shift);
    machine->shadow_bytes += bytes - shadow->bytes;
    shadow->bytes = bytes;
    shadow->shift = shift;
    shadow->count = count;
    return TRUE;
}

static gboolean fit_cells(GscMachine *machine, const GscAccess *access, gboolean atomic)
{
    const GscShadow *shadow = &access->memory->shadow;
    guint shift = (guint)__builtin_ctzll(access->offset | access->size |
                                         1u << (shadow->cells ? shadow->shift : MAX_CELL_SHIFT));
    if (shadow->cells && shift == shadow->shift && (shadow->atomics || !atomic))
        return TRUE;
    return reshape(machine, access->memory, shift, atomic || shadow->atomics);
}

static const GscInstruction *get_instruction(const Check *check, const GscAccessStamp *mark)
{
    return gsc_kernel_get_instruction(check->actor->machine->launch.kernel, mark->position);
}

static gboolean clashes(const Check *check, const GscAccessStamp *mark)
{
    return order_clashes(check->order, mark, check->mark.who);
}

static GscRace describe(const Check *check, const GscAccessStamp *mark, GscAccessKind kind)
{
    const GscAccess *access = check->access;
    const GscGroup *group = check->actor->group;
    guint shift = access->memory->shadow.shift;
    GscWitness now = gsc_witness_of(check->actor), earlier = now;
    earlier.group = mark->who / check->order->count;
    earlier.item = mark->who % check->order->count;
    earlier.at = get_instruction(check, mark);
    return (GscRace){
        .sides = {earlier, now},
        .kinds = {kind, access->kind},
        .pointer = access->pointer - access->offset + (check->cell << shift),
        .size = (gsize)1 << shift,
        .is_local = access->memory->kind == GSC_MEMORY_LOCAL,
        .barrier_line = earlier.group == now.group && mark->time < group->barrier_time
                            ? group->barrier_line
                            : 0,
    };
}

static void report(Check *check, const GscAccessStamp *mark, GscAccessKind kind)
{
    GscRace race = describe(check, mark, kind);
    guint bit = 1u << order_is_foreign(check->order, mark);
    gsc_explain_race(&race, !(check->counted & bit));
    check->counted |= bit;
}

/* Two items store on the same line into a cell that they have read: an update is lost. */
static void look_for_update(const Check *check, const GscCell *cell, const GscAccessStamp *write)
{
    GscRace race = describe(check, write, GSC_ACCESS_WRITE);
    if (write->position != check->mark.position || race.barrier_line)
        return;
    for (guint i = 0; i < G_N_ELEMENTS(cell->reads); i++) {
        const GscAccessStamp *read = &cell->reads[i];
        if (read->time >= check->order->horizon &&
            (read->who == write->who || read->who == check->mark.who))
            gsc_explain_update(&race);
    }
}

static void check_writes(Check *check, const GscCell *cell)
{
    gboolean stores = check->access->kind == GSC_ACCESS_WRITE;
    for (const GscAccessStamp *mark = cell->writes; mark < cell->writes + 2; mark++) {
        if (!clashes(check, mark))
            continue;
        if (stores)
            look_for_update(check, cell, mark);
        if (stores && check->same_bytes) {
            GscRace race = describe(check, mark, GSC_ACCESS_WRITE);
            gsc_explain_equal_stores(&race);
        } else {
            report(check, mark, GSC_ACCESS_WRITE);
        }
    }
}

static void check_reads(Check *check, const GscCell *cell)
{
    for (const GscAccessStamp *mark = cell->reads; mark < cell->reads + 2; mark++) {
        if (clashes(check, mark))
            report(check, mark, GSC_ACCESS_READ);
    }
}

static GscAccessKind get_kind(const Check *check, const GscAccessStamp *glance)
{
    return get_instruction(check, glance)->op == GSC_OP_ATOMIC ? GSC_ACCESS_ATOMIC
                                                               : GSC_ACCESS_READ;
}

static void check_atomics(Check *check, const GscAtomicCell *cell)
{
    GscAccessKind kind = check->access->kind;
    for (guint i = 0; i < 2; i++) {
        const GscAccessStamp *update = &cell->updates[i], *glance = &cell->glances[i];
        if (kind != GSC_ACCESS_ATOMIC && clashes(check, update)) {
            GscRace race = describe(check, update, GSC_ACCESS_ATOMIC);
            if (check->is_glance)
                gsc_explain_guess(&race);
            else
                report(check, update, GSC_ACCESS_ATOMIC);
        }
        if (kind == GSC_ACCESS_WRITE && clashes(check, glance))
            report(check, glance, get_kind(check, glance));
    }
}

static void check_cell(Check *check)
{
    const GscShadow *shadow = &check->access->memory->shadow;
    GscCell *cell = &shadow->cells[check->cell];
    GscAtomicCell *atomics = shadow->atomics ? &shadow->atomics[check->cell] : NULL;
    GscAccessKind kind = check->access->kind;
    check_writes(check, cell);
    if (kind != GSC_ACCESS_READ && !check->is_glance)
        check_reads(check, cell);
    if (atomics)
        check_atomics(check, atomics);

    if (atomics && check->is_glance)
        order_remember(check->order, atomics->glances, check->mark);
    else if (atomics && kind == GSC_ACCESS_ATOMIC)
        order_remember(check->order, atomics->updates, check->mark);
    else if (kind == GSC_ACCESS_READ)
        order_remember(check->order, cell->reads, check->mark);
    else
        order_remember_write(check->order, cell, check->mark, check->same_bytes);
}

/* To store some lanes, a compiler may read the whole vector and write it back. */
static void check_other_lanes(Check *check)
{
    const GscInstruction *at = check->actor->at;
    const GscAccess *access = check->access;
    const GscShadow *shadow = &access->memory->shadow;
    gsize size = (gsize)at->align + 1, first = access->offset - (access->pointer & at->align);
    if (size < (gsize)at->lanes * at->size || first + size > access->memory->size)
        return;
    for (guint lane = 0; lane < at->lanes; lane++) {
        check->cell = (first + (gsize)lane * at->size) >> shadow->shift;
        const GscAccessStamp *mark = shadow->cells[check->cell].writes;
        if (at->mask >> lane & 1 || !clashes(check, mark))
            continue;
        GscRace race = describe(check, mark, GSC_ACCESS_WRITE);
        race.pointer = access->pointer & ~(GscWord)at->align;
        race.size = size;
        gsc_explain_lanes(&race);
        return;
    }
}

void gsc_races_check(const GscActor *actor, const GscAccess *access, gboolean same_bytes)
{
    const GscOrder *order = &actor->group->order[access->memory->kind];
    Check check = {
        .actor = actor,
        .access = access,
        .order = order,
        .mark = {order->first + actor->item->id, actor->group->now, gsc_actor_get_position(actor)},
        .same_bytes = same_bytes,
        .is_glance = access->failed ||
                     (access->kind == GSC_ACCESS_READ && actor->at->flags & GSC_INSTRUCTION_GUESS),
    };
    if (!fit_cells(actor->machine, access, access->kind == GSC_ACCESS_ATOMIC || check.is_glance))
        return;
    guint shift = access->memory->shadow.shift;
    gsize end = (access->offset + access->size) >> shift;
    for (check.cell = access->offset >> shift; check.cell < end; check.cell++)
        check_cell(&check);
    if (G_UNLIKELY(gsc_instruction_stores_part(actor->at)))
        check_other_lanes(&check);
}
