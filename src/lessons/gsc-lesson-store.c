/* Every lesson that has been read. None is ever freed: one is small, and threads and widgets hold
 * bare pointers into it while its folder is read again. */
#include "base/gsc-error.h"
#include "lessons/gsc-lesson-read.h"

#include <glib/gi18n.h>

G_LOCK_DEFINE_STATIC(store);
static GSList *store; /* GscLessonFolder, the newest first */

static const GscLesson *look_up(const char *name, const char *path, GError **error)
{
    G_LOCK(store);
    GscLessonFolder *folder = NULL;
    for (GSList *link = store; link && !folder; link = link->next) {
        const GscLesson *lesson = gsc_lesson_folder_get_lesson(link->data);
        if (g_str_equal(gsc_lesson_get_address(lesson), path ? path : name))
            folder = link->data;
    }
    if (!folder || (path && gsc_lesson_folder_has_changed(folder))) {
        folder = gsc_lesson_folder_read(name, path, error);
        if (folder)
            store = g_slist_prepend(store, folder);
    }
    G_UNLOCK(store);
    return folder ? gsc_lesson_folder_get_lesson(folder) : NULL;
}

static const GscLesson *get_bundled(const char *name)
{
    g_autoptr(GError) error = NULL;
    const GscLesson *lesson = look_up(name, NULL, &error);
    g_assert_no_error(error);
    return lesson;
}

static GStrv list_names(void)
{
    g_autofree char *text = gsc_lesson_read_bundled("lessons.txt");
    return g_strsplit(g_strstrip(text), "\n", -1);
}

static gpointer make_list(gpointer data)
{
    g_auto(GStrv) names = list_names();
    const GscLesson **lessons = g_new0(const GscLesson *, g_strv_length(names) + 1);
    for (guint i = 0; names[i]; i++)
        lessons[i] = get_bundled(names[i]);
    return (gpointer)lessons;
}

const GscLesson *const *gsc_lesson_list(void)
{
    static GOnce once = G_ONCE_INIT;
    return (const GscLesson *const *)g_once(&once, make_list, NULL);
}

const GscLesson *gsc_lesson_get_benchmarks(void)
{
    return get_bundled("speed");
}

/* The whole path of the folder that `path` means, or NULL. */
static char *find_folder(const char *path)
{
    g_autofree char *whole = g_canonicalize_filename(path, NULL);
    g_autofree char *folder =
        g_str_has_suffix(whole, "/" GSC_LESSON_FILE) ? g_path_get_dirname(whole) : g_strdup(whole);
    g_autofree char *file = g_build_filename(folder, GSC_LESSON_FILE, NULL);
    return *path && g_file_test(file, G_FILE_TEST_EXISTS) ? g_steal_pointer(&folder) : NULL;
}

gboolean gsc_lesson_is_path(const char *path)
{
    g_autofree char *folder = find_folder(path);
    return folder != NULL;
}

const GscLesson *gsc_lesson_find(const char *address, GError **error)
{
    g_auto(GStrv) names = list_names();
    if (g_strv_contains((const char *const *)names, address))
        return get_bundled(address);
    g_autofree char *folder = find_folder(address);
    if (folder) {
        g_autofree char *name = g_filename_display_basename(folder);
        return look_up(name, folder, error);
    }
    g_autofree char *shown = g_filename_display_name(address);
    if (g_file_test(address, G_FILE_TEST_IS_DIR)) {
        gsc_fail(error, GSC_ERROR_INPUT, _("The folder “%s” is no lesson: it has no file %s."),
                 shown, GSC_LESSON_FILE);
        return NULL;
    }
    g_autofree char *message = g_strdup_printf(_("There is no lesson “%s”."), shown);
    gsc_fail_with_choices(error, GSC_ERROR_INPUT, message, (const char *const *)names);
    return NULL;
}
