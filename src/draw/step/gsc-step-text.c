#include "draw/step/gsc-step-text.h"

#include <glib/gi18n.h>

static GscNumberText format_value(const GscStepState *moment, guint region, double value)
{
    return gsc_number_format(gsc_step_state_get_region(moment, region)->type, value);
}

char *gsc_step_text_name_cell(const GscStepState *moment, guint32 event)
{
    const GscEvent *access = &moment->events[event];
    const char *name = gsc_step_state_get_region(moment, access->region)->name;
    if (access->count > 1)
        return g_strdup_printf("%s[%u…%u]", name, access->index, access->index + access->count - 1);
    return g_strdup_printf("%s[%u]", name, access->index);
}

char *gsc_step_text_name_item(const GscStepState *moment, guint group, guint item)
{
    guint size = moment->snapshot->sub_group_size;
    return size > 0 ? g_strdup_printf(_("Item %u of group %u, in sub-group %u"), item, group,
                                      item / size)
                    : g_strdup_printf(_("Item %u of group %u"), item, group);
}

char *gsc_step_text_name_group(const GscStepState *moment, guint group)
{
    if (moment->group_states[group] == GSC_GROUP_QUEUED)
        return g_strdup_printf(_("Group %u is queued"), group);
    if (moment->group_states[group] == GSC_GROUP_FINISHED)
        return g_strdup_printf(_("Group %u has finished"), group);
    return g_strdup_printf(_("Group %u on unit %u"), group,
                           gsc_step_state_get_group(moment, group)->unit);
}

char *gsc_step_text_name_launch(const GscStepState *moment, guint launch)
{
    /* Translators: %s is the name of a kernel. */
    return g_strdup_printf(_("Launch %u of %u: %s"), launch + 1, moment->experiment->launches->len,
                           gsc_experiment_get_launch(moment->experiment, launch)->kernel);
}

static void add_sentence(GString *text, const char *format, ...) G_GNUC_PRINTF(2, 3);
static void add_sentence(GString *text, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    g_string_append(text, text->len > 0 ? " " : "");
    g_string_append_vprintf(text, format, args);
    va_end(args);
}

static void add_event(GString *text, const GscStepState *moment, guint32 number)
{
    const GscEvent *event = &moment->events[number];
    if (event->kind == GSC_EVENT_BARRIER && event->count > 0) {
        add_sentence(text, _("Items %u to %u of group %u, one sub-group, meet on line %u."),
                     event->item, event->item + event->count - 1, event->group, event->line);
        return;
    }
    if (event->kind == GSC_EVENT_BARRIER) {
        add_sentence(text, _("Group %u passes the barrier on line %u."), event->group, event->line);
        return;
    }
    g_autofree char *cell = gsc_step_text_name_cell(moment, number);
    GscNumberText before = format_value(moment, event->region, event->before);
    GscNumberText after = format_value(moment, event->region, event->after);
    if (event->kind == GSC_EVENT_LOAD)
        /* Translators: the first %s is a value, the second a place such as "total[0]". */
        add_sentence(text, _("Item %u of group %u reads %s from %s."), event->item, event->group,
                     after.text, cell);
    else if (event->kind == GSC_EVENT_STORE)
        add_sentence(text, _("Item %u of group %u stores %s in %s."), event->item, event->group,
                     after.text, cell);
    else if (event->before == event->after)
        add_sentence(text,
                     _("Item %u of group %u finds %s in %s in one atomic step, and leaves it."),
                     event->item, event->group, after.text, cell);
    else
        add_sentence(text, _("Item %u of group %u changes %s from %s to %s in one atomic step."),
                     event->item, event->group, cell, before.text, after.text);
    if (event->overwrites == GSC_NO_EVENT)
        return;
    const GscEvent *lost = &moment->events[event->overwrites];
    add_sentence(text, _("It never saw the %s from item %u of group %u: that update is lost."),
                 format_value(moment, lost->region, lost->after).text, lost->item, lost->group);
}

char *gsc_step_text_tell_event(const GscStepState *moment, guint32 event)
{
    GString *text = g_string_new(NULL);
    add_event(text, moment, event);
    return g_string_free(text, FALSE);
}

char *gsc_step_text_tell_place(const GscStepState *moment, GscPlace place)
{
    const GscMemorySnapshot *memory = gsc_step_state_get_memory(moment, place);
    g_autofree char *cell = g_strdup_printf(
        "%s[%zu]", gsc_step_state_get_region(moment, place.region)->name, place.index);
    double expected = 0;
    if (!memory || gsc_array_get(memory->unset, place.index) != 0)
        return g_strdup_printf(_("%s has no value yet."), cell);
    GscNumberText value = gsc_array_format(memory->values, place.index);
    if (gsc_step_state_is_wrong(moment, place, &expected))
        return g_strdup_printf(_("%s holds %s, but should hold %s."), cell, value.text,
                               format_value(moment, place.region, expected).text);
    return g_strdup_printf(_("%s holds %s."), cell, value.text);
}

char *gsc_step_text_tell_item(const GscStepState *moment, guint group, guint item)
{
    const GscItemSnapshot *state = gsc_step_state_get_item(moment, group, item);
    const char *obstacle =
        gsc_step_state_find_obstacle(moment, (GscMove){GSC_MOVE_ITEM_STEP, group, item});
    if (obstacle)
        return g_strdup(obstacle);
    return state ? g_strdup_printf(_("Its next step is on line %u."), state->line)
                 : g_strdup(_("Its group is queued. A move starts it on a free compute unit."));
}

static void add_stuck(GString *text, const GscStepState *moment)
{
    guint queued = moment->snapshot->queued->len;
    add_sentence(text, "%s",
                 _("Stuck: the groups on the compute units wait for a value that none of them "
                   "will write."));
    if (queued > 0)
        add_sentence(text,
                     ngettext("%u queued group can never start, as no unit will come free.",
                              "%u queued groups can never start, as no unit will come free.",
                              queued),
                     queued);
}

static GscTone add_news(GString *text, const GscStepState *moment, guint since)
{
    guint32 news = moment->last_access;
    for (guint i = since; i < moment->n_events; i++) {
        if (moment->events[i].overwrites != GSC_NO_EVENT)
            news = i;
    }
    if (news == GSC_NO_EVENT)
        return GSC_TONE_NEUTRAL;
    add_event(text, moment, news);
    if (moment->events[news].overwrites != GSC_NO_EVENT)
        return GSC_TONE_BAD;
    if (moment->launch_start == moment->n_events)
        add_sentence(text, _("Launch %u has ended: the next one sees everything that it stored."),
                     moment->snapshot->launch);
    else if (moment->last_access != moment->n_events - 1)
        add_event(text, moment, moment->n_events - 1);
    return GSC_TONE_NEUTRAL;
}

GscBadge gsc_step_text_tell_state(const GscStepState *moment, guint since)
{
    GString *text = g_string_new(NULL);
    GscTone tone = GSC_TONE_BAD;
    if (moment->snapshot->stuck)
        add_stuck(text, moment);
    else
        tone = add_news(text, moment, since);
    if (text->len == 0 && moment->snapshot->steps == 0 && !moment->snapshot->finished)
        g_string_assign(text, _("You are the scheduler. Choose who moves next: a step is one load "
                                "or one store."));
    return (GscBadge){g_string_free(text, FALSE), tone};
}
