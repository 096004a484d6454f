#include "fixture.h"

void chosen_free(Chosen *self)
{
    gsc_settings_free(self->settings);
    g_free(self);
}

Chosen *fixture_parse(const char *spec, GError **error)
{
    g_auto(GStrv) words = g_strsplit(spec, " ", -1);
    g_autoptr(GscTarget) target =
        gsc_target_open(words[0], &(GscStatement){.values = words + 1}, NULL, error);
    if (!target)
        return NULL;
    Chosen chosen = {gsc_target_get_lesson(target), gsc_target_get_variant(target),
                     gsc_settings_copy(gsc_target_get_settings(target))};
    return g_memdup2(&chosen, sizeof chosen);
}

GscExperiment *fixture_build(const char *spec, const GscDevice *device)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Chosen) target = fixture_parse(spec, &error);
    g_assert_no_error(error);
    g_autoptr(GscDevice) simulator = gsc_device_new_simulator();
    GscExperiment *experiment =
        gsc_lesson_build(target->variant, target->settings, device ? device : simulator, &error);
    g_assert_no_error(error);
    return experiment;
}

void fixture_set_input(Chosen *target, const char *input, const char *text)
{
    g_autoptr(GscArray) values = numbers(GSC_TYPE_DOUBLE, text);
    g_assert_true(gsc_settings_set_input(target->settings, input, values, NULL));
}

void fixture_scramble_inputs(Chosen *target)
{
    const GscLesson *lesson = target->lesson;
    for (guint i = 0; lesson->inputs[i]; i++) {
        gsize n = gsc_settings_get(target->settings, "n");
        gboolean floats = !g_str_equal(lesson->inputs[i], "in");
        GscFill fill = gsc_fill_random(-2, 2, 7 + i);
        g_autoptr(GscArray) values = gsc_fill_to_array(
            &fill, floats ? GSC_TYPE_DOUBLE : GSC_TYPE_INT, lesson->square_inputs ? n * n : n);
        g_assert_true(gsc_settings_set_input(target->settings, lesson->inputs[i], values, NULL));
    }
}

GscSeries *fixture_run(const GscRequest *request)
{
    g_autoptr(GError) error = NULL;
    GscSeries *series = gsc_series_run(request, NULL, NULL, &error);
    g_assert_no_error(error);
    return series;
}

void fixture_assert_right(const GscSeries *series)
{
    g_assert_cmpint(series->verdict.answer, ==, GSC_ANSWER_RIGHT);
    g_assert_cmpuint(series->wrong_runs, ==, 0);
}

void fixture_add_sound_variants(const char *settings, GTestDataFunc test)
{
    const char *rest = strchrnul(settings, ' ');
    g_autofree char *name = g_strndup(settings, rest - settings);
    for (const GscVariant *variant = gsc_lesson_find(name, NULL)->variants; variant->name;
         variant++) {
        if (!variant->sound)
            continue;
        char *spec = g_strconcat(name, "/", variant->name, rest, NULL);
        g_autofree char *path = g_strdelimit(g_strconcat("/sound/", spec, NULL), " ", ',');
        g_test_add_data_func_full(path, spec, test, g_free);
    }
}
