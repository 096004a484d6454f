#include "formats/gsc-move-list.h"

#include "base/gsc-error.h"
#include "base/gsc-json.h"
#include "base/gsc-text.h"

#include <glib/gi18n.h>
#include <math.h>

#define FORMAT "groupscope-schedule"
#define VERSION 1
#define MAX_FILE_BYTES ((gsize)16 << 20)
#define MAX_UNITS (1u << 20)

static const char *const move_names[] = {
    [GSC_MOVE_ITEM_STEP] = "item-step",   [GSC_MOVE_ITEM_BARRIER] = "item-to-barrier",
    [GSC_MOVE_GROUP_STEP] = "group-step", [GSC_MOVE_GROUP_BARRIER] = "group-to-barrier",
    [GSC_MOVE_SCHEDULE] = "schedule",     [GSC_MOVE_ADMIT] = "start-group",
};

void gsc_move_list_clear(GscMoveList *self)
{
    g_clear_pointer(&self->moves, g_array_unref);
}

void gsc_move_list_resize(GscMoveList *self, guint length)
{
    guint known = self->moves->len;
    g_array_set_size(self->moves, length);
    for (guint i = known; i < length; i++)
        g_array_index(self->moves, GscMove, i) = (GscMove){GSC_MOVE_SCHEDULE};
}

GscMoveList gsc_move_list_copy(const GscMoveList *self, guint length)
{
    GscMoveList copy = {self->schedule, g_array_new(FALSE, FALSE, sizeof(GscMove))};
    g_array_append_vals(copy.moves, self->moves->data, MIN(length, self->moves->len));
    gsc_move_list_resize(&copy, length);
    return copy;
}

/* The values in the buffers are left out: the same order can be tried on other numbers. */
static char *make_fingerprint(const GscExperiment *experiment)
{
    g_autoptr(GString) text = g_string_new(experiment->source);
    for (guint i = 0; i < experiment->buffers->len; i++)
        g_string_append_printf(text, "\n%zu", gsc_experiment_get_buffer(experiment, i)->length);
    for (guint i = 0; i < experiment->launches->len; i++) {
        const GscLaunch *launch = gsc_experiment_get_launch(experiment, i);
        g_string_append_printf(text, "\n%s", launch->kernel);
        for (guint d = 0; d < launch->dims; d++)
            g_string_append_printf(text, " %zu/%zu", launch->global[d], launch->local[d]);
    }
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, text->str, -1);
}

static gboolean names_item(guint32 kind)
{
    return kind == GSC_MOVE_ITEM_STEP || kind == GSC_MOVE_ITEM_BARRIER;
}

static void write_move(GscJson *json, GscMove pick, guint count)
{
    gsc_json_open_flat(json, NULL, '{');
    gsc_json_string(json, "move", move_names[pick.kind]);
    if (pick.kind != GSC_MOVE_SCHEDULE)
        gsc_json_count(json, "group", pick.group);
    if (names_item(pick.kind))
        gsc_json_count(json, "item", pick.item);
    if (count > 1)
        gsc_json_count(json, "times", count);
    gsc_json_close(json, '}');
}

gboolean gsc_move_list_save(const GscMoveList *self, const GscExperiment *experiment,
                            const char *path, GError **error)
{
    g_autofree char *fingerprint = make_fingerprint(experiment);
    GscJson json = gsc_json_new();
    gsc_json_string(&json, "format", FORMAT);
    gsc_json_count(&json, "version", VERSION);
    gsc_json_string(&json, "title", experiment->title);
    gsc_json_string(&json, "fingerprint", fingerprint);
    gsc_json_string(&json, "schedule", gsc_schedule_kind_get_name(self->schedule.kind));
    gsc_json_count(&json, "units", self->schedule.units);
    gsc_json_count(&json, "seed", self->schedule.seed);
    gsc_json_open(&json, "moves", '[');
    const GscMove *moves = (const GscMove *)self->moves->data;
    for (guint first = 0, end = 1; end <= self->moves->len; end++) {
        if (end < self->moves->len && memcmp(&moves[end], &moves[first], sizeof *moves) == 0)
            continue;
        write_move(&json, moves[first], end - first);
        first = end;
    }
    gsc_json_close(&json, ']');
    g_autofree char *text = gsc_json_finish(&json);
    return gsc_text_save(path, text, error);
}

/* The readers take their keys out of the object, so that what is left is unknown. */
static char *take_string(JsonObject *object, const char *key)
{
    JsonNode *node = object ? json_object_get_member(object, key) : NULL;
    if (!node || json_node_get_value_type(node) != G_TYPE_STRING)
        return NULL;
    char *text = json_node_dup_string(node);
    json_object_remove_member(object, key);
    return text;
}

static gboolean take_count(JsonObject *object, const char *key, guint64 min, guint64 max,
                           guint64 *count, GError **error)
{
    JsonNode *node = json_object_get_member(object, key);
    GType type = node ? json_node_get_value_type(node) : G_TYPE_INVALID;
    g_autofree char *text = NULL;
    if (type == G_TYPE_STRING)
        text = json_node_dup_string(node);
    else if (type == G_TYPE_INT64)
        text = g_strdup_printf("%" G_GINT64_FORMAT, json_node_get_int(node));
    else if (type == G_TYPE_DOUBLE && fmod(json_node_get_double(node), 1) == 0)
        text = g_strdup_printf("%.0f", json_node_get_double(node));
    json_object_remove_member(object, key);
    return (text && g_ascii_string_to_unsigned(text, 10, min, max, count, NULL)) ||
           gsc_fail(error, GSC_ERROR_INPUT, _("“%s” must be a whole number from %llu to %llu."),
                    key, (unsigned long long)min, (unsigned long long)max);
}

static gboolean refuse_key(const char *key, GError **error)
{
    g_autofree char *shown = gsc_text_excerpt(key);
    return gsc_fail(error, GSC_ERROR_INPUT, _("“%s” is missing, misspelt or out of place."), shown);
}

static gboolean check_nothing_left(JsonObject *object, GError **error)
{
    g_autoptr(GList) keys = json_object_get_members(object);
    return !keys || refuse_key(keys->data, error);
}

static JsonObject *get_object(JsonNode *node)
{
    return JSON_NODE_HOLDS_OBJECT(node) ? json_node_get_object(node) : NULL;
}

/* The highest ids of any launch. Where the simulator chooses the group size, any may occur. */
static GscMove find_highest_ids(const GscExperiment *experiment)
{
    GscMove highest = {0};
    for (guint i = 0; i < experiment->launches->len; i++) {
        const GscLaunch *launch = gsc_experiment_get_launch(experiment, i);
        guint64 items = gsc_launch_count_items(launch);
        guint64 size = launch->local[0] * launch->local[1] * launch->local[2];
        highest.group = MAX(highest.group, items / MAX(size, 1) - 1);
        highest.item = MAX(highest.item, (size ? size : items) - 1);
    }
    return highest;
}

static gboolean read_move(GArray *moves, JsonObject *move, GscMove highest, GError **error)
{
    g_autofree char *name = take_string(move, "move");
    guint32 kind = 0;
    while (kind < G_N_ELEMENTS(move_names) && g_strcmp0(name, move_names[kind]) != 0)
        kind++;
    if (kind == G_N_ELEMENTS(move_names))
        return refuse_key(name && *name ? name : "move", error);
    guint64 group = 0, item = 0, times = 1;
    if ((kind != GSC_MOVE_SCHEDULE &&
         !take_count(move, "group", 0, highest.group, &group, error)) ||
        (names_item(kind) && !take_count(move, "item", 0, highest.item, &item, error)) ||
        (json_object_has_member(move, "times") &&
         !take_count(move, "times", 1, GSC_MAX_MOVES, &times, error)))
        return FALSE;
    if (moves->len + times > GSC_MAX_MOVES)
        return gsc_fail(error, GSC_ERROR_INPUT, _("There are more moves than the limit of %u."),
                        GSC_MAX_MOVES);
    while (times-- > 0)
        g_array_append_vals(moves, &(GscMove){kind, (guint32)group, (guint32)item}, 1);
    return check_nothing_left(move, error);
}

static gboolean read_moves(GArray *moves, JsonObject *root, GscMove highest, GError **error)
{
    JsonNode *node = json_object_get_member(root, "moves");
    if (!node || !JSON_NODE_HOLDS_ARRAY(node))
        return refuse_key("moves", error);
    JsonArray *array = json_node_get_array(node);
    for (guint i = 0; i < json_array_get_length(array); i++) {
        if (!read_move(moves, get_object(json_array_get_element(array, i)), highest, error)) {
            g_prefix_error(error, "moves[%u]: ", i);
            return FALSE;
        }
    }
    json_object_remove_member(root, "moves");
    return TRUE;
}

static gboolean read_heading(JsonObject *root, const GscExperiment *experiment, GError **error)
{
    g_autofree char *format = take_string(root, "format");
    g_autofree char *title = take_string(root, "title");
    g_autofree char *theirs = take_string(root, "fingerprint");
    g_autofree char *ours = make_fingerprint(experiment);
    guint64 version = 0;
    if (g_strcmp0(format, FORMAT) != 0)
        return gsc_fail(error, GSC_ERROR_INPUT, _("This is not a Groupscope schedule file."));
    if (!take_count(root, "version", 1, G_MAXINT, &version, error))
        return FALSE;
    if (version != VERSION)
        return gsc_fail(error, GSC_ERROR_INPUT,
                        _("This file is in version %zu of the format, but this Groupscope reads "
                          "version %d. A newer file needs a newer Groupscope."),
                        (gsize)version, VERSION);
    if (!title || !theirs)
        return refuse_key(title ? "fingerprint" : "title", error);
    g_autofree char *shown = gsc_text_excerpt(title);
    return g_str_equal(theirs, ours) ||
           gsc_fail(error, GSC_ERROR_INPUT,
                    _("This schedule was saved for “%s”, with another source or other sizes than "
                      "the kernel on show. Choose that kernel and those sizes first."),
                    shown);
}

static gboolean read_schedule(GscSchedule *schedule, JsonObject *root, GError **error)
{
    g_autofree char *name = take_string(root, "schedule");
    guint64 units = 0;
    if (!name || !gsc_schedule_kind_from_name(name, &schedule->kind))
        return refuse_key(name && *name ? name : "schedule", error);
    if (!take_count(root, "units", 1, MAX_UNITS, &units, error))
        return FALSE;
    schedule->units = (guint)units;
    return take_count(root, "seed", 0, G_MAXUINT64, &schedule->seed, error);
}

gboolean gsc_move_list_load(GscMoveList *out, const GscExperiment *experiment, const char *path,
                            GError **error)
{
    g_autofree char *text = gsc_text_load(path, MAX_FILE_BYTES, error);
    if (!text)
        return FALSE;
    g_autoptr(JsonNode) node = gsc_json_parse(text, error);
    JsonObject *root = node ? get_object(node) : NULL;
    g_auto(GscMoveList) script = {.moves = g_array_new(FALSE, FALSE, sizeof(GscMove))};
    if (!node || !read_heading(root, experiment, error) ||
        !read_schedule(&script.schedule, root, error) ||
        !read_moves(script.moves, root, find_highest_ids(experiment), error) ||
        !check_nothing_left(root, error)) {
        gsc_text_prefix_error(error, path);
        return FALSE;
    }
    *out = (GscMoveList){script.schedule, g_steal_pointer(&script.moves)};
    return TRUE;
}
