#include "analysis/gsc-open.h"
#include "formats/damage.h"
#include "formats/gsc-plan-file.h"
#include "model/gsc-plan-build.h"
#include "model/gsc-verdict.h"

#include <glib/gstdio.h>
#include <unistd.h>

#define START "{\"format\": \"groupscope-experiment\", \"version\": 1, \"source\": []"

static const char *get_sample(void)
{
    return g_test_get_filename(G_TEST_DIST, "formats", "sum.groupscope", NULL);
}

/* Files of version 1 must open for good. */
static void test_version_1(void)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GscPlan) plan = gsc_open_plan(get_sample(), NULL, NULL, &error);
    g_autoptr(GscExperiment) experiment = gsc_plan_build(plan, &error);
    g_assert_no_error(error);
    GscRequest request = gsc_request_new(experiment, 0);
    g_autoptr(GscTrace) trace = run_request(&request, NULL);
    assert_values(gsc_trace_get_output(trace, 0), "14");
    g_assert_cmpint(gsc_verdict_judge(experiment, trace).answer, ==, GSC_ANSWER_RIGHT);
}

static void test_version_1_meanings(void)
{
    g_autoptr(GscPlan) plan = gsc_plan_new_from_text(
        START ", \"options\": \"-cl-std=CL2.0\", \"buffers\": [{\"name\": \"my data\", "
              "\"type\": \"uchar\", \"length\": \"3\", \"contents\": \"values\", \"values\": 100}],"
              "\"launches\": [{\"kernel\": \"k\", \"global\": \"5 2\", \"local\": [4, 2]}],"
              "\"outputs\": [{\"buffer\": 0, \"expect\": \"sum\", \"of\": 0}]}",
        NULL);
    g_autoptr(GscExperiment) experiment = gsc_plan_build(plan, NULL);
    g_assert_cmpuint(gsc_experiment_get_launch(experiment, 0)->global[0], ==, 8);
    assert_values(gsc_experiment_get_output(experiment, 0)->expected, "44");
}

static guint pick(GRand *rand, guint count)
{
    return (guint)g_rand_int_range(rand, 0, (int)count);
}

static const char *pick_text(GRand *rand)
{
    static const char *const texts[] = {"plain",        "",        "a \"b\" \\ c",
                                        "x\n\ty\x01\n", "größe 😀", "/* ' */"};
    return texts[pick(rand, G_N_ELEMENTS(texts))];
}

static void pick_size(GRand *rand, char **field)
{
    static const char *const texts[] = {"12", "4x4", "n * 2", "-3", "1.5", "4 4", "", "16 x 16"};
    gsc_plan_set_text(field, texts[pick(rand, G_N_ELEMENTS(texts))]);
}

static void add_random_buffer(GscPlan *plan, GRand *rand, gsize length)
{
    GscType type = pick(rand, GSC_N_TYPES);
    g_autoptr(GscArray) values = random_values(rand, type, length);
    g_autoptr(GscArray) reals = random_values(rand, GSC_TYPE_DOUBLE, 2);
    GscFill fills[] = {gsc_fill_unset(),
                       {GSC_FILL_VALUES, values},
                       gsc_fill_ramp(gsc_array_get(reals, 0), gsc_array_get(reals, 1)),
                       gsc_fill_random(-1, 0.1, gsc_random_at(g_rand_int(rand), 0))};
    guint index = gsc_plan_add_buffer(plan, pick_text(rand), type, length,
                                      gsc_fill_copy(&fills[pick(rand, 4)]));
    GscPlanBuffer *buffer = gsc_plan_get_buffer(plan, index);
    buffer->access = pick(rand, 3);
    buffer->guessed_length = g_rand_boolean(rand);
    buffer->guessed_contents = g_rand_boolean(rand);
}

static void add_random_launch(GscPlan *plan, GRand *rand)
{
    GscPlanLaunch *launch = gsc_plan_add_launch(plan, pick_text(rand));
    pick_size(rand, &launch->global);
    pick_size(rand, &launch->local);
    pick_size(rand, &launch->n_partials);
    launch->guessed_local = g_rand_boolean(rand);
    launch->loops = g_strsplit("outer inner", " ", -1);
    for (GscArgKind kind = 0; kind <= GSC_ARG_NULL; kind++) {
        GscPlanArg *arg = gsc_plan_launch_add_arg(launch, pick_text(rand), kind);
        arg->buffer = pick(rand, plan->buffers->len);
        pick_size(rand, &arg->formula);
        arg->is_const = arg->per_item = g_rand_boolean(rand);
        arg->value = random_values(rand, pick(rand, GSC_N_TYPES), 1 + pick(rand, 4));
    }
    launch->repeat = (GscPlanRepeat){pick(rand, 4) == 0, 0, 1, (int)pick(rand, 3) - 1};
    launch->partials = (int)pick(rand, 2) - 1;
}

static GscPlan *new_random_plan(guint32 seed)
{
    g_autoptr(GRand) rand = g_rand_new_with_seed(seed);
    GscPlan *plan = gsc_plan_new(pick_text(rand), NULL);
    gsc_plan_set_text(&plan->program->source, pick_text(rand));
    gsc_plan_set_text(&plan->reference, g_rand_boolean(rand) ? pick_text(rand) : NULL);
    gsc_plan_set_parameter(plan, "n", "2 * 3");
    gsc_plan_add_loop(plan, "outer", "n")->swap[0] = 1;
    plan->only_listed = g_rand_boolean(rand);
    for (guint i = 0; i < 3; i++) {
        add_random_buffer(plan, rand, seed % 50 == 49 ? 5000 : 1 + pick(rand, 20));
        GscPlanOutput *output = gsc_plan_add_output(plan, i);
        output->fold = pick(rand, GSC_N_FOLDS);
        output->formula = g_rand_boolean(rand) ? g_strdup("sum(in)") : NULL;
        output->values = random_values(rand, pick(rand, GSC_N_TYPES), 1);
        output->has_tolerance = g_rand_boolean(rand);
        output->relative = 1e-7;
    }
    add_random_launch(plan, rand);
    return plan;
}

static void test_round_trip(void)
{
    for (guint32 seed = 0; seed < 300; seed++) {
        g_autoptr(GscPlan) plan = new_random_plan(seed);
        g_autofree char *text = gsc_plan_to_text(plan);
        g_autoptr(GError) error = NULL;
        g_autoptr(GscPlan) back = gsc_plan_new_from_text(text, &error);
        g_assert_no_error(error);
        g_autofree char *again = gsc_plan_to_text(back);
        g_assert_cmpstr(again, ==, text);
        g_assert_cmpstr(back->program->source, ==, plan->program->source);
        g_assert_cmpstr(back->reference, ==, plan->reference);
        g_assert_cmpstr(gsc_plan_get_launch(back, 0)->local, ==,
                        gsc_plan_get_launch(plan, 0)->local);
        for (guint i = 0; i < plan->buffers->len; i++) {
            const GscPlanBuffer *a = gsc_plan_get_buffer(plan, i),
                                *b = gsc_plan_get_buffer(back, i);
            g_autoptr(GscArray) first = gsc_fill_to_array(&a->fill, a->type, 5000);
            g_autoptr(GscArray) second = gsc_fill_to_array(&b->fill, b->type, 5000);
            assert_same_values(first, second);
        }
    }
}

static void test_refused(void)
{
    g_autofree char *deep = g_strnfill(1000000, '[');
    const char *const cases[][2] = {
        {"[]", "not a Groupscope experiment"},
        {"{\"format\": \"groupscope-experiment\", \"version\": 3, \"source\": 1}",
         "version 3 of the format"},
        {START ", \"titel\": \"\"}", "titel: This key is unknown"},
        {START ", \"title\": 1}", "title: This must be a string"},
        {START ", \"buffers\": [{\"name\": \"a\"}]}", "buffers[0].length: This key is missing"},
        {START ", \"launches\": [{\"kernel\": \"k\", \"global\": [-1]}]}",
         "launches[0].global: The type ulong cannot hold “-1”"},
        {START ", \"outputs\": [{\"buffer\": \"a\"}]}",
         "outputs[0].buffer: There is no such buffer"},
        {START ", \"view\": {\"kind\": \"pie\"}}", "view.kind: This must be one of: buffers, tree"},
        {START ",\n\"widen_points\": 18446744073709551617}", "Line 2: An integer this long"},
        {START ",\n\n\"title\" \"\"}", "Line 3: This is not valid JSON"},
        {START ", \"title\": \"\\udc00\\ud800\"}", "not valid JSON"},
        {deep, "not valid JSON"},
    };
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(gsc_plan_new_from_text(cases[i][0], &error));
        assert_failure(&error, GSC_ERROR_INPUT, cases[i][1]);
    }
}

static void test_save(void)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GscPlan) plan = gsc_plan_new("Mine", "text");
    g_autofree char *path = write_scratch("real.groupscope", "old", -1);
    g_autofree char *link = g_strconcat(path, ".link", NULL),
                    *below = g_strconcat(path, "/x", NULL);
    g_autoptr(GMappedFile) old = g_mapped_file_new(path, FALSE, NULL);
    g_assert_no_errno(symlink(path, link));
    g_assert_true(gsc_plan_save(plan, link, &error));

    g_autoptr(GscPlan) back = gsc_open_plan(path, NULL, NULL, &error);
    g_assert_cmpstr(back->program->title, ==, "Mine");
    g_assert_cmpint(memcmp(g_mapped_file_get_contents(old), "old", 3), ==,
                    0); /* replaced, not overwritten */
    GStatBuf status;
    g_assert_no_errno(g_stat(path, &status));
    g_assert_cmpint(status.st_mode & 0777, ==, 0600);
    g_assert_false(gsc_plan_save(plan, below, &error));
    assert_failure(&error, GSC_ERROR_INPUT, below);
}

static gboolean read_and_build(const char *text, GError **error)
{
    g_autoptr(GscPlan) plan = gsc_plan_new_from_text(text, error);
    g_autoptr(GscExperiment) experiment = plan ? gsc_plan_build(plan, NULL) : NULL;
    g_assert_true(!experiment || gsc_experiment_validate(experiment, NULL));
    return plan != NULL;
}

static void test_damage(void)
{
    g_autofree char *sample = NULL;
    g_assert_true(g_file_get_contents(get_sample(), &sample, NULL, NULL));
    check_damage(sample, strlen(sample) - 1, read_and_build);
    g_autoptr(GscPlan) plan = new_random_plan(3);
    g_autofree char *text = gsc_plan_to_text(plan);
    check_damage(text, strlen(text) - 1, read_and_build);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/plan-file/version-1", test_version_1);
    g_test_add_func("/plan-file/version-1-meanings", test_version_1_meanings);
    g_test_add_func("/plan-file/round-trip", test_round_trip);
    g_test_add_func("/plan-file/refused", test_refused);
    g_test_add_func("/plan-file/save", test_save);
    g_test_add_func("/plan-file/damage", test_damage);
    return run_tests();
}
