#include "analysis/fixes/gsc-doubts.h"

#include "model/gsc-soundness.h"

static GscTrace *run(const GscChecked *kernel, GscScheduleKind order, GscRecord record,
                     GCancellable *cancellable)
{
    GscRequest request = kernel->request;
    request.check = GSC_CHECK_NONE;
    request.schedule.kind = order;
    request.record = record;
    return gsc_engine_run(&request, NULL, cancellable, NULL);
}

static gboolean is_same_result(const GscChecked *kernel, const GscTrace *other)
{
    return !other->unfinished && gsc_soundness_compare(kernel->request.experiment, kernel->checked,
                                                       other) <= GSC_ORDER_ROUNDS;
}

static const GscEvent *get_event(const GscHistory *history, guint32 index)
{
    return &g_array_index(history->events, GscEvent, index);
}

static guint64 mix(guint64 hash, guint64 value)
{
    return gsc_random_at(hash, value) | 1;
}

/* Notes that `item` made a contribution. FALSE if another item has made it too. */
static gboolean is_own(GHashTable *makers, guint64 contribution, guint64 item)
{
    const guint64 *known = g_hash_table_lookup(makers, &contribution);
    if (!known)
        g_hash_table_add(makers, g_memdup2((guint64[]){contribution, item}, 2 * sizeof item));
    return !known || known[1] == item;
}

/* A hash of the stored values that went into a store, its own cell's apart; 0 if there are none. */
static guint64 hash_sources(const GscHistory *history, const GscEvent *store)
{
    guint64 hash = 0;
    for (guint32 i = 0; i < store->n_sources + store->n_address_sources; i++) {
        const GscEvent *load =
            get_event(history, g_array_index(history->sources, guint32, store->first_source + i));
        if (load->region != store->region || load->index != store->index)
            hash = mix(mix(mix(hash, load->region), load->index), load->writer);
    }
    return hash;
}

/* Where a test for one item is missing, or each item loops over all the data, an atomic would count
 * everything many times. Two items do the same work if they add what they made of the same values,
 * or if all that they have loaded, some of it global, is the same. */
static gboolean has_no_repeats(const GscProposal *proposal, const GscHistory *history)
{
    g_autoptr(GHashTable) makers = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    g_autoptr(GHashTable) loaded =
        g_hash_table_new(NULL, NULL); /* an item to a hash of its loads */
    g_autofree guint8 *updated = g_malloc0(history->regions->len);
    for (guint pass = 0; pass < 2; pass++) {
        for (guint32 i = 0; i < history->events->len; i++) {
            const GscEvent *event = get_event(history, i);
            gboolean updates = event->kind == GSC_EVENT_STORE &&
                               event->line >= proposal->lines[0] &&
                               event->line <= proposal->lines[1];
            if (pass == 0 && updates)
                updated[event->region] = TRUE;
            if (pass == 0 ||
                (!updates && (event->kind != GSC_EVENT_LOAD || updated[event->region])))
                continue;
            gboolean local = ((GscRegion *)history->regions->pdata[event->region])->local;
            guint64 item = mix(mix(event->launch, event->group), event->item);
            gsize seen = GPOINTER_TO_SIZE(g_hash_table_lookup(loaded, GSIZE_TO_POINTER(item)));
            if (!updates) {
                if (seen || !local)
                    g_hash_table_insert(
                        loaded, GSIZE_TO_POINTER(item),
                        GSIZE_TO_POINTER(mix(mix(seen, event->region), event->index)));
                continue;
            }
            guint64 cell =
                mix(mix(mix(event->launch, local ? event->group : 0), event->region), event->index);
            guint64 sources = hash_sources(history, event);
            if ((sources && !is_own(makers, mix(cell, sources), item)) ||
                (seen && !is_own(makers, mix(cell, seen), item)))
                return FALSE;
        }
    }
    return TRUE;
}

/* A guard that leaves some of the buffer out may be hiding a wrong index. */
static gboolean covers(const GscExperiment *experiment, const GscHistory *history, guint buffer)
{
    gsize length = gsc_experiment_get_buffer(experiment, buffer)->length;
    g_autofree guint8 *used = g_malloc0(length);
    for (guint32 i = 0; i < history->events->len; i++) {
        const GscEvent *event = get_event(history, i);
        if (event->kind != GSC_EVENT_BARRIER && event->region == buffer)
            memset(used + event->index, TRUE, event->count);
    }
    return !memchr(used, FALSE, length);
}

static gboolean covers_strayed(const GscChecked *before, const GscChecked *after,
                               GCancellable *cancellable)
{
    g_autoptr(GscTrace) trace = run(after, GSC_SCHEDULE_IN_ORDER, GSC_RECORD_ACCESSES, cancellable);
    const GscExperiment *experiment = after->request.experiment;
    gboolean any = FALSE;
    for (guint i = 0; trace && i < before->checked->extents->len; i++) {
        GscExtent extent = g_array_index(before->checked->extents, GscExtent, i);
        if (extent.high <= (gint64)gsc_buffer_get_size(gsc_experiment_get_buffer(experiment, i)))
            continue;
        if (!covers(experiment, trace->history, i))
            return FALSE;
        any = TRUE;
    }
    return any;
}

gboolean gsc_doubts_clear(const GscProposal *proposal, const GscChecked *before,
                          const GscChecked *after, GCancellable *cancellable)
{
    gboolean unchanged = is_same_result(after, before->checked);
    if (proposal->doubts & GSC_DOUBT_INTENT || (proposal->doubts & GSC_DOUBT_RESULT && !unchanged))
        return FALSE;
    /* If each item reads only what earlier ones store, a serial loop would hand the new values on,
     * and reading first gives what the reverse order does. */
    if (proposal->doubts & GSC_DOUBT_RECURRENCE && !unchanged) {
        g_autoptr(GscTrace) reversed =
            run(before, GSC_SCHEDULE_REVERSE, GSC_RECORD_RESULT, cancellable);
        if (!reversed || is_same_result(after, reversed))
            return FALSE;
    }
    if (proposal->doubts & GSC_DOUBT_REPEATS) {
        g_autoptr(GscTrace) trace =
            run(before, GSC_SCHEDULE_IN_ORDER, GSC_RECORD_ACCESSES, cancellable);
        if (!trace || !has_no_repeats(proposal, trace->history))
            return FALSE;
    }
    return !(proposal->doubts & GSC_DOUBT_COVERAGE) || covers_strayed(before, after, cancellable);
}

gboolean gsc_doubts_keep_updates(const GscChecked *kernel, GCancellable *cancellable)
{
    g_autoptr(GscTrace) trace =
        run(kernel, GSC_SCHEDULE_IN_ORDER, GSC_RECORD_ACCESSES, cancellable);
    if (!trace)
        return FALSE;
    g_autofree guint8 *used = g_malloc0(trace->history->events->len);
    guint32 interval = 0;
    for (guint32 i = 0; i < trace->history->events->len; i++) {
        const GscEvent *event = get_event(trace->history, i);
        if (event->kind == GSC_EVENT_BARRIER)
            interval = i;
        else if (event->kind != GSC_EVENT_STORE && event->writer != GSC_NO_EVENT)
            used[event->writer] = TRUE;
        else if (event->overwrites != GSC_NO_EVENT &&
                 (event->overwrites >= interval || !used[event->overwrites]))
            return FALSE;
    }
    return TRUE;
}

gboolean gsc_doubts_agree_on_result(const GscChecked *kernel, GCancellable *cancellable)
{
    for (GscScheduleKind order = GSC_SCHEDULE_REVERSE; order < GSC_N_SCHEDULES; order++) {
        g_autoptr(GscTrace) trace = run(kernel, order, GSC_RECORD_RESULT, cancellable);
        if (!trace || !is_same_result(kernel, trace))
            return FALSE;
    }
    return TRUE;
}
