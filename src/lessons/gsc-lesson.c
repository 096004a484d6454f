#include "lessons/gsc-lesson-private.h"

#include "kernels/gsc-kernels.h"

#include <glib/gi18n.h>

static const GscLesson *const lessons[] = {
    &gsc_lesson_shared_cell,
    &gsc_lesson_accumulate,
    &gsc_lesson_neighbour,
    &gsc_lesson_sum,
    &gsc_lesson_lu,
    &gsc_lesson_rows,
    NULL,
};

const GscLesson *const *gsc_lesson_list(void)
{
    return lessons;
}

const GscLesson *gsc_lesson_find(const char *address, GError **error)
{
    const char *names[G_N_ELEMENTS(lessons)] = {NULL};
    for (guint i = 0; lessons[i]; i++) {
        names[i] = lessons[i]->name;
        if (g_str_equal(address, names[i]))
            return lessons[i];
    }
    g_autofree char *message = g_strdup_printf(_("There is no lesson “%s”."), address);
    gsc_fail_with_choices(error, GSC_ERROR_INPUT, message, names);
    return NULL;
}

gboolean gsc_lesson_is_path(const char *path)
{
    g_autofree char *file = g_build_filename(path, "lesson.ini", NULL);
    return g_file_test(file, G_FILE_TEST_EXISTS);
}

const char *gsc_lesson_get_address(const GscLesson *self)
{
    return self->folder ? self->folder : self->name;
}

const GscPreset *gsc_lesson_find_preset(const GscLesson *self, const char *name, GError **error)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (const GscPreset *preset = self->presets; preset && preset->name; preset++) {
        if (g_str_equal(preset->name, name))
            return preset;
        g_strv_builder_add(builder, preset->name);
    }
    g_auto(GStrv) names = g_strv_builder_end(builder);
    g_autofree char *message =
        g_strdup_printf(_("Lesson “%s” has no preset “%s”."), self->name, name);
    gsc_fail_with_choices(error, GSC_ERROR_INPUT, message, (const char *const *)names);
    return NULL;
}

const GscVariant *gsc_lesson_find_variant(const GscLesson *self, const char *name, GError **error)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (const GscVariant *variant = self->variants; variant->name; variant++) {
        if (g_str_equal(name, variant->name))
            return variant;
        g_strv_builder_add(builder, variant->name);
    }
    g_auto(GStrv) names = g_strv_builder_end(builder);
    g_autofree char *message =
        *name ? g_strdup_printf(_("Lesson “%s” has no variant “%s”."), self->name, name)
              : g_strdup_printf(_("Name a variant too, as in %s/%s."), self->name, self->remedy);
    gsc_fail_with_choices(error, GSC_ERROR_INPUT, message, (const char *const *)names);
    return NULL;
}

GscExperiment *gsc_lesson_build(const GscVariant *variant, const GscSettings *settings,
                                const GscDevice *device, GError **error)
{
    const GscLesson *lesson = gsc_settings_get_lesson(settings);
    g_autoptr(GscExperiment) experiment = lesson->build(variant, settings, device, error);
    if (!experiment || !gsc_experiment_validate(experiment, error))
        return NULL;
    g_free(experiment->title);
    experiment->title = g_strjoin("/", lesson->name, variant->name, NULL);
    return g_steal_pointer(&experiment);
}

char *gsc_lesson_read_kernel(const char *folder, const char *name)
{
    g_autofree char *path = g_strdup_printf("/kernels/%s/%s.cl", folder, name);
    g_autoptr(GBytes) source = g_resource_lookup_data(gsc_kernels_get_resource(), path,
                                                      G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
    g_assert(source != NULL);
    return g_strndup(g_bytes_get_data(source, NULL), g_bytes_get_size(source));
}

GscExperiment *gsc_lesson_new_experiment(const char *folder, const char *name)
{
    g_autofree char *source = gsc_lesson_read_kernel(folder, name);
    GscExperiment *experiment = gsc_experiment_new(name, source);
    experiment->bundled = TRUE;
    experiment->instrumented = TRUE;
    return experiment;
}

void gsc_lesson_rewrite(GscExperiment *experiment, const char *text, const char *replacement)
{
    GString *source = g_string_new(experiment->source);
    g_string_replace(source, text, replacement, 0);
    g_free(experiment->source);
    experiment->source = g_string_free(source, FALSE);
}

guint gsc_lesson_add_read_only(GscExperiment *experiment, const char *name, GscType type,
                               gsize length, GscFill fill)
{
    guint buffer = gsc_experiment_add_buffer(experiment, name, type, length, fill);
    gsc_experiment_get_buffer(experiment, buffer)->access = GSC_BUFFER_READ_ONLY;
    return buffer;
}

GscOutput *gsc_lesson_add_result(GscExperiment *experiment, guint buffer, gsize offset,
                                 GscArray *expected)
{
    GscOutput *output =
        gsc_experiment_add_output(experiment, "result", buffer, offset, expected->length);
    output->expected = expected;
    return output;
}

guint gsc_count_halvings(guint64 count)
{
    return count > 1 ? g_bit_storage(count - 1) : 0;
}

gsize gsc_choose_group_size(const GscDevice *device)
{
    return (gsize)1 << g_bit_nth_msf(CLAMP(device->max_group_size, 2, 256), -1);
}
