#include "draw/step/gsc-board.h"

#include "draw/step/gsc-step-text.h"

#include <glib/gi18n.h>

void gsc_board_clear(GscBoard *self)
{
    g_clear_pointer(&self->moment, gsc_step_state_unref);
    gsc_board_choose_no_value(self);
}

void gsc_board_choose_no_value(GscBoard *self)
{
    self->has_place = FALSE;
    g_clear_pointer(&self->lineage, g_array_unref);
}

void gsc_board_set_step_state(GscBoard *self, GscStepState *moment)
{
    g_autoptr(GscStepState) old = self->moment;
    self->moment = moment ? gsc_step_state_ref(moment) : NULL;
    gsc_board_choose_no_value(self);
    if (!moment || !old || old->experiment != moment->experiment)
        *self = (GscBoard){self->moment};
    if (!moment)
        return;
    guint32 last = moment->last_access;
    gboolean onward = old && old->n_events <= moment->n_events;
    self->since = onward ? old->n_events : MIN(last, moment->n_events);
    /* A jump has too much news to light. */
    if (moment->n_events - self->since > 2 * moment->group_size + 2)
        self->since = MIN(last, moment->n_events);
    if (last != GSC_NO_EVENT && last >= MAX(moment->launch_start, self->since)) {
        self->group = moment->events[last].group;
        self->item = moment->events[last].item;
    } else if (!old || old->snapshot->launch != moment->snapshot->launch ||
               moment->snapshot->queued->len == moment->n_groups) {
        self->group = self->item = 0;
    }
}

static void trace_back(GscBoard *self, GscPlace place, guint32 event)
{
    gsc_board_choose_no_value(self);
    self->has_place = TRUE;
    self->place = place;
    if (event != GSC_NO_EVENT)
        self->lineage = gsc_history_trace_back(self->moment->trace->history, event);
}

void gsc_board_choose_place(GscBoard *self, GscPlace place)
{
    trace_back(self, place, gsc_step_state_find_writer(self->moment, place));
}

void gsc_board_choose_event(GscBoard *self, guint32 event)
{
    if (self->moment->events[event].kind == GSC_EVENT_BARRIER)
        return;
    trace_back(self, gsc_step_state_locate(self->moment, event), event);
    self->has_place = FALSE;
}

void gsc_board_move_place(GscBoard *self, int values, int regions)
{
    GscPlace place = self->has_place ? self->place : (GscPlace){0};
    int count = (int)self->moment->trace->history->regions->len;
    for (int tries = 0; tries < count; tries++) {
        if (self->has_place && regions != 0)
            place = (GscPlace){(guint)(((int)place.region + regions + count) % count)};
        if (gsc_step_state_get_region(self->moment, place.region)->local && regions != 0)
            place.group = self->group;
        const GscMemorySnapshot *memory = gsc_step_state_get_memory(self->moment, place);
        if (!memory || memory->values->length == 0)
            continue;
        gint64 index = (gint64)place.index + (self->has_place ? values : 0);
        place.index = (gsize)CLAMP(index, 0, (gint64)memory->values->length - 1);
        gsc_board_choose_place(self, place);
        return;
    }
}

static int compare_events(gconstpointer a, gconstpointer b)
{
    return (*(const guint32 *)a > *(const guint32 *)b) -
           (*(const guint32 *)a < *(const guint32 *)b);
}

gboolean gsc_board_is_lit(const GscBoard *self, guint32 event)
{
    return self->lineage && g_array_binary_search(self->lineage, &event, compare_events, NULL);
}

GscBadge gsc_board_tell(const GscBoard *self)
{
    if (!self->has_place && !self->lineage)
        return gsc_step_text_tell_state(self->moment, self->since);
    guint count = self->lineage ? self->lineage->len : 0;
    g_autofree char *what =
        self->has_place ? gsc_step_text_tell_place(self->moment, self->place)
                        : gsc_step_text_tell_event(
                              self->moment, g_array_index(self->lineage, guint32, count - 1));
    g_autofree char *how =
        count == 0
            ? g_strdup(self->moment->trace->history->complete
                           ? _("No item has stored there.")
                           : _("No item has stored there in the latest steps."))
            : g_strdup_printf(ngettext("%u access made this value: it is lit.",
                                       "%u loads and stores made this value: they are lit.", count),
                              count);
    return (GscBadge){g_strjoin(" ", what, how, NULL), GSC_TONE_NEUTRAL};
}
