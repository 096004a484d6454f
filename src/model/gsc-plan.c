#include "model/gsc-plan.h"

#include "base/gsc-error.h"
#include "base/gsc-numbers.h"
#include "base/gsc-text.h"

#include <glib/gi18n.h>

static void parameter_free(gpointer data)
{
    GscPlanParameter *parameter = data;
    g_free(parameter->name);
    g_free(parameter->value);
    g_free(parameter);
}

static void buffer_free(gpointer data)
{
    GscPlanBuffer *buffer = data;
    g_free(buffer->name);
    g_free(buffer->length);
    g_free(buffer->contents);
    g_free(buffer->origin);
    g_free(buffer->range);
    gsc_fill_clear(&buffer->fill);
    gsc_array_unref(buffer->unset);
    g_free(buffer);
}

static void arg_free(gpointer data)
{
    GscPlanArg *arg = data;
    g_free(arg->name);
    g_free(arg->type_name);
    g_free(arg->formula);
    gsc_array_unref(arg->value);
    g_free(arg);
}

static void launch_free(gpointer data)
{
    GscPlanLaunch *launch = data;
    g_free(launch->kernel);
    g_free(launch->global);
    g_free(launch->local);
    g_free(launch->takes);
    g_free(launch->width);
    g_free(launch->n_partials);
    g_strfreev(launch->loops);
    g_ptr_array_unref(launch->args);
    g_free(launch);
}

static void loop_free(gpointer data)
{
    GscPlanLoop *loop = data;
    g_free(loop->counter);
    g_free(loop->count);
    g_free(loop);
}

static void output_free(gpointer data)
{
    GscPlanOutput *output = data;
    g_free(output->name);
    g_free(output->offset);
    g_free(output->length);
    g_free(output->formula);
    gsc_array_unref(output->values);
    g_free(output);
}

/* Takes over `program`. */
static GscPlan *new_for_program(GscExperiment *program)
{
    GscPlan *self = g_new(GscPlan, 1);
    *self = (GscPlan){
        .program = program,
        .parameters = g_ptr_array_new_with_free_func(parameter_free),
        .buffers = g_ptr_array_new_with_free_func(buffer_free),
        .launches = g_ptr_array_new_with_free_func(launch_free),
        .loops = g_ptr_array_new_with_free_func(loop_free),
        .outputs = g_ptr_array_new_with_free_func(output_free),
        .tolerance = -1,
    };
    return self;
}

GscPlan *gsc_plan_new(const char *title, const char *source)
{
    g_autofree char *clean = gsc_text_clean(source ? source : "");
    return new_for_program(gsc_experiment_new(title ? title : "", clean));
}

void gsc_plan_free(GscPlan *self)
{
    gsc_experiment_unref(self->program);
    g_free(self->reference);
    g_free(self->reference_name);
    g_ptr_array_unref(self->parameters);
    g_ptr_array_unref(self->buffers);
    g_ptr_array_unref(self->launches);
    g_ptr_array_unref(self->loops);
    g_ptr_array_unref(self->outputs);
    g_free(self);
}

void gsc_plan_set_text(char **field, const char *text)
{
    char *copy = g_strdup(text);
    g_free(*field);
    *field = copy;
}

void gsc_plan_set_number(char **field, double number)
{
    gsc_plan_set_text(field, gsc_number_format(GSC_TYPE_DOUBLE, number).text);
}

/* Every part of a plan starts with its name. */
static int find_named(GPtrArray *list, const char *name)
{
    for (guint i = 0; i < list->len; i++) {
        if (g_strcmp0(*(char **)g_ptr_array_index(list, i), name) == 0)
            return (int)i;
    }
    return -1;
}

GscPlanParameter *gsc_plan_find_parameter(const GscPlan *self, const char *name)
{
    int index = find_named(self->parameters, name);
    return index < 0 ? NULL : g_ptr_array_index(self->parameters, index);
}

void gsc_plan_set_parameter(GscPlan *self, const char *name, const char *value)
{
    GscPlanParameter *parameter = gsc_plan_find_parameter(self, name);
    if (!parameter) {
        parameter = g_new0(GscPlanParameter, 1);
        parameter->name = g_strdup(name);
        g_ptr_array_add(self->parameters, parameter);
    }
    gsc_plan_set_text(&parameter->value, value);
}

void gsc_plan_set_parameter_number(GscPlan *self, const char *name, double value)
{
    gsc_plan_set_parameter(self, name, gsc_number_format(GSC_TYPE_DOUBLE, value).text);
}

int gsc_plan_find_buffer(const GscPlan *self, const char *name)
{
    return find_named(self->buffers, name);
}

guint gsc_plan_add_buffer(GscPlan *self, const char *name, GscType type, gsize length, GscFill fill)
{
    GscPlanBuffer *buffer = g_new(GscPlanBuffer, 1);
    *buffer = (GscPlanBuffer){g_strdup(name), type, g_strdup_printf("%zu", length), fill};
    for (guint number = 2; gsc_plan_find_buffer(self, buffer->name) != GSC_NO_BUFFER; number++) {
        g_free(buffer->name);
        buffer->name = g_strdup_printf("%s_%u", name, number);
    }
    g_ptr_array_add(self->buffers, buffer);
    return self->buffers->len - 1;
}

static void renumber(int *buffer, guint removed)
{
    *buffer = *buffer == (int)removed ? GSC_NO_BUFFER : *buffer - (*buffer > (int)removed);
}

void gsc_plan_remove_buffer(GscPlan *self, guint index)
{
    g_ptr_array_remove_index(self->buffers, index);
    for (guint i = 0; i < self->launches->len; i++) {
        GscPlanLaunch *launch = gsc_plan_get_launch(self, i);
        renumber(&launch->partials, index);
        for (guint a = 0; a < launch->args->len; a++) {
            GscPlanArg *arg = gsc_plan_launch_get_arg(launch, a);
            if (arg->kind == GSC_ARG_BUFFER && arg->buffer == index)
                arg->kind = GSC_ARG_NULL;
            arg->buffer -= arg->buffer > index;
        }
    }
    for (guint i = 0; i < self->loops->len; i++) {
        GscPlanLoop *loop = g_ptr_array_index(self->loops, i);
        renumber(&loop->swap[0], index);
        renumber(&loop->swap[1], index);
    }
    for (guint i = self->outputs->len; i-- > 0;) {
        GscPlanOutput *output = gsc_plan_get_output(self, i);
        if (output->buffer == index)
            g_ptr_array_remove_index(self->outputs, i);
        else
            output->buffer -= output->buffer > index;
    }
    renumber(&self->program->view.buffer, index);
    renumber(&self->program->view.gave_up, index);
}

gboolean gsc_plan_passes_buffer(const GscPlan *self, guint index, gboolean to_write)
{
    if (to_write && gsc_plan_get_buffer(self, index)->access == GSC_BUFFER_READ_ONLY)
        return FALSE;
    for (guint i = 0; i < self->launches->len; i++) {
        const GscPlanLaunch *launch = gsc_plan_get_launch(self, i);
        for (guint a = 0; a < launch->args->len; a++) {
            const GscPlanArg *arg = gsc_plan_launch_get_arg(launch, a);
            if (arg->kind == GSC_ARG_BUFFER && arg->buffer == index && !(to_write && arg->is_const))
                return TRUE;
        }
    }
    return FALSE;
}

void gsc_plan_buffer_set_fill(GscPlanBuffer *self, GscFill fill)
{
    gsc_fill_clear(&self->fill);
    g_clear_pointer(&self->origin, g_free);
    g_clear_pointer(&self->contents, g_free);
    g_clear_pointer(&self->unset, gsc_array_unref);
    self->guessed_contents = FALSE;
    self->fill = fill;
}

void gsc_plan_buffer_set_type(GscPlanBuffer *self, GscType type)
{
    g_autoptr(GscArray) old = self->fill.values;
    self->type = type;
    self->fill.values = old ? gsc_array_convert(old, type) : NULL;
}

GscPlanLaunch *gsc_plan_add_launch(GscPlan *self, const char *kernel)
{
    GscPlanLaunch *launch = g_new(GscPlanLaunch, 1);
    *launch = (GscPlanLaunch){
        .kernel = g_strdup(kernel),
        .global = g_strdup("1"),
        .local = g_strdup("1"),
        .args = g_ptr_array_new_with_free_func(arg_free),
        .repeat = {FALSE, GSC_NO_ARG, GSC_NO_ARG, GSC_NO_ARG},
        .partials = GSC_NO_BUFFER,
    };
    g_ptr_array_add(self->launches, launch);
    return launch;
}

void gsc_plan_launch_set_range(GscPlanLaunch *self, guint dims, const gsize *global,
                               const gsize *local)
{
    g_free(self->global);
    g_free(self->local);
    self->global = gsc_formula_format_range(global, dims);
    self->local = local[0] > 0 ? gsc_formula_format_range(local, dims) : NULL;
}

GscPlanArg *gsc_plan_launch_add_arg(GscPlanLaunch *self, const char *name, GscArgKind kind)
{
    GscPlanArg *arg = g_new(GscPlanArg, 1);
    *arg = (GscPlanArg){.name = g_strdup(name), .kind = kind};
    g_ptr_array_add(self->args, arg);
    return arg;
}

int gsc_plan_launch_find_arg(const GscPlanLaunch *self, const char *name)
{
    return find_named(self->args, name);
}

void gsc_plan_arg_set_parameter(GscPlanArg *self, const GscParameter *parameter)
{
    gsc_plan_set_text(&self->name, parameter->name);
    gsc_plan_set_text(&self->type_name, parameter->type_name);
    self->is_const = self->kind == GSC_ARG_BUFFER && parameter->is_const;
}

/* "3 -1" is two numbers, and "3 - 1" is a formula. */
static gboolean is_number_list(const char *text)
{
    g_autoptr(GscArray) values = gsc_numbers_parse(text, GSC_TYPE_DOUBLE, NULL);
    return values != NULL;
}

gboolean gsc_plan_arg_parse(GscPlanArg *self, const char *text, GError **error)
{
    GscType type = self->value->type;
    gsize lanes = self->value->length;
    if (!is_number_list(text)) {
        gsc_plan_set_text(&self->formula, text);
        self->guessed = FALSE;
        return TRUE;
    }
    g_autoptr(GscArray) values = gsc_numbers_parse(text, type, error);
    if (!values)
        return FALSE;
    /* A vector of three has the room of four. */
    if (values->length != 1 && values->length != lanes && !(values->length == 3 && lanes == 4))
        return gsc_fail(error, GSC_ERROR_INPUT,
                        ngettext("“%s” takes %zu value, not %zu.",
                                 "“%s” takes one value or %zu, not %zu.", lanes),
                        self->name ? self->name : "", lanes, values->length);
    gsc_array_unref(self->value);
    self->value = gsc_fill_to_array(&(GscFill){GSC_FILL_VALUES, values}, type, lanes);
    g_clear_pointer(&self->formula, g_free);
    self->guessed = FALSE;
    return TRUE;
}

GscPlanLoop *gsc_plan_add_loop(GscPlan *self, const char *counter, const char *count)
{
    GscPlanLoop *loop = g_new(GscPlanLoop, 1);
    *loop = (GscPlanLoop){g_strdup(counter), g_strdup(count), {GSC_NO_BUFFER, GSC_NO_BUFFER}};
    g_ptr_array_add(self->loops, loop);
    return loop;
}

GscPlanLoop *gsc_plan_find_loop(const GscPlan *self, const char *counter)
{
    int index = find_named(self->loops, counter);
    return index < 0 ? NULL : g_ptr_array_index(self->loops, index);
}

GscPlanOutput *gsc_plan_add_output(GscPlan *self, guint buffer)
{
    GscPlanOutput *output = g_new(GscPlanOutput, 1);
    *output = (GscPlanOutput){g_strdup(gsc_plan_get_buffer(self, buffer)->name), buffer};
    g_ptr_array_add(self->outputs, output);
    return output;
}

/* An output of that name, or else of the buffer of that name. */
static GscPlanOutput *get_output_named(GscPlan *self, const char *name, GError **error)
{
    int index = find_named(self->outputs, name), buffer = gsc_plan_find_buffer(self, name);
    if (index >= 0)
        return gsc_plan_get_output(self, (guint)index);
    if (buffer != GSC_NO_BUFFER)
        return gsc_plan_add_output(self, (guint)buffer);
    g_autofree const char **names = g_new0(const char *, self->buffers->len + 1);
    for (guint i = 0; i < self->buffers->len; i++)
        names[i] = gsc_plan_get_buffer(self, i)->name;
    g_autofree char *message = g_strdup_printf(_("There is no buffer “%s”."), name);
    gsc_fail_with_choices(error, GSC_ERROR_INPUT, message, names);
    return NULL;
}

/* Numbers are exact in the buffer's type where it holds them. */
static void set_right_side(GscPlanOutput *self, GscType type, const char *text)
{
    gsc_array_unref(self->values);
    self->values = gsc_type_is_float(type) ? NULL : gsc_numbers_parse(text, type, NULL);
    if (!self->values)
        self->values = gsc_numbers_parse(text, GSC_TYPE_DOUBLE, NULL);
    gsc_plan_set_text(&self->formula, self->values ? NULL : text);
    self->has_tolerance = FALSE;
}

gboolean gsc_plan_expect(GscPlan *self, const char *equation, GError **error)
{
    g_autoptr(GRegex) form =
        g_regex_new("^\\s*(?:(sum|product|min|max)\\s*\\()?\\s*(\\w+)\\s*"
                    "(?:\\[([^]:]+)(?::([^]]+))?\\])?\\s*(?(1)\\))\\s*==?\\s*(\\S.*?)\\s*$",
                    G_REGEX_RAW | G_REGEX_DOTALL, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(form, equation, 0, &match)) {
        g_autofree char *shown = gsc_text_excerpt(equation);
        return gsc_fail(error, GSC_ERROR_INPUT,
                        _("“%s” needs a form like total=sum(in), max(out)=max(in) or out=2*in."),
                        shown);
    }
    g_auto(GStrv) parts = g_match_info_fetch_all(match);
    const char *fold = parts[1], *offset = parts[3], *length = parts[4];
    GscPlanOutput *output = get_output_named(self, parts[2], error);
    if (!output)
        return FALSE;
    for (output->fold = GSC_N_FOLDS - 1; !g_str_equal(gsc_fold_get_name(output->fold), fold);)
        output->fold--;
    if (*offset) {
        gsc_plan_set_text(&output->offset, offset);
        gsc_plan_set_text(&output->length, *length ? length : "1");
    }
    set_right_side(output, gsc_plan_get_buffer(self, output->buffer)->type, parts[5]);
    return TRUE;
}

char *gsc_plan_output_get_equation(const GscPlanOutput *self)
{
    if (!self->formula && !self->values)
        return NULL;
    g_autofree char *right = self->formula
                                 ? g_strdup(self->formula)
                                 : gsc_numbers_format(self->values, 0, self->values->length);
    gboolean one = g_strcmp0(self->length, "1") == 0;
    g_autofree char *left =
        !self->offset || !self->length ? g_strdup(self->name)
        : one                          ? g_strdup_printf("%s[%s]", self->name, self->offset)
              : g_strdup_printf("%s[%s:%s]", self->name, self->offset, self->length);
    if (self->fold == GSC_FOLD_NONE)
        return g_strdup_printf("%s=%s", left, right);
    return g_strdup_printf("%s(%s)=%s", gsc_fold_get_name(self->fold), left, right);
}

static void adopt_launch(GscPlan *self, const GscLaunch *from)
{
    GscPlanLaunch *launch = gsc_plan_add_launch(self, from->kernel);
    gsc_plan_launch_set_range(launch, from->dims, from->global, from->local);
    memcpy(launch->offset, from->offset, sizeof launch->offset);
    launch->partials = from->partials.buffer;
    if (launch->partials != GSC_NO_BUFFER) {
        launch->n_partials = g_strdup_printf("%zu", from->partials.count);
        launch->width = g_strdup_printf("%zu", from->partials.stride);
    }
    for (guint i = 0; i < from->args->len; i++) {
        const GscArg *given = &g_array_index(from->args, GscArg, i);
        GscPlanArg *arg = gsc_plan_launch_add_arg(launch, NULL, given->kind);
        arg->buffer = given->buffer;
        arg->origin = given->origin;
        arg->size = given->size;
        arg->value = gsc_array_ref(given->value);
        if (given->kind == GSC_ARG_LOCAL)
            arg->formula = g_strdup_printf("%zu", given->local_bytes);
    }
}

static void adopt_output(GscPlan *self, const GscOutput *from)
{
    GscPlanOutput *output = gsc_plan_add_output(self, from->buffer);
    gsc_plan_set_text(&output->name, from->name);
    output->offset = from->offset > 0 ? g_strdup_printf("%zu", from->offset) : NULL;
    output->length = g_strdup_printf("%zu", from->length);
    output->values = gsc_array_ref(from->folded ? from->folded : from->expected);
    output->fold = from->fold;
    output->has_tolerance = output->values != NULL;
    output->absolute = from->absolute;
    output->relative = from->relative;
}

GscPlan *gsc_plan_new_from_experiment(const GscExperiment *experiment)
{
    GscExperiment *program = gsc_experiment_copy(experiment);
    g_ptr_array_set_size(program->buffers, 0);
    g_ptr_array_set_size(program->launches, 0);
    g_ptr_array_set_size(program->outputs, 0);
    g_clear_pointer(&program->earlier_source, g_free);
    g_clear_pointer(&program->widened_source, g_free);
    program->bundled = FALSE;
    GscPlan *self = new_for_program(program);
    self->only_listed = experiment->outputs->len > 0;
    for (guint i = 0; i < experiment->buffers->len; i++) {
        const GscBuffer *from = gsc_experiment_get_buffer(experiment, i);
        gsc_plan_add_buffer(self, from->name, from->type, from->length, gsc_fill_copy(&from->fill));
        gsc_plan_get_buffer(self, i)->access = from->access;
        gsc_plan_get_buffer(self, i)->unset = gsc_array_ref(from->unset);
    }
    for (guint i = 0; i < experiment->launches->len; i++)
        adopt_launch(self, gsc_experiment_get_launch(experiment, i));
    for (guint i = 0; i < experiment->outputs->len; i++)
        adopt_output(self, gsc_experiment_get_output(experiment, i));
    return self;
}

static gpointer copy_buffer(gconstpointer from, gpointer unused)
{
    GscPlanBuffer *buffer = g_memdup2(from, sizeof *buffer);
    buffer->name = g_strdup(buffer->name);
    buffer->length = g_strdup(buffer->length);
    buffer->contents = g_strdup(buffer->contents);
    buffer->origin = g_strdup(buffer->origin);
    buffer->range = g_strdup(buffer->range);
    gsc_array_ref(buffer->fill.values);
    gsc_array_ref(buffer->unset);
    return buffer;
}

static gpointer copy_arg(gconstpointer from, gpointer unused)
{
    GscPlanArg *arg = g_memdup2(from, sizeof *arg);
    arg->name = g_strdup(arg->name);
    arg->type_name = g_strdup(arg->type_name);
    arg->formula = g_strdup(arg->formula);
    gsc_array_ref(arg->value);
    return arg;
}

static gpointer copy_launch(gconstpointer from, gpointer unused)
{
    GscPlanLaunch *launch = g_memdup2(from, sizeof *launch);
    launch->kernel = g_strdup(launch->kernel);
    launch->global = g_strdup(launch->global);
    launch->local = g_strdup(launch->local);
    launch->takes = g_strdup(launch->takes);
    launch->width = g_strdup(launch->width);
    launch->n_partials = g_strdup(launch->n_partials);
    launch->loops = g_strdupv(launch->loops);
    launch->args = g_ptr_array_copy(launch->args, copy_arg, NULL);
    return launch;
}

static gpointer copy_loop(gconstpointer from, gpointer unused)
{
    GscPlanLoop *loop = g_memdup2(from, sizeof *loop);
    loop->counter = g_strdup(loop->counter);
    loop->count = g_strdup(loop->count);
    return loop;
}

static gpointer copy_output(gconstpointer from, gpointer unused)
{
    GscPlanOutput *output = g_memdup2(from, sizeof *output);
    output->name = g_strdup(output->name);
    output->offset = g_strdup(output->offset);
    output->length = g_strdup(output->length);
    output->formula = g_strdup(output->formula);
    gsc_array_ref(output->values);
    return output;
}

GscPlan *gsc_plan_copy(const GscPlan *self)
{
    GscPlan *copy = new_for_program(gsc_experiment_copy(self->program));
    copy->reference = g_strdup(self->reference);
    copy->reference_name = g_strdup(self->reference_name);
    copy->tolerance = self->tolerance;
    copy->only_listed = self->only_listed;
    for (guint i = 0; i < self->parameters->len; i++) {
        const GscPlanParameter *parameter = g_ptr_array_index(self->parameters, i);
        gsc_plan_set_parameter(copy, parameter->name, parameter->value);
    }
    g_ptr_array_extend(copy->buffers, self->buffers, copy_buffer, NULL);
    g_ptr_array_extend(copy->launches, self->launches, copy_launch, NULL);
    g_ptr_array_extend(copy->loops, self->loops, copy_loop, NULL);
    g_ptr_array_extend(copy->outputs, self->outputs, copy_output, NULL);
    return copy;
}
