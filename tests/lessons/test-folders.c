/* A teacher's lesson: written from the example, edited, read again, and added to. */
#include "fixture.h"

#include "base/gsc-text.h"
#include "lessons/gsc-lesson-write.h"
#include "lessons/gsc-walkthrough.h"

static char *write_example(void)
{
    static guint count;
    char *folder = g_strdup_printf("%s/lesson-%u", get_scratch(), count++);
    g_assert_true(gsc_lesson_write_example(folder, NULL));
    return folder;
}

static char *read_lesson_file(const char *folder)
{
    g_autofree char *path = g_build_filename(folder, GSC_LESSON_FILE, NULL);
    return gsc_text_load(path, 1 << 20, NULL);
}

/* Returns the line of the first change. */
static guint edit(const char *folder, const char *name, const char *old, const char *new,
                  guint limit)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autofree char *before = gsc_text_load(path, 1 << 20, NULL);
    assert_contains(before, old);
    guint line = 1;
    for (const char *c = strstr(before, old); c > before; c--)
        line += c[-1] == '\n';
    g_autoptr(GString) text = g_string_new(before);
    g_string_replace(text, old, new, limit);
    g_assert_true(
        g_file_set_contents_full(path, text->str, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0600, NULL));
    return line;
}

static const GscLesson *find(const char *folder)
{
    g_autoptr(GError) error = NULL;
    const GscLesson *lesson = gsc_lesson_find(folder, &error);
    g_assert_no_error(error);
    return lesson;
}

static void test_example(void)
{
    g_autofree char *folder = write_example();
    g_autoptr(GError) error = NULL;
    g_assert_false(gsc_lesson_write_example(folder, &error));
    assert_failure(&error, GSC_ERROR_INPUT, "there already");

    g_autofree char *spec = g_strconcat(folder, "/corrected n=5 local=1", NULL);
    g_autoptr(GscExperiment) experiment = fixture_build(spec, NULL);
    g_assert_false(experiment->bundled);
    g_assert_cmpstr(experiment->file_name, ==, "corrected.cl");
    GscRequest request = gsc_request_new(experiment, 0);
    g_autoptr(GscSeries) series = fixture_run(&request);
    fixture_assert_right(series);
    assert_values(gsc_trace_get_output(series->first, 0), "9");
}

static void test_reading_again(void)
{
    g_autofree char *folder = write_example();
    g_autofree char *file = g_build_filename(folder, GSC_LESSON_FILE, NULL);
    const GscLesson *first = find(folder);
    g_assert_true(find(file) == first);
    edit(folder, GSC_LESSON_FILE, "\n", "\r\n", 0);
    g_assert_true(find(folder) == first);
    edit(folder, "naive.cl", "uint i", "size_t i", 1);
    assert_contains(find(folder)->variants[0].source, "size_t i");
    edit(folder, GSC_LESSON_FILE, "Title=The largest", "Title=The <b>greatest", 1);
    g_assert_cmpstr(find(folder)->title, ==, "The <b>greatest value");
    g_assert_cmpstr(first->title, ==, "The largest value");
}

static void test_errors_name_the_line(void)
{
    static const char *const cases[][3] = {
        {"Version=1", "Version=2", "newer Groupscope"},
        {"Inputs=values", "Inputs=data", "[Buffer data]"},
        {"Inputs=values", "Remedy=cured", "naive, corrected"},
        {"Inputs=values", "Helper=sum", "reduction"},
        {"[Parameter local]", "[Parameter group size]", "one word"},
        {"Default=8", "Default=0", "from 1 to 65536"},
        {"Range=1, 256", "Range=256", "two numbers"},
        {"Range=1, 256", "Range=256, 1", "from 256"},
        {"Length=n", "Length=m", "“m”"},
        {"[Variant naive]", "[Variant plain]", "plain.cl"},
        {"KeyLine=best[0] =", "KeyLine=worst", "does not contain"},
        {"KeyLine=best[0] =", "Widen=best[0]", "OLD => NEW"},
        {"KeyLine=best[0] =", "Source=../lesson-0/naive.cl", "outside"},
        {"KeyLine=best[0] =", "Cases=large", "[Case large]"},
        {"KeyLine=best[0] =", "Overwrites=worst", "worst"},
        {"Sound=true", "Sound=perhaps", "true"},
        {"Show=naive\n", "Show=nave\n", "naive, corrected"},
        {"Show=naive, corrected", "Show=naive, naive, naive", "two to compare"},
        {"Schedule=lockstep", "Schedule=fair", "lockstep"},
        {"Schedule=lockstep", "Units=2", "“Schedule”"},
        {"Cue=source", "Set=n=0", "from 1 to 65536"},
        {"Cue=source", "Set=values=1 x", "“x”"},
        {"Cue=source", "Preset=large", "no preset"},
        {"Cue=source", "Que=source", "unknown"},
        {"Number=result[0]", "Number=total", "“total”"},
        {"Number=result[0]", "WhenB=1\nChoiceA=a\nWhenA=1\nChoiceB=b", "last choice"},
        {"Lines=5-6", "Lines=5-60", "from 5 to 8"},
        {"Lines=5-6", "Set=n=3", "“Show”"},
        {"[Step run]", "[Step run]\nShow=naive", "reveals"},
        {"[Step repair]", "[Step repair]\nNumber=1", "step after it"},
    };
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_test_message("%s", cases[i][1]);
        g_autofree char *folder = write_example();
        guint line = edit(folder, GSC_LESSON_FILE, cases[i][0], cases[i][1], 1);
        g_autofree char *place = g_strdup_printf("lesson.ini: Line %u: ", line);
        g_autoptr(GError) error = NULL;
        g_assert_null(gsc_lesson_find(folder, &error));
        assert_contains(error->message, place);
        assert_failure(&error, GSC_ERROR_INPUT, cases[i][2]);
    }
}

static void test_helpers_check_the_plan(void)
{
    static const char *const helpers[] = {"Helper=reduction", "Helper=neighbour", "Helper=lu",
                                          "Helper=rows"};
    g_autoptr(GscDevice) device = gsc_device_new_simulator();
    for (guint i = 0; i < G_N_ELEMENTS(helpers); i++) {
        g_autofree char *folder = write_example();
        edit(folder, GSC_LESSON_FILE, "Inputs=values", helpers[i], 1);
        const GscLesson *lesson = find(folder);
        g_autoptr(GscSettings) settings = gsc_settings_new(lesson);
        g_autoptr(GError) error = NULL;
        g_assert_null(gsc_lesson_build(lesson->variants, settings, device, &error));
        assert_failure(&error, GSC_ERROR_INPUT, "[Variant naive]: The helper");
    }
}

static void test_inputs_must_fit_their_type(void)
{
    g_autoptr(Chosen) scan = fixture_parse("scan/naive", NULL);
    fixture_set_input(scan, "in", "1 2.5");
    g_autoptr(GscDevice) device = gsc_device_new_simulator();
    g_autoptr(GError) error = NULL;
    g_assert_null(gsc_lesson_build(scan->variant, scan->settings, device, &error));
    assert_failure(&error, GSC_ERROR_INPUT, "Value 2 of input “in” is 2.5");
}

static void test_adding_steps(void)
{
    g_autofree char *folder = write_example();
    g_autofree char *spec = g_strconcat(folder, "/naive local=2", NULL);
    g_autoptr(Chosen) own = fixture_parse(spec, NULL);
    fixture_set_input(own, "values", "7 8 1");
    g_autoptr(GscExperiment) tree = fixture_build("sum/tree n=9", NULL);
    GscNewStep step = {"A = B",
                       "Two lines\n[Step x]",
                       GSC_ASK_WHETHER_RIGHT,
                       "# Will it?",
                       {{"Mine", own->variant, tree}, {"A tree", NULL, tree}},
                       own->settings,
                       {GSC_SCHEDULE_RANDOM, 3, 17}};
    g_autoptr(GError) error = NULL;
    gsc_lesson_add_step(folder, &step, &error);
    g_assert_no_error(error);

    const GscLesson *lesson = find(folder);
    g_assert_cmpuint(lesson->n_steps, ==, own->lesson->n_steps + 2);
    g_assert_cmpstr(lesson->remedy, ==, "corrected");
    const GscGuidedStep *ask = &lesson->steps[lesson->n_steps - 2], *reveal = ask + 1;
    g_assert_cmpint(ask->cue, ==, GSC_CUE_ASK);
    g_assert_cmpstr(ask->text, ==, step.question);
    g_assert_cmpstr(reveal->title, ==, step.title);
    g_assert_cmpstr(reveal->text, ==, step.caption);
    const GscStaging *staging = reveal->staging;
    g_assert_cmpuint(staging->schedule.seed, ==, 17);
    g_assert_cmpstr(staging->left->name, ==, "naive");
    g_assert_cmpint(gsc_settings_get(staging->settings, "local"), ==, 2);
    assert_values(gsc_settings_get_input(staging->settings, "values"), "7 8 1");

    /* The lesson's own n and values leave the saved kernel alone. */
    g_autoptr(GscDevice) device = gsc_device_new_simulator();
    g_autoptr(GscExperiment) saved =
        gsc_lesson_build(staging->right, staging->settings, device, NULL);
    GscRequest request = gsc_request_new(saved, 0);
    g_autoptr(GscSeries) series = fixture_run(&request);
    fixture_assert_right(series);
    assert_values(gsc_trace_get_output(series->first, 0), "45");

    g_autofree char *before = read_lesson_file(folder);
    step.caption = "";
    g_assert_false(gsc_lesson_add_step(folder, &step, NULL));
    g_autofree char *after = read_lesson_file(folder);
    g_autofree char *spare = g_build_filename(folder, "kernel-2.groupscope", NULL);
    g_assert_cmpstr(after, ==, before);
    g_assert_false(g_file_test(spare, G_FILE_TEST_EXISTS));

    g_autofree char *fresh = g_build_filename(get_scratch(), "next week", NULL);
    step.caption = "A start";
    g_assert_true(gsc_lesson_add_step(fresh, &step, NULL));
    g_assert_cmpstr(find(fresh)->title, ==, "next week");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/folders/example", test_example);
    g_test_add_func("/folders/reading-again", test_reading_again);
    g_test_add_func("/folders/errors-name-the-line", test_errors_name_the_line);
    g_test_add_func("/folders/helpers-check-the-plan", test_helpers_check_the_plan);
    g_test_add_func("/folders/inputs-must-fit-their-type", test_inputs_must_fit_their_type);
    g_test_add_func("/folders/adding-steps", test_adding_steps);
    return run_tests();
}
