#include "workers/sim/explain/gsc-witness.h"

#include "workers/sim/vm/gsc-builtins.h"

#include <glib/gi18n.h>

GscWitness gsc_witness_of(const GscActor *actor)
{
    return (GscWitness){gsc_actor_is_heard(actor) ? actor->machine->report : NULL,
                        &actor->machine->launch, actor->group->id, actor->item->id, actor->at};
}

static GscIdText format_id(guint linear, const gsize sizes[3], const gsize whole[3])
{
    GscIdText id;
    gsize x = linear % sizes[0], y = linear / sizes[0] % sizes[1], z = linear / sizes[0] / sizes[1];
    if (whole[2] > 1)
        g_snprintf(id.text, sizeof id.text, "(%zu, %zu, %zu)", x, y, z);
    else if (whole[1] > 1)
        g_snprintf(id.text, sizeof id.text, "(%zu, %zu)", x, y);
    else
        g_snprintf(id.text, sizeof id.text, "%zu", x);
    return id;
}

GscIdText gsc_witness_name_group(const GscWitness *self)
{
    return format_id(self->group, self->launch->groups, self->launch->groups);
}

GscIdText gsc_witness_name_item(const GscWitness *self)
{
    gsize shape[3];
    gsc_launch_get_group_shape(self->launch, self->group, shape);
    return format_id(self->item, shape, self->launch->local);
}

char *gsc_witness_tell_access(const GscWitness *self, GscAccessKind kind, GscWord pointer,
                              gsize size)
{
    g_autofree char *cell = gsc_kernel_name_cell(self->launch->kernel, pointer, size);
    GscIdText group = gsc_witness_name_group(self);
    if (self->at->op == GSC_OP_ASYNC_COPY)
        return g_strdup_printf(kind == GSC_ACCESS_READ
                                   ? _("An asynchronous copy of group %s reads %s on line %u.")
                                   : _("An asynchronous copy of group %s writes %s on line %u."),
                               group.text, cell, self->at->line);
    /* Translators: the first two are ids, such as 3 or (1, 2); the third is a cell, like a[5]. */
    const char *format =
        kind == GSC_ACCESS_READ    ? _("Work-item %s of group %s reads %s on line %u.")
        : kind == GSC_ACCESS_WRITE ? _("Work-item %s of group %s writes %s on line %u.")
        : self->at->mode == GSC_OPERATION_LOAD
            ? _("Work-item %s of group %s reads %s atomically on line %u.")
            : _("Work-item %s of group %s updates %s atomically on line %u.");
    return g_strdup_printf(format, gsc_witness_name_item(self).text, group.text, cell,
                           self->at->line);
}

GscFault gsc_witness_get_fault(const GscWitness *self, const GscWitness *other, GscFindingKind kind,
                               GscWord pointer)
{
    return (GscFault){
        .kind = kind,
        .lines = {self->at->line, other ? other->at->line : 0},
        .buffer = gsc_witness_get_object(self, pointer)->name,
        .columns = {self->at->column, other ? other->at->column : 0},
        .launch = self->launch->index,
    };
}
