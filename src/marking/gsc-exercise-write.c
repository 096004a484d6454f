#include "marking/gsc-exercise-write.h"

#include "base/gsc-error.h"
#include "base/gsc-text.h"
#include "marking/gsc-marker.h"

#include <errno.h>
#include <glib/gi18n.h>

#define EXAMPLE "example"
#define RESULTS "expected.results"

typedef struct {
    const char *name, *text; /* without a text it is left out */
} File;

/* Returns the first one's path. */
static char *write_files(const char *folder, const File *files, guint count, GError **error)
{
    for (guint i = 0; i < count; i++) {
        g_autofree char *path = g_build_filename(folder, files[i].name, NULL);
        if (files[i].text && g_file_test(path, G_FILE_TEST_EXISTS)) {
            gsc_fail(error, GSC_ERROR_INPUT, _("This file exists already."));
            gsc_text_prefix_error(error, path);
            return NULL;
        }
    }
    if (g_mkdir_with_parents(folder, 0777) != 0) {
        gsc_fail(error, GSC_ERROR_INPUT, "%s", g_strerror(errno));
        gsc_text_prefix_error(error, folder);
        return NULL;
    }
    for (guint i = 0; i < count; i++) {
        g_autofree char *path = g_build_filename(folder, files[i].name, NULL);
        if (files[i].text && !gsc_text_save(path, files[i].text, error))
            return NULL;
    }
    return g_build_filename(folder, files[0].name, NULL);
}

char *gsc_exercise_write_example(const char *folder, GError **error)
{
    g_autofree char *whole = g_canonicalize_filename(folder, NULL);
    g_autofree char *stem = g_path_get_basename(whole);
    g_autofree char *name = g_strconcat(stem, GSC_EXERCISE_EXTENSION, NULL);
    g_autofree char *text = gsc_exercise_load_bundled(EXAMPLE, "example.txt", NULL);
    g_autofree char *model = gsc_exercise_load_bundled(EXAMPLE, "model.cl", NULL);
    g_autofree char *starter = gsc_exercise_load_bundled(EXAMPLE, "starter.cl", NULL);
    const File files[] = {{name, text}, {"model.cl", model}, {"starter.cl", starter}};
    return write_files(folder, files, G_N_ELEMENTS(files), error);
}

/* Comments go too, as they are the teacher's own. */
static char *rewrite(const GscExercise *self)
{
    g_autoptr(GRegex) own = g_regex_new("^[ \\t]*(#|(Model|Expected|Starter|Source)[ \\t]*=).*\\n?",
                                        G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GRegex) heading =
        g_regex_new("^[ \\t]*\\[\\s*Exercise\\s*\\].*\\n", G_REGEX_MULTILINE, 0, NULL);
    g_autofree char *rest = g_regex_replace_literal(own, self->text, -1, 0, "", 0, NULL);
    return g_regex_replace_literal(heading, rest, -1, 0,
                                   self->sort == GSC_SORT_BREAK
                                       ? "[Exercise]\nSource=kernel.cl\n"
                                       : "[Exercise]\nStarter=starter.cl\nExpected=" RESULTS "\n",
                                   0, NULL);
}

char *gsc_exercise_hand_out(GscExercise *self, const char *folder, double timeout, GError **error)
{
    g_autoptr(GscMarker) marker = gsc_marker_new(self, timeout, NULL, error);
    if (!marker)
        return NULL;
    gboolean breaks = self->sort == GSC_SORT_BREAK;
    g_autofree char *name = g_strconcat(self->name, GSC_EXERCISE_EXTENSION, NULL);
    g_autofree char *text = rewrite(self);
    g_autofree char *results = breaks ? NULL : gsc_results_to_text(gsc_marker_get_results(marker));
    const File files[] = {
        {name, text},
        {breaks ? "kernel.cl" : "starter.cl", breaks ? self->source : self->starter},
        {RESULTS, results}};
    g_autofree char *path = write_files(folder, files, G_N_ELEMENTS(files), error);
    /* It stands on the starter now, which may not compile, or may name its parameters otherwise. */
    g_autoptr(GscExercise) copy = path ? gsc_exercise_open(path, error) : NULL;
    g_autoptr(GscMarker) proof = copy ? gsc_marker_new(copy, timeout, NULL, error) : NULL;
    return proof ? g_steal_pointer(&path) : NULL;
}
