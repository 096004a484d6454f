#include "analysis/watch/gsc-seal.h"

#include "analysis/watch/gsc-assemble.h"
#include "base/gsc-text.h"
#include "formats/gsc-capture-file.h"
#include "model/gsc-limits.h"

#define MAX_HEADERS 256 /* of one build */

static void append_record(GString *file, GscRecordKind kind, guint64 handle, guint64 other,
                          const char *text, const char *more)
{
    gsize length = strlen(text) + 1, more_length = more ? strlen(more) : 0;
    GscObjectRecord record = {{kind, sizeof record, length + more_length}, handle, other};
    g_string_append_len(file, (const char *)&record, sizeof record);
    g_string_append_len(file, text, (gssize)length);
    g_string_append(file, more ? more : "");
    while (file->len % 8 != 0)
        g_string_append_c(file, '\0');
}

typedef struct {
    GString *file;
    guint64 build;
    GPtrArray *folders;
    GHashTable *seen;
} Includes;

static void add_headers(Includes *self, const char *source, const char *own_folder)
{
    g_auto(GStrv) lines = g_strsplit(source, "\n", -1);
    for (char **line = lines; *line && g_hash_table_size(self->seen) < MAX_HEADERS; line++) {
        char *name = gsc_assemble_read_include(*line);
        if (!name || !g_hash_table_add(self->seen, name))
            continue;
        for (guint i = 0; i <= self->folders->len; i++) {
            const char *folder = i == 0 ? own_folder : g_ptr_array_index(self->folders, i - 1);
            g_autofree char *path = g_canonicalize_filename(name, folder);
            g_autofree char *text = g_file_test(path, G_FILE_TEST_IS_REGULAR)
                                        ? gsc_text_load(path, GSC_MAX_SOURCE_BYTES, NULL)
                                        : NULL;
            if (!text)
                continue;
            g_autofree char *beside = g_path_get_dirname(path);
            append_record(self->file, GSC_REC_HEADER, self->build, 0, name, text);
            add_headers(self, text, beside);
            break;
        }
    }
}

static void add_build(GString *file, guint64 build, const GscRecordStart *record,
                      const char *source)
{
    g_autofree char *options = gsc_capture_file_get_text(record, 0);
    g_autofree char *folder = gsc_capture_file_get_text(record, 1);
    if (!source || !strstr(source, "include") || !g_path_is_absolute(folder))
        return;
    g_auto(GStrv) words = gsc_assemble_split_options(options);
    g_autoptr(GPtrArray) folders = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (char **word = words; *word; word++) {
        if (g_str_has_prefix(*word, "-I"))
            g_ptr_array_add(folders, g_canonicalize_filename(*word + 2, folder));
    }
    g_ptr_array_add(folders, g_strdup(folder));
    add_headers(&(Includes){file, build, folders, seen}, source, g_ptr_array_index(folders, 0));
}

/* The symbols of the system and of an interpreter say nothing about the user's program. */
static gboolean is_foreign(const char *path)
{
    return (g_str_has_prefix(path, "/usr/") && !g_str_has_prefix(path, "/usr/local/")) ||
           g_str_has_prefix(path, "/lib") || strstr(path, "python") || strstr(path, "/CL/");
}

/* `places` gets, for each "OFFSET MODULE", a file and line, or else a function. */
static void look_up(GHashTable *places, const char *module, GHashTable *offsets)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_autofree gpointer *keys = g_hash_table_get_keys_as_array(offsets, NULL);
    g_strv_builder_add_many(builder, "addr2line", "-a", "-f", "-i", "-C", "-e", module, NULL);
    g_strv_builder_addv(builder, (const char **)keys);
    g_auto(GStrv) argv = g_strv_builder_end(builder);
    g_autofree char *output = NULL;
    if (!g_spawn_sync(NULL, argv, NULL, G_SPAWN_SEARCH_PATH | G_SPAWN_STDERR_TO_DEV_NULL, NULL,
                      NULL, &output, NULL, NULL, NULL))
        return;
    /* Each address is followed by a function and a FILE:LINE for every call inlined there. */
    g_auto(GStrv) lines = g_strsplit(output, "\n", -1);
    guint64 address = 0;
    for (char **line = lines; line[0] && line[1]; line++) {
        if (g_str_has_prefix(*line, "0x")) {
            address = g_ascii_strtoull(*line, NULL, 16);
            continue;
        }
        const char *function = *line++;
        g_autofree char *frame = g_strdup_printf("%" G_GINT64_MODIFIER "x %s", address, module);
        g_autofree char *where = g_strndup(
            *line, strstr(*line, " (") ? (gsize)(strstr(*line, " (") - *line) : strlen(*line));
        const char *colon = strrchr(where, ':');
        gboolean has_line = colon && g_ascii_strtoull(colon + 1, NULL, 10) > 0;
        if (g_hash_table_contains(places, frame) || is_foreign(where) || *function == '?' ||
            g_str_has_prefix(function, "cl::") || g_str_equal(function, "_start"))
            continue;
        g_hash_table_insert(places, g_steal_pointer(&frame),
                            has_line
                                ? g_path_get_basename(where)
                                : g_strdup_printf("%.*s()", (int)strcspn(function, "("), function));
    }
}

/* `stacks` has each site's frames. */
static void add_places(GString *file, GHashTable *stacks)
{
    g_autoptr(GHashTable) modules =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_hash_table_unref);
    g_autoptr(GHashTable) places = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    GHashTableIter each;
    gpointer key, value;
    for (g_hash_table_iter_init(&each, stacks); g_hash_table_iter_next(&each, &key, &value);) {
        for (char **frame = value; *frame; frame++) {
            gsize n_digits = strspn(*frame, "0123456789abcdef");
            char *module = *frame + n_digits + 1;
            if (n_digits == 0 || module[-1] != ' ' || *module != '/' || is_foreign(module))
                continue;
            if (!g_hash_table_contains(modules, module))
                g_hash_table_insert(modules, module,
                                    g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL));
            g_hash_table_add(g_hash_table_lookup(modules, module), g_strndup(*frame, n_digits));
        }
    }
    for (g_hash_table_iter_init(&each, modules); g_hash_table_iter_next(&each, &key, &value);)
        look_up(places, key, value);
    for (g_hash_table_iter_init(&each, stacks); g_hash_table_iter_next(&each, &key, &value);) {
        const char *best = NULL;
        for (char **frame = value; *frame; frame++) {
            const char *place = g_hash_table_lookup(places, *frame);
            if (place && (!best || (g_str_has_suffix(best, ")") && !g_str_has_suffix(place, ")"))))
                best = place;
        }
        if (best)
            append_record(file, GSC_REC_PLACE, GPOINTER_TO_SIZE(key), 0, best, NULL);
    }
}

GBytes *gsc_seal(GBytes *log, const char *command_line, int status, int signal)
{
    const char *start = g_bytes_get_data(log, NULL), *end = start + sizeof(GscCaptureHeader);
    g_autoptr(GString) added = g_string_new(NULL);
    g_autoptr(GHashTable) sources = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    g_autoptr(GHashTable) stacks =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_strfreev);
    for (const GscRecordStart *record = NULL; (record = gsc_capture_file_next(log, record));) {
        end = (const char *)record + record->head + gsc_record_pad(record->tail);
        if (record->kind != GSC_REC_PROGRAM && record->kind != GSC_REC_BUILD &&
            record->kind != GSC_REC_STACK)
            continue;
        gpointer handle = GSIZE_TO_POINTER(((const GscObjectRecord *)record)->handle);
        g_autofree char *text = gsc_capture_file_get_text(record, 0);
        if (record->kind == GSC_REC_PROGRAM)
            g_hash_table_insert(sources, handle, g_steal_pointer(&text));
        else if (record->kind == GSC_REC_STACK)
            g_hash_table_insert(stacks, handle, g_strsplit(text, "\n", -1));
        else
            add_build(added, (guint64)((const char *)record - start), record,
                      g_hash_table_lookup(sources, handle));
    }
    add_places(added, stacks);
    append_record(added, GSC_REC_END, (guint64)status, (guint64)signal, command_line, NULL);
    gsize size = (gsize)(end - start);
    char *file = g_malloc(size + added->len);
    memcpy(mempcpy(file, start, size), added->str, added->len);
    return g_bytes_new_take(file, size + added->len);
}
