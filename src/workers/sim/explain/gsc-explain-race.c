#include "workers/sim/explain/gsc-explain-race.h"

#include "workers/sim/vm/gsc-builtins.h"

#include <glib/gi18n.h>

static guint get_line(const GscRace *race, guint which)
{
    return race->sides[which].at->line;
}

static gboolean is_between_groups(const GscRace *race)
{
    return race->sides[0].group != race->sides[1].group;
}

static gboolean has_kind(const GscRace *race, GscAccessKind kind)
{
    return race->kinds[0] == kind || race->kinds[1] == kind;
}

static gboolean is_copy(const GscRace *race, guint which)
{
    return race->sides[which].at->op == GSC_OP_ASYNC_COPY;
}

static gboolean are_both_atomic(const GscRace *race)
{
    return race->sides[0].at->op == GSC_OP_ATOMIC && race->sides[1].at->op == GSC_OP_ATOMIC;
}

static gboolean mixes_widths(const GscRace *race)
{
    return are_both_atomic(race) && race->sides[0].at->size != race->sides[1].at->size;
}

static GscFault get_fault(const GscRace *race)
{
    return gsc_witness_get_fault(&race->sides[0], &race->sides[1],
                                 is_between_groups(race) ? GSC_FINDING_RACE_BETWEEN_GROUPS
                                                         : GSC_FINDING_RACE_WITHIN_GROUP,
                                 race->pointer);
}

static char *tell_story(const GscRace *race, const char *ending)
{
    g_autofree char *first =
        gsc_witness_tell_access(&race->sides[0], race->kinds[0], race->pointer, race->size);
    g_autofree char *second =
        gsc_witness_tell_access(&race->sides[1], race->kinds[1], race->pointer, race->size);
    return g_strjoin(" ", first, second, ending, NULL);
}

static const char *get_fence(const GscRace *race)
{
    return race->is_local ? "CLK_LOCAL_MEM_FENCE" : "CLK_GLOBAL_MEM_FENCE";
}

/* Where the code has a store, then an atomic, and an atomic that decides on a load of that cell,
 * the atomics were most likely meant to hand the value over. Returns the second of them, or NULL.
 */
static const GscInstruction *find_handover(const GscRace *race)
{
    guint reader = race->kinds[1] == GSC_ACCESS_READ;
    if (race->kinds[reader] != GSC_ACCESS_READ || race->kinds[!reader] != GSC_ACCESS_WRITE)
        return NULL;
    const GscKernel *kernel = race->sides[0].launch->kernel;
    const GscInstruction *taken = NULL;
    gboolean given = FALSE;
    for (guint i = 0; i < kernel->code->len; i++) {
        const GscInstruction *at = gsc_kernel_get_instruction(kernel, i);
        if (at->op != GSC_OP_ATOMIC)
            continue;
        given |= at > race->sides[!reader].at;
        if (at < race->sides[reader].at && at->flags & GSC_INSTRUCTION_STEERS)
            taken = at;
    }
    return given ? taken : NULL;
}

static char *give_reason(const GscRace *race)
{
    const GscInstruction *handover = find_handover(race);
    if (mixes_widths(race))
        return g_strdup(_("Both are atomic, but of different widths, so they can still overlap."));
    if (are_both_atomic(race))
        return g_strdup(_("Both are atomic, but the scope of one does not reach the other "
                          "work-item, so they can still overlap."));
    if (is_between_groups(race) && handover)
        return g_strdup_printf(
            _("The atomic on line %u does not order them: only a release and an acquire of device "
              "scope carry other data from one work-group to another."),
            handover->line);
    if (is_between_groups(race))
        return g_strdup(_("Nothing orders two work-groups of one launch, not even a barrier, so "
                          "either can come first."));
    if (is_copy(race, 0))
        return g_strdup(_("The copy may still be under way: only waiting for its own event ends "
                          "it, and a barrier does not."));
    if (race->other_sub_group)
        return g_strdup_printf(_("The barrier on line %u lies between them, but it holds only one "
                                 "sub-group together, and these two are in different ones."),
                               race->barrier_line);
    if (race->barrier_line)
        /* Translators: %s is a flag, such as CLK_GLOBAL_MEM_FENCE. */
        return g_strdup_printf(_("The barrier on line %u lies between them, but without %s it does "
                                 "not order this memory."),
                               race->barrier_line, get_fence(race));
    return g_strdup(_("No barrier lies between them, so either can come first."));
}

static const char *suggest_between_groups(const GscRace *race)
{
    if (find_handover(race))
        return _("No barrier helps here. Under OpenCL C 2.0 or later, give the atomic after the "
                 "store memory_order_release, and the one before the load memory_order_acquire, "
                 "both with memory_scope_device. An atomic that does both jobs needs "
                 "memory_order_acq_rel. Or do the rest in a second launch.");
    if (has_kind(race, GSC_ACCESS_ATOMIC))
        return _("No barrier helps here, and an atomic is safe only beside other atomics. Set the "
                 "starting value before this launch, and read the result after it.");
    if (!has_kind(race, GSC_ACCESS_READ))
        return _("No barrier helps here. Give each work-item a cell of its own, and check the "
                 "index. If both stores are meant, put the later one in a second launch.");
    return _("No barrier helps here. If the reader needs the old value, write to a second buffer. "
             "If it needs the new one, end the kernel there and do the rest in a second launch.");
}

static gboolean leads_back(const GscKernel *kernel, const GscInstruction *at,
                           const GscInstruction *to)
{
    const char *format = gsc_opcode_get_format(at->op);
    return (format[2] == 'j' && gsc_kernel_get_instruction(kernel, at->c) <= to) ||
           (format[3] == 'j' && gsc_kernel_get_instruction(kernel, at->d) <= to);
}

/* One that stands between the two in the code, where a loop is around all three. Or NULL. */
static const GscInstruction *find_barrier_in_loop(const GscRace *race)
{
    const GscKernel *kernel = race->sides[0].launch->kernel;
    const GscInstruction *first = MIN(race->sides[0].at, race->sides[1].at), *barrier = NULL;
    const GscInstruction *last = MAX(race->sides[0].at, race->sides[1].at);
    for (const GscInstruction *at = first;
         at < gsc_kernel_get_instruction(kernel, kernel->code->len); at++) {
        if (at < last && at->op == GSC_OP_BARRIER && !(at->flags & GSC_INSTRUCTION_SUB_GROUP))
            barrier = at;
        if (at > last && leads_back(kernel, at, first))
            return barrier;
    }
    return NULL;
}

static char *suggest_within_group(const GscRace *race)
{
    guint first = get_line(race, 0), second = get_line(race, 1);
    if (is_copy(race, 0))
        return g_strdup_printf(_("Pass the event of the copy on line %u to wait_group_events() "
                                 "before its memory is used."),
                               first);
    if (race->other_sub_group)
        return g_strdup_printf(_("Use barrier(%s) on line %u, where every work-item of the group "
                                 "reaches it. Do not count on a size of the sub-groups."),
                               get_fence(race), race->barrier_line);
    if (race->barrier_line)
        return g_strdup_printf(_("Add %s to the barrier on line %u."), get_fence(race),
                               race->barrier_line);
    if (has_kind(race, GSC_ACCESS_ATOMIC))
        return g_strdup_printf(
            _("An atomic is safe only beside other atomics. Put barrier(%s) between the two. "
              "Making both atomic would end the race, yet leave their order to chance."),
            get_fence(race));
    if (!has_kind(race, GSC_ACCESS_READ) && first == second)
        return g_strdup(_("Give each work-item a cell of its own, and check the index. If one "
                          "store is enough, let one work-item make it."));
    const GscInstruction *parting = find_barrier_in_loop(race);
    if (parting)
        return g_strdup_printf(
            _("The barrier on line %u parts them within one turn of the loop, but not from the "
              "next turn. Put a second barrier(%s) at the end of the turn, after line %u."),
            parting->line, get_fence(race), MAX(race->sides[0].at, race->sides[1].at)->line);
    /* Functions are inlined, so the code runs up the page only from one call into another. */
    if (first != second && (first < second) != (race->sides[0].at < race->sides[1].at))
        return g_strdup_printf(
            _("Put barrier(%s) after line %u and before line %u next runs, where "
              "every work-item of the group reaches it."),
            get_fence(race), MAX(first, second), MIN(first, second));
    if (first != second)
        return g_strdup_printf(
            _("Put barrier(%s) between lines %u and %u, where every work-item of "
              "the group reaches it. In a loop, one turn must also be parted "
              "from the next."),
            get_fence(race), MIN(first, second), MAX(first, second));
    return g_strdup_printf(
        _("Put barrier(%s) between the read and the write, where every work-item "
          "of the group reaches it: between the turns of the loop, or after "
          "reading into a private variable."),
        get_fence(race));
}

/* A load, and after it in the code a compare-and-swap that nothing depends on. */
static gboolean is_unchecked_swap(const GscRace *race)
{
    guint swap = race->kinds[1] == GSC_ACCESS_ATOMIC;
    const GscInstruction *at = race->sides[swap].at;
    return race->kinds[swap] == GSC_ACCESS_ATOMIC && at->mode == GSC_OPERATION_CMPXCHG &&
           !(at->flags & GSC_INSTRUCTION_STEERS) && race->kinds[!swap] == GSC_ACCESS_READ &&
           race->sides[!swap].at < at;
}

static char *suggest(const GscRace *race)
{
    if (is_unchecked_swap(race))
        return g_strdup(_("A compare-and-swap does nothing if the cell has changed since it was "
                          "read. Compare its result with the value that was read, and repeat both "
                          "in a loop until they are equal."));
    if (mixes_widths(race))
        return g_strdup(_("Use atomics of one width on this cell."));
    if (are_both_atomic(race))
        return g_strdup_printf(_("Give both atomics the scope %s."),
                               is_between_groups(race) ? "memory_scope_device"
                                                       : "memory_scope_work_group");
    return is_between_groups(race) ? g_strdup(suggest_between_groups(race))
                                   : suggest_within_group(race);
}

void gsc_explain_race(const GscRace *race, gboolean counts)
{
    GscFindingLog *log = race->sides[1].log;
    GscFault fault = get_fault(race);
    if (!gsc_finding_log_count(log, fault, counts ? 1 : 0))
        return;
    g_autofree char *reason = give_reason(race);
    gsc_finding_log_add(log, fault, tell_story(race, reason), suggest(race));
}

/* Only what compiles for the cell's type. */
static const char *suggest_atomic(const GscRace *race)
{
    const GscShape *shape = gsc_witness_get_object(&race->sides[1], race->pointer)->shape;
    const GscShape *cell =
        gsc_shape_find_part(shape, (gsize)gsc_pointer_get_offset(race->pointer), race->size);
    switch (cell->kind == GSC_SHAPE_SCALAR ? cell->type : GSC_TYPE_CHAR) {
    case GSC_TYPE_INT:
    case GSC_TYPE_UINT:
        return _("Update the cell with the atomic function that fits: atomic_add() for a sum, "
                 "atomic_max() or atomic_min() for an extreme, else a loop of atomic_cmpxchg().");
    case GSC_TYPE_LONG:
    case GSC_TYPE_ULONG:
        return _("Update the cell with a 64-bit atomic function, such as atom_add(), where the "
                 "device has cl_khr_int64_base_atomics.");
    case GSC_TYPE_FLOAT:
        return _("OpenCL C has no atomic addition of floats: update the cell’s bits in a loop of "
                 "atomic_cmpxchg(), with as_int() and as_float(), until the swap succeeds.");
    case GSC_TYPE_DOUBLE:
        return _("OpenCL C has no atomic addition of doubles: update the cell’s bits in a loop of "
                 "atom_cmpxchg(), with as_long() and as_double(), until the swap succeeds.");
    default:
        return _("No atomic function takes a cell of this type: keep the value in cells of type "
                 "int, and update those atomically.");
    }
}

void gsc_explain_update(const GscRace *race)
{
    GscFault fault = get_fault(race);
    fault.lines[1] = 0;
    gsc_finding_log_mark_update(
        race->sides[1].log, fault, suggest_atomic(race),
        is_between_groups(race)
            ? _("Or let each group write a result of its own, and combine those in a second "
                "launch. No barrier helps here.")
            : _("Or give each work-item a cell of its own, and combine those with a barrier "
                "between the steps."));
}

/* Within a group or between groups, it is the same note. */
static void add_note(const GscRace *race, const char *ending)
{
    GscFault fault = get_fault(race);
    fault.kind = GSC_FINDING_RACE_WITHIN_GROUP;
    fault.is_note = TRUE;
    if (gsc_finding_log_count(race->sides[1].log, fault, 1))
        gsc_finding_log_add(race->sides[1].log, fault, tell_story(race, _(ending)), NULL);
}

void gsc_explain_equal_stores(const GscRace *race)
{
    add_note(race, N_("Nothing orders them. Both store the same value in this run, but OpenCL "
                      "still counts that as a race, and other data may give them different ones."));
}

void gsc_explain_guess(const GscRace *race)
{
    add_note(race, N_("Nothing orders them, but the value read is only a guess, which the "
                      "compare-and-swap verifies."));
}

static gboolean stores_several_lanes(const GscInstruction *at)
{
    return gsc_instruction_stores_part(at) && (at->mask & (at->mask - 1)) != 0;
}

void gsc_explain_lanes(const GscRace *race)
{
    GscFindingLog *log = race->sides[1].log;
    if (!stores_several_lanes(race->sides[0].at) && !stores_several_lanes(race->sides[1].at))
        add_note(race, N_("Each stores a single lane of its own. That is safe only as long as the "
                          "compiler does not store the whole vector for it."));
    else if (gsc_finding_log_count(log, get_fault(race), 1))
        gsc_finding_log_add(
            log, get_fault(race),
            tell_story(race, _("They mean different lanes, but to store several lanes a compiler "
                               "reads the whole vector and writes it back, which can undo the "
                               "other store.")),
            g_strdup(_("Let one work-item write the whole vector, or store the lanes through a "
                       "pointer to their own type.")));
}
