/* A teacher's exercise files, and a student's saved progress. */
#include "marking.h"

#include "marking/gsc-progress-store.h"

static const char scale[] = "[Exercise]\nVersion=1\nSort=write\nTitle=Scale <b> & co\n"
                            "Goal=Two\\nlines, C:\\dir\nHint1=Guard it.\n"
                            "Starter=starter.cl\nModel=model.cl\n"
                            "[Run]\nKernels=scale\nResults=out\nGroupSizes=4, 3\nSizes=5, group\n"
                            "[Argument in]\nLength=n\nContents=varied\nRange=-5 5\n"
                            "[Argument out]\nLength=n\n"
                            "[Argument by]\nValue=0.1\n"
                            "[Argument n]\nValue=n\n";
static const char model[] =
    "kernel void scale(global const float2 *in, global float2 *out, float by, int n)\n"
    "{ int i = get_global_id(0); if (i < n) out[i] = in[i] * by; }\n";

static char *write_exercise(const char *text, const char *source)
{
    g_free(write_scratch("starter.cl", "", -1));
    g_free(write_scratch("model.cl", source, -1));
    return write_scratch("scale.exercise", text, -1);
}

static void test_own_exercise(void)
{
    g_autofree char *windows = edit(scale, "\n", " \r\n");
    g_autofree char *spaced = edit(windows, "=", " = ");
    g_autofree char *text = g_strconcat("\uFEFF# Week 1\r\n", spaced, NULL);
    g_autofree char *path = write_exercise(text, model);
    g_autoptr(GscExercise) exercise = open_exercise(path);
    g_assert_cmpstr(exercise->name, ==, "scale");
    g_assert_cmpstr(exercise->title, ==, "Scale <b> & co");
    g_assert_cmpstr(exercise->goal, ==, "Two\nlines, C:\\dir");
    static const gsize sizes[][2] = {{3, 3}, {4, 4}, {5, 3}, {5, 4}};
    g_assert_cmpuint(exercise->cases->len, ==, 4 * G_N_ELEMENTS(sizes));
    for (guint i = 0; i < exercise->cases->len; i++) {
        GscCase at = g_array_index(exercise->cases, GscCase, i);
        g_assert_true(at.n == sizes[i / 4][0] && at.group == sizes[i / 4][1] &&
                      at.pattern == i % 4);
    }

    g_autoptr(GscMarker) marker = new_marker(exercise);
    g_autofree char *rounded = edit(model, "* by", "/ (1 / by)");
    g_autofree char *off = edit(model, "* by", "* by * 1.001f");
    g_autoptr(GscGrade) close_enough = gsc_marker_mark(marker, rounded, NULL);
    g_autoptr(GscGrade) wrong = gsc_marker_mark(marker, off, NULL);
    g_assert_cmpstr(name_verdict(close_enough), ==, "pass");
    g_assert_cmpstr(name_verdict(wrong), ==, "wrong-answer");
}

static void assert_refused(const char *text, const char *source, GscError code, const char *message)
{
    g_autofree char *path = write_exercise(text, source);
    g_autoptr(GError) error = NULL;
    g_autoptr(GscExercise) exercise = gsc_exercise_open(path, &error);
    g_assert_null(exercise ? gsc_marker_new(exercise, 600, NULL, &error) : NULL);
    assert_contains(error->message, "scale.exercise: ");
    assert_failure(&error, code, message);
}

static void test_mistakes(void)
{
    static const char *const mistakes[][3] = {
        {"Version=1", "Version=3\nNew=key", "version 3"},
        {"Version=1\n", "", "[Exercise] Version: This key is missing"},
        {"Sort=write", "Sort=quiz", "break, repair, write"},
        {"Sort=write", "Sort=break", "[Exercise] Source: This key is missing"},
        {"Hint1", "Hint2", "Hint2: This key is unknown"},
        {"Hint1=", "Hint one ", "Line 6: This must be a [Section]"},
        {"Model=model.cl", "Model=gone.cl", "gone.cl"},
        {"Kernels=scale", "Kernels=other", "no kernel “other”"},
        {"Kernels=scale", "Kernels=,", "[Run] Kernels"},
        {"Results=out", "Results=in", "[Run] Results"},
        {"Results=out", "Results=out\nRepeat=in, out", "from, to and count"},
        {"Results=out", "Results=out\nRepeat=in, out, m", "“m”"},
        {"Results=out", "Results=out\nValues=odd", "mixed, negative"},
        {"Results=out", "Results=out\nTolerance=0,01", "[Run] Tolerance"},
        {"GroupSizes=4", "GroupSizes=0", "from 1 to 1024"},
        {"Sizes=5", "Sizes=1e9", "from 1 to 65536"},
        {"Sizes=5", "Sizes=n", "“n” means nothing here"},
        {"Sizes=5, group", "Sizes=group - 9", "[Run] Sizes"},
        {"Length=n", "Length=n/4", "gives 1.5"},
        {"Length=n", "Length=n*1e9", "limit"},
        {"Range=-5 5", "Range=5 -5", "lower one first"},
        {"Contents=varied", "Contents=random", "[Argument in] Contents"},
        {"Value=n", "Value=0.5", "Argument “n”"},
        {"[Argument by]\nValue=0.1\n", "", "no section [Argument by]"},
        {"[Argument by]", "[by]", "[by]: This section is unknown"},
    };
    for (guint i = 0; i < G_N_ELEMENTS(mistakes); i++) {
        g_autofree char *text = edit(scale, mistakes[i][0], mistakes[i][1]);
        assert_refused(text, model, GSC_ERROR_INPUT, mistakes[i][2]);
    }
    g_autofree char *unguarded = edit(model, "if (i < n)", "");
    assert_refused(scale, unguarded, GSC_ERROR_INPUT, "The model answer does not pass");
    assert_refused(scale, "kernel", GSC_ERROR_COMPILE, "model.cl:1:");
}

static void test_progress(void)
{
    g_autofree char *path = g_build_filename(get_scratch(), "new", "progress.ini", NULL);
    g_autofree char *file = write_exercise(scale, model);
    g_autoptr(GscExercise) bundled = open_exercise("histogram");
    g_autoptr(GscExercise) own = open_exercise(file);
    char answer[] = "  [x]\n#define A \\\n\t\"é;\" \n ";
    GscProgressEntry entry;
    g_assert_true(gsc_progress_store_read(path, bundled, &entry, NULL));
    g_assert_null(entry.answer);
    g_assert_true(
        gsc_progress_store_write(path, bundled, &(GscProgressEntry){answer, TRUE, 2}, NULL));
    g_assert_true(gsc_progress_store_write(path, own, &(GscProgressEntry){NULL, FALSE, 1}, NULL));
    g_assert_true(gsc_progress_store_read(path, bundled, &entry, NULL));
    g_autofree char *read = entry.answer;
    g_assert_cmpstr(read, ==, answer);
    g_assert_true(entry.passed);
    g_assert_cmpuint(entry.n_hints, ==, 2);
    g_auto(GStrv) files = gsc_progress_store_list_files(path, NULL);
    g_assert_cmpstrv(files, ((const char *[]){own->path, NULL}));
}

static void test_damaged_progress(void)
{
    static const char *const texts[] = {
        "half a li",
        "[Groupscope progress]\nVersion=2\n",
        "[Groupscope progress]\nVersion=1\n[no-wall]\nPassed=tr",
    };
    g_autoptr(GscExercise) exercise = open_exercise("histogram");
    for (guint i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_autofree char *path = write_scratch("progress.ini", texts[i], -1);
        g_autoptr(GError) error = NULL;
        g_assert_false(gsc_progress_store_write(path, exercise, &(GscProgressEntry){0}, &error));
        assert_contains(error->message, "progress.ini");
        g_autofree char *aside = gsc_progress_store_set_aside(path, NULL), *kept = NULL;
        g_assert_true(gsc_progress_store_write(path, exercise, &(GscProgressEntry){0}, NULL));
        g_assert_true(g_file_get_contents(aside, &kept, NULL, NULL));
        g_assert_cmpstr(kept, ==, texts[i]);
        g_autofree char *ending = g_strdup_printf(".%u.kept", i + 1);
        g_assert_true(g_str_has_suffix(aside, ending));
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/exercise/own", test_own_exercise);
    g_test_add_func("/exercise/mistakes", test_mistakes);
    g_test_add_func("/progress/round-trip", test_progress);
    g_test_add_func("/progress/damaged", test_damaged_progress);
    return run_tests();
}
