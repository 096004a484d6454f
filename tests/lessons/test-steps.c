/* The guided steps say what their runs show, and schedules saved for earlier kernels still replay.
 */
#include "fixture.h"

#include "analysis/gsc-lesson-run.h"
#include "base/gsc-text.h"
#include "formats/gsc-schedule-file.h"
#include "lessons/gsc-lesson-write.h"
#include "lessons/gsc-walkthrough.h"

static void test_released_schedules(void)
{
    g_autofree char *text = gsc_text_load(
        g_test_get_filename(G_TEST_DIST, "lessons", "released-schedules.txt", NULL), 1 << 20, NULL);
    g_auto(GStrv) lines = g_strsplit(g_strchomp(text), "\n", -1);
    for (char **line = lines + 1; *line; line++) {
        g_auto(GStrv) fields = g_strsplit(*line, "|", 3);
        g_test_message("%s", fields[0]);
        g_autoptr(GscExperiment) experiment = fixture_build(fields[0], NULL);
        g_autofree char *json = g_strdup_printf(
            "{\"format\": \"groupscope-schedule\", \"version\": 1, \"title\": \"%s\", "
            "\"fingerprint\": \"%s\", \"schedule\": \"random\", \"units\": 3, \"seed\": 7, "
            "\"moves\": [{\"move\": \"schedule\", \"times\": 2}]}",
            experiment->title, fields[1]);
        g_autofree char *path = write_scratch("saved.json", json, -1);
        g_auto(GscMoveList) list = {0};
        g_autoptr(GError) error = NULL;
        gsc_schedule_file_load(&list, experiment, path, &error);
        g_assert_no_error(error);
        GscRequest request = gsc_request_new(experiment, GSC_SIMULATOR);
        request.schedule = list.schedule;
        request.moves = list.moves;
        g_autoptr(GscTrace) trace = run_request(&request, NULL);
        assert_values(gsc_trace_get_output(trace, 0), fields[2]);
    }
}

/* A character for each step, run in the simulator: its left side is right and has no finding (+),
 * is right and has one (~), is wrong and has one (!), is wrong without one (x), does not finish
 * (.), or is refused (-). */
static const struct {
    const char *lesson, *verdicts, *outcome;
} expected[] = {
    {"shared-cell", "!!!!+!++", "5"},      {"accumulate", "!!!!!+++", "3"},
    {"neighbour", "~~~!!+++", "4, 2, 2"},  {"sum", "!!!!++!+", "84"},
    {"lu", "!!!!+++-", "Fewer than half"}, {"rows", "~~~!~.+++", "Exactly by"},
    {"scan", "!!!+x+", "More than 31"},    {"histogram", "!!!+!++", "3"},
    {"transpose", "++++!+++", "1024"},     {"sub-groups", "+xx+~+", "36"},
    {"rounding", "++++++++", "0"},
};

static char summarise(const GscHandoutRun *run)
{
    if (!run->trace)
        return '-';
    gboolean found = run->checked->findings->len > 0;
    switch (gsc_verdict_judge(run->experiment, run->trace).answer) {
    case GSC_ANSWER_RIGHT:
        return found ? '~' : '+';
    case GSC_ANSWER_WRONG:
        return found ? '!' : 'x';
    default:
        return '.';
    }
}

static void test_lesson(gconstpointer data)
{
    guint index = GPOINTER_TO_UINT(data);
    const GscLesson *lesson = gsc_lesson_list()[index];
    g_assert_cmpuint(index, <, G_N_ELEMENTS(expected));
    g_assert_cmpstr(lesson->name, ==, expected[index].lesson);
    g_autoptr(GscDevice) simulator = gsc_device_new_simulator();
    GscRequest base = gsc_request_new(NULL, GSC_SIMULATOR);
    g_autoptr(GscHandout) handout = gsc_lesson_run(lesson, simulator, &base, NULL, NULL);
    g_autoptr(GString) verdicts = g_string_new(NULL);
    guint reveals = 0;
    for (guint i = 0; i < lesson->n_steps; i++) {
        const GscHandoutPage *page = &g_array_index(handout->pages, GscHandoutPage, i);
        g_string_append_c(verdicts, summarise(page->runs[0]));
        g_assert_cmpint(g_utf8_strlen(page->text, -1), <=, 200);
        /* A time means something only beside another, at the same size. */
        if (lesson->steps[i].cue == GSC_CUE_TIME)
            g_assert_nonnull(page->runs[1]);
        if (lesson->steps[i].cue == GSC_CUE_ASK) {
            g_assert_true(page->concealed);
            g_assert_null(strstr(page->prompt, "Came out"));
        } else if (lesson->steps[i].cue == GSC_CUE_REVEAL) {
            g_autofree char *words = g_strconcat("Came out: ", expected[index].outcome, NULL);
            assert_contains(page->prompt, words);
            reveals++;
        }
    }
    g_assert_cmpstr(verdicts->str, ==, expected[index].verdicts);
    g_assert_cmpuint(reveals, ==, 1);

    for (const GscVariant *variant = lesson->variants; variant->name; variant++) {
        guint shown = 0;
        for (guint i = 0; i < lesson->n_steps; i++)
            shown += lesson->steps[i].staging->left == variant ||
                     lesson->steps[i].staging->right == variant;
        g_assert_cmpuint(shown, >, 0);
    }
}

static void test_failing_step(void)
{
    g_autofree char *folder = g_build_filename(get_scratch(), "typo", NULL);
    g_assert_true(gsc_lesson_write_example(folder, NULL));
    g_free(write_scratch("typo/corrected.cl", "kernel void largest() { atomic_max(", -1));
    g_autoptr(GscDevice) simulator = gsc_device_new_simulator();
    GscRequest base = gsc_request_new(NULL, GSC_SIMULATOR);
    g_autoptr(GscHandout) handout =
        gsc_lesson_run(gsc_lesson_find(folder, NULL), simulator, &base, NULL, NULL);
    assert_contains(handout->problem, "Step 4 of the lesson failed: corrected.cl:1:");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/released-schedules", test_released_schedules);
    g_test_add_func("/failing-step", test_failing_step);
    for (guint i = 0; gsc_lesson_list()[i]; i++) {
        g_autofree char *path = g_strconcat("/steps/", gsc_lesson_list()[i]->name, NULL);
        g_test_add_data_func(path, GUINT_TO_POINTER(i), test_lesson);
    }
    return run_tests();
}
