#include "lessons/gsc-lesson-write.h"

#include "base/gsc-error.h"
#include "base/gsc-text.h"
#include "formats/gsc-plan-file.h"
#include "lessons/gsc-lesson-read.h"
#include "model/gsc-limits.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>

static gboolean make_folder(const char *folder, GError **error)
{
    if (g_mkdir_with_parents(folder, 0777) == 0)
        return TRUE;
    const char *cause = g_strerror(errno);
    g_autofree char *shown = g_filename_display_name(folder);
    return gsc_fail(error, GSC_ERROR_INPUT, _("Cannot make the folder “%s”: %s"), shown, cause);
}

gboolean gsc_lesson_write_example(const char *folder, GError **error)
{
    static const char *const names[] = {"naive.cl", "corrected.cl", GSC_LESSON_FILE};
    for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *path = g_build_filename(folder, names[i], NULL);
        g_autofree char *shown = g_filename_display_name(path);
        if (g_file_test(path, G_FILE_TEST_EXISTS))
            return gsc_fail(error, GSC_ERROR_INPUT, _("“%s” is there already."), shown);
    }
    gboolean ok = make_folder(folder, error);
    for (gsize i = 0; ok && i < G_N_ELEMENTS(names); i++) {
        g_autofree char *from = g_build_filename("example", names[i], NULL);
        g_autofree char *path = g_build_filename(folder, names[i], NULL);
        g_autofree char *text = gsc_lesson_read_bundled(from);
        ok = gsc_text_save(path, text, error);
    }
    return ok;
}

typedef struct {
    const char *folder;
    const GscLesson *lesson; /* as it was, or NULL */
    GString *text;
    GPtrArray *written; /* the paths of new files */
} Addition;

/* An empty value is left out. */
static void append_key(Addition *self, const char *key, const char *value)
{
    g_autofree char *clean = g_strstrip(gsc_text_clean(value));
    g_autoptr(GString) line = g_string_new(clean);
    g_string_replace(line, "\n", "\\n", 0);
    if (line->len > 0)
        g_string_append_printf(self->text, "%s=%s\n", key, line->str);
}

/* Opens a section whose name is `stem` and a number, and for which there is no file. */
static char *append_section(Addition *self, const char *kind, const char *stem, guint number)
{
    for (;; number++) {
        g_autofree char *name = g_strdup_printf("%s%u", stem, number);
        g_autofree char *heading = g_strdup_printf("[%s %s]", kind, name);
        g_autofree char *path = g_strdup_printf("%s/%s.groupscope", self->folder, name);
        if (!strstr(self->text->str, heading) && !g_file_test(path, G_FILE_TEST_EXISTS)) {
            g_string_append_printf(self->text, "\n%s\n", heading);
            return g_steal_pointer(&name);
        }
    }
}

static gboolean is_own(const Addition *self, const GscNewStep *step, const GscNewSide *side)
{
    return side->variant && self->lesson &&
           g_strcmp0(gsc_settings_get_lesson(step->settings)->folder, self->lesson->folder) == 0;
}

/* Returns the variant's name. */
static char *append_variant(Addition *self, const GscNewSide *side, GError **error)
{
    g_autofree char *name = append_section(self, "Variant", "kernel-", 1);
    g_autofree char *file = g_strconcat(name, ".groupscope", NULL);
    append_key(self, "Title", side->title);
    append_key(self, "Source", file);
    if (side->variant) {
        append_key(self, "Explanation",
                   side->variant->explanation ? _(side->variant->explanation) : "");
        append_key(self, "Sound", side->variant->sound ? "true" : "");
    }
    char *path = g_build_filename(self->folder, file, NULL);
    g_ptr_array_add(self->written, path);
    g_autoptr(GscPlan) plan = gsc_plan_new_from_experiment(side->experiment);
    return gsc_plan_save(plan, path, error) ? g_steal_pointer(&name) : NULL;
}

static void append_schedule(Addition *self, GscSchedule schedule)
{
    g_string_append_printf(self->text, "Schedule=%s\nUnits=%u\n",
                           gsc_schedule_kind_get_name(schedule.kind), schedule.units);
    if (schedule.kind == GSC_SCHEDULE_RANDOM)
        g_string_append_printf(self->text, "Seed=%" G_GUINT64_FORMAT "\n", schedule.seed);
    if (schedule.sub_group_size > 0)
        g_string_append_printf(self->text, "SubGroup=%u\n", schedule.sub_group_size);
}

static gboolean append_step(Addition *self, const GscNewStep *step, GError **error)
{
    g_auto(GStrv) names = g_new0(char *, 3);
    gboolean has_own = FALSE;
    for (guint i = 0; i < 2 && step->sides[i].experiment; i++) {
        const GscNewSide *side = &step->sides[i];
        gboolean own = is_own(self, step, side);
        has_own |= own;
        names[i] = own ? g_strdup(side->variant->name) : append_variant(self, side, error);
        if (!names[i])
            return FALSE;
    }
    guint number = self->lesson ? self->lesson->n_steps + 1 : 1;
    g_autofree char *shown = g_strjoinv(", ", names);
    g_autofree char *assignments = has_own ? gsc_settings_format(step->settings) : g_strdup("");
    gboolean asks = step->ask != GSC_ASK_NOTHING;
    g_free(append_section(self, "Step", "", number));
    append_key(self, "Title", asks ? _("Predict") : step->title);
    append_key(self, "Text", asks ? step->question : step->caption);
    append_key(self, "Show", shown);
    append_key(self, "Set", assignments);
    if (step->schedule.units > 0)
        append_schedule(self, step->schedule);
    if (!asks)
        return TRUE;
    if (step->ask == GSC_ASK_NUMBER) {
        append_key(self, "Number", "result[0]");
    } else {
        append_key(self, "ChoiceA", _("Right answer"));
        append_key(self, "WhenA", "wrong == 0");
        append_key(self, "ChoiceB", _("Wrong answer"));
    }
    g_free(append_section(self, "Step", "", number));
    append_key(self, "Title", step->title);
    append_key(self, "Text", step->caption);
    return TRUE;
}

gboolean gsc_lesson_add_step(const char *folder, const GscNewStep *step, GError **error)
{
    g_autofree char *path = g_build_filename(folder, GSC_LESSON_FILE, NULL);
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GPtrArray) written = g_ptr_array_new_with_free_func(g_free);
    Addition self = {folder, NULL, text, written};
    g_autofree char *before = NULL;
    if (gsc_lesson_is_path(path)) {
        self.lesson = gsc_lesson_find(path, error);
        before = self.lesson ? gsc_text_load(path, GSC_MAX_NUMBER_FILE_BYTES, error) : NULL;
        if (!before)
            return FALSE;
        g_string_printf(text, "%s%s", before, g_str_has_suffix(before, "\n") ? "" : "\n");
    } else {
        g_autofree char *name = g_filename_display_basename(folder);
        g_string_append(text, "[Lesson]\nVersion=1\n");
        append_key(&self, "Title", name);
        g_ptr_array_add(written, g_strdup(path));
    }
    gboolean saved = make_folder(folder, error) && append_step(&self, step, error) &&
                     gsc_text_save(path, text->str, error);
    if (saved && gsc_lesson_find(path, error))
        return TRUE;
    if (saved && before)
        gsc_text_save(path, before, NULL);
    for (guint i = 0; i < written->len; i++)
        g_unlink(g_ptr_array_index(written, i));
    return FALSE;
}
