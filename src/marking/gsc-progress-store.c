#include "marking/gsc-progress-store.h"

#include "base/gsc-error.h"
#include "base/gsc-text.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>

#define FORMAT_VERSION 1
#define MAX_BYTES ((gsize)64 << 20)
#define HEADER "Groupscope progress"

char *gsc_progress_store_get_path(void)
{
    return g_build_filename(g_get_user_data_dir(), "groupscope", "progress.ini", NULL);
}

/* A bundled exercise's name, or a teacher's file as a URI, which has no brackets. */
static char *name_section(const GscExercise *exercise)
{
    return exercise->path ? g_filename_to_uri(exercise->path, NULL, NULL)
                          : g_strdup(exercise->name);
}

static gboolean read_entry(GKeyFile *file, const char *section, GscProgressEntry *entry,
                           GError **error)
{
    GError *cause = NULL;
    entry->passed = g_key_file_get_boolean(file, section, "Passed", &cause);
    int n_hints = cause ? 0 : g_key_file_get_integer(file, section, "Hints", &cause);
    entry->n_hints = (guint)MAX(n_hints, 0);
    if (!cause && g_key_file_has_key(file, section, "Answer", NULL))
        entry->answer = g_key_file_get_string(file, section, "Answer", &cause);
    if (!cause)
        return TRUE;
    g_propagate_error(error, cause);
    return FALSE;
}

static gboolean parse(GKeyFile *file, const char *text, GError **error)
{
    GError *cause = NULL;
    if (!g_key_file_load_from_data(file, text, strlen(text), G_KEY_FILE_NONE, error))
        return FALSE;
    guint64 version = g_key_file_get_uint64(file, HEADER, "Version", &cause);
    if (cause) {
        g_propagate_error(error, cause);
        return FALSE;
    }
    if (version != FORMAT_VERSION)
        return gsc_fail(error, GSC_ERROR_INPUT,
                        _("This file is in version %zu of the format, but this Groupscope reads "
                          "version %d. A newer file needs a newer Groupscope."),
                        (gsize)version, FORMAT_VERSION);
    g_auto(GStrv) sections = g_key_file_get_groups(file, NULL);
    gboolean ok = TRUE;
    for (char **section = sections; ok && *section; section++) {
        GscProgressEntry entry = {0};
        ok = g_str_equal(*section, HEADER) || read_entry(file, *section, &entry, error);
        g_free(entry.answer);
    }
    return ok;
}

static GKeyFile *load(const char *path, GError **error)
{
    g_autoptr(GKeyFile) file = g_key_file_new();
    if (!g_file_test(path, G_FILE_TEST_EXISTS)) {
        g_key_file_set_integer(file, HEADER, "Version", FORMAT_VERSION);
        return g_steal_pointer(&file);
    }
    g_autofree char *text = gsc_text_load(path, MAX_BYTES, error);
    if (!text)
        return NULL;
    if (parse(file, text, error))
        return g_steal_pointer(&file);
    gsc_text_prefix_error(error, path);
    return NULL;
}

gboolean gsc_progress_store_read(const char *path, const GscExercise *exercise,
                                 GscProgressEntry *entry, GError **error)
{
    *entry = (GscProgressEntry){0};
    g_autoptr(GKeyFile) file = load(path, error);
    g_autofree char *section = name_section(exercise);
    return file &&
           (!g_key_file_has_group(file, section) || read_entry(file, section, entry, error));
}

static gboolean fail_with_errno(const char *path, GError **error)
{
    gsc_fail(error, GSC_ERROR_INPUT, "%s", g_strerror(errno));
    gsc_text_prefix_error(error, path);
    return FALSE;
}

gboolean gsc_progress_store_write(const char *path, const GscExercise *exercise,
                                  const GscProgressEntry *entry, GError **error)
{
    g_autoptr(GKeyFile) file = load(path, error);
    if (!file)
        return FALSE;
    g_autofree char *section = name_section(exercise);
    g_key_file_set_boolean(file, section, "Passed", entry->passed);
    g_key_file_set_integer(file, section, "Hints", (int)entry->n_hints);
    if (entry->answer)
        g_key_file_set_string(file, section, "Answer", entry->answer);
    else
        g_key_file_remove_key(file, section, "Answer", NULL);
    g_autofree char *text = g_key_file_to_data(file, NULL, NULL);
    g_autofree char *folder = g_path_get_dirname(path);
    if (g_mkdir_with_parents(folder, 0700) != 0)
        return fail_with_errno(folder, error);
    return gsc_text_save(path, text, error);
}

GStrv gsc_progress_store_list_files(const char *path, GError **error)
{
    g_autoptr(GKeyFile) file = load(path, error);
    if (!file)
        return NULL;
    g_auto(GStrv) sections = g_key_file_get_groups(file, NULL);
    g_autoptr(GStrvBuilder) files = g_strv_builder_new();
    for (char **section = sections; *section; section++) {
        g_autofree char *name = g_filename_from_uri(*section, NULL, NULL);
        if (name)
            g_strv_builder_add(files, name);
    }
    return g_strv_builder_end(files);
}

char *gsc_progress_store_set_aside(const char *path, GError **error)
{
    for (guint number = 1;; number++) {
        g_autofree char *aside = g_strdup_printf("%s.%u.kept", path, number);
        if (g_file_test(aside, G_FILE_TEST_EXISTS))
            continue;
        if (g_rename(path, aside) == 0)
            return g_steal_pointer(&aside);
        fail_with_errno(path, error);
        return NULL;
    }
}
