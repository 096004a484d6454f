#include "marking/gsc-exercise-private.h"

#include "base/gsc-error.h"
#include "base/gsc-text.h"
#include "gsc-exercises.h"
#include "model/gsc-limits.h"

#include <glib/gi18n.h>

const char *const gsc_sort_names[] = {"break", "repair", "write", NULL};
const char *const gsc_pattern_names[] = {"mixed", "negative", "rising", "falling", "extreme", NULL};

static const char *const bundled[] = {
    "lost-update",       "early-read",  "no-wall",     "wait-for-ever", "missing-barrier",
    "divergent-barrier", "wrong-fence", "ragged-tail", "last-warp",     "home-made-barrier",
    "max-in-passes",     "dot-product", "histogram",   "prefix-sum",    NULL,
};

const char *gsc_sort_get_title(GscSort sort)
{
    static const char *const titles[] = {N_("Break it"), N_("Repair it"), N_("Write it")};
    return _(titles[sort]);
}

static void argument_free(gpointer data)
{
    GscArgument *argument = data;
    g_free(argument->name);
    g_free(argument->length);
    g_free(argument->value);
    g_free(argument->numbers);
    g_free(argument);
}

static void exercise_clear(gpointer data)
{
    GscExercise *self = data;
    g_free(self->name);
    g_free(self->path);
    g_free(self->title);
    g_free(self->goal);
    g_strfreev(self->hints);
    g_free(self->starter);
    g_free(self->model);
    g_free(self->source);
    g_free(self->target);
    g_free(self->options);
    g_strfreev(self->kernels);
    g_strfreev(self->results);
    g_strfreev(self->repeat);
    g_array_unref(self->sizes);
    g_array_unref(self->patterns);
    g_ptr_array_unref(self->arguments);
}

GscExercise *gsc_exercise_ref(GscExercise *self)
{
    return g_atomic_rc_box_acquire(self);
}

void gsc_exercise_unref(GscExercise *self)
{
    g_atomic_rc_box_release_full(self, exercise_clear);
}

char *gsc_exercise_load_file(const GscExercise *self, const char *name, GError **error)
{
    if (self->path) {
        g_autofree char *folder = g_path_get_dirname(self->path);
        g_autofree char *path = g_canonicalize_filename(name, folder);
        return gsc_text_load(path, GSC_MAX_SOURCE_BYTES, error);
    }
    g_autofree char *path =
        g_strjoin("/", "/io/github/groupscope/Groupscope/exercises", self->name, name, NULL);
    g_autoptr(GBytes) bytes = g_resource_lookup_data(gsc_exercises_get_resource(), path, 0, error);
    return bytes ? g_strdup(g_bytes_get_data(bytes, NULL)) : NULL;
}

gboolean gsc_exercise_names_file(const char *name)
{
    const char *ending = strrchr(name, '.');
    return ending && g_ascii_strcasecmp(ending, GSC_EXERCISE_EXTENSION) == 0;
}

GscExercise *gsc_exercise_open(const char *name, GError **error)
{
    gboolean is_file = gsc_exercise_names_file(name);
    g_autofree char *shown = is_file ? g_filename_display_basename(name) : gsc_text_excerpt(name);
    if (!is_file && !g_strv_contains(bundled, name)) {
        g_autofree char *message = g_strdup_printf(
            _("“%s” is neither a bundled exercise nor a file that ends in .exercise."), shown);
        gsc_fail_with_choices(error, GSC_ERROR_INPUT, message, bundled);
        return NULL;
    }
    g_autoptr(GscExercise) self = g_atomic_rc_box_new0(GscExercise);
    self->name = g_strndup(shown, strlen(shown) - (is_file ? strlen(GSC_EXERCISE_EXTENSION) : 0));
    self->path = is_file ? g_canonicalize_filename(name, NULL) : NULL;
    self->sizes = g_array_new(FALSE, FALSE, sizeof(GscSizes));
    self->patterns = g_array_new(FALSE, FALSE, sizeof(GscPattern));
    self->arguments = g_ptr_array_new_with_free_func(argument_free);

    g_autofree char *file =
        is_file ? g_strdup(self->path) : g_strconcat(name, GSC_EXERCISE_EXTENSION, NULL);
    g_autofree char *text = gsc_exercise_load_file(self, file, error);
    if (!text)
        return NULL;
    if (gsc_exercise_read(self, text, error))
        return g_steal_pointer(&self);
    gsc_text_prefix_error(error, name);
    return NULL;
}

GPtrArray *gsc_exercise_list(void)
{
    GPtrArray *list = g_ptr_array_new_with_free_func((GDestroyNotify)gsc_exercise_unref);
    for (const char *const *name = bundled; *name; name++) {
        g_autoptr(GError) error = NULL;
        g_ptr_array_add(list, gsc_exercise_open(*name, &error));
        g_assert_no_error(error);
    }
    return list;
}

const GscArgument *gsc_exercise_find_argument(const GscExercise *self, const char *name)
{
    for (guint i = 0; i < self->arguments->len; i++) {
        const GscArgument *argument = g_ptr_array_index(self->arguments, i);
        if (g_str_equal(argument->name, name))
            return argument;
    }
    return NULL;
}
