#include "draw/step/gsc-step-state.h"

#include <glib/gi18n.h>

static void read_events(GscStepState *self)
{
    self->lost = g_malloc0(self->n_events + 1);
    self->last_access = GSC_NO_EVENT;
    for (guint i = 0; i < self->n_events; i++) {
        const GscEvent *event = &self->events[i];
        self->launch_start += event->launch < self->snapshot->launch;
        if (event->kind != GSC_EVENT_BARRIER)
            self->last_access = i;
        if (event->overwrites != GSC_NO_EVENT) {
            self->n_lost += !self->lost[event->overwrites];
            self->lost[event->overwrites] = TRUE;
        }
    }
}

static void read_groups(GscStepState *self)
{
    const GscSnapshot *snapshot = self->snapshot;
    self->n_groups = (guint)snapshot->groups;
    self->group_size = (guint)(snapshot->local[0] * snapshot->local[1] * snapshot->local[2]);
    self->group_states = memset(g_malloc(self->n_groups), GSC_GROUP_FINISHED, self->n_groups);
    for (guint i = 0; i < snapshot->queued->len; i++)
        self->group_states[g_array_index(snapshot->queued, guint32, i)] = GSC_GROUP_QUEUED;
    for (guint i = 0; i < snapshot->resident->len; i++)
        self->group_states[((GscGroupSnapshot *)snapshot->resident->pdata[i])->group] =
            GSC_GROUP_RESIDENT;
}

GscStepState *gsc_step_state_new(GscExperiment *experiment, GscTrace *trace)
{
    GscStepState *self = g_atomic_rc_box_new(GscStepState);
    *self =
        (GscStepState){gsc_experiment_ref(experiment), gsc_trace_ref(trace), trace->snapshot,
                       (const GscEvent *)trace->history->events->data, trace->history->events->len};
    read_events(self);
    read_groups(self);
    return self;
}

GscStepState *gsc_step_state_ref(GscStepState *self)
{
    return g_atomic_rc_box_acquire(self);
}

static void moment_clear(gpointer data)
{
    GscStepState *self = data;
    gsc_experiment_unref(self->experiment);
    gsc_trace_unref(self->trace);
    g_free(self->group_states);
    g_free(self->lost);
}

void gsc_step_state_unref(GscStepState *self)
{
    g_atomic_rc_box_release_full(self, moment_clear);
}

gboolean gsc_step_state_is_over(const GscStepState *self)
{
    return self->snapshot->finished || self->snapshot->stuck;
}

const GscGroupSnapshot *gsc_step_state_get_group(const GscStepState *self, guint group)
{
    for (guint i = 0; i < self->snapshot->resident->len; i++) {
        const GscGroupSnapshot *resident = self->snapshot->resident->pdata[i];
        if (resident->group == group)
            return resident;
    }
    return NULL;
}

const GscItemSnapshot *gsc_step_state_get_item(const GscStepState *self, guint group, guint item)
{
    const GscGroupSnapshot *resident = gsc_step_state_get_group(self, group);
    return resident && item < resident->items->len ? resident->items->pdata[item] : NULL;
}

const GscRegion *gsc_step_state_get_region(const GscStepState *self, guint region)
{
    return self->trace->history->regions->pdata[region];
}

const GscMemorySnapshot *gsc_step_state_get_memory(const GscStepState *self, GscPlace place)
{
    const GPtrArray *memory = self->snapshot->memory;
    if (place.region < memory->len)
        return memory->pdata[place.region];
    const GscGroupSnapshot *group = gsc_step_state_get_group(self, place.group);
    for (guint i = 0; group && i < group->memory->len; i++) {
        if (((GscMemorySnapshot *)group->memory->pdata[i])->region == place.region)
            return group->memory->pdata[i];
    }
    return NULL;
}

GscPlace gsc_step_state_locate(const GscStepState *self, guint32 event)
{
    const GscEvent *access = &self->events[event];
    gboolean local = gsc_step_state_get_region(self, access->region)->local;
    return (GscPlace){access->region, local ? access->group : 0, access->index};
}

guint32 gsc_step_state_find_writer(const GscStepState *self, GscPlace place)
{
    guint32 writer = gsc_history_find_writer(self->trace->history, place.region, place.group,
                                             place.index, GSC_NO_EVENT);
    /* Local memory does not outlive its launch. */
    return gsc_step_state_get_region(self, place.region)->local && writer < self->launch_start
               ? GSC_NO_EVENT
               : writer;
}

gboolean gsc_step_state_is_wrong(const GscStepState *self, GscPlace place, double *expected)
{
    for (guint i = 0; self->snapshot->finished && i < self->experiment->outputs->len; i++) {
        const GscOutput *output = gsc_experiment_get_output(self->experiment, i);
        gsize index = place.index - output->offset;
        if (output->buffer != place.region || !output->expected || place.index < output->offset ||
            index >= output->length)
            continue;
        *expected = gsc_array_get(output->expected, index);
        return !gsc_output_accepts(output, gsc_trace_get_output(self->trace, i), output->expected,
                                   index);
    }
    return FALSE;
}

static const char *find_item_obstacle(GscItemState state)
{
    static const char *const sentences[] = {
        [GSC_ITEM_AT_BARRIER] = N_("This item waits at a barrier for the others."),
        [GSC_ITEM_WAITING] = N_("This item waits for a value that another item has yet to change."),
        [GSC_ITEM_DONE] = N_("This item has finished."),
    };
    return state == GSC_ITEM_READY ? NULL : _(sentences[state]);
}

const char *gsc_step_state_find_obstacle(const GscStepState *self, GscMove pick)
{
    const GscSnapshot *snapshot = self->snapshot;
    if (pick.kind == GSC_MOVE_SCHEDULE)
        return NULL;
    if (pick.group >= self->n_groups || self->group_states[pick.group] == GSC_GROUP_FINISHED)
        return _("This group has finished.");
    const GscGroupSnapshot *group = gsc_step_state_get_group(self, pick.group);
    if (!group)
        return snapshot->resident->len < snapshot->units
                   ? NULL
                   : _("Every compute unit is taken. A group keeps its unit until it finishes.");
    if (pick.kind == GSC_MOVE_ITEM_STEP || pick.kind == GSC_MOVE_ITEM_BARRIER) {
        const GscItemSnapshot *item = gsc_step_state_get_item(self, pick.group, pick.item);
        return find_item_obstacle(item ? item->state : GSC_ITEM_DONE);
    }
    for (guint i = 0; i < group->items->len; i++) {
        if (((GscItemSnapshot *)group->items->pdata[i])->state == GSC_ITEM_READY)
            return NULL;
    }
    return _("No item of this group can move.");
}
