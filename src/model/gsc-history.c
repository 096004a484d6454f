#include "model/gsc-history.h"

void gsc_region_free(gpointer region)
{
    g_free(((GscRegion *)region)->name);
    g_free(region);
}

GscHistory *gsc_history_new(void)
{
    GscHistory *self = g_new0(GscHistory, 1);
    self->regions = g_ptr_array_new_with_free_func(gsc_region_free);
    self->events = g_array_new(FALSE, FALSE, sizeof(GscEvent));
    self->sources = g_array_new(FALSE, FALSE, sizeof(guint32));
    self->lanes = g_array_new(FALSE, FALSE, sizeof(double));
    self->turns = g_array_new(FALSE, FALSE, sizeof(GscTurn));
    self->losses = g_array_new(FALSE, TRUE, sizeof(GscLoss));
    self->complete = TRUE;
    return self;
}

void gsc_history_free(GscHistory *self)
{
    g_ptr_array_unref(self->regions);
    g_array_unref(self->events);
    g_array_unref(self->sources);
    g_array_unref(self->lanes);
    g_array_unref(self->turns);
    g_array_unref(self->losses);
    g_free(self);
}

gboolean gsc_history_keeps_group(guint64 first_group, guint64 n_groups, guint64 first_groups,
                                 guint64 groups, guint64 group)
{
    if (n_groups == 0 || n_groups >= groups)
        return TRUE;
    guint64 first =
        MIN(MIN(first_group, first_groups - 1) * groups / first_groups, groups - n_groups);
    return group >= first && group - first < n_groups;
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
