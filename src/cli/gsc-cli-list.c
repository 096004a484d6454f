#include "cli/gsc-cli-commands.h"

#include "analysis/gsc-report.h"
#include "marking/gsc-exercise.h"

#include <glib/gi18n.h>

static void append_knob(GString *text, const GscKnob *knob)
{
    g_autofree char *setting =
        knob->choices ? g_strdup_printf("%s=%s", knob->name, knob->choices[knob->initial])
                      : g_strdup_printf("%s=%" G_GINT64_FORMAT, knob->name, knob->initial);
    g_autofree char *range =
        knob->choices
            ? g_strjoinv(", ", (char **)knob->choices)
            : g_strdup_printf("%" G_GINT64_FORMAT " … %" G_GINT64_FORMAT, knob->min, knob->max);
    g_string_append_printf(text, "    --set %-21s %s (%s)\n", setting, _(knob->label), range);
}

static void append_lesson(GString *text, const GscLesson *lesson)
{
    g_string_append_printf(text, "%s · %s\n%s\n", lesson->name, _(lesson->title),
                           _(lesson->question));
    for (const GscVariant *variant = lesson->variants; variant->name; variant++) {
        g_autofree char *target = g_strjoin("/", lesson->name, variant->name, NULL);
        g_string_append_printf(text, "  %s %-27s %s\n", variant->sound ? "✓" : " ", target,
                               _(variant->title));
    }
    for (const GscKnob *knob = lesson->knobs; knob->name; knob++)
        append_knob(text, knob);
    for (const char *const *input = lesson->inputs; *input; input++)
        g_string_append_printf(text, "    --input %s=FILE\n", *input);
    for (const GscPreset *preset = lesson->presets; preset->name; preset++)
        g_string_append_printf(text, "    --preset %-18s %s\n", preset->name, _(preset->title));
    g_string_append_c(text, '\n');
}

static void append_exercises(GString *text, GPtrArray *exercises)
{
    g_string_append_printf(text, "\n%s\n", _("Exercises"));
    for (guint i = 0; i < exercises->len; i++) {
        const GscExercise *exercise = g_ptr_array_index(exercises, i);
        g_string_append_printf(text, "    %-27s %s · %s\n", exercise->name,
                               gsc_sort_get_title(exercise->sort), exercise->title);
    }
}

static char *list_as_text(const GscLesson *const *lessons, GPtrArray *exercises)
{
    GString *text = g_string_new(NULL);
    for (; *lessons; lessons++)
        append_lesson(text, *lessons);
    g_string_append_printf(text, "%s\n",
                           _("✓ marks a variant that is right under every schedule."));
    if (exercises)
        append_exercises(text, exercises);
    return g_string_free(text, FALSE);
}

static void add_knob(GscJson *json, const GscKnob *knob)
{
    gsc_json_open(json, NULL, '{');
    gsc_json_string(json, "name", knob->name);
    if (knob->choices) {
        gsc_json_string(json, "default", knob->choices[knob->initial]);
        gsc_report_add_strings(json, "choices", knob->choices);
    } else {
        gsc_json_number(json, "default", GSC_TYPE_DOUBLE, (double)knob->initial);
        gsc_json_number(json, "min", GSC_TYPE_DOUBLE, (double)knob->min);
        gsc_json_number(json, "max", GSC_TYPE_DOUBLE, (double)knob->max);
    }
    gsc_json_close(json, '}');
}

static void add_lesson(GscJson *json, const GscLesson *lesson)
{
    gsc_json_open(json, NULL, '{');
    gsc_json_string(json, "name", lesson->name);
    gsc_json_string(json, "title", lesson->title);
    gsc_json_string(json, "question", lesson->question);
    gsc_json_open(json, "variants", '[');
    for (const GscVariant *variant = lesson->variants; variant->name; variant++) {
        gsc_json_open(json, NULL, '{');
        gsc_json_string(json, "name", variant->name);
        gsc_json_string(json, "title", variant->title);
        gsc_json_string(json, "explanation", variant->explanation);
        gsc_json_boolean(json, "sound", variant->sound);
        gsc_json_close(json, '}');
    }
    gsc_json_close(json, ']');
    gsc_json_open(json, "parameters", '[');
    for (const GscKnob *knob = lesson->knobs; knob->name; knob++)
        add_knob(json, knob);
    gsc_json_close(json, ']');
    gsc_report_add_strings(json, "inputs", lesson->inputs);
    gsc_json_open(json, "presets", '[');
    for (const GscPreset *preset = lesson->presets; preset->name; preset++)
        gsc_json_string(json, NULL, preset->name);
    gsc_json_close(json, ']');
    gsc_json_close(json, '}');
}

static void add_exercises(GscJson *json, GPtrArray *exercises)
{
    gsc_json_open(json, "exercises", '[');
    for (guint i = 0; i < exercises->len; i++) {
        const GscExercise *exercise = g_ptr_array_index(exercises, i);
        gsc_json_open(json, NULL, '{');
        gsc_json_string(json, "name", exercise->name);
        gsc_json_string(json, "sort", gsc_sort_names[exercise->sort]);
        gsc_json_string(json, "title", exercise->title);
        gsc_json_string(json, "goal", exercise->goal);
        gsc_json_string(json, exercise->sort == GSC_SORT_BREAK ? "source" : "starter",
                        exercise->sort == GSC_SORT_BREAK ? exercise->source : exercise->starter);
        gsc_json_close(json, '}');
    }
    gsc_json_close(json, ']');
}

static char *list_as_json(const GscLesson *const *lessons, GPtrArray *exercises)
{
    GscJson *json = gsc_report_begin_json();
    gsc_json_open(json, "lessons", '[');
    for (; *lessons; lessons++)
        add_lesson(json, *lessons);
    gsc_json_close(json, ']');
    if (exercises)
        add_exercises(json, exercises);
    return gsc_report_finish_json(json);
}

GscExitStatus gsc_cli_list(GscCli *cli, GError **error)
{
    if (!gsc_cli_parse(cli, NULL, error))
        return GSC_EXIT_USAGE;
    const char *name = cli->operands[0];
    const GscLesson *one[] = {name ? gsc_lesson_find(name, error) : NULL, NULL};
    if (name && !one[0])
        return GSC_EXIT_USAGE;
    const GscLesson *const *lessons = name ? one : gsc_lesson_list();
    g_autoptr(GPtrArray) exercises = name ? NULL : gsc_exercise_list();
    gsc_cli_print(cli->json ? list_as_json(lessons, exercises) : list_as_text(lessons, exercises));
    return GSC_EXIT_CLEAN;
}
