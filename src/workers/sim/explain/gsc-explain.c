#include "workers/sim/explain/gsc-explain.h"

#include "workers/sim/explain/gsc-witness.h"

#include <glib/gi18n.h>

/* Counts the occurrence, and tells whether it has yet to be put in words. */
static gboolean is_new(const GscWitness *who, GscFindingKind kind, GscWord pointer, GscFault *fault)
{
    *fault = gsc_witness_get_fault(who, NULL, kind, pointer);
    return gsc_finding_log_count(who->log, *fault, 1);
}

/* Takes over `opening`. */
static void explain(const GscWitness *who, GscFault fault, char *opening, const char *ending,
                    const char *repair)
{
    gsc_finding_log_add(who->log, fault, g_strjoin(" ", opening, ending, NULL), g_strdup(repair));
    g_free(opening);
}

/* `format` takes the item, the group and the line. */
static char *tell(const GscWitness *who, const char *format)
{
    return g_strdup_printf(format, gsc_witness_name_item(who).text,
                           gsc_witness_name_group(who).text, who->at->line);
}

/* The texts are translated here, so that only the first occurrence pays for it. */
static void explain_operation(const GscWitness *who, const char *format, const char *repair)
{
    GscFault fault;
    if (is_new(who, GSC_FINDING_INVALID_OPERATION, 0, &fault))
        explain(who, fault, tell(who, _(format)), _("That has no defined result."), _(repair));
}

/* The host gives sizes in bytes, and may count them for another layout, or forget to. */
static char *tell_room(const GscObject *object, const GscShape *element, gsize room)
{
    gsize count = room / element->size;
    g_autofree char *text = g_strdup_printf(ngettext("There is room for %zu element only.",
                                                     "There is room for %zu elements only.", count),
                                            count);
    if (!object->is_parameter ||
        (element->kind == GSC_SHAPE_SCALAR && object->space != GSC_SPACE_LOCAL))
        return g_steal_pointer(&text);
    g_autofree char *bytes = g_strdup_printf(
        gsc_shape_has_padding(element)
            ? _("It was given %zu bytes, and the kernel’s element takes %zu with its padding: the "
                "host must lay it out in the same way.")
            : _("It was given %zu bytes, and the kernel’s element takes %zu."),
        room, element->size);
    return g_strjoin(" ", text, bytes, NULL);
}

static void explain_bounds(const GscWitness *who, GscFault fault, const GscAccess *access)
{
    const GscObject *object = gsc_witness_get_object(who, access->pointer);
    const GscShape *shape = object->shape;
    if (!object->is_parameter && shape->kind == GSC_SHAPE_ARRAY)
        shape = shape->element;
    if (gsc_pointer_get_offset(access->pointer) < 0) {
        explain(who, fault,
                gsc_witness_tell_access(who, access->kind, access->pointer, access->size),
                _("That lies before the first element."),
                _("Check the index and the direction of its loop. At an edge, test it before the "
                  "access, or clamp() it."));
        return;
    }
    /* A wide access may start inside: name the first element that is not. */
    gsize room = access->memory->size, inside = access->offset < room ? room - access->offset : 0;
    g_autofree char *ending = tell_room(object, shape, room);
    explain(who, fault,
            gsc_witness_tell_access(who, access->kind, access->pointer + inside,
                                    inside ? shape->size : access->size),
            ending,
            _("Check the index, and test it against the length before the access: a range that is "
              "rounded up has more work-items than elements. If the index is right, make the array "
              "longer."));
}

void gsc_explain_access(const GscActor *actor, const GscAccess *access, GscAccessFault fault)
{
    GscWitness who = gsc_witness_of(actor);
    GscWord pointer = access->pointer;
    GscFault found;
    if (!is_new(&who,
                fault == GSC_ACCESS_FAULT_BOUNDS ? GSC_FINDING_OUT_OF_BOUNDS
                                                 : GSC_FINDING_INVALID_ACCESS,
                pointer, &found))
        return;
    if (fault == GSC_ACCESS_FAULT_BOUNDS) {
        explain_bounds(&who, found, access);
    } else if (fault == GSC_ACCESS_FAULT_NULL) {
        explain(
            &who, found,
            tell(&who, _("Work-item %s of group %s uses a null or invalid pointer on line %u.")),
            NULL, _("Pass a buffer for this pointer, or test it before the access."));
    } else if (fault == GSC_ACCESS_FAULT_ALIGNMENT) {
        g_autofree char *need =
            g_strdup_printf(_("The type of this access needs an address that is a multiple of %u "
                              "bytes, and this one is not."),
                            who.at->align + 1u);
        explain(&who, found, gsc_witness_tell_access(&who, access->kind, pointer, access->size),
                need,
                _("Do not cast the pointer to a wider type. Use vloadn() and vstoren(), which need "
                  "only the alignment of one element."));
    } else {
        explain(&who, found, gsc_witness_tell_access(&who, access->kind, pointer, access->size),
                fault == GSC_ACCESS_FAULT_READ_ONLY
                    ? _("That buffer is read-only.")
                    : _("That buffer is write-only, so what a kernel reads from it is undefined."),
                _("Create the buffer for both reading and writing (CL_MEM_READ_WRITE)."));
    }
}

void gsc_explain_inner_bound(const GscActor *actor, GscWord array, gint64 index)
{
    GscWitness who = gsc_witness_of(actor);
    GscFault fault;
    if (is_new(&who, GSC_FINDING_OUT_OF_BOUNDS, array, &fault))
        explain(&who, fault,
                g_strdup_printf(
                    who.at->d
                        ? _("Work-item %s of group %s uses the index %lld on line %u, in a row or "
                            "member whose length is %u.")
                        : _("Work-item %s of group %s uses the index %lld on line %u, which lies "
                            "outside its row or member."),
                    gsc_witness_name_item(&who).text, gsc_witness_name_group(&who).text,
                    (long long)index, who.at->line, who.at->d),
                NULL, _("Keep each index within its own dimension."));
}

void gsc_explain_unset_memory(const GscActor *actor, GscWord pointer, gsize size)
{
    GscWitness who = gsc_witness_of(actor);
    GscFault fault;
    if (is_new(&who, GSC_FINDING_UNINITIALIZED_READ, pointer, &fault))
        explain(
            &who, fault, gsc_witness_tell_access(&who, GSC_ACCESS_READ, pointer, size),
            _("Nothing has been stored there yet, so on a device it holds whatever was left "
              "in that memory."),
            gsc_witness_get_object(&who, pointer)->space == GSC_SPACE_LOCAL
                ? _("Local memory does not start as zeros. Store a starting value in every cell "
                    "that is read, also from idle work-items, and then pass a barrier.")
                : _("Fill the buffer before the launch, or store into it before reading it."));
}

static void explain_absent_item(const GscWitness *who, guint asked)
{
    GscFault fault;
    if (!is_new(who, GSC_FINDING_INVALID_OPERATION, 0, &fault))
        return;
    g_autofree char *cause =
        g_strdup_printf(_("Line %u asked for it from a work-item that does not exist, or that took "
                          "no part in the call."),
                        asked);
    explain(who, fault,
            tell(who, _("Work-item %s of group %s uses an undefined value on line %u.")), cause,
            _("Ask only for work-items that make the same call, or leave the result unused. The "
              "size of a sub-group differs between devices: take it from get_sub_group_size()."));
}

void gsc_explain_unset_variable(const GscActor *actor, guint object)
{
    GscWitness who = gsc_witness_of(actor);
    GscFault fault;
    guint asked = gsc_kernel_get_object(who.launch->kernel, object)->asked_line;
    if (asked) {
        explain_absent_item(&who, asked);
        return;
    }
    if (!is_new(&who, GSC_FINDING_UNINITIALIZED_READ, gsc_pointer_new(object), &fault))
        return;
    g_autofree char *cause =
        fault.buffer ? g_strdup_printf(_("It comes from the private variable “%s”."), fault.buffer)
                     : NULL;
    const char *ended = gsc_kernel_get_object(who.launch->kernel, object)->ends_early
                            ? _("A function’s variables also lose their values when it returns, so "
                                "no pointer to one may be used after that.")
                            : NULL;
    g_autofree char *repair = g_strjoin(
        " ",
        _("Give every variable, and every part of it, a value on each path that leads here. A "
          "function must return a value on each path too."),
        ended, NULL);
    explain(&who, fault,
            tell(&who, _("Work-item %s of group %s uses a value that was never set on line %u.")),
            cause, repair);
}

void gsc_explain_division(const GscActor *actor, gboolean by_zero)
{
    GscWitness who = gsc_witness_of(actor);
    explain_operation(&who,
                      by_zero
                          ? N_("Work-item %s of group %s divides an integer by zero on line %u.")
                          : N_("Work-item %s of group %s divides the lowest integer by −1 on "
                               "line %u."),
                      N_("Test the divisor before dividing."));
}

void gsc_explain_undefined(const GscActor *actor)
{
    GscWitness who = gsc_witness_of(actor);
    explain_operation(&who,
                      N_("Work-item %s of group %s reaches an impossible operation on line %u, "
                         "such as a division by a constant zero or a constant that does not "
                         "fit its type."),
                      N_("Check the constants on this line."));
}

void gsc_explain_format(const GscActor *actor, const char *conversion, const char *given)
{
    GscWitness who = gsc_witness_of(actor);
    GscFault fault;
    if (!is_new(&who, GSC_FINDING_INVALID_OPERATION, 0, &fault))
        return;
    g_autofree char *cause =
        !conversion ? NULL
        /* Translators: a conversion, such as “%ld”, and a type, such as “int”. */
        : given ? g_strdup_printf(_("“%s” is given a value of type %s."), conversion, given)
                : g_strdup_printf(_("“%s” is given no value."), conversion);
    explain(&who, fault,
            tell(&who, _("Work-item %s of group %s calls printf() on line %u with values that "
                         "do not fit its format.")),
            cause,
            /* xgettext:no-c-format */
            _("Give each conversion in the format one value of its own kind and width: %d for an "
              "int, %ld for a long, %lu for a size_t that is cast to ulong, %f for a float and "
              "%v4hlf for a float4."));
}

void gsc_explain_waiting(const GscActor *actor, GscWord pointer, gsize size)
{
    GscWitness who = gsc_witness_of(actor);
    GscFault fault;
    who.log = actor->machine->report;
    if (!is_new(&who, GSC_FINDING_NO_PROGRESS, size ? pointer : 0, &fault))
        return;
    if (size == 0)
        explain(&who, fault,
                tell(&who, _("Work-item %s of group %s goes round the loop on line %u for ever.")),
                _("Nothing that decides when the loop ends can change."),
                _("Check the loop’s condition, and that each turn comes closer to it."));
    else
        explain(&who, fault, gsc_witness_tell_access(&who, GSC_ACCESS_READ, pointer, size),
                _("It does so again and again, and can only go on when another work-item changes "
                  "the value. OpenCL never promises to run that one meanwhile: its group may still "
                  "be queued, or it may be held back by the one that waits."),
                _("Do not wait in a loop. Use a barrier within a group and a second launch between "
                  "groups, and replace a lock with an atomic update."));
}

static char *tell_overflow(const GscWitness *who, const GscOverflow *overflow)
{
    GscOpcode op = who->at->op;
    const char *sign = op == GSC_OP_ADD32 || op == GSC_OP_ADD   ? "+"
                       : op == GSC_OP_SUB32 || op == GSC_OP_SUB ? "−"
                                                                : "×";
    gboolean is_long = op == GSC_OP_ADD || op == GSC_OP_SUB || op == GSC_OP_MUL;
    return g_strdup_printf(
        /* Translators: two ids; a sum or product, such as 70000 × 70000; a line; a type. */
        _("Work-item %s of group %s computes %lld %s %lld on line %u, which overflows the type "
          "%s."),
        gsc_witness_name_item(who).text, gsc_witness_name_group(who).text, (long long)overflow->x,
        sign, (long long)overflow->y, who->at->line, is_long ? "long" : "int");
}

void gsc_explain_overflow(const GscActor *actor, GscOverflow overflow)
{
    GscWitness who = gsc_witness_of(actor);
    GscFault fault = gsc_witness_get_fault(&who, NULL, GSC_FINDING_INVALID_OPERATION, 0);
    fault.is_note = TRUE;
    if (gsc_finding_log_count(who.log, fault, 1))
        explain(&who, fault, tell_overflow(&who, &overflow),
                _("It wraps round here, but OpenCL promises that only for unsigned types."), NULL);
}

void gsc_explain_widened(const GscActor *actor)
{
    GscWitness who = gsc_witness_of(actor);
    who.at = actor->item->overflow.at;
    GscFault fault;
    if (!is_new(&who, GSC_FINDING_INVALID_OPERATION, 0, &fault))
        return;
    g_autofree char *ending =
        g_strdup_printf(_("Line %u then widens the result or uses it as an index. A compiler may "
                          "work it out in either width, so devices can disagree."),
                        actor->at->line);
    explain(&who, fault, tell_overflow(&who, &actor->item->overflow), ending,
            _("Cast an operand to long or size_t first, not the result. If it is meant to wrap "
              "round, compute it as uint."));
}

static gboolean is_for_sub_group(const GscWitness *who)
{
    return (who->at->flags & GSC_INSTRUCTION_SUB_GROUP) != 0;
}

/* One that has ended is at no instruction. */
static GscWitness witness_other(GscWitness who, const GscItem *item)
{
    who.item = item->id;
    who.at = item->state == GSC_ITEM_DONE
                 ? NULL
                 : gsc_kernel_get_instruction(who.launch->kernel, item->position);
    return who;
}

static char *tell_absence(const GscWitness *who, const GscWitness *other)
{
    GscIdText id = gsc_witness_name_item(other);
    if (!other->at)
        return g_strdup_printf(_("Work-item %s ends without reaching it."), id.text);
    if (other->at == who->at)
        return g_strdup_printf(_("Work-item %s reaches it on another turn of the loop."), id.text);
    return g_strdup_printf(_("Work-item %s waits at another one, on line %u."), id.text,
                           other->at->line);
}

void gsc_explain_divergence(const GscActor *actor, const GscItem *other)
{
    GscWitness who = gsc_witness_of(actor), second = witness_other(who, other);
    GscFault fault =
        gsc_witness_get_fault(&who, second.at ? &second : NULL, GSC_FINDING_BARRIER_DIVERGENCE, 0);
    if (!gsc_finding_log_count(who.log, fault, 1))
        return;
    g_autofree char *arrival = tell(
        &who, is_for_sub_group(&who)
                  ? _("Work-item %s of group %s waits at the sub-group function on line %u.")
              : who.at->op == GSC_OP_BARRIER
                  ? _("Work-item %s of group %s waits at the barrier on line %u.")
                  : _("Work-item %s of group %s waits at the work-group function on line %u."));
    g_autofree char *absence = tell_absence(&who, &second);
    explain(&who, fault, g_strjoin(" ", arrival, absence, NULL),
            is_for_sub_group(&who)
                ? _("All work-items of a sub-group must reach the same one together, whatever size "
                    "a device gives its sub-groups.")
                : _("All work-items of a group must reach the same one together, or a device may "
                    "hang or crash."),
            _("Move it out of any branch or loop that depends on the work-item, and do not return "
              "before it. Put the condition around the work instead."));
}

void gsc_explain_unequal_arguments(const GscActor *actor, const GscItem *other)
{
    GscWitness who = gsc_witness_of(actor), second = witness_other(who, other);
    GscFault fault;
    if (!is_new(&who, GSC_FINDING_BARRIER_DIVERGENCE, 0, &fault))
        return;
    const char *format =
        who.at->op == GSC_OP_BARRIER
            ? _("Work-items %s and %s of group %s give the barrier on line %u different flags.")
        : who.at->op == GSC_OP_COLLECTIVE
            ? _("Work-items %s and %s of group %s ask the broadcast on line %u for the values of "
                "different work-items.")
        : who.at->op == GSC_OP_ASYNC_COPY
            ? _("Work-items %s and %s of group %s give the asynchronous copy on line %u different "
                "arguments.")
            : _("Work-items %s and %s of group %s wait for different events on line %u.");
    explain(&who, fault,
            g_strdup_printf(format, gsc_witness_name_item(&who).text,
                            gsc_witness_name_item(&second).text, gsc_witness_name_group(&who).text,
                            who.at->line),
            _("That has no defined result."),
            _("They make this one call together: give it the same arguments in all of them."));
}

void gsc_explain_open_copy(const GscActor *actor)
{
    GscWitness who = gsc_witness_of(actor);
    GscFault fault;
    if (is_new(&who, GSC_FINDING_INVALID_OPERATION, 0, &fault))
        explain(&who, fault,
                g_strdup_printf(
                    _("Group %s ends without waiting for the asynchronous copy on line %u."),
                    gsc_witness_name_group(&who).text, who.at->line),
                _("That has no defined result."),
                _("Pass its event to wait_group_events() before the memory of the copy is used, "
                  "and before the kernel ends."));
}

void gsc_explain_stride(const GscActor *actor)
{
    GscWitness who = gsc_witness_of(actor);
    explain_operation(&who, N_("Work-item %s of group %s gives the copy on line %u a stride of 0."),
                      N_("A stride counts elements: it is 1 for neighbours."));
}

void gsc_explain_stale_event(const GscActor *actor)
{
    GscWitness who = gsc_witness_of(actor);
    explain_operation(
        &who,
        N_("Work-item %s of group %s uses an event on line %u that stands for no copy "
           "under way."),
        N_("Wait once for each event that a copy returned, and pass 0 to a copy that "
           "is to get a new one."));
}

void gsc_explain_order(const GscActor *actor, gboolean loads)
{
    GscWitness who = gsc_witness_of(actor);
    if (loads)
        explain_operation(&who,
                          N_("Work-item %s of group %s asks an atomic load on line %u to release."),
                          N_("A load can be memory_order_relaxed, memory_order_acquire or "
                             "memory_order_seq_cst."));
    else
        explain_operation(
            &who, N_("Work-item %s of group %s asks an atomic store on line %u to acquire."),
            N_("A store can be memory_order_relaxed, memory_order_release or "
               "memory_order_seq_cst."));
}
