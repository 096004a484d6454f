#include "model/gsc-snapshot.h"

static void item_free(gpointer data)
{
    g_strfreev(((GscItemSnapshot *)data)->variables);
    g_free(data);
}

static void memory_free(gpointer data)
{
    GscMemorySnapshot *memory = data;
    gsc_array_unref(memory->values);
    gsc_array_unref(memory->unset);
    g_free(memory);
}

GscGroupSnapshot *gsc_group_snapshot_new(guint group, guint unit)
{
    GscGroupSnapshot *self = g_new(GscGroupSnapshot, 1);
    *self = (GscGroupSnapshot){group, unit, g_ptr_array_new_with_free_func(item_free),
                               g_ptr_array_new_with_free_func(memory_free)};
    return self;
}

static void group_free(gpointer data)
{
    GscGroupSnapshot *group = data;
    g_ptr_array_unref(group->items);
    g_ptr_array_unref(group->memory);
    g_free(group);
}

GscSnapshot *gsc_snapshot_new(void)
{
    GscSnapshot *self = g_new0(GscSnapshot, 1);
    self->resident = g_ptr_array_new_with_free_func(group_free);
    self->queued = g_array_new(FALSE, FALSE, sizeof(guint32));
    self->memory = g_ptr_array_new_with_free_func(memory_free);
    return self;
}

void gsc_snapshot_free(GscSnapshot *self)
{
    g_ptr_array_unref(self->resident);
    g_array_unref(self->queued);
    g_ptr_array_unref(self->memory);
    g_free(self);
}
