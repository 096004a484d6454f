#include "workers/sim/explain/gsc-explain.h"

#include <glib/gi18n.h>

typedef struct {
    char text[40];
} IdText;

/* "5", or "(1, 2)" where there is more than one dimension. */
static IdText format_id(guint linear, const gsize sizes[3])
{
    IdText id;
    gsize x = linear % sizes[0], y = linear / sizes[0] % sizes[1], z = linear / sizes[0] / sizes[1];
    if (sizes[2] > 1)
        g_snprintf(id.text, sizeof id.text, "(%zu, %zu, %zu)", x, y, z);
    else if (sizes[1] > 1)
        g_snprintf(id.text, sizeof id.text, "(%zu, %zu)", x, y);
    else
        g_snprintf(id.text, sizeof id.text, "%zu", x);
    return id;
}

static IdText name_item(const GscActor *actor, const GscItem *item)
{
    return format_id(item->id, actor->machine->launch.local);
}

static IdText name_group(const GscActor *actor)
{
    return format_id(actor->group->id, actor->machine->launch.groups);
}

char *gsc_explain_deed(const GscRunningLaunch *launch, guint group, guint item, GscAccessKind kind,
                       const char *cell, guint line)
{
    IdText group_id = format_id(group, launch->groups);
    if (item == launch->group_size)
        return g_strdup_printf(kind == GSC_ACCESS_READ
                                   ? _("An asynchronous copy of group %s reads %s on line %u.")
                                   : _("An asynchronous copy of group %s writes %s on line %u."),
                               group_id.text, cell, line);
    /* Translators: the first two are ids, such as 3 or (1, 2); the third is a cell, such as a[5].
     */
    const char *format = kind == GSC_ACCESS_READ
                             ? _("Work-item %s of group %s reads %s on line %u.")
                         : kind == GSC_ACCESS_WRITE
                             ? _("Work-item %s of group %s writes %s on line %u.")
                             : _("Work-item %s of group %s updates %s atomically on line %u.");
    return g_strdup_printf(format, format_id(item, launch->local).text, group_id.text, cell, line);
}

static GscFinding *add(const GscActor *actor, GscFindingKind kind, const char *buffer)
{
    if (!gsc_actor_is_heard(actor))
        return NULL;
    return gsc_finding_log_add(actor->machine->report, (GscFault){kind, {actor->at->line}, buffer});
}

/* Takes over `opening`. */
static void explain(GscFinding *finding, char *opening, const char *ending, const char *repair)
{
    finding->message = g_strjoin(" ", opening, ending, NULL);
    finding->repair = g_strdup(repair);
    g_free(opening);
}

static char *tell_access(const GscActor *actor, GscAccessKind kind, GscWord pointer, gsize size)
{
    const GscRunningLaunch *launch = &actor->machine->launch;
    g_autofree char *cell = gsc_kernel_name_cell(launch->kernel, pointer, size);
    return gsc_explain_deed(launch, actor->group->id, actor->item->id, kind, cell, actor->at->line);
}

/* `format` takes the item, the group and the line. */
static char *tell(const GscActor *actor, const char *format)
{
    return g_strdup_printf(format, name_item(actor, actor->item).text, name_group(actor).text,
                           actor->at->line);
}

static void explain_bounds(const GscActor *actor, const GscAccess *access, GscFinding *finding)
{
    const GscObject *object = gsc_actor_get_object(actor, access->pointer);
    const GscShape *shape = object->shape;
    if (!object->is_parameter && shape->kind == GSC_SHAPE_ARRAY)
        shape = shape->element;
    gsize count = access->memory->size / shape->size;
    g_autofree char *room = g_strdup_printf(ngettext("There is room for %zu element only.",
                                                     "There is room for %zu elements only.", count),
                                            count);
    /* A wide access may start inside: name the first element that is not. */
    gsize inside =
        access->offset < access->memory->size ? access->memory->size - access->offset : 0;
    explain(finding,
            tell_access(actor, access->kind, access->pointer + inside,
                        inside ? shape->size : access->size),
            room,
            _("Check the index, and test it against the length before the access: a range that is "
              "rounded up has more work-items than elements. If the index is right, make the array "
              "longer."));
}

void gsc_explain_access(const GscActor *actor, const GscAccess *access, GscAccessFault fault)
{
    GscFinding *finding = add(actor,
                              fault == GSC_ACCESS_FAULT_BOUNDS ? GSC_FINDING_OUT_OF_BOUNDS
                                                               : GSC_FINDING_INVALID_ACCESS,
                              gsc_actor_get_object(actor, access->pointer)->name);
    if (!finding)
        return;
    if (fault == GSC_ACCESS_FAULT_BOUNDS) {
        explain_bounds(actor, access, finding);
    } else if (fault == GSC_ACCESS_FAULT_NULL) {
        explain(
            finding,
            tell(actor, _("Work-item %s of group %s uses a null or invalid pointer on line %u.")),
            NULL, _("Pass a buffer for this pointer, or test it before the access."));
    } else if (fault == GSC_ACCESS_FAULT_ALIGNMENT) {
        g_autofree char *need =
            g_strdup_printf(_("The type of this access needs an address that is a multiple of %u "
                              "bytes, and this one is not."),
                            actor->at->align + 1u);
        explain(finding, tell_access(actor, access->kind, access->pointer, access->size), need,
                _("Do not cast the pointer to a wider type. Use vloadn() and vstoren(), which need "
                  "only the alignment of one element."));
    } else {
        explain(finding, tell_access(actor, access->kind, access->pointer, access->size),
                fault == GSC_ACCESS_FAULT_READ_ONLY
                    ? _("That buffer is read-only.")
                    : _("That buffer is write-only, so what a kernel reads from it is undefined."),
                _("Create the buffer for both reading and writing (CL_MEM_READ_WRITE)."));
    }
}

void gsc_explain_inner_bound(const GscActor *actor, GscWord array, gint64 index)
{
    GscFinding *finding =
        add(actor, GSC_FINDING_OUT_OF_BOUNDS, gsc_actor_get_object(actor, array)->name);
    if (!finding)
        return;
    explain(
        finding,
        g_strdup_printf(_("Work-item %s of group %s uses the index %lld on line %u, in a row or "
                          "member whose length is %u."),
                        name_item(actor, actor->item).text, name_group(actor).text,
                        (long long)index, actor->at->line, actor->at->d),
        NULL, _("Keep each index within its own dimension."));
}

void gsc_explain_unset_memory(const GscActor *actor, GscWord pointer, gsize size)
{
    const GscObject *object = gsc_actor_get_object(actor, pointer);
    GscFinding *finding = add(actor, GSC_FINDING_UNINITIALIZED_READ, object->name);
    if (finding)
        explain(
            finding, tell_access(actor, GSC_ACCESS_READ, pointer, size),
            _("Nothing has been stored there yet, so on a device it holds whatever was left "
              "in that memory."),
            object->space == GSC_SPACE_LOCAL
                ? _("Local memory does not start as zeros. Store a starting value in every cell "
                    "that is read, also from idle work-items, and then pass a barrier.")
                : _("Fill the buffer before the launch, or store into it before reading it."));
}

void gsc_explain_unset_variable(const GscActor *actor, guint object)
{
    const char *name = gsc_kernel_get_object(actor->machine->launch.kernel, object)->name;
    GscFinding *finding = add(actor, GSC_FINDING_UNINITIALIZED_READ, name);
    if (!finding)
        return;
    g_autofree char *cause =
        name ? g_strdup_printf(_("It comes from the private variable “%s”."), name) : NULL;
    explain(finding,
            tell(actor, _("Work-item %s of group %s uses a value that was never set on line %u.")),
            cause,
            _("Give every variable, and every part of it, a value on each path that leads here. A "
              "function must return a value on each path too."));
}

void gsc_explain_division(const GscActor *actor, gboolean by_zero)
{
    GscFinding *finding = add(actor, GSC_FINDING_INVALID_OPERATION, NULL);
    if (finding)
        explain(finding,
                tell(actor,
                     by_zero ? _("Work-item %s of group %s divides an integer by zero on line %u.")
                             : _("Work-item %s of group %s divides the lowest integer by −1 on "
                                 "line %u.")),
                _("That has no defined result."), _("Test the divisor before dividing."));
}

void gsc_explain_undefined(const GscActor *actor)
{
    GscFinding *finding = add(actor, GSC_FINDING_INVALID_OPERATION, NULL);
    if (finding)
        explain(
            finding,
            tell(actor, _("Work-item %s of group %s reaches an impossible operation on line %u, "
                          "such as a division by a constant zero or a constant that does not "
                          "fit its type.")),
            _("That has no defined result."), _("Check the constants on this line."));
}

void gsc_explain_format(const GscActor *actor)
{
    GscFinding *finding = add(actor, GSC_FINDING_INVALID_OPERATION, NULL);
    if (finding)
        explain(finding,
                tell(actor, _("Work-item %s of group %s calls printf() on line %u with values that "
                              "do not fit its format.")),
                _("That has no defined result."),
                _("Give each conversion in the format one value of its own kind."));
}

static char *tell_absence(const GscActor *actor, const GscItem *other, guint line)
{
    IdText id = name_item(actor, other);
    if (other->state == GSC_ITEM_DONE)
        return g_strdup_printf(_("Work-item %s ends without reaching it."), id.text);
    if (other->position == actor->item->position)
        return g_strdup_printf(_("Work-item %s reaches it on another turn of the loop."), id.text);
    return g_strdup_printf(_("Work-item %s waits at another one, on line %u."), id.text, line);
}

void gsc_explain_divergence(const GscActor *actor, const GscItem *other)
{
    guint line =
        other->state == GSC_ITEM_DONE
            ? 0
            : gsc_kernel_get_instruction(actor->machine->launch.kernel, other->position)->line;
    GscFinding *finding =
        gsc_finding_log_add(actor->machine->report,
                            (GscFault){GSC_FINDING_BARRIER_DIVERGENCE, {actor->at->line, line}});
    if (!finding)
        return;
    g_autofree char *arrival = tell(
        actor, actor->at->op == GSC_OP_BARRIER
                   ? _("Work-item %s of group %s waits at the barrier on line %u.")
                   : _("Work-item %s of group %s waits at the work-group function on line %u."));
    g_autofree char *absence = tell_absence(actor, other, line);
    explain(finding, g_strjoin(" ", arrival, absence, NULL),
            _("All work-items of a group must reach the same one together, or a device may hang or "
              "crash."),
            _("Move it out of any branch or loop that depends on the work-item, and do not return "
              "before it. Put the condition around the work instead."));
}

void gsc_explain_unequal_copies(const GscActor *actor, const GscItem *other)
{
    GscFinding *finding = add(actor, GSC_FINDING_BARRIER_DIVERGENCE, NULL);
    if (finding)
        explain(finding,
                g_strdup_printf(_("Work-items %s and %s of group %s give the asynchronous copy on "
                                  "line %u different arguments."),
                                name_item(actor, actor->item).text, name_item(actor, other).text,
                                name_group(actor).text, actor->at->line),
                NULL,
                _("The group makes one copy together: give it the same arguments in all its "
                  "work-items."));
}

void gsc_explain_open_copy(const GscActor *actor)
{
    GscFinding *finding = add(actor, GSC_FINDING_INVALID_OPERATION, NULL);
    if (finding)
        explain(finding,
                g_strdup_printf(
                    _("Group %s ends without waiting for the asynchronous copy on line %u."),
                    name_group(actor).text, actor->at->line),
                _("That has no defined result."),
                _("Call wait_group_events() before the memory of the copy is used, and before the "
                  "kernel ends."));
}

void gsc_explain_waiting(const GscActor *actor, GscWord pointer, gsize size)
{
    const char *name = size ? gsc_actor_get_object(actor, pointer)->name : NULL;
    GscFinding *finding = gsc_finding_log_add(
        actor->machine->report, (GscFault){GSC_FINDING_NO_PROGRESS, {actor->at->line}, name});
    if (finding && size == 0)
        explain(finding,
                tell(actor, _("Work-item %s of group %s goes round the loop on line %u for ever.")),
                _("Nothing that decides when the loop ends can change."),
                _("Check the loop’s condition, and that each turn comes closer to it."));
    else if (finding)
        explain(finding, tell_access(actor, GSC_ACCESS_READ, pointer, size),
                _("It does so again and again, and can only go on when another work-item changes "
                  "the value. OpenCL never promises to run that one meanwhile: its group may still "
                  "be queued, or it may be held back by the one that waits."),
                _("Do not wait in a loop. Use a barrier within a group and a second launch between "
                  "groups, and replace a lock with an atomic update."));
}
