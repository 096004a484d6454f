/* Reading the experiment file.
 *
 * Each getter takes its key out of the object, so whatever is left at the end is unknown. The first
 * error sticks, and the getters go on giving defaults, so the code reads like the format. */
#include "formats/gsc-draft-file.h"

#include "base/gsc-error.h"
#include "base/gsc-json.h"
#include "base/gsc-numbers.h"
#include "base/gsc-text.h"
#include "model/gsc-draft-private.h"
#include "model/gsc-limits.h"

#include <glib/gi18n.h>
#include <math.h>

/* One JSON object. */
typedef struct {
    JsonObject *members;
    const char *path; /* such as "launches[0].", to go before a key */
    GscDraft *draft;
    GError **error; /* never NULL */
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
    int index = name ? gsc_draft_find_buffer(self->draft, name) : take_index(self, key);
    if (index >= 0 && (guint)index < self->draft->buffers->len)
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
    Object self = {json_node_get_object(node), path, parent->draft, parent->error};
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
    guint index = gsc_draft_add_buffer(self->draft, "", GSC_TYPE_INT, 0, gsc_fill_unset());
    GscDraftBuffer *buffer = gsc_draft_get_buffer(self->draft, index);
    GscFill *fill = &buffer->fill;
    require(self, "name");
    require(self, "length");
    require(self, "contents");
    replace_string(self, "name", &buffer->name);
    buffer->type = take_type(self);
    buffer->length = take_count(self, "length", 0);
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
    GscDraftArg *arg = gsc_draft_launch_add_arg(launch, NULL, GSC_ARG_NULL);
    arg->name = take_string(self, "name");
    if (has(self, "buffer")) {
        arg->kind = GSC_ARG_BUFFER;
        arg->buffer = (guint)take_reference(self, "buffer");
        arg->is_const = take_flag(self, "const");
    } else if (has(self, "local_bytes")) {
        arg->kind = GSC_ARG_LOCAL;
        arg->local_bytes = take_count(self, "local_bytes", 0);
        arg->per_item = take_flag(self, "per_item");
    } else if (has(self, "value")) {
        arg->kind = GSC_ARG_VALUE;
        arg->value = take_values(self, "value", take_type(self));
    } else if (!take_flag(self, "null")) {
        fail(self, "buffer",
             _("An argument needs one of the keys buffer, local_bytes, value and null."));
    }
}

static void read_repeat(Object *self, gpointer data)
{
    GscRepeat *repeat = data;
    repeat->enabled = TRUE;
    repeat->from = take_index(self, "from");
    repeat->to = take_index(self, "to");
    repeat->count = take_index(self, "count");
}

static void read_partials(Object *self, gpointer data)
{
    GscSlice *slice = data;
    slice->buffer = take_reference(self, "buffer");
    slice->count = take_count(self, "count", 1);
    slice->stride = take_count(self, "stride", 1);
}

static void read_launch(Object *self, gpointer unused)
{
    GscDraftLaunch *launch = gsc_draft_add_launch(self->draft, "");
    require(self, "kernel");
    require(self, "global");
    replace_string(self, "kernel", &launch->kernel);
    g_autoptr(GscArray) global = take_values(self, "global", GSC_TYPE_ULONG);
    g_autoptr(GscArray) local = take_values(self, "local", GSC_TYPE_ULONG);
    if (!global || global->length > 3 || (local && local->length != global->length)) {
        fail(self, "global",
             _("The global and local sizes must have the same one to three dimensions."));
        return;
    }
    launch->dims = (guint)global->length;
    for (guint d = 0; d < launch->dims; d++) {
        launch->global[d] = gsc_array_get_bits(global, d);
        launch->local[d] = local ? gsc_array_get_bits(local, d) : d > 0;
    }
    take_objects(self, "arguments", GSC_MAX_ARGS, read_arg, launch);
    take_object(self, "repeat", read_repeat, &launch->repeat);
    take_object(self, "partials", read_partials, &launch->partials);
}

static void read_tolerance(Object *self, gpointer data)
{
    GscDraftOutput *output = data;
    output->has_tolerance = TRUE;
    output->absolute = take_number(self, "absolute", 0);
    output->relative = take_number(self, "relative", 0);
}

static void read_output(Object *self, gpointer unused)
{
    require(self, "buffer");
    int buffer = take_reference(self, "buffer");
    if (buffer == GSC_NO_BUFFER)
        return;
    GscDraftOutput *output = gsc_draft_add_output(self->draft, (guint)buffer);
    replace_string(self, "name", &output->name);
    output->offset = take_count(self, "offset", 0);
    output->length = take_count(self, "length", 0);
    output->expect = take_choice(self, "expect", gsc_expect_names);
    if (output->expect == GSC_EXPECT_VALUES)
        output->values = take_values(
            self, "values",
            has(self, "type") ? take_type(self) : gsc_draft_get_buffer(self->draft, buffer)->type);
    if (output->expect >= GSC_EXPECT_SUM)
        output->input = (guint)take_reference(self, "of");
    take_object(self, "tolerance", read_tolerance, output);
}

static void read_view(Object *self, gpointer data)
{
    GscView *view = data;
    view->kind = take_choice(self, "kind", gsc_view_kind_names);
    view->buffer = take_reference(self, "buffer");
    view->columns = take_count(self, "columns", 0);
    view->rows = take_count(self, "rows", 0);
    view->group_columns = take_count(self, "group_columns", 0);
    view->group_rows = take_count(self, "group_rows", 0);
    view->gave_up = take_reference(self, "gave_up");
    view->item_stores = take_flag(self, "item_stores");
    view->additive = take_flag(self, "additive");
    if (has(self, "expected"))
        view->expected = take_values(self, "expected", take_type(self));
}

static void read_source(Object *self)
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
    g_free(self->draft->source);
    self->draft->source = gsc_text_clean(source->str);
}

static void read_draft(Object *self, gpointer unused)
{
    GscDraft *draft = self->draft;
    g_autofree char *format = take_string(self, "format");
    if (!*self->error && g_strcmp0(format, GSC_DRAFT_FORMAT) != 0)
        gsc_fail(self->error, GSC_ERROR_INPUT, _("This is not a Groupscope experiment file."));
    require(self, "version");
    guint64 version = take_count(self, "version", GSC_DRAFT_VERSION);
    if (!*self->error && version != GSC_DRAFT_VERSION)
        gsc_fail(
            self->error, GSC_ERROR_INPUT,
            _("This file is in version %zu of the format, but this Groupscope reads version %d. A "
              "newer file needs a newer Groupscope."),
            (gsize)version, GSC_DRAFT_VERSION);
    replace_string(self, "title", &draft->title);
    read_source(self);
    replace_string(self, "options", &draft->options);
    draft->fallback_options = take_string(self, "fallback_options");
    draft->fallback_note = take_string(self, "fallback_note");
    draft->extension = take_string(self, "extension");
    draft->instrumented = take_flag(self, "probes");
    draft->widen_points = take_count(self, "widen_points", 0);
    /* A draft that is past a limit is saved all the same, so there is room to read it back. */
    take_objects(self, "buffers", 16 * GSC_MAX_BUFFERS, read_buffer, NULL);
    take_objects(self, "launches", GSC_MAX_LAUNCHES, read_launch, NULL);
    take_objects(self, "outputs", 16 * GSC_MAX_BUFFERS, read_output, NULL);
    take_object(self, "view", read_view, &draft->view);
}

GscDraft *gsc_draft_new_from_text(const char *text, GError **error)
{
    g_autofree char *clean = gsc_text_clean(text);
    g_autoptr(JsonNode) root = gsc_json_parse(clean, error);
    if (!root)
        return NULL;
    g_autoptr(GscDraft) draft = gsc_draft_new(NULL, NULL);
    GError *failure = NULL;
    if (JSON_NODE_HOLDS_OBJECT(root))
        read_object(&(Object){NULL, "", draft, &failure}, "", root, read_draft, NULL);
    else
        gsc_fail(&failure, GSC_ERROR_INPUT, _("This is not a Groupscope experiment file."));
    if (!failure)
        return g_steal_pointer(&draft);
    g_propagate_error(error, failure);
    return NULL;
}
