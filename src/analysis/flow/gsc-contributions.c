#include "analysis/flow/gsc-contributions.h"

static const GscEvent *get_event(const GscHistory *history, guint32 index)
{
    return &g_array_index(history->events, GscEvent, index);
}

/* The one value from local memory that went into the store or, if it did not build on the cell,
 * the stored value itself. */
static gboolean find_contribution(const GscHistory *history, const GscEvent *store, double *value)
{
    gboolean updates = store->kind == GSC_EVENT_ATOMIC;
    guint n_others = 0;
    for (guint32 s = 0; s < store->n_sources; s++) {
        const GscEvent *load =
            get_event(history, g_array_index(history->sources, guint32, store->first_source + s));
        if (load->region == store->region && load->index == store->index) {
            updates = TRUE;
        } else {
            n_others +=
                ((GscRegion *)g_ptr_array_index(history->regions, load->region))->local ? 1 : 2;
            *value = load->before;
        }
    }
    if (!updates)
        *value = store->after;
    return !updates || n_others == 1;
}

GscArray *gsc_contributions_read(const GscExperiment *experiment, const GscTrace *trace,
                                 guint launch)
{
    const GscHistory *history = trace->history;
    if (!history || trace->unfinished || experiment->outputs->len == 0)
        return NULL;
    const GscOutput *output = gsc_experiment_get_output(experiment, 0);
    gsize groups = MIN(gsc_trace_get_pass(trace, launch)->groups, history->events->len), count = 0;
    g_autofree double *values = g_new(double, groups + 1);
    g_autofree gboolean *known = g_new0(gboolean, groups + 1);
    for (guint32 i = 0; i < history->events->len; i++) {
        const GscEvent *event = get_event(history, i);
        gboolean stores = event->kind == GSC_EVENT_STORE || event->kind == GSC_EVENT_ATOMIC;
        if (stores && event->launch == launch && event->group < groups && !known[event->group] &&
            event->region == output->buffer && event->index == output->offset)
            known[event->group] = find_contribution(history, event, &values[event->group]);
    }
    while (known[count])
        count++;
    GscType type = gsc_experiment_get_buffer(experiment, output->buffer)->type;
    return count > 0 ? gsc_array_new_from_doubles(type, values, count) : NULL;
}
