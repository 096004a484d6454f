#include "formats/damage.h"
#include "formats/gsc-sim-file.h"
#include "formats/signatures.h"
#include "model/gsc-plan-build.h"

#define START "k.cl k\n4 1 1\n2 1 1\n"

static const char whole[] =
    "# a comment\nk.cl\nk\n4 6 1 # global\n2 3 1\n"
    "<size=16 ro>1 2\n3 4.5\n<size=8 noinit wo dump>\n<null>\n<size=64>\n<size=4 fill=7>";
static const char whole_kernel[] =
    "other k const:float:in global:int:out global:int:none local:int:spare private:int:n";

static GscExperiment *read_sim(const char *kernel, const char *text, GError **error)
{
    g_autoptr(GPtrArray) signatures = make_signatures(kernel);
    g_autoptr(GscPlan) plan = gsc_plan_new("", "");
    return gsc_sim_file_read(text, signatures, plan, error) ? gsc_plan_build(plan, error) : NULL;
}

static GscArray *read_buffer(const char *argument)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *text = g_strconcat(START, argument, NULL);
    g_autoptr(GscExperiment) experiment = read_sim("k global:int:a", text, &error);
    g_assert_no_error(error);
    const GscBuffer *buffer = gsc_experiment_get_buffer(experiment, 0);
    return gsc_fill_to_array(&buffer->fill, buffer->type, buffer->length);
}

static void test_whole(void)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GscExperiment) experiment = read_sim(whole_kernel, whole, &error);
    g_assert_no_error(error);
    const GscLaunch *launch = gsc_experiment_get_launch(experiment, 0);
    const GscBuffer *in = gsc_experiment_get_buffer(experiment, 0),
                    *out = gsc_experiment_get_buffer(experiment, 1);
    g_assert_true(launch->dims == 2 && launch->global[1] == 6 && launch->local[1] == 3);
    assert_values(in->fill.values, "1 2 3 4.5");
    g_assert_true(in->access == GSC_BUFFER_READ_ONLY && out->access == GSC_BUFFER_WRITE_ONLY);
    g_assert_true(out->fill.kind == GSC_FILL_UNSET && out->length == 2);
    g_assert_cmpint(g_array_index(launch->args, GscArg, 2).kind, ==, GSC_ARG_NULL);
    g_assert_cmpuint(g_array_index(launch->args, GscArg, 3).local_bytes, ==, 64);
    assert_values(g_array_index(launch->args, GscArg, 4).value, "7");
    g_assert_cmpuint(experiment->outputs->len, ==, 1);
    g_assert_cmpstr(gsc_experiment_get_output(experiment, 0)->name, ==, "out");
}

static void test_contents(void)
{
    const char *const cases[][2] = {
        {"<size=12 range=5:-3:-1>", "5 2 -1"},
        {"<size=3 uchar range=2:-1:0>", "2 1 0"},
        {"<size=16 float range=0:0.25:0.75>", "0 0.25 0.5 0.75"},
        {"<size=16 ulong range=18446744073709551614:1:18446744073709551615>",
         "18446744073709551614 18446744073709551615"},
        {"<size=8 uint hex> ff 0x10", "255 16"},
        {"<hex size=8 fill=ffffffff>", "-1 -1"},
        {"<size=12 hex range=a:10:2a>", "10 26 42"},
        {"<size=4 uint fill=-1>", "4294967295"},
        {"<size=2 char> -128 65", "-128 65"},
    };
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GscArray) values = read_buffer(cases[i][0]);
        assert_values(values, cases[i][1]);
    }
}

static void test_refused(void)
{
    const char *const cases[][2] = {
        {"k.cl q", "no kernel named “q”"},
        {"k.cl k\n4 1 1\n0 1 1", "Line 3: A size must be at least 1"},
        {START, "argument “a”: The file ends too early"},
        {START "<size=8>\n1", "Line 5, argument “a”: Too few values"},
        {START "<size=4> 1 2", "“2” does not belong here"},
        {START "<size=4> 1,5", "“1,5” is not a number"},
        {START "<size=4 dumb>", "“dumb” does not belong here"},
        {START "<fill=1>", "needs size"},
        {START "<size=6 fill=1>", "6 bytes"},
        {START "<size=4 fill=1 noinit>", "contradict"},
        {START "<size=8 range=0:1:2>", "START:STEP:END"},
        {START "<size=8 range=0:0:0>", "START:STEP:END"},
        {START "<size=999999999999 fill=0>", "2 GiB"},
        {"k.cl k 4294967296 2 1 1 1 1 <null>", "work-items"},
    };
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(read_sim("k global:int:a", cases[i][0], &error));
        assert_failure(&error, GSC_ERROR_INPUT, cases[i][1]);
    }
}

static void test_options(void)
{
    const char *const cases[][2] = {
        {"k.cl", ""},
        {"# ARGS: --uniform-writes\nk.cl", ""},
        {"# ARGS: --build-options -DN=4\nk.cl", "-DN=4"},
        {"k.cl\n#ARGS: --quick --build-options \"-DN=4 -I x\" --other", "-DN=4 -I x"},
        {"# ARGS: --build-options -DN=4 -cl-std=CL2.0 --other", "-DN=4 -cl-std=CL2.0"},
    };
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *options = gsc_sim_file_get_options(cases[i][0]);
        g_assert_cmpstr(options, ==, cases[i][1]);
    }
}

static void test_round_trip(void)
{
    g_autoptr(GRand) rand = g_rand_new_with_seed(1);
    for (GscType type = 0; type < GSC_N_TYPES; type++) {
        g_autoptr(GscArray) values = random_values(rand, type, 200);
        g_autofree char *list = gsc_numbers_format(values, 0, values->length);
        g_autofree char *text = g_strdup_printf("<size=%zu %s>\n%s", gsc_array_get_size(values),
                                                gsc_type_get_name(type), list);
        g_autoptr(GscArray) back = read_buffer(text);
        assert_same_values(values, back);
    }
}

static gboolean read_whole(const char *text, GError **error)
{
    g_autoptr(GscExperiment) experiment = read_sim(whole_kernel, text, error);
    return experiment != NULL;
}

static void test_damage(void)
{
    const char *ranges =
        START "<size=8 range=0:.5:.5><size=8 hex>a b<size=2 char range=1:-1:0><size=4><size=4>1";
    check_damage(whole, strlen(whole), read_whole);
    check_damage(ranges, strlen(ranges), read_whole);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/sim-file/whole", test_whole);
    g_test_add_func("/sim-file/contents", test_contents);
    g_test_add_func("/sim-file/refused", test_refused);
    g_test_add_func("/sim-file/options", test_options);
    g_test_add_func("/sim-file/round-trip", test_round_trip);
    g_test_add_func("/sim-file/damage", test_damage);
    return run_tests();
}
