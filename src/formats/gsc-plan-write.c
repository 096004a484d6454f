/* Writing the experiment file. Whatever has its default value is left out. */
#include "formats/gsc-plan-file.h"

#include "base/gsc-error.h"
#include "base/gsc-json.h"
#include "base/gsc-numbers.h"
#include "base/gsc-text.h"
#include "model/gsc-limits.h"

#include <glib/gi18n.h>

/* A longer list is written as strings of values, which read back in far less time and memory. */
#define MAX_PLAIN_VALUES 4096
#define VALUES_PER_STRING 32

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

/* A formula that is just a number, or with `is_range` a few of them, is written as numbers. */
static void write_sizes(GscJson *json, const char *key, const char *text, gboolean is_range)
{
    gsize sizes[3];
    guint dims = 0;
    g_autofree char *plain = text && gsc_formula_evaluate_range(text, NULL, sizes, &dims, NULL)
                                 ? gsc_formula_format_range(sizes, dims)
                                 : NULL;
    if (!plain || !g_str_equal(plain, text) || (dims > 1 && !is_range))
        gsc_json_string(json, key, text);
    else if (is_range)
        gsc_json_sizes(json, key, sizes, dims);
    else
        gsc_json_count(json, key, sizes[0]);
}

static void write_guesses(GscJson *json, const char *first, const char *second)
{
    g_autofree char *words = g_strjoin(", ", first ? first : second, first ? second : NULL, NULL);
    gsc_json_string(json, "guessed", *words ? words : NULL);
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
static void write_reference(GscJson *json, const char *key, const GscPlan *plan, int index)
{
    if (index < 0 || (guint)index >= plan->buffers->len)
        return;
    const char *name = gsc_plan_get_buffer(plan, index)->name;
    if (gsc_plan_find_buffer(plan, name) == index)
        gsc_json_string(json, key, name);
    else
        gsc_json_count(json, key, (guint)index);
}

static void write_buffer(GscJson *json, const GscPlanBuffer *buffer)
{
    const GscFill *fill = &buffer->fill;
    gsc_json_open(json, NULL, '{');
    gsc_json_string(json, "name", buffer->name);
    gsc_json_string(json, "type", gsc_type_get_name(buffer->type));
    write_sizes(json, "length", buffer->length ? buffer->length : "", FALSE);
    write_guesses(json, buffer->guessed_length ? "length" : NULL,
                  buffer->guessed_contents ? "contents" : NULL);
    if (buffer->unset)
        write_values(json, "unset_bytes", buffer->unset);
    write_flag(json, "varied", buffer->varied);
    gsc_json_string(json, "range", buffer->range);
    if (buffer->access != GSC_BUFFER_READ_WRITE)
        gsc_json_string(json, "access", gsc_access_names[buffer->access]);
    gsc_json_string(json, "contents", buffer->contents ? NULL : gsc_fill_kind_names[fill->kind]);
    if (buffer->contents) {
        gsc_json_string(json, "formula", buffer->contents);
    } else if (fill->kind == GSC_FILL_VALUES && fill->values) {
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

static void write_arg(GscJson *json, const GscPlan *plan, const GscPlanArg *arg)
{
    gsc_json_open_flat(json, NULL, '{');
    gsc_json_string(json, "name", arg->name);
    if (arg->kind == GSC_ARG_BUFFER && arg->buffer < plan->buffers->len) {
        write_reference(json, "buffer", plan, (int)arg->buffer);
        write_flag(json, "const", arg->is_const);
        write_count(json, "origin", arg->origin);
        write_count(json, "size", arg->size);
    } else if (arg->kind == GSC_ARG_LOCAL) {
        write_sizes(json, "local_bytes", arg->formula ? arg->formula : "", FALSE);
        write_flag(json, "per_item", arg->per_item);
    } else if (arg->kind == GSC_ARG_VALUE && arg->value) {
        write_typed_values(json, "value", arg->value);
        gsc_json_string(json, "formula", arg->formula);
    } else {
        write_flag(json, "null", TRUE);
    }
    write_flag(json, "guessed", arg->guessed);
    gsc_json_close(json, '}');
}

static void write_index(GscJson *json, const char *key, int index)
{
    if (index >= 0)
        gsc_json_count(json, key, (guint)index);
}

static void write_launch(GscJson *json, const GscPlan *plan, const GscPlanLaunch *launch)
{
    gsc_json_open(json, NULL, '{');
    gsc_json_string(json, "kernel", launch->kernel);
    write_sizes(json, "global", launch->global ? launch->global : "", TRUE);
    write_sizes(json, "local", launch->local, TRUE);
    if (launch->offset[0] || launch->offset[1] || launch->offset[2])
        gsc_json_sizes(json, "offset", launch->offset, 3);
    write_guesses(json, launch->guessed_global ? "global" : NULL,
                  launch->guessed_local ? "local" : NULL);
    g_autofree char *loops =
        launch->loops && *launch->loops ? g_strjoinv(", ", launch->loops) : NULL;
    gsc_json_string(json, "loop", loops);
    gsc_json_open(json, "arguments", '[');
    for (guint i = 0; i < launch->args->len; i++)
        write_arg(json, plan, gsc_plan_launch_get_arg(launch, i));
    gsc_json_close(json, ']');
    if (launch->repeat.enabled) {
        gsc_json_open_flat(json, "repeat", '{');
        write_index(json, "from", launch->repeat.from);
        write_index(json, "to", launch->repeat.to);
        write_index(json, "count", launch->repeat.count);
        write_flag(json, "fresh", launch->repeat.fresh);
        write_sizes(json, "takes", launch->takes, FALSE);
        write_sizes(json, "width", launch->width, FALSE);
        gsc_json_close(json, '}');
    }
    if (launch->partials != GSC_NO_BUFFER) {
        gsc_json_open_flat(json, "partials", '{');
        write_reference(json, "buffer", plan, launch->partials);
        write_sizes(json, "count", launch->n_partials, FALSE);
        write_sizes(json, "stride", launch->width, FALSE);
        gsc_json_close(json, '}');
    }
    gsc_json_close(json, '}');
}

static void write_output(GscJson *json, const GscPlan *plan, const GscPlanOutput *output)
{
    gsc_json_open(json, NULL, '{');
    gsc_json_string(json, "name", output->name);
    write_reference(json, "buffer", plan, (int)output->buffer);
    write_sizes(json, "offset", output->offset, FALSE);
    write_sizes(json, "length", output->length, FALSE);
    gsc_json_string(json, "formula", output->formula);
    if (output->values && !output->formula) {
        gsc_json_string(json, "expect", "values");
        write_typed_values(json, "values", output->values);
    }
    if (output->fold != GSC_FOLD_NONE)
        gsc_json_string(json, "fold", gsc_fold_get_name(output->fold));
    if (output->has_tolerance) {
        gsc_json_open_flat(json, "tolerance", '{');
        gsc_json_number(json, "absolute", GSC_TYPE_DOUBLE, output->absolute);
        gsc_json_number(json, "relative", GSC_TYPE_DOUBLE, output->relative);
        gsc_json_close(json, '}');
    }
    gsc_json_close(json, '}');
}

static void write_view(GscJson *json, const GscPlan *plan)
{
    const GscView *view = &plan->program->view;
    gsc_json_open(json, "view", '{');
    gsc_json_string(json, "kind", gsc_plan_view_names[view->kind]);
    write_reference(json, "buffer", plan, view->buffer);
    write_count(json, "columns", view->columns);
    write_count(json, "rows", view->rows);
    write_count(json, "group_columns", view->group_columns);
    write_count(json, "group_rows", view->group_rows);
    write_reference(json, "gave_up", plan, view->gave_up);
    write_flag(json, "additive", view->additive);
    write_typed_values(json, "expected", view->expected);
    gsc_json_close(json, '}');
}

static void write_source(GscJson *json, const char *source)
{
    g_auto(GStrv) lines = g_strsplit(source, "\n", -1);
    gsc_json_open(json, "source", '[');
    for (char **line = lines; *line; line++)
        gsc_json_string(json, NULL, *line);
    gsc_json_close(json, ']');
}

static void write_parameters(GscJson *json, const GscPlan *plan)
{
    gsc_json_open(json, "parameters", '[');
    for (guint i = 0; i < plan->parameters->len; i++) {
        const GscPlanParameter *parameter = g_ptr_array_index(plan->parameters, i);
        gsc_json_open_flat(json, NULL, '{');
        gsc_json_string(json, "name", parameter->name);
        write_sizes(json, "value", parameter->value, FALSE);
        gsc_json_close(json, '}');
    }
    gsc_json_close(json, ']');
}

static void write_loops(GscJson *json, const GscPlan *plan)
{
    gsc_json_open(json, "loops", '[');
    for (guint i = 0; i < plan->loops->len; i++) {
        const GscPlanLoop *loop = g_ptr_array_index(plan->loops, i);
        gsc_json_open_flat(json, NULL, '{');
        gsc_json_string(json, "counter", loop->counter);
        write_sizes(json, "count", loop->count, FALSE);
        write_reference(json, "swap", plan, loop->swap[0]);
        write_reference(json, "with", plan, loop->swap[1]);
        gsc_json_close(json, '}');
    }
    gsc_json_close(json, ']');
}

static void write_expectation(GscJson *json, const GscPlan *plan)
{
    gsc_json_open(json, "outputs", '[');
    for (guint i = 0; i < plan->outputs->len; i++)
        write_output(json, plan, gsc_plan_get_output(plan, i));
    gsc_json_close(json, ']');
    if (plan->only_listed != (plan->outputs->len > 0))
        gsc_json_boolean(json, "only_listed", plan->only_listed);
    if (plan->tolerance >= 0)
        gsc_json_number(json, "tolerance", GSC_TYPE_DOUBLE, plan->tolerance);
    if (plan->reference) {
        gsc_json_open(json, "reference", '{');
        gsc_json_string(json, "name", plan->reference_name);
        write_source(json, plan->reference);
        gsc_json_close(json, '}');
    }
}

static void write_program(GscJson *json, const GscPlan *plan)
{
    write_source(json, plan->program->source);
    gsc_json_string(json, "options",
                    plan->program->options && *plan->program->options ? plan->program->options
                                                                      : NULL);
    gsc_json_string(json, "fallback_options", plan->program->fallback_options);
    gsc_json_string(json, "fallback_note", plan->program->fallback_note);
    gsc_json_string(json, "extension", plan->program->extension);
    write_flag(json, "probes", plan->program->instrumented);
}

char *gsc_plan_to_text(const GscPlan *self)
{
    GscJson json = gsc_json_new();
    gsc_json_string(&json, "format", GSC_PLAN_FORMAT);
    gsc_json_count(&json, "version", GSC_PLAN_VERSION);
    gsc_json_string(&json, "title", self->program->title);
    write_program(&json, self);
    if (self->parameters->len > 0)
        write_parameters(&json, self);
    gsc_json_open(&json, "buffers", '[');
    for (guint i = 0; i < self->buffers->len; i++)
        write_buffer(&json, gsc_plan_get_buffer(self, i));
    gsc_json_close(&json, ']');
    gsc_json_open(&json, "launches", '[');
    for (guint i = 0; i < self->launches->len; i++)
        write_launch(&json, self, gsc_plan_get_launch(self, i));
    gsc_json_close(&json, ']');
    if (self->loops->len > 0)
        write_loops(&json, self);
    write_expectation(&json, self);
    if (self->program->view.kind != GSC_VIEW_BUFFERS)
        write_view(&json, self);
    return gsc_json_finish(&json);
}

gboolean gsc_plan_save(const GscPlan *self, const char *path, GError **error)
{
    g_autofree char *text = gsc_plan_to_text(self);
    if (strlen(text) > GSC_MAX_PLAN_FILE_BYTES)
        return gsc_fail(error, GSC_ERROR_INPUT, _("The file is bigger than the limit of %zu MiB."),
                        GSC_MAX_PLAN_FILE_BYTES >> 20);
    return gsc_text_save(path, text, error);
}
