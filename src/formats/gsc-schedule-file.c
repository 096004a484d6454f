#include "formats/gsc-schedule-file.h"

#include "base/gsc-error.h"
#include "base/gsc-json.h"
#include "base/gsc-text.h"
#include "formats/gsc-moves-text.h"

#include <glib/gi18n.h>
#include <math.h>

#define FORMAT "groupscope-schedule"
#define VERSION 1
#define MAX_FILE_BYTES ((gsize)16 << 20)

static const char *const move_names[] = {
    [GSC_MOVE_ITEM_STEP] = "item-step",   [GSC_MOVE_ITEM_BARRIER] = "item-to-barrier",
    [GSC_MOVE_GROUP_STEP] = "group-step", [GSC_MOVE_GROUP_BARRIER] = "group-to-barrier",
    [GSC_MOVE_SCHEDULE] = "schedule",     [GSC_MOVE_ADMIT] = "start-group",
};

/* The values in the buffers are left out: the same order can be tried on other numbers. */
static char *make_fingerprint(const GscExperiment *experiment, const char *source)
{
    g_autoptr(GString) text = g_string_new(source);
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

static void write_move(GscJson *json, GscMove move)
{
    gsc_json_open_flat(json, NULL, '{');
    gsc_json_string(json, "move", move_names[move.kind]);
    if (move.kind != GSC_MOVE_SCHEDULE)
        gsc_json_count(json, "group", move.group);
    if (names_item(move.kind))
        gsc_json_count(json, "item", move.item);
    if (move.repeats > 1)
        gsc_json_count(json, "times", move.repeats);
    gsc_json_close(json, '}');
}

static char *write_json(const GscMoveList *self, const GscExperiment *experiment)
{
    g_autofree char *fingerprint = make_fingerprint(experiment, experiment->source);
    GscJson json = gsc_json_new();
    gsc_json_string(&json, "format", FORMAT);
    gsc_json_count(&json, "version", VERSION);
    gsc_json_string(&json, "title", experiment->title);
    gsc_json_string(&json, "fingerprint", fingerprint);
    gsc_json_string(&json, "schedule", gsc_schedule_kind_get_name(self->schedule.kind));
    gsc_json_count(&json, "units", self->schedule.units);
    gsc_json_count(&json, "seed", self->schedule.seed);
    if (self->schedule.sub_group_size > 0)
        gsc_json_count(&json, "sub_group_size", self->schedule.sub_group_size);
    gsc_json_open(&json, "moves", '[');
    for (guint i = 0; i < self->moves->len; i++)
        write_move(&json, g_array_index(self->moves, GscMove, i));
    gsc_json_close(&json, ']');
    return gsc_json_finish(&json);
}

gboolean gsc_schedule_file_save(const GscMoveList *list, const GscExperiment *experiment,
                                const char *path, GError **error)
{
    g_autofree char *text = g_str_has_suffix(path, ".schedule") ? gsc_moves_text_write(list)
                                                                : write_json(list, experiment);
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

static gboolean read_move(GscMoveList *list, JsonObject *move, GscMove highest, guint64 *total,
                          GError **error)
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
    *total += times;
    if (*total > GSC_MAX_MOVES)
        return gsc_fail(error, GSC_ERROR_INPUT, _("There are more moves than the limit of %u."),
                        GSC_MAX_MOVES);
    gsc_move_list_append(list, (GscMove){kind, (guint32)group, (guint32)item, (guint32)times});
    return check_nothing_left(move, error);
}

static gboolean read_moves(GscMoveList *list, JsonObject *root, GscMove highest, GError **error)
{
    JsonNode *node = json_object_get_member(root, "moves");
    if (!node || !JSON_NODE_HOLDS_ARRAY(node))
        return refuse_key("moves", error);
    JsonArray *array = json_node_get_array(node);
    guint64 total = 0;
    for (guint i = 0; i < json_array_get_length(array); i++) {
        if (!read_move(list, get_object(json_array_get_element(array, i)), highest, &total,
                       error)) {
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
    g_autofree char *ours = make_fingerprint(experiment, experiment->source);
    g_autofree char *earlier = experiment->earlier_source
                                   ? make_fingerprint(experiment, experiment->earlier_source)
                                   : NULL;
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
    return g_str_equal(theirs, ours) || g_strcmp0(theirs, earlier) == 0 ||
           gsc_fail(error, GSC_ERROR_INPUT,
                    _("This schedule was saved for “%s”, with another source or other sizes than "
                      "the kernel on show. Choose that kernel and those sizes first."),
                    shown);
}

static gboolean read_schedule(GscSchedule *schedule, JsonObject *root, GError **error)
{
    g_autofree char *name = take_string(root, "schedule");
    guint64 units = 0, size = 0;
    if (!name || !gsc_schedule_kind_from_name(name, &schedule->kind))
        return refuse_key(name && *name ? name : "schedule", error);
    if (!take_count(root, "units", 1, GSC_MAX_MOVE_UNITS, &units, error) ||
        (json_object_has_member(root, "sub_group_size") &&
         !take_count(root, "sub_group_size", 1, GSC_MAX_MOVE_SUB_GROUP, &size, error)))
        return FALSE;
    schedule->units = (guint)units;
    schedule->sub_group_size = (guint)size;
    return take_count(root, "seed", 0, G_MAXUINT64, &schedule->seed, error);
}

static gboolean read_json(GscMoveList *out, const GscExperiment *experiment, const char *text,
                          GError **error)
{
    g_autoptr(JsonNode) node = gsc_json_parse(text, error);
    JsonObject *root = node ? get_object(node) : NULL;
    g_auto(GscMoveList) list = gsc_move_list_new((GscSchedule){0});
    if (!node || !read_heading(root, experiment, error) ||
        !read_schedule(&list.schedule, root, error) ||
        !read_moves(&list, root, find_highest_ids(experiment), error) ||
        !check_nothing_left(root, error))
        return FALSE;
    *out = (GscMoveList){list.schedule, g_steal_pointer(&list.moves)};
    return TRUE;
}

gboolean gsc_schedule_file_load(GscMoveList *out, const GscExperiment *experiment, const char *path,
                                GError **error)
{
    g_autofree char *text = gsc_text_load(path, MAX_FILE_BYTES, error);
    if (!text)
        return FALSE;
    /* An empty file goes to the JSON reader too, which refuses it. */
    gboolean is_json = strchr("{[", text[strspn(text, " \t\n")]) != NULL;
    if (is_json ? read_json(out, experiment, text, error) : gsc_moves_text_read(out, text, error))
        return TRUE;
    gsc_text_prefix_error(error, path);
    return FALSE;
}
