#include "engine/gsc-wire.h"
#include "model/gsc-limits.h"
#include "model/gsc-options.h"
#include "model/gsc-verdict.h"
#include "model/support.h"

static void test_request_wire(void)
{
    g_autoptr(GscExperiment) experiment = new_simple("source", 30, 4);
    GscLaunch *launch = gsc_experiment_get_launch(experiment, 0);
    gsc_launch_add_dimension(launch, 5, 2);
    gsc_launch_add_scalar(launch, GSC_TYPE_FLOAT, 2.5);
    launch->expected_partials = numbers(GSC_TYPE_INT, "4 5");
    GscRequest sent = gsc_request_new(experiment, 3), received = {0};
    sent.schedule.seed = G_MAXUINT64;
    g_auto(GscWire) wire = gsc_wire_new_writer();
    gsc_wire_request(&wire, &sent);
    gsc_wire_rewind(&wire);
    gsc_wire_request(&wire, &received);

    g_autoptr(GscExperiment) copy = received.experiment;
    g_assert_false(wire.damaged);
    g_assert_cmpuint(wire.position, ==, wire.bytes->len);
    g_assert_cmpint(received.engine, ==, 3);
    g_assert_cmpuint(received.schedule.seed, ==, G_MAXUINT64);
    g_assert_cmpstr(copy->source, ==, "source");
    g_assert_null(copy->extension);
    launch = gsc_experiment_get_launch(copy, 0);
    g_assert_cmpuint(gsc_launch_count_items(launch), ==, 192);
    assert_values(g_array_index(launch->args, GscArg, 1).value, "2.5");
    assert_values(launch->expected_partials, "4 5");
}

static void test_trace_wire(void)
{
    g_autoptr(GscTrace) sent = gsc_trace_new("engine");
    g_ptr_array_add(sent->outputs, numbers(GSC_TYPE_LONG, "9007199254740993"));
    gsc_trace_add_pass(sent)->partials = numbers(GSC_TYPE_FLOAT, "0.5 2");
    gsc_trace_add_note(sent, "note");
    g_auto(GscWire) whole = gsc_wire_new_writer();
    gsc_wire_trace(&whole, sent);
    for (gsize size = 0; size <= whole.bytes->len; size++) {
        g_auto(GscWire) part = gsc_wire_new_reader(size);
        memcpy(part.bytes->str, whole.bytes->str, size);
        g_autoptr(GscTrace) received = gsc_trace_new(NULL);
        gsc_wire_trace(&part, received);
        g_assert_cmpint(part.damaged, ==, size < whole.bytes->len);
        if (part.damaged)
            continue;
        assert_values(gsc_trace_get_output(received, 0), "9007199254740993");
        assert_values(gsc_trace_get_pass(received, 0)->partials, "0.5 2");
        g_assert_cmpstr(received->notes->pdata[0], ==, "note");
    }
}

#define assert_invalid(change, part)                                                               \
    do {                                                                                           \
        g_autoptr(GscExperiment) experiment = new_simple("", 8, 4);                                \
        g_autoptr(GError) error = NULL;                                                            \
        g_assert_true(gsc_experiment_validate(experiment, NULL));                                  \
        change;                                                                                    \
        g_assert_false(gsc_experiment_validate(experiment, &error));                               \
        assert_failure(&error, GSC_ERROR_INPUT, part);                                             \
    } while (0)

static void test_validate(void)
{
    assert_invalid(gsc_experiment_get_buffer(experiment, 0)->length = 0, "“data” is empty");
    assert_invalid(gsc_experiment_get_buffer(experiment, 0)->length = G_MAXSIZE / 2, "2 GiB");
    assert_invalid(gsc_experiment_get_launch(experiment, 0)->local[0] = 3, "not a multiple");
    assert_invalid(gsc_experiment_add_launch(experiment, "k", GSC_MAX_ITEMS + 1, 1), "Launch 2");
    assert_invalid(gsc_launch_add_buffer(gsc_experiment_get_launch(experiment, 0), 1), "missing");
    assert_invalid(gsc_experiment_add_output(experiment, "o", 0, 7, 2), "past the end");
    assert_invalid(g_ptr_array_set_size(experiment->launches, 0), "0 launches");
}

static void test_options(void)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GscExperiment) experiment = gsc_experiment_new("", "");
    g_auto(GStrv) words =
        gsc_experiment_resolve_options(experiment, " -D  N=4\t-UX -w -cl-mad-enable", &error);
    g_assert_cmpstrv(
        words, ((const char *[]){"-DN=4", "-UX", "-w", "-cl-mad-enable", "-cl-std=CL1.2", NULL}));
    g_auto(GStrv) named = gsc_options_parse("-cl-std=CL2.0 -I 'my folder'", &error);
    g_assert_cmpstrv(named, ((const char *[]){"-cl-std=CL2.0", "-Imy folder", NULL}));
    const char *const refused[] = {"-Xclang", "-o", "@file", "-D", "-DA=\"b", "-cl-ext=+x"};
    for (guint i = 0; i < G_N_ELEMENTS(refused); i++) {
        g_assert_null(gsc_options_parse(refused[i], &error));
        assert_failure(&error, GSC_ERROR_INPUT, refused[i]);
    }
}

static void test_standard(void)
{
    static const char *const sources[][2] = {
        {"kernel void k(global int *a) { a[0] = work_group_reduce_add(1); }", "2.0"},
        {"kernel void k(global atomic_int *a) {}", "2.0"},
        {"#define ID get_sub_group_id()\n", "2.0"},
        {"global int count = 0;", "2.0"},
        {"kernel void k(global int *a) { global int *b = a; atomic_add(b, 1); /* ctz */ }", "1.2"},
        {"int atomic_load(global int *p) { return *p; }\nint f() { return atomic_load(0); }",
         "1.2"},
        {"#define ctz(x) 0\nint f() { return ctz(1); }", "1.2"},
        {"global int *f(void);\ntypedef global int number;", "1.2"},
        {"void f() { int sub_group_size = 32, atomic_loads, generic; }", "1.2"},
    };
    for (guint i = 0; i < G_N_ELEMENTS(sources); i++) {
        g_autoptr(GscExperiment) experiment = gsc_experiment_new("", sources[i][0]);
        g_auto(GStrv) words = gsc_experiment_resolve_options(experiment, "", NULL);
        g_test_message("%s", sources[i][0]);
        g_assert_cmpstr(words[0] + strlen("-cl-std=CL"), ==, sources[i][1]);
    }
}

static GscVerdict judge(GscType type, const char *got, const char *expected, double absolute)
{
    g_autoptr(GscExperiment) experiment = new_simple("", 2, 1);
    g_autoptr(GscTrace) trace = gsc_trace_new("engine");
    gsc_experiment_get_output(experiment, 0)->expected = expected ? numbers(type, expected) : NULL;
    gsc_experiment_get_output(experiment, 0)->absolute = absolute;
    g_ptr_array_add(trace->outputs, numbers(type, got));
    return gsc_verdict_judge(experiment, trace);
}

static void test_verdict(void)
{
    g_assert_cmpint(judge(GSC_TYPE_INT, "1 2", NULL, 0).answer, ==, GSC_ANSWER_UNKNOWN);
    g_assert_cmpint(judge(GSC_TYPE_FLOAT, "1 2.25", "1 2", 0.5).answer, ==, GSC_ANSWER_RIGHT);
    g_assert_cmpint(judge(GSC_TYPE_FLOAT, "1 nan", "1 2", 0.5).answer, ==, GSC_ANSWER_WRONG);
    GscVerdict verdict = judge(GSC_TYPE_LONG, "1 9007199254740993", "1 9007199254740992", 0);
    g_assert_cmpuint(verdict.n_wrong, ==, 1);
    g_assert_cmpuint(verdict.index, ==, 1);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/experiment/request-wire", test_request_wire);
    g_test_add_func("/experiment/trace-wire", test_trace_wire);
    g_test_add_func("/experiment/validate", test_validate);
    g_test_add_func("/experiment/options", test_options);
    g_test_add_func("/experiment/standard", test_standard);
    g_test_add_func("/experiment/verdict", test_verdict);
    return run_tests();
}
