#include "lessons/gsc-lesson.h"

#include "base/gsc-error.h"

#include <glib/gi18n.h>

const char *gsc_lesson_get_address(const GscLesson *self)
{
    return self->folder ? self->folder : self->name;
}

const GscPreset *gsc_lesson_find_preset(const GscLesson *self, const char *name, GError **error)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (const GscPreset *preset = self->presets; preset->name; preset++) {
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
