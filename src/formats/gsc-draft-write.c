/* Writing the experiment file. Whatever has its default value is left out. */
#include "formats/gsc-draft-file.h"

#include "base/gsc-error.h"
#include "base/gsc-json.h"
#include "base/gsc-numbers.h"
#include "base/gsc-text.h"
#include "model/gsc-draft-private.h"
#include "model/gsc-limits.h"

#include <glib/gi18n.h>

/* A longer list is written as strings of values, which read back in far less time and memory. */
#define MAX_PLAIN_VALUES 4096
#define VALUES_PER_STRING 32

const char *const gsc_expect_names[] = {"nothing", "values", "sum", "minimum", "maximum", NULL};
const char *const gsc_view_kind_names[] = {"buffers", "tree", "array", "grid", NULL};

static void write_count(GscJson *json, const char *key, guint64 value)
{
    if (value > 0)
        gsc_json_count(json, key, value);
}

static void write_flag(GscJson *json, const char *key, gboolean value)
{
    if (value)
        gsc_json_boolean(json, key, TRUE);
}

static void write_values(GscJson *json, const char *key, const GscArray *values)
{
    if (values->length <= MAX_PLAIN_VALUES) {
        gsc_json_values(json, key, values);
        return;
    }
    gsc_json_open(json, key, '[');
    for (gsize i = 0; i < values->length; i += VALUES_PER_STRING) {
        g_autofree char *row =
            gsc_numbers_format(values, i, MIN(VALUES_PER_STRING, values->length - i));
        gsc_json_string(json, NULL, row);
    }
    gsc_json_close(json, ']');
}

static void write_typed_values(GscJson *json, const char *key, const GscArray *values)
{
    if (!values)
        return;
    gsc_json_string(json, "type", gsc_type_get_name(values->type));
    write_values(json, key, values);
}

/* By name, unless an earlier buffer has the same. */
static void write_reference(GscJson *json, const char *key, const GscDraft *draft, int index)
{
    if (index < 0 || (guint)index >= draft->buffers->len)
        return;
    const char *name = gsc_draft_get_buffer(draft, index)->name;
    if (gsc_draft_find_buffer(draft, name) == index)
        gsc_json_string(json, key, name);
    else
        gsc_json_count(json, key, (guint)index);
}

static void write_buffer(GscJson *json, const GscDraftBuffer *buffer)
{
    const GscFill *fill = &buffer->fill;
    gsc_json_open(json, NULL, '{');
    gsc_json_string(json, "name", buffer->name);
    gsc_json_string(json, "type", gsc_type_get_name(buffer->type));
    gsc_json_count(json, "length", buffer->length);
    if (buffer->access != GSC_BUFFER_READ_WRITE)
        gsc_json_string(json, "access", gsc_access_names[buffer->access]);
    gsc_json_string(json, "contents", gsc_fill_kind_names[fill->kind]);
    if (fill->kind == GSC_FILL_VALUES && fill->values) {
        write_values(json, "values", fill->values);
        gsc_json_string(json, "origin", buffer->origin);
    } else if (fill->kind == GSC_FILL_RAMP) {
        gsc_json_number(json, "start", GSC_TYPE_DOUBLE, fill->start);
        gsc_json_number(json, "step", GSC_TYPE_DOUBLE, fill->step);
    } else if (fill->kind == GSC_FILL_RANDOM) {
        gsc_json_number(json, "low", GSC_TYPE_DOUBLE, fill->low);
        gsc_json_number(json, "high", GSC_TYPE_DOUBLE, fill->high);
        gsc_json_count(json, "seed", fill->seed);
    }
    gsc_json_close(json, '}');
}

static void write_arg(GscJson *json, const GscDraft *draft, const GscDraftArg *arg)
{
    gsc_json_open_flat(json, NULL, '{');
    gsc_json_string(json, "name", arg->name);
    if (arg->kind == GSC_ARG_BUFFER && arg->buffer < draft->buffers->len) {
        write_reference(json, "buffer", draft, (int)arg->buffer);
        write_flag(json, "const", arg->is_const);
    } else if (arg->kind == GSC_ARG_LOCAL) {
        gsc_json_count(json, "local_bytes", arg->local_bytes);
        write_flag(json, "per_item", arg->per_item);
    } else if (arg->kind == GSC_ARG_VALUE && arg->value) {
        write_typed_values(json, "value", arg->value);
    } else {
        write_flag(json, "null", TRUE);
    }
    gsc_json_close(json, '}');
}

static void write_index(GscJson *json, const char *key, int index)
{
    if (index >= 0)
        gsc_json_count(json, key, (guint)index);
}

static void write_launch(GscJson *json, const GscDraft *draft, const GscDraftLaunch *launch)
{
    gsc_json_open(json, NULL, '{');
    gsc_json_string(json, "kernel", launch->kernel);
    gsc_json_sizes(json, "global", launch->global, CLAMP(launch->dims, 1, 3));
    if (launch->local[0] > 0)
        gsc_json_sizes(json, "local", launch->local, CLAMP(launch->dims, 1, 3));
    gsc_json_open(json, "arguments", '[');
    for (guint i = 0; i < launch->args->len; i++)
        write_arg(json, draft, gsc_draft_launch_get_arg(launch, i));
    gsc_json_close(json, ']');
    if (launch->repeat.enabled) {
        gsc_json_open_flat(json, "repeat", '{');
        write_index(json, "from", launch->repeat.from);
        write_index(json, "to", launch->repeat.to);
        write_index(json, "count", launch->repeat.count);
        gsc_json_close(json, '}');
    }
    if (launch->partials.buffer != GSC_NO_BUFFER) {
        gsc_json_open_flat(json, "partials", '{');
        write_reference(json, "buffer", draft, launch->partials.buffer);
        gsc_json_count(json, "count", launch->partials.count);
        gsc_json_count(json, "stride", launch->partials.stride);
        gsc_json_close(json, '}');
    }
    gsc_json_close(json, '}');
}

static void write_output(GscJson *json, const GscDraft *draft, const GscDraftOutput *output)
{
    gsc_json_open(json, NULL, '{');
    gsc_json_string(json, "name", output->name);
    write_reference(json, "buffer", draft, (int)output->buffer);
    write_count(json, "offset", output->offset);
    write_count(json, "length", output->length);
    if (output->expect != GSC_EXPECT_NOTHING)
        gsc_json_string(json, "expect", gsc_expect_names[output->expect]);
    if (output->expect == GSC_EXPECT_VALUES)
        write_typed_values(json, "values", output->values);
    if (output->expect >= GSC_EXPECT_SUM)
        write_reference(json, "of", draft, (int)output->input);
    if (output->has_tolerance) {
        gsc_json_open_flat(json, "tolerance", '{');
        gsc_json_number(json, "absolute", GSC_TYPE_DOUBLE, output->absolute);
        gsc_json_number(json, "relative", GSC_TYPE_DOUBLE, output->relative);
        gsc_json_close(json, '}');
    }
    gsc_json_close(json, '}');
}

static void write_view(GscJson *json, const GscDraft *draft)
{
    const GscView *view = &draft->view;
    gsc_json_open(json, "view", '{');
    gsc_json_string(json, "kind", gsc_view_kind_names[view->kind]);
    write_reference(json, "buffer", draft, view->buffer);
    write_count(json, "columns", view->columns);
    write_count(json, "rows", view->rows);
    write_count(json, "group_columns", view->group_columns);
    write_count(json, "group_rows", view->group_rows);
    write_reference(json, "gave_up", draft, view->gave_up);
    write_flag(json, "item_stores", view->item_stores);
    write_flag(json, "additive", view->additive);
    write_typed_values(json, "expected", view->expected);
    gsc_json_close(json, '}');
}

static void write_program(GscJson *json, const GscDraft *draft)
{
    g_auto(GStrv) lines = g_strsplit(draft->source, "\n", -1);
    gsc_json_open(json, "source", '[');
    for (char **line = lines; *line; line++)
        gsc_json_string(json, NULL, *line);
    gsc_json_close(json, ']');
    gsc_json_string(json, "options", draft->options && *draft->options ? draft->options : NULL);
    gsc_json_string(json, "fallback_options", draft->fallback_options);
    gsc_json_string(json, "fallback_note", draft->fallback_note);
    gsc_json_string(json, "extension", draft->extension);
    write_flag(json, "probes", draft->instrumented);
    write_count(json, "widen_points", draft->widen_points);
}

char *gsc_draft_to_text(const GscDraft *self)
{
    GscJson json = gsc_json_new();
    gsc_json_string(&json, "format", GSC_DRAFT_FORMAT);
    gsc_json_count(&json, "version", GSC_DRAFT_VERSION);
    gsc_json_string(&json, "title", self->title);
    write_program(&json, self);
    gsc_json_open(&json, "buffers", '[');
    for (guint i = 0; i < self->buffers->len; i++)
        write_buffer(&json, gsc_draft_get_buffer(self, i));
    gsc_json_close(&json, ']');
    gsc_json_open(&json, "launches", '[');
    for (guint i = 0; i < self->launches->len; i++)
        write_launch(&json, self, gsc_draft_get_launch(self, i));
    gsc_json_close(&json, ']');
    gsc_json_open(&json, "outputs", '[');
    for (guint i = 0; i < self->outputs->len; i++)
        write_output(&json, self, gsc_draft_get_output(self, i));
    gsc_json_close(&json, ']');
    if (self->view.kind != GSC_VIEW_BUFFERS)
        write_view(&json, self);
    return gsc_json_finish(&json);
}

gboolean gsc_draft_save(const GscDraft *self, const char *path, GError **error)
{
    g_autofree char *text = gsc_draft_to_text(self);
    if (strlen(text) > GSC_MAX_DRAFT_FILE_BYTES)
        return gsc_fail(error, GSC_ERROR_INPUT, _("The file is bigger than the limit of %zu MiB."),
                        GSC_MAX_DRAFT_FILE_BYTES >> 20);
    return gsc_text_save(path, text, error);
}
