#include "model/gsc-trace.h"

#include "model/gsc-limits.h"

#include <glib/gi18n.h>

static void change_clear(gpointer data)
{
    gsc_array_unref(((GscChange *)data)->values);
}

static void pass_free(gpointer data)
{
    GscPass *pass = data;
    g_array_unref(pass->changes);
    gsc_array_unref(pass->partials);
    g_free(pass);
}

GscTrace *gsc_trace_new(const char *engine)
{
    GscTrace *self = g_atomic_rc_box_new0(GscTrace);
    self->engine = g_strdup(engine);
    self->outputs = g_ptr_array_new_with_free_func((GDestroyNotify)gsc_array_unref);
    self->passes = g_ptr_array_new_with_free_func(pass_free);
    self->notes = g_ptr_array_new_with_free_func(g_free);
    self->findings = g_ptr_array_new_with_free_func((GDestroyNotify)gsc_finding_free);
    self->unreached = g_array_new(FALSE, FALSE, sizeof(guint32));
    self->extents = g_array_new(FALSE, TRUE, sizeof(GscExtent));
    self->costs = g_array_new(FALSE, TRUE, sizeof(GscLineCost));
    self->moves = g_array_new(FALSE, FALSE, sizeof(GscMove));
    return self;
}

GscTrace *gsc_trace_ref(GscTrace *self)
{
    return g_atomic_rc_box_acquire(self);
}

static void trace_clear(gpointer data)
{
    GscTrace *self = data;
    g_free(self->engine);
    g_free(self->printed);
    g_ptr_array_unref(self->outputs);
    g_ptr_array_unref(self->passes);
    g_ptr_array_unref(self->notes);
    g_ptr_array_unref(self->findings);
    g_array_unref(self->unreached);
    g_array_unref(self->extents);
    g_array_unref(self->costs);
    g_array_unref(self->moves);
    g_clear_pointer(&self->history, gsc_history_free);
    g_clear_pointer(&self->snapshot, gsc_snapshot_free);
}

void gsc_trace_unref(GscTrace *self)
{
    g_atomic_rc_box_release_full(self, trace_clear);
}

GscPass *gsc_trace_add_pass(GscTrace *self)
{
    GscPass *pass = g_new0(GscPass, 1);
    pass->changes = g_array_new(FALSE, TRUE, sizeof(GscChange));
    g_array_set_clear_func(pass->changes, change_clear);
    g_ptr_array_add(self->passes, pass);
    return pass;
}

void gsc_trace_add_note(GscTrace *self, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    g_autofree char *note = g_strdup_vprintf(format, args);
    va_end(args);
    if (!g_ptr_array_find_with_equal_func(self->notes, note, g_str_equal, NULL))
        g_ptr_array_add(self->notes, g_steal_pointer(&note));
}

void gsc_pass_apply(const GscPass *self, guint buffer, GscArray *values)
{
    for (guint i = 0; i < self->changes->len; i++) {
        const GscChange *change = &g_array_index(self->changes, GscChange, i);
        if (change->buffer != buffer || change->offset + change->values->length > values->length)
            continue;
        memcpy((guint8 *)values->data + change->offset * gsc_type_get_size(values->type),
               change->values->data, gsc_array_get_size(change->values));
    }
}

GscArray *gsc_trace_read_buffer(const GscTrace *self, const GscExperiment *experiment, guint buffer,
                                guint n_passes)
{
    if (n_passes > self->passes->len ||
        (n_passes > 0 && !gsc_trace_get_pass(self, n_passes - 1)->kept))
        return NULL;
    const GscBuffer *described = gsc_experiment_get_buffer(experiment, buffer);
    GscArray *values = gsc_fill_to_array(&described->fill, described->type,
                                         MIN(described->length, GSC_TRACE_VALUES));
    for (guint i = 0; i < n_passes; i++)
        gsc_pass_apply(gsc_trace_get_pass(self, i), buffer, values);
    return values;
}

char *gsc_schedule_describe(GscSchedule schedule)
{
    const char *name = gsc_schedule_kind_get_name(schedule.kind);
    if (schedule.kind == GSC_SCHEDULE_IN_ORDER || schedule.kind == GSC_SCHEDULE_REVERSE)
        /* Translators: %s is the name of a schedule, such as "in-order". */
        return g_strdup_printf(_("Simulator · %s"), name);
    g_autofree char *text = g_strdup_printf(
        ngettext("Simulator · %s · %u unit", "Simulator · %s · %u units", schedule.units), name,
        schedule.units);
    if (schedule.kind == GSC_SCHEDULE_RANDOM)
        return g_strdup_printf(_("%s · seed %llu"), text, (unsigned long long)schedule.seed);
    return g_steal_pointer(&text);
}

char *gsc_trace_describe_engine(const GscTrace *self)
{
    return self->simulated ? gsc_schedule_describe(self->schedule) : g_strdup(self->engine);
}
