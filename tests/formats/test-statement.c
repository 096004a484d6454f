/* A launch as a user states it beside a file. */
#include "analysis/gsc-check.h"
#include "analysis/gsc-target.h"
#include "model/support.h"

#include <unistd.h>

#define LIST(...) ((GStrv)(const char *[]){__VA_ARGS__, NULL})
#define TEXT(text) ((char *)(text))

static const char source[] =
    "kernel void scale(global const float *in, global float *out, local float *spare, float by)\n"
    "{ size_t i = get_global_id(0); spare[get_local_id(0)] = in[i];\n"
    "  out[i] = by * spare[get_local_id(0)]; }\n"
    "kernel void other(global int *count) { atomic_inc(count); }\n";
static const char sim[] = "k.cl scale 4 1 1 2 1 1\n"
                          "<size=16> 1 2 3 4 <size=16 fill=0 dump> <size=8> <size=4> 3\n";

static GscSeries *check(const char *name, GscStatement statement, GError **error)
{
    g_autofree char *path = g_build_filename(get_scratch(), name, NULL);
    g_autoptr(GscTarget) target = gsc_target_open(path, &statement, NULL, error);
    g_autoptr(GscDevice) simulator = gsc_device_new_simulator();
    g_autoptr(GscExperiment) experiment =
        target ? gsc_target_build(target, simulator, NULL, error) : NULL;
    if (!experiment)
        return NULL;
    GscRequest request = gsc_check_request_new(experiment);
    return gsc_check_run(&request, NULL, NULL, error);
}

static GscSeries *check_well(const char *name, GscStatement statement)
{
    g_autoptr(GError) error = NULL;
    GscSeries *series = check(name, statement, &error);
    g_assert_no_error(error);
    g_assert_cmpuint(series->first->findings->len, ==, 0);
    return series;
}

static void assert_refused(const char *name, GscStatement statement, GscError code,
                           const char *part)
{
    g_autoptr(GError) error = NULL;
    g_assert_null(check(name, statement, &error));
    assert_failure(&error, code, part);
}

static void test_source(void)
{
    g_autofree char *numbers = write_scratch("in.csv", "height\n5\n6\n7\n8\n", -1);
    g_autofree char *input = g_strconcat("in=", numbers, NULL);
    g_autoptr(GscSeries) series = check_well("k.cl", (GscStatement){.kernel = TEXT("scale"),
                                                                    .global = TEXT("4"),
                                                                    .local = TEXT("2"),
                                                                    .values = LIST("by=0.5"),
                                                                    .inputs = LIST(input),
                                                                    .lengths = LIST("spare=2"),
                                                                    .expected = LIST("out=by*in")});
    assert_values(gsc_trace_get_output(series->first, 0), "2.5 3 3.5 4");
    g_assert_cmpint(series->verdict.answer, ==, GSC_ANSWER_RIGHT);
    g_assert_cmpuint(series->experiment->launches->len, ==, 1);
    g_assert_cmpstrv(gsc_experiment_get_launch(series->experiment, 0)->guessed, LIST("out"));
    assert_contains(series->experiment->notes[0], "4 values");
}

static void test_overrides(void)
{
    g_autoptr(GscSeries) series =
        check_well("k.sim", (GscStatement){.global = TEXT("6"),
                                           .values = LIST("by=2"),
                                           .lengths = LIST("in=6", "out=6"),
                                           .expected = LIST("sum(out)=27")});
    assert_values(gsc_trace_get_output(series->first, 0), "2 4 6 8 2 4");
    g_assert_cmpstr(series->verdict.got.text, ==, "26");
    g_assert_cmpint(series->verdict.answer, ==, GSC_ANSWER_WRONG);
    assert_contains(series->experiment->notes[0], "repeats its 4 values");
    assert_refused("k.sim", (GscStatement){.values = LIST("bye=2")}, GSC_ERROR_INPUT,
                   "in, out, by");
    assert_refused("k.sim", (GscStatement){.kernel = TEXT("k")}, GSC_ERROR_INPUT, "scale, other");
    assert_refused("k.sim", (GscStatement){.expected = LIST("2*out=in")}, GSC_ERROR_INPUT, "form");
}

static GscStatement like(const char *body)
{
    static char path[PATH_MAX];
    g_autofree char *text =
        g_strdup_printf("kernel void serial(float by, global const float *in, global float *out)\n"
                        "{ size_t i = get_global_id(0); %s; }",
                        body);
    g_autofree char *written = write_scratch("like.cl", text, -1);
    g_strlcpy(path, written, sizeof path);
    return (GscStatement){.like = path};
}

static void test_reference(void)
{
    g_autoptr(GscSeries) same = check_well("k.sim", like("out[i] = in[i] / (1 / by)"));
    g_assert_cmpint(same->verdict.answer, ==, GSC_ANSWER_RIGHT);
    g_autoptr(GscSeries) other =
        check_well("k.sim", like("out[i] = in[i] * by + (i == 2) * 0.01f"));
    g_assert_true(other->verdict.n_wrong == 1 && other->verdict.index == 2);
    assert_refused("k.sim", like("out[0] += in[i]"), GSC_ERROR_INPUT, "cannot be the reference");
    assert_refused("k.sim", like("nothing"), GSC_ERROR_COMPILE, "like.cl:2:");
}

static void test_includes(void)
{
    g_autofree char *inner = g_build_filename(get_scratch(), "own", "inner", NULL);
    g_autofree char *outer = g_build_filename(get_scratch(), "own outer", NULL);
    g_autofree char *link = g_build_filename(get_scratch(), "own", "link", NULL);
    g_assert_no_errno(g_mkdir_with_parents(inner, 0700));
    g_assert_no_errno(g_mkdir_with_parents(outer, 0700));
    g_assert_no_errno(symlink(outer, link));
    g_free(write_scratch("own/inner/n.h", "#define N 1\n", -1));
    g_free(write_scratch("own outer/n.h", "#define N 2\n", -1));
    g_free(
        write_scratch("own/k.cl", "#include <n.h>\nkernel void k(global int *a) { *a = N; }", -1));
    const char *const folders[] = {"inner", "\"../own outer\"", "link"};
    for (guint i = 0; i < G_N_ELEMENTS(folders); i++) {
        g_autofree char *option = g_strconcat("-I ", folders[i], NULL);
        g_autofree char *text = g_strdup_printf(
            "# ARGS: --build-options '%s'\nk.cl k 1 1 1 1 1 1 <size=4 fill=0 dump>", option);
        g_free(write_scratch("own/k.sim", text, -1));
        if (i > 0)
            assert_refused("own/k.sim", (GscStatement){0}, GSC_ERROR_INPUT,
                           "outside the file’s own");
        g_autoptr(GscSeries) series =
            check_well("own/k.sim", (GscStatement){.options = i > 0 ? option : NULL});
        assert_values(gsc_trace_get_output(series->first, 0), i > 0 ? "2" : "1");
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_free(write_scratch("k.cl", source, -1));
    g_free(write_scratch("k.sim", sim, -1));
    g_test_add_func("/statement/source", test_source);
    g_test_add_func("/statement/overrides", test_overrides);
    g_test_add_func("/statement/reference", test_reference);
    g_test_add_func("/statement/includes", test_includes);
    return run_tests();
}
