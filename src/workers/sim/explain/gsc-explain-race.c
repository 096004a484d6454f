#include "workers/sim/explain/gsc-explain-race.h"

#include "workers/sim/explain/gsc-explain.h"

#include <glib/gi18n.h>

static const GscRunningLaunch *get_launch(const GscRace *race)
{
    return &race->actor->machine->launch;
}

static guint get_line(const GscRace *race, guint which)
{
    return gsc_kernel_get_instruction(get_launch(race)->kernel, race->marks[which].position)->line;
}

static gboolean has_copy(const GscRace *race, guint which)
{
    guint size = get_launch(race)->group_size;
    return race->marks[which].who % (size + 1) == size;
}

static gboolean has_kind(const GscRace *race, GscAccessKind kind)
{
    return race->kinds[0] == kind || race->kinds[1] == kind;
}

static GscFault get_fault(const GscRace *race)
{
    return (GscFault){
        race->between_groups ? GSC_FINDING_RACE_BETWEEN_GROUPS : GSC_FINDING_RACE_WITHIN_GROUP,
        {get_line(race, 0), get_line(race, 1)},
        gsc_actor_get_object(race->actor, race->pointer)->name,
    };
}

static char *tell_story(const GscRace *race, const char *ending)
{
    const GscRunningLaunch *launch = get_launch(race);
    g_autofree char *cell = gsc_kernel_name_cell(launch->kernel, race->pointer, race->size);
    GString *story = g_string_new(NULL);
    for (guint i = 0; i < G_N_ELEMENTS(race->marks); i++) {
        guint32 who = race->marks[i].who, count = launch->group_size + 1;
        g_autofree char *sentence = gsc_explain_deed(launch, who / count, who % count,
                                                     race->kinds[i], cell, get_line(race, i));
        g_string_append_printf(story, "%s ", sentence);
    }
    return g_string_free(g_string_append(story, ending), FALSE);
}

static const char *get_fence(const GscRace *race)
{
    return race->is_local ? "CLK_LOCAL_MEM_FENCE" : "CLK_GLOBAL_MEM_FENCE";
}

static gboolean has_wrong_fence(const GscRace *race)
{
    return !race->between_groups && race->marks[0].time < race->actor->group->barrier_time;
}

static char *give_reason(const GscRace *race)
{
    if (race->between_groups)
        return g_strdup(_("Nothing orders two work-groups of one launch, not even a barrier, so "
                          "either can come first."));
    if (has_wrong_fence(race))
        /* Translators: %s is a flag, such as CLK_GLOBAL_MEM_FENCE. */
        return g_strdup_printf(_("The barrier on line %u lies between them, but without %s it does "
                                 "not order this memory."),
                               race->actor->group->barrier_line, get_fence(race));
    return g_strdup(_("No barrier lies between them, so either can come first."));
}

static char *suggest_between_groups(const GscRace *race)
{
    if (has_kind(race, GSC_ACCESS_ATOMIC))
        return g_strdup(_("An atomic is safe only beside other atomics. Set the starting value "
                          "before this launch and read the result after it, or make both accesses "
                          "atomic."));
    if (!has_kind(race, GSC_ACCESS_READ))
        return g_strdup(_("Give each work-item a cell of its own, and check the index. If both "
                          "stores are meant, put the later one in a second launch."));
    return g_strdup(
        _("If the reader needs the old value, write to a second buffer. If it needs the "
          "new one, end the kernel there and do the rest in a second launch."));
}

static char *suggest_within_group(const GscRace *race)
{
    guint first = get_line(race, 0), second = get_line(race, 1);
    if (has_wrong_fence(race))
        return g_strdup_printf(_("Add %s to the barrier on line %u."), get_fence(race),
                               race->actor->group->barrier_line);
    if (has_copy(race, 0))
        return g_strdup(_("Call wait_group_events() before the memory of the copy is used, and "
                          "before the kernel ends."));
    if (has_kind(race, GSC_ACCESS_ATOMIC))
        return g_strdup_printf(
            _("An atomic is safe only beside other atomics. Put barrier(%s) between the two, or "
              "make both atomic: atomic_or(cell, 0) reads a cell."),
            get_fence(race));
    if (first != second)
        return g_strdup_printf(
            _("Put barrier(%s) between lines %u and %u, where every work-item of "
              "the group reaches it. In a loop, one turn must also be parted "
              "from the next."),
            get_fence(race), MIN(first, second), MAX(first, second));
    if (!has_kind(race, GSC_ACCESS_READ))
        return g_strdup(_("Give each work-item a cell of its own, and check the index. If one "
                          "store is enough, let one work-item make it."));
    return g_strdup_printf(
        _("Put barrier(%s) between the read and the write, where every work-item "
          "of the group reaches it: between the turns of the loop, or after "
          "reading into a private variable."),
        get_fence(race));
}

void gsc_explain_race(const GscRace *race, gboolean counts)
{
    GscFindingLog *report = race->actor->machine->report;
    GscFault fault = get_fault(race);
    if (!counts && gsc_finding_log_has(report, fault))
        return;
    GscFinding *finding = gsc_finding_log_add(report, fault);
    if (!finding)
        return;
    g_autofree char *reason = give_reason(race);
    finding->message = tell_story(race, reason);
    finding->repair =
        race->between_groups ? suggest_between_groups(race) : suggest_within_group(race);
}

void gsc_explain_update(const GscRace *race)
{
    GscFault fault = get_fault(race);
    fault.lines[1] = 0;
    gsc_finding_log_mark_update(race->actor->machine->report, fault);
}

/* Within a group or between groups, it is the same note. */
static GscFinding *add_note(const GscRace *race)
{
    GscFault fault = get_fault(race);
    fault.kind = GSC_FINDING_RACE_WITHIN_GROUP;
    return gsc_finding_log_add_note(race->actor->machine->report, fault);
}

void gsc_explain_equal_stores(const GscRace *race)
{
    GscFinding *note = add_note(race);
    if (note)
        note->message = tell_story(
            race, _("Nothing orders them, but both store the same value, so that is harmless."));
}

void gsc_explain_guess(const GscRace *race)
{
    GscFinding *note = add_note(race);
    if (note)
        note->message =
            tell_story(race, _("Nothing orders them, but the value read is only a guess, which the "
                               "compare-and-swap verifies."));
}
