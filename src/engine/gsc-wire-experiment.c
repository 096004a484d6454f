#include "engine/gsc-wire.h"
#include "model/gsc-source.h"

static void wire_buffer(GscWire *self, GscBuffer *buffer)
{
    gsc_wire_string(self, &buffer->name);
    GSC_WIRE(self, buffer->type);
    GSC_WIRE(self, buffer->length);
    GSC_WIRE(self, buffer->access);
    gsc_wire_array(self, &buffer->unset);
    GSC_WIRE(self, buffer->fill.kind);
    gsc_wire_array(self, &buffer->fill.values);
    GSC_WIRE(self, buffer->fill.start);
    GSC_WIRE(self, buffer->fill.step);
    GSC_WIRE(self, buffer->fill.low);
    GSC_WIRE(self, buffer->fill.high);
    GSC_WIRE(self, buffer->fill.seed);
}

static void wire_launch(GscWire *self, GscLaunch *launch)
{
    gsc_wire_string(self, &launch->kernel);
    GSC_WIRE(self, launch->dims);
    GSC_WIRE(self, launch->global);
    GSC_WIRE(self, launch->local);
    GSC_WIRE(self, launch->offset);
    GSC_WIRE(self, launch->partials);
    gsc_wire_array(self, &launch->expected_partials);
    for (guint i = 0, n = gsc_wire_count(self, launch->args->len); i < n; i++) {
        if (self->reading)
            gsc_launch_add_null(launch);
        GscArg *arg = &g_array_index(launch->args, GscArg, i);
        GSC_WIRE(self, arg->kind);
        GSC_WIRE(self, arg->buffer);
        GSC_WIRE(self, arg->local_bytes);
        GSC_WIRE(self, arg->origin);
        GSC_WIRE(self, arg->size);
        gsc_wire_array(self, &arg->value);
    }
}

static void wire_output(GscWire *self, GscOutput *output)
{
    gsc_wire_string(self, &output->name);
    GSC_WIRE(self, output->buffer);
    GSC_WIRE(self, output->offset);
    GSC_WIRE(self, output->length);
    gsc_wire_array(self, &output->expected);
    GSC_WIRE(self, output->absolute);
    GSC_WIRE(self, output->relative);
}

static void wire_view(GscWire *self, GscView *view)
{
    GSC_WIRE(self, view->kind);
    GSC_WIRE(self, view->buffer);
    GSC_WIRE(self, view->columns);
    GSC_WIRE(self, view->rows);
    GSC_WIRE(self, view->group_columns);
    GSC_WIRE(self, view->group_rows);
    gsc_wire_array(self, &view->expected);
    GSC_WIRE(self, view->gave_up);
    GSC_WIRE(self, view->additive);
}

void gsc_wire_experiment(GscWire *self, GscExperiment *experiment)
{
    gsc_wire_string(self, &experiment->title);
    g_autofree char *unmarked = !self->reading && experiment->own_lines
                                    ? gsc_source_blank_line_marks(experiment->source)
                                    : NULL;
    gsc_wire_string(self, unmarked ? &unmarked : &experiment->source);
    gsc_wire_string(self, &experiment->file_name);
    gsc_wire_string(self, &experiment->options);
    gsc_wire_string(self, &experiment->include_dir);
    GSC_WIRE(self, experiment->own_options);
    gsc_wire_string(self, &experiment->fallback_options);
    gsc_wire_string(self, &experiment->fallback_note);
    gsc_wire_string(self, &experiment->extension);
    GSC_WIRE(self, experiment->bundled);
    GSC_WIRE(self, experiment->instrumented);
    for (guint i = 0, n = gsc_wire_count(self, experiment->buffers->len); i < n; i++) {
        if (self->reading)
            gsc_experiment_add_buffer(experiment, NULL, GSC_TYPE_UCHAR, 0, gsc_fill_unset());
        wire_buffer(self, gsc_experiment_get_buffer(experiment, i));
    }
    for (guint i = 0, n = gsc_wire_count(self, experiment->launches->len); i < n; i++) {
        if (self->reading)
            gsc_experiment_add_launch(experiment, NULL, 0, 0);
        wire_launch(self, gsc_experiment_get_launch(experiment, i));
    }
    for (guint i = 0, n = gsc_wire_count(self, experiment->outputs->len); i < n; i++) {
        if (self->reading)
            gsc_experiment_add_output(experiment, NULL, 0, 0, 0);
        wire_output(self, gsc_experiment_get_output(experiment, i));
    }
    wire_view(self, &experiment->view);
}
