/* Reading the experiment file.
 *
 * Each getter takes its key out of the object, so whatever is left at the end is unknown. The first
 * error sticks, and the getters go on giving defaults, so the code reads like the format. */
#include "formats/gsc-plan-file.h"

#include "base/gsc-error.h"
#include "base/gsc-json.h"
#include "base/gsc-numbers.h"
#include "base/gsc-text.h"
#include "model/gsc-limits.h"
#include "model/gsc-options.h"
#include "model/gsc-plan-build.h"

#include <glib/gi18n.h>
#include <math.h>

const char *const gsc_plan_view_names[] = {"buffers", "tree", "array", "grid", NULL};

/* One JSON object. */
typedef struct {
    JsonObject *members;
    const char *path; /* such as "launches[0].", to go before a key */
    GscPlan *plan;
    GError **error; /* never NULL */
    guint64 version;
} Object;

typedef void (*ReadFunc)(Object *self, gpointer data);

static void fail(Object *self, const char *key, const char *cause)
{
    g_autofree char *shown = gsc_text_excerpt(key);
    if (!*self->error)
        gsc_fail(self->error, GSC_ERROR_INPUT, "%s%s: %s", self->path, shown, cause);
}

static gboolean has(const Object *self, const char *key)
{
    return json_object_has_member(self->members, key);
}

static void require(Object *self, const char *key)
{
    if (!has(self, key))
        fail(self, key, _("This key is missing."));
}

static JsonNode *take(Object *self, const char *key)
{
    JsonNode *node = *self->error ? NULL : json_object_get_member(self->members, key);
    if (!node)
        return NULL;
    json_node_ref(node);
    json_object_remove_member(self->members, key);
    return node;
}

static gboolean holds(JsonNode *node, GType type)
{
    return JSON_NODE_HOLDS_VALUE(node) && json_node_get_value_type(node) == type;
}

static char *take_string(Object *self, const char *key)
{
    g_autoptr(JsonNode) node = take(self, key);
    if (node && holds(node, G_TYPE_STRING))
        return json_node_dup_string(node);
    if (node)
        fail(self, key, _("This must be a string."));
    return NULL;
}

/* Leaves `text` as it is if the key is missing. */
static void replace_string(Object *self, const char *key, char **text)
{
    char *value = take_string(self, key);
    if (value) {
        g_free(*text);
        *text = value;
    }
}

static gboolean take_flag(Object *self, const char *key)
{
    g_autoptr(JsonNode) node = take(self, key);
    if (node && !holds(node, G_TYPE_BOOLEAN))
        fail(self, key, _("This must be true or false."));
    return node && !*self->error && json_node_get_boolean(node);
}

static guint take_choice(Object *self, const char *key, const char *const *names)
{
    g_autofree char *word = take_string(self, key);
    for (guint i = 0; names[i]; i++) {
        if (!word || g_str_equal(word, names[i]))
            return i;
    }
    g_autofree char *list = g_strjoinv(", ", (char **)names);
    g_autofree char *cause = g_strdup_printf(_("This must be one of: %s."), list);
    fail(self, key, cause);
    return 0;
}

static GscType take_type(Object *self)
{
    const char *names[GSC_N_TYPES + 1] = {0};
    for (GscType type = 0; type < GSC_N_TYPES; type++)
        names[type] = gsc_type_get_name(type);
    require(self, "type");
    return take_choice(self, "type", names);
}

static gboolean append_numbers(GString *text, JsonNode *node)
{
    if (holds(node, G_TYPE_INT64))
        g_string_append_printf(text, "%" G_GINT64_FORMAT, json_node_get_int(node));
    else if (holds(node, G_TYPE_DOUBLE) && isfinite(json_node_get_double(node)))
        g_string_append(text, gsc_number_format(GSC_TYPE_DOUBLE, json_node_get_double(node)).text);
    else if (holds(node, G_TYPE_STRING))
        g_string_append(text, json_node_get_string(node));
    else
        return FALSE;
    g_string_append_c(text, ' ');
    return TRUE;
}

/* A number, a string of numbers parted by spaces, or an array of either. */
static GscArray *take_values(Object *self, const char *key, GscType type)
{
    g_autoptr(JsonNode) node = take(self, key);
    if (!node)
        return NULL;
    g_autoptr(GString) text = g_string_new(NULL);
    JsonArray *array = JSON_NODE_HOLDS_ARRAY(node) ? json_node_get_array(node) : NULL;
    gboolean ok = array || append_numbers(text, node);
    for (guint i = 0; array && ok && i < json_array_get_length(array); i++)
        ok = append_numbers(text, json_array_get_element(array, i));

    g_autoptr(GscArray) room = gsc_array_new(type, MIN(text->len / 2, GSC_MAX_NUMBERS));
    g_autoptr(GError) cause = NULL;
    gsize count = 0;
    char *rest = NULL;
    for (char *word = strtok_r(text->str, " ", &rest); ok && word;
         word = strtok_r(NULL, " ", &rest))
        ok = count < room->length
                 ? gsc_number_parse(word, room, count++, &cause)
                 : gsc_fail(&cause, GSC_ERROR_INPUT,
                            _("There are more numbers than the limit of %zu."), GSC_MAX_NUMBERS);
    if (ok && count > 0)
        return gsc_array_new_copy(type, room->data, count);
    fail(self, key, cause ? cause->message : _("This must be a number or a list of numbers."));
    return NULL;
}

static GscArray *take_one(Object *self, const char *key, GscType type)
{
    g_autoptr(GscArray) values = take_values(self, key, type);
    if (values && values->length > 1)
        fail(self, key, _("This must be a single number."));
    return g_steal_pointer(&values);
}

static guint64 take_count(Object *self, const char *key, guint64 otherwise)
{
    g_autoptr(GscArray) value = take_one(self, key, GSC_TYPE_ULONG);
    return value ? gsc_array_get_bits(value, 0) : otherwise;
}

static double take_number(Object *self, const char *key, double otherwise)
{
    g_autoptr(GscArray) value = take_one(self, key, GSC_TYPE_DOUBLE);
    return value ? gsc_array_get(value, 0) : otherwise;
}

/* Up to `max` whole numbers; or a string, which is a formula from version 2 on. */
static void replace_sizes(Object *self, const char *key, guint max, char **text)
{
    if (self->version > 1 && has(self, key) &&
        holds(json_object_get_member(self->members, key), G_TYPE_STRING)) {
        replace_string(self, key, text);
        return;
    }
    g_autoptr(GscArray) sizes =
        max > 1 ? take_values(self, key, GSC_TYPE_ULONG) : take_one(self, key, GSC_TYPE_ULONG);
    if (sizes && sizes->length > max)
        fail(self, key,
             _("The global and local sizes must have the same one to three dimensions."));
    if (sizes) {
        g_free(*text);
        *text = g_strdelimit(gsc_numbers_format(sizes, 0, sizes->length), " ", 'x');
    }
}

static GStrv take_words(Object *self, const char *key)
{
    g_autofree char *text = take_string(self, key);
    return text ? gsc_formula_split(text) : NULL;
}

static gboolean has_word(GStrv words, const char *word)
{
    return words && g_strv_contains((const char *const *)words, word);
}

static int take_index(Object *self, const char *key)
{
    g_autoptr(GscArray) value = take_one(self, key, GSC_TYPE_USHORT);
    return value ? (int)gsc_array_get(value, 0) : -1;
}

static int take_reference(Object *self, const char *key)
{
    if (!has(self, key))
        return GSC_NO_BUFFER;
    g_autofree char *name = holds(json_object_get_member(self->members, key), G_TYPE_STRING)
                                ? take_string(self, key)
                                : NULL;
    int index = name ? gsc_plan_find_buffer(self->plan, name) : take_index(self, key);
    if (index >= 0 && (guint)index < self->plan->buffers->len)
        return index;
    fail(self, key, _("There is no such buffer."));
    return GSC_NO_BUFFER;
}

/* `place` is where the node is within `parent`. */
static void read_object(Object *parent, const char *place, JsonNode *node, ReadFunc read,
                        gpointer data)
{
    if (!JSON_NODE_HOLDS_OBJECT(node)) {
        fail(parent, place, _("This must be an object."));
        return;
    }
    g_autofree char *path = g_strconcat(parent->path, place, *place ? "." : "", NULL);
    Object self = {json_node_get_object(node), path, parent->plan, parent->error, parent->version};
    read(&self, data);
    g_autoptr(GList) left = json_object_get_members(self.members);
    if (left)
        fail(&self, left->data, _("This key is unknown, or does not belong with the others."));
}

static void take_object(Object *self, const char *key, ReadFunc read, gpointer data)
{
    g_autoptr(JsonNode) node = take(self, key);
    if (node)
        read_object(self, key, node, read, data);
}

static void take_objects(Object *self, const char *key, guint limit, ReadFunc read, gpointer data)
{
    g_autoptr(JsonNode) node = take(self, key);
    if (!node)
        return;
    JsonArray *array = JSON_NODE_HOLDS_ARRAY(node) ? json_node_get_array(node) : NULL;
    if (!array || json_array_get_length(array) > limit) {
        g_autofree char *cause =
            g_strdup_printf(_("This must be a list, of length %u at most."), limit);
        fail(self, key, cause);
    }
    for (guint i = 0; !*self->error && i < json_array_get_length(array); i++) {
        g_autofree char *place = g_strdup_printf("%s[%u]", key, i);
        read_object(self, place, json_array_get_element(array, i), read, data);
    }
}

static void read_buffer(Object *self, gpointer unused)
{
    guint index = gsc_plan_add_buffer(self->plan, "", GSC_TYPE_INT, 0, gsc_fill_unset());
    GscPlanBuffer *buffer = gsc_plan_get_buffer(self->plan, index);
    GscFill *fill = &buffer->fill;
    require(self, "name");
    require(self, "length");
    if (!has(self, "formula"))
        require(self, "contents");
    replace_string(self, "name", &buffer->name);
    buffer->type = take_type(self);
    replace_sizes(self, "length", 1, &buffer->length);
    buffer->contents = take_string(self, "formula");
    buffer->unset = take_values(self, "unset_bytes", GSC_TYPE_UCHAR);
    buffer->varied = take_flag(self, "varied");
    buffer->range = take_string(self, "range");
    g_auto(GStrv) guessed = take_words(self, "guessed");
    buffer->guessed_length = has_word(guessed, "length");
    buffer->guessed_contents = has_word(guessed, "contents");
    buffer->access = take_choice(self, "access", gsc_access_names);
    fill->kind = take_choice(self, "contents", gsc_fill_kind_names);
    if (fill->kind == GSC_FILL_VALUES) {
        fill->values = take_values(self, "values", buffer->type);
        buffer->origin = take_string(self, "origin");
    } else if (fill->kind == GSC_FILL_RAMP) {
        fill->start = take_number(self, "start", 0);
        fill->step = take_number(self, "step", 1);
    } else if (fill->kind == GSC_FILL_RANDOM) {
        fill->low = take_number(self, "low", 0);
        fill->high = take_number(self, "high", 1);
        fill->seed = take_count(self, "seed", 1);
    }
}

static void read_arg(Object *self, gpointer launch)
{
    GscPlanArg *arg = gsc_plan_launch_add_arg(launch, NULL, GSC_ARG_NULL);
    arg->name = take_string(self, "name");
    arg->guessed = take_flag(self, "guessed");
    if (has(self, "buffer")) {
        arg->kind = GSC_ARG_BUFFER;
        arg->buffer = (guint)take_reference(self, "buffer");
        arg->is_const = take_flag(self, "const");
        arg->origin = take_count(self, "origin", 0);
        arg->size = take_count(self, "size", 0);
    } else if (has(self, "local_bytes")) {
        arg->kind = GSC_ARG_LOCAL;
        replace_sizes(self, "local_bytes", 1, &arg->formula);
        arg->per_item = take_flag(self, "per_item");
    } else if (has(self, "value") || has(self, "formula")) {
        GscType type = take_type(self);
        arg->kind = GSC_ARG_VALUE;
        arg->value = has(self, "value") ? take_values(self, "value", type) : gsc_array_new(type, 1);
        arg->formula = take_string(self, "formula");
    } else if (!take_flag(self, "null")) {
        fail(self, "buffer",
             _("An argument needs one of the keys buffer, local_bytes, value and null."));
    }
}

static void read_repeat(Object *self, gpointer data)
{
    GscPlanLaunch *launch = data;
    launch->repeat.enabled = TRUE;
    launch->repeat.from = take_index(self, "from");
    launch->repeat.to = take_index(self, "to");
    launch->repeat.count = take_index(self, "count");
    launch->repeat.fresh = take_flag(self, "fresh");
    replace_sizes(self, "takes", 1, &launch->takes);
    replace_sizes(self, "width", 1, &launch->width);
}

static void read_partials(Object *self, gpointer data)
{
    GscPlanLaunch *launch = data;
    launch->partials = take_reference(self, "buffer");
    launch->n_partials = g_strdup("1");
    replace_sizes(self, "count", 1, &launch->n_partials);
    replace_sizes(self, "stride", 1, &launch->width);
}

/* In version 1 a range was rounded up to whole groups under any standard. */
static void keep_groups_whole(Object *self, GscPlanLaunch *launch)
{
    gsize global[3], local[3];
    guint dims = gsc_plan_get_range(self->plan, launch, global, local);
    for (guint d = 0; d < dims; d++)
        global[d] = local[d] > 0 ? gsc_divide_up(global[d], local[d]) * local[d] : global[d];
    if (dims > 0)
        gsc_plan_launch_set_range(launch, dims, global, local);
}

static void read_launch(Object *self, gpointer unused)
{
    GscPlanLaunch *launch = gsc_plan_add_launch(self->plan, "");
    require(self, "kernel");
    require(self, "global");
    replace_string(self, "kernel", &launch->kernel);
    g_clear_pointer(&launch->local, g_free);
    replace_sizes(self, "global", 3, &launch->global);
    replace_sizes(self, "local", 3, &launch->local);
    if (self->version == 1 && gsc_options_allow_smaller_group(self->plan->program->options))
        keep_groups_whole(self, launch);
    g_autoptr(GscArray) offset = take_values(self, "offset", GSC_TYPE_ULONG);
    for (guint d = 0; offset && d < MIN(offset->length, 3); d++)
        launch->offset[d] = gsc_array_get_bits(offset, d);
    g_auto(GStrv) guessed = take_words(self, "guessed");
    launch->guessed_global = has_word(guessed, "global");
    launch->guessed_local = has_word(guessed, "local");
    launch->loops = take_words(self, "loop");
    take_objects(self, "arguments", GSC_MAX_ARGS, read_arg, launch);
    take_object(self, "repeat", read_repeat, launch);
    take_object(self, "partials", read_partials, launch);
}

static void read_loop(Object *self, gpointer unused)
{
    GscPlanLoop *loop = gsc_plan_add_loop(self->plan, "", "");
    require(self, "counter");
    require(self, "count");
    replace_string(self, "counter", &loop->counter);
    replace_sizes(self, "count", 1, &loop->count);
    loop->swap[0] = take_reference(self, "swap");
    loop->swap[1] = take_reference(self, "with");
}

static void read_parameter(Object *self, gpointer unused)
{
    require(self, "name");
    require(self, "value");
    g_autofree char *name = take_string(self, "name"), *value = NULL;
    replace_sizes(self, "value", 1, &value);
    if (name && value)
        gsc_plan_set_parameter(self->plan, name, value);
}

static void read_tolerance(Object *self, gpointer data)
{
    GscPlanOutput *output = data;
    output->has_tolerance = TRUE;
    output->absolute = take_number(self, "absolute", 0);
    output->relative = take_number(self, "relative", 0);
}

/* The short way to expect a fold, in which integers wrap round as a kernel's would. */
static void read_fold(Object *self, GscPlanOutput *output, GscFold fold)
{
    require(self, "of");
    int index = take_reference(self, "of");
    if (index == GSC_NO_BUFFER)
        return;
    const GscPlanBuffer *input = gsc_plan_get_buffer(self->plan, (guint)index);
    gboolean plain = g_regex_match_simple("^(?!i$)[A-Za-z_]\\w*$", input->name, G_REGEX_RAW, 0);
    gboolean wraps = fold == GSC_FOLD_SUM && !gsc_type_is_float(input->type);
    output->formula =
        g_strdup_printf("%s%s(%s%s%s)%s", wraps ? "wrap(" : "", gsc_fold_get_name(fold),
                        plain ? "" : "`", input->name, plain ? "" : "`", wraps ? ")" : "");
}

static void read_output(Object *self, gpointer unused)
{
    static const GscFold folds[] = {GSC_FOLD_NONE, GSC_FOLD_NONE, GSC_FOLD_SUM, GSC_FOLD_MIN,
                                    GSC_FOLD_MAX};
    require(self, "buffer");
    int buffer = take_reference(self, "buffer");
    if (buffer == GSC_NO_BUFFER)
        return;
    GscPlanOutput *output = gsc_plan_add_output(self->plan, (guint)buffer);
    replace_string(self, "name", &output->name);
    replace_sizes(self, "offset", 1, &output->offset);
    replace_sizes(self, "length", 1, &output->length);
    if (g_strcmp0(output->length, "0") == 0)
        g_clear_pointer(&output->length, g_free);
    guint expect =
        take_choice(self, "expect",
                    (const char *const[]){"nothing", "values", "sum", "minimum", "maximum", NULL});
    if (folds[expect] != GSC_FOLD_NONE)
        read_fold(self, output, folds[expect]);
    else if (expect > 0)
        output->values = take_values(
            self, "values",
            has(self, "type") ? take_type(self) : gsc_plan_get_buffer(self->plan, buffer)->type);
    else
        output->formula = take_string(self, "formula");
    const char *names[GSC_N_FOLDS + 1] = {"none"};
    for (GscFold fold = GSC_FOLD_SUM; fold < GSC_N_FOLDS; fold++)
        names[fold] = gsc_fold_get_name(fold);
    output->fold = take_choice(self, "fold", names);
    take_object(self, "tolerance", read_tolerance, output);
}

static void read_view(Object *self, gpointer data)
{
    GscView *view = data;
    view->kind = take_choice(self, "kind", gsc_plan_view_names);
    view->buffer = take_reference(self, "buffer");
    view->columns = take_count(self, "columns", 0);
    view->rows = take_count(self, "rows", 0);
    view->group_columns = take_count(self, "group_columns", 0);
    view->group_rows = take_count(self, "group_rows", 0);
    view->gave_up = take_reference(self, "gave_up");
    take_flag(self, "item_stores"); /* of version 1; the history shows it */
    view->additive = take_flag(self, "additive");
    if (has(self, "expected"))
        view->expected = take_values(self, "expected", take_type(self));
}

static void read_source(Object *self, char **text)
{
    require(self, "source");
    g_autoptr(JsonNode) node = take(self, "source");
    JsonArray *lines = node && JSON_NODE_HOLDS_ARRAY(node) ? json_node_get_array(node) : NULL;
    g_autoptr(GString) source = g_string_new(NULL);
    gboolean ok = lines != NULL;
    for (guint i = 0; ok && i < json_array_get_length(lines); i++) {
        ok = holds(json_array_get_element(lines, i), G_TYPE_STRING);
        if (ok)
            g_string_append_printf(source, "%s%s", i > 0 ? "\n" : "",
                                   json_array_get_string_element(lines, i));
    }
    if (!ok)
        fail(self, "source", _("This must be a list of strings, one for each line."));
    g_free(*text);
    *text = gsc_text_clean(source->str);
}

static void read_reference(Object *self, gpointer unused)
{
    self->plan->reference_name = take_string(self, "name");
    read_source(self, &self->plan->reference);
}

static void read_plan(Object *self, gpointer unused)
{
    GscPlan *plan = self->plan;
    g_autofree char *format = take_string(self, "format");
    if (!*self->error && g_strcmp0(format, GSC_PLAN_FORMAT) != 0)
        gsc_fail(self->error, GSC_ERROR_INPUT, _("This is not a Groupscope experiment file."));
    require(self, "version");
    guint64 version = self->version = take_count(self, "version", GSC_PLAN_VERSION);
    if (!*self->error && (version < 1 || version > GSC_PLAN_VERSION))
        gsc_fail(
            self->error, GSC_ERROR_INPUT,
            _("This file is in version %zu of the format, but this Groupscope reads version %d. A "
              "newer file needs a newer Groupscope."),
            (gsize)version, GSC_PLAN_VERSION);
    replace_string(self, "title", &plan->program->title);
    read_source(self, &plan->program->source);
    replace_string(self, "options", &plan->program->options);
    plan->program->fallback_options = take_string(self, "fallback_options");
    plan->program->fallback_note = take_string(self, "fallback_note");
    plan->program->extension = take_string(self, "extension");
    plan->program->instrumented = take_flag(self, "probes");
    take_count(self, "widen_points", 0); /* of version 1; delays are counted in a run */
    /* A plan that is past a limit is saved all the same, so there is room to read it back. */
    take_objects(self, "buffers", 16 * GSC_MAX_BUFFERS, read_buffer, NULL);
    take_objects(self, "parameters", GSC_MAX_ARGS, read_parameter, NULL);
    take_objects(self, "loops", GSC_MAX_ARGS, read_loop, NULL);
    take_objects(self, "launches", GSC_MAX_LAUNCHES, read_launch, NULL);
    take_objects(self, "outputs", 16 * GSC_MAX_BUFFERS, read_output, NULL);
    plan->only_listed =
        has(self, "only_listed") ? take_flag(self, "only_listed") : plan->outputs->len > 0;
    plan->tolerance = take_number(self, "tolerance", -1);
    take_object(self, "reference", read_reference, NULL);
    take_object(self, "view", read_view, &plan->program->view);
}

GscPlan *gsc_plan_new_from_text(const char *text, GError **error)
{
    g_autofree char *clean = gsc_text_clean(text);
    g_autoptr(JsonNode) root = gsc_json_parse(clean, error);
    if (!root)
        return NULL;
    g_autoptr(GscPlan) plan = gsc_plan_new(NULL, NULL);
    GError *failure = NULL;
    if (JSON_NODE_HOLDS_OBJECT(root))
        read_object(&(Object){NULL, "", plan, &failure}, "", root, read_plan, NULL);
    else
        gsc_fail(&failure, GSC_ERROR_INPUT, _("This is not a Groupscope experiment file."));
    if (!failure)
        return g_steal_pointer(&plan);
    g_propagate_error(error, failure);
    return NULL;
}
