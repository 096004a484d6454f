#include "core/gsc-stepping.h"

static void region_free(gpointer data)
{
    g_free(((GscRegion *)data)->name);
    g_free(data);
}

GscHistory *gsc_history_new(void)
{
    GscHistory *self = g_new(GscHistory, 1);
    self->regions = g_ptr_array_new_with_free_func(region_free);
    self->events = g_array_new(FALSE, FALSE, sizeof(GscEvent));
    self->sources = g_array_new(FALSE, FALSE, sizeof(guint32));
    self->complete = TRUE;
    return self;
}

void gsc_history_free(GscHistory *self)
{
    g_ptr_array_unref(self->regions);
    g_array_unref(self->events);
    g_array_unref(self->sources);
    g_free(self);
}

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

/* Causes come before their effects, so one sweep backwards reaches them all. */
GArray *gsc_history_trace_back(const GscHistory *self, guint32 event)
{
    g_return_val_if_fail(event < self->events->len, NULL);
    g_autofree guint8 *lit = g_malloc0((gsize)event + 1);
    lit[event] = TRUE;
    for (guint32 i = event + 1; i-- > 0;) {
        if (!lit[i])
            continue;
        const GscEvent *cause = &g_array_index(self->events, GscEvent, i);
        if (cause->kind != GSC_EVENT_STORE && cause->writer < i)
            lit[cause->writer] = TRUE;
        for (guint32 s = 0; s < cause->n_sources; s++)
            lit[g_array_index(self->sources, guint32, cause->first_source + s)] = TRUE;
    }
    GArray *events = g_array_new(FALSE, FALSE, sizeof(guint32));
    for (guint32 i = 0; i <= event; i++) {
        if (lit[i])
            g_array_append_val(events, i);
    }
    return events;
}

guint32 gsc_history_find_writer(const GscHistory *self, guint region, guint group, gsize index,
                                guint32 before)
{
    gboolean local = ((GscRegion *)g_ptr_array_index(self->regions, region))->local;
    for (guint32 i = MIN(before, self->events->len); i-- > 0;) {
        const GscEvent *event = &g_array_index(self->events, GscEvent, i);
        gboolean writes = event->kind == GSC_EVENT_STORE || event->kind == GSC_EVENT_ATOMIC;
        if (writes && event->region == region && (!local || event->group == group) &&
            index >= event->index && index - event->index < event->count)
            return i;
    }
    return GSC_NO_EVENT;
}
