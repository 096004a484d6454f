#include "draw/gsc-grid-steps.h"

#include "model/gsc-limits.h"

static guint get_last_dims(const GscExperiment *experiment)
{
    return gsc_experiment_get_launch(experiment, experiment->launches->len - 1)->dims;
}

gboolean gsc_grid_steps_has_owners(const GscGridSteps *self, guint pass)
{
    return gsc_experiment_get_launch(self->experiment, pass)->dims ==
           get_last_dims(self->experiment);
}

void gsc_grid_steps_find_owner(const GscGridSteps *self, gsize row, gsize column, gsize *group,
                               gsize *item)
{
    const GscView *view = &self->experiment->view;
    gsize across = MAX(view->group_columns, 1), down = MAX(view->group_rows, 1);
    gboolean flat = get_last_dims(self->experiment) == 1;
    *group = (flat ? 0 : row / down) * gsc_divide_up(view->columns, across) + column / across;
    *item = (flat ? 0 : row % down) * across + column % across;
}

static void apply_level(GscGridSteps *self, guint level)
{
    for (gsize cell = 0; cell < self->rows * self->columns; cell++) {
        gsize group = 0, item = 0;
        double value = 0;
        gsc_grid_steps_find_owner(self, cell / self->columns, cell % self->columns, &group, &item);
        if (gsc_levels_get(&self->levels, level, group, item, &value))
            gsc_array_set(self->values, cell, value);
    }
}

/* Returns the stretch of cells that may have changed. */
static void advance(GscGridSteps *self, gsize *first, gsize *end)
{
    guint buffer = (guint)self->experiment->view.buffer;
    *first = 0;
    *end = self->rows * self->columns;
    if (++self->step == self->count && self->final) {
        memcpy(self->values->data, self->final->data,
               MIN(gsc_array_get_size(self->values), gsc_array_get_size(self->final)));
    } else if (self->by_level) {
        apply_level(self, self->step - 1);
    } else if (self->step <= self->trace->passes->len) {
        const GscPass *pass = gsc_trace_get_pass(self->trace, self->step - 1);
        gsc_pass_apply(pass, buffer, self->values);
        gsize cells = *end;
        *end = 0;
        for (guint i = 0; i < pass->changes->len; i++) {
            const GscChange *change = &g_array_index(pass->changes, GscChange, i);
            if (change->buffer == buffer) {
                *first = MIN(change->offset, cells);
                *end = MIN(change->offset + change->values->length, cells);
            }
        }
    }
}

const GscArray *gsc_grid_steps_seek(GscGridSteps *self, guint step)
{
    if (step == self->count && self->final)
        return self->final;
    if (!self->values || step < self->step) {
        gsc_array_unref(self->values);
        self->values = gsc_trace_read_buffer(self->trace, self->experiment,
                                             (guint)self->experiment->view.buffer, 0);
        self->step = 0;
    }
    /* A level holds every cell, so there is no need to go through the ones before. */
    if (self->by_level && step > self->step)
        self->step = step - 1;
    for (gsize first = 0, end = 0; self->step < step;)
        advance(self, &first, &end);
    return self->values;
}

static void find_changes(GscGridSteps *self)
{
    const GscArray *start = gsc_grid_steps_seek(self, 0);
    g_autoptr(GscArray) before = gsc_array_new_copy(start->type, start->data, start->length);
    gsize size = gsc_type_get_size(start->type);
    self->first_change = g_new0(guint32, start->length);
    self->last_change = g_new0(guint32, start->length);
    while (self->step < self->count) {
        gsize first = 0, end = 0;
        advance(self, &first, &end);
        for (gsize cell = first; cell < end; cell++) {
            guint8 *old = (guint8 *)before->data + cell * size;
            const guint8 *now = (guint8 *)self->values->data + cell * size;
            if (memcmp(old, now, size) == 0)
                continue;
            memcpy(old, now, size);
            self->last_change[cell] = self->step;
            if (self->first_change[cell] == 0)
                self->first_change[cell] = self->step;
        }
    }
}

static GscArray *find_final(const GscExperiment *experiment, const GscTrace *trace)
{
    guint buffer = (guint)experiment->view.buffer;
    for (guint o = 0; o < experiment->outputs->len; o++) {
        const GscOutput *output = gsc_experiment_get_output(experiment, o);
        if (output->buffer == buffer &&
            output->length == gsc_experiment_get_buffer(experiment, buffer)->length)
            return gsc_array_ref(gsc_trace_get_output(trace, o));
    }
    return gsc_trace_read_buffer(trace, experiment, buffer, trace->passes->len);
}

GscGridSteps gsc_grid_steps_new(const GscExperiment *experiment, const GscTrace *trace)
{
    const GscView *view = &experiment->view;
    gsize recorded =
        MIN(gsc_experiment_get_buffer(experiment, (guint)view->buffer)->length, GSC_TRACE_VALUES);
    GscGridSteps self = {experiment, trace, CLAMP(view->columns, 1, recorded)};
    self.rows = CLAMP(view->rows, 1, recorded / self.columns);
    self.final = find_final(experiment, trace);
    self.count = MAX(trace->passes->len, 1);
    if (trace->passes->len == 1 && !gsc_trace_get_pass(trace, 0)->probes_cut) {
        self.levels = gsc_levels_new(gsc_trace_get_pass(trace, 0));
        self.by_level =
            self.levels.count > 1 && self.levels.n_groups == gsc_trace_get_pass(trace, 0)->groups;
        self.count = self.by_level ? self.levels.count : 1;
    }
    find_changes(&self);
    return self;
}

void gsc_grid_steps_clear(GscGridSteps *self)
{
    gsc_levels_clear(&self->levels);
    gsc_array_unref(self->final);
    gsc_array_unref(self->values);
    g_free(self->first_change);
    g_free(self->last_change);
}
