#include "model/gsc-trace-builder.h"

#include "model/gsc-limits.h"

#include <glib/gi18n.h>

struct GscTraceBuilder {
    const GscExperiment *experiment;
    GscTrace *trace;
    GscReadFunc read;
    gpointer data;
    GscArray *fronts[GSC_MAX_BUFFERS]; /* each buffer as last seen */
    gsize spent;
};

GscTraceBuilder *gsc_trace_builder_new(const GscExperiment *experiment, GscTrace *trace,
                                       GscReadFunc read, gpointer data)
{
    GscTraceBuilder *self = g_new(GscTraceBuilder, 1);
    *self = (GscTraceBuilder){experiment, trace, read, data};
    return self;
}

void gsc_trace_builder_free(GscTraceBuilder *self)
{
    for (guint i = 0; i < GSC_MAX_BUFFERS; i++)
        gsc_array_unref(self->fronts[i]);
    g_free(self);
}

static GscArray *read_values(GscTraceBuilder *self, guint buffer, gsize first, gsize count)
{
    GscArray *values =
        gsc_array_new(gsc_experiment_get_buffer(self->experiment, buffer)->type, count);
    self->read(buffer, first * gsc_type_get_size(values->type), gsc_array_get_size(values),
               values->data, self->data);
    return values;
}

static void record_change(GscTraceBuilder *self, GscPass *pass, guint index)
{
    const GscBuffer *buffer = gsc_experiment_get_buffer(self->experiment, index);
    if (buffer->access == GSC_BUFFER_READ_ONLY)
        return;
    gsize length = MIN(buffer->length, GSC_TRACE_VALUES);
    if (length < buffer->length)
        gsc_trace_add_note(self->trace, _("Only the first %zu values of each buffer are recorded."),
                           length);
    g_autoptr(GscArray) before = self->fronts[index]
                                     ? self->fronts[index]
                                     : gsc_fill_to_array(&buffer->fill, buffer->type, length);
    self->fronts[index] = read_values(self, index, 0, length);

    const guint8 *old = before->data, *now = self->fronts[index]->data;
    gsize size = gsc_type_get_size(buffer->type), first = 0, end = length * size;
    if (memcmp(old, now, end) == 0)
        return;
    while (old[first] == now[first])
        first++;
    while (old[end - 1] == now[end - 1])
        end--;
    first /= size;
    GscChange change = {
        index, first,
        gsc_array_new_copy(buffer->type, now + first * size, gsc_divide_up(end, size) - first)};
    g_array_append_val(pass->changes, change);
    self->spent += gsc_array_get_size(change.values);
}

static GscArray *read_partials(GscTraceBuilder *self, GscSlice slice)
{
    gsize count = MIN(slice.count, MAX(1, 16 * GSC_TRACE_VALUES / MAX(slice.stride, 16)));
    g_autoptr(GscArray) span =
        read_values(self, (guint)slice.buffer, 0, (count - 1) * slice.stride + 1);
    GscArray *partials = gsc_array_new(span->type, count);
    gsize size = gsc_type_get_size(span->type);
    for (gsize i = 0; i < count; i++)
        memcpy((guint8 *)partials->data + i * size, (guint8 *)span->data + i * slice.stride * size,
               size);
    self->spent += gsc_array_get_size(partials);
    return partials;
}

GscPass *gsc_trace_builder_add_pass(GscTraceBuilder *self, const gsize local[3], double seconds)
{
    guint index = self->trace->passes->len;
    const GscLaunch *launch = gsc_experiment_get_launch(self->experiment, index);
    GscPass *pass = gsc_trace_add_pass(self->trace);
    memcpy(pass->local, local, sizeof pass->local);
    pass->groups = 1;
    for (guint d = 0; d < 3; d++)
        pass->groups *= gsc_divide_up(launch->global[d], local[d]);
    pass->seconds = seconds;
    pass->kept = self->spent < GSC_TRACE_BYTES;
    if (!pass->kept) {
        if (gsc_trace_get_pass(self->trace, index - 1)->kept)
            gsc_trace_add_note(
                self->trace,
                _("The recording is full: from launch %u on, only the result is kept."), index + 1);
        return pass;
    }

    for (guint i = 0; i < launch->args->len; i++) {
        const GscArg *arg = &g_array_index(launch->args, GscArg, i);
        if (arg->kind == GSC_ARG_BUFFER)
            record_change(self, pass, arg->buffer);
    }
    if (launch->partials.buffer != GSC_NO_BUFFER)
        pass->partials = read_partials(self, launch->partials);
    return pass;
}

void gsc_trace_builder_read_outputs(GscTraceBuilder *self)
{
    for (guint i = 0; i < self->experiment->outputs->len; i++) {
        const GscOutput *output = gsc_experiment_get_output(self->experiment, i);
        g_ptr_array_add(self->trace->outputs,
                        read_values(self, output->buffer, output->offset, output->length));
    }
}
