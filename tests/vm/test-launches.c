/* Offsets, sub-buffers, uneven ranges and samples, and what a trace tells of a run's reach. */
#include "fixture.h"

static GscTrace *check(GscExperiment *experiment)
{
    GscRequest request = fixture_request(experiment, GSC_SCHEDULE_IN_ORDER, GSC_CHECK_ALL);
    return fixture_run(&request);
}

static void assert_findings(const GscTrace *trace, const char *expected)
{
    g_autofree char *findings = fixture_list_findings(trace);
    g_assert_cmpstr(findings, ==, expected);
}

static void assert_values(const GscTrace *trace, gsize count, const char *expected)
{
    g_autofree char *values = fixture_list_values(gsc_trace_get_output(trace, 0), count);
    g_assert_cmpstr(values, ==, expected);
}

static void assert_extent(const GscTrace *trace, guint buffer, GscExtent expected)
{
    g_assert_cmpmem(&g_array_index(trace->extents, GscExtent, buffer), sizeof expected, &expected,
                    sizeof expected);
}

static void test_offset(gconstpointer local)
{
    g_autoptr(GscExperiment) experiment =
        fixture_build("kernel void k(global long *out) { out[get_global_id(0) - "
                      "get_global_offset(0)] = get_global_id(0); }",
                      8, GPOINTER_TO_UINT(local));
    gsc_experiment_get_launch(experiment, 0)->offset[0] = 5000000000;
    g_autoptr(GscTrace) trace = check(experiment);
    assert_findings(trace, "");
    assert_values(trace, 2, "5000000000 5000000001");
}

static void test_sub_buffers(gconstpointer local)
{
    g_autoptr(GscExperiment) experiment =
        fixture_build("kernel void k(global int *a, global int *b) {\n  b[get_global_id(0)] = "
                      "a[get_global_id(0)];\n}",
                      8, GPOINTER_TO_UINT(local));
    GscArg *args = (GscArg *)gsc_experiment_get_launch(experiment, 0)->args->data;
    args[0] = (GscArg){GSC_ARG_BUFFER, .origin = 40, .size = 32};
    args[1] = (GscArg){GSC_ARG_BUFFER, .origin = 4, .size = 32};
    g_autoptr(GscTrace) apart = check(experiment);
    assert_findings(apart, "");
    assert_values(apart, 10, "0 10 11 12 13 14 15 16 17 9");
    assert_extent(apart, 0, (GscExtent){4, 72, TRUE, TRUE});

    args[0].size = 28;
    g_autoptr(GscTrace) short_one = check(experiment);
    assert_findings(short_one, "out-of-bounds 2 a");

    args[0] = (GscArg){GSC_ARG_BUFFER, .origin = 32, .size = 32};
    g_autoptr(GscTrace) overlapping = check(experiment);
    g_assert_cmpuint(overlapping->findings->len, ==, 1);
}

static void test_partly_unset(gconstpointer local)
{
    g_autoptr(GscExperiment) experiment =
        fixture_build("kernel void k(global int *out, global const int *a) {\n  "
                      "out[get_global_id(0)] = a[get_global_id(0)];\n}",
                      8, GPOINTER_TO_UINT(local));
    GscBuffer *buffer = gsc_experiment_get_buffer(experiment, 1);
    buffer->unset = gsc_array_new(GSC_TYPE_UCHAR, gsc_buffer_get_size(buffer));
    ((guint8 *)buffer->unset->data)[32] = 0xff;
    g_autoptr(GscTrace) clean = check(experiment);
    assert_findings(clean, "");
    ((guint8 *)buffer->unset->data)[31] = 0xff;
    g_autoptr(GscTrace) faulty = check(experiment);
    assert_findings(faulty, "uninitialized-read 2 a");
}

static void test_reach(gconstpointer local)
{
    g_autoptr(GscExperiment) experiment = fixture_build(
        "void put(global int *p) { *p = 1; }\n"
        "kernel void k(global int *out, global const int *a, global int *idle, int n) {\n"
        "  int i = get_global_id(0), t[2] = {0};\n"
        "  if (a[i * 10 - 2] > 99) out[0] = 1;\n"
        "  if (n > 9) t[i & 1] = 3;\n"
        "  if (n > 9) barrier(CLK_GLOBAL_MEM_FENCE);\n"
        "  if (n > 9) put(idle); else put(out + i + t[0]);\n"
        "}\n"
        "kernel void other(global int *out) { out[0] = 0; }",
        8, GPOINTER_TO_UINT(local));
    g_ptr_array_set_size(experiment->launches, 1);
    g_autoptr(GscTrace) trace = check(experiment);
    g_assert_cmpmem(trace->unreached->data, trace->unreached->len * 4, ((guint32[]){4, 6}), 8);
    assert_extent(trace, 0, (GscExtent){0, 32, FALSE, TRUE});
    assert_extent(trace, 1, (GscExtent){-8, 276, TRUE, FALSE});
    assert_extent(trace, 2, (GscExtent){0});
    g_assert_false(trace->has_atomics);
}

static void test_smaller_last_group(void)
{
    g_autoptr(GscExperiment) experiment = fixture_build(
        "// CL2.0\n"
        "kernel void k(global int *out, local int *s) {\n"
        "  int l = get_local_id(0), sum = 0; s[l] = 1; barrier(CLK_LOCAL_MEM_FENCE);\n"
        "  for (int n = 0; n < get_local_size(0); n++) sum += s[n];\n"
        "  if (l == 0) vstore2((int2)(sum, get_enqueued_local_size(0) * get_num_groups(0)), "
        "get_group_id(0), out);\n"
        "}",
        16, 8);
    gsc_experiment_get_launch(experiment, 0)->global[0] = 11;
    for (GscScheduleKind kind = 0; kind < GSC_N_SCHEDULES; kind++) {
        GscRequest request = fixture_request(experiment, kind, GSC_CHECK_SCHEDULE);
        request.record = GSC_RECORD_PASSES;
        g_autoptr(GscTrace) trace = fixture_run(&request);
        assert_findings(trace, "");
        assert_values(trace, 5, "8 16 3 16 0");
        g_assert_cmpuint(gsc_trace_get_pass(trace, 0)->groups, ==, 2);
    }
}

static void test_sample(void)
{
    g_autoptr(GscExperiment) experiment = fixture_build(
        "kernel void k(global uint *out) {\n"
        "  uint x = get_global_id(0); for (int n = 0; n < 20000; n++) x = x * 5 + 1;\n"
        "  if (get_global_id(0) == get_global_size(0) - 1) out[64] = x;\n"
        "}\n"
        "kernel void later(global uint *out) { out[-1] = 0; }",
        1 << 25, 64);
    GscRequest request = fixture_request(experiment, GSC_SCHEDULE_IN_ORDER, GSC_CHECK_ALL);
    request.sample = TRUE;
    request.timeout = 2;
    g_autoptr(GscTrace) trace = fixture_run(&request);
    assert_findings(trace, "out-of-bounds 3 out");
    g_assert_true(trace->sampled);
    g_assert_cmpuint(trace->groups_run, <, 1 << 18);
    g_autofree char *count =
        g_strdup_printf("only %u of its 524288 groups", (guint)trace->groups_run);
    g_assert_nonnull(strstr(trace->notes->pdata[0], count));

    g_ptr_array_set_size(experiment->launches, 1);
    gsc_experiment_get_launch(experiment, 0)->global[0] = 256;
    request.timeout = 60;
    g_autoptr(GscTrace) whole = fixture_run(&request);
    g_assert_true(!whole->sampled && whole->groups_run == 4);
}

static void test_counting_spin(void)
{
    g_autoptr(GscExperiment) experiment =
        fixture_build("kernel void k(global int *out, global uint *a) {\n"
                      "  uint tries = 0;\n"
                      "  if (get_group_id(0) == 1) atomic_inc(out);\n"
                      "  while (atomic_or(out, 0) == 0) tries++;\n"
                      "  a[get_global_id(0)] = tries;\n"
                      "}",
                      2, 1);
    g_autoptr(GscTrace) trace = check(experiment);
    assert_findings(trace, "no-progress 4 out");
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        GTestDataFunc test;
    } tests[] = {
        {"offset", test_offset},
        {"sub-buffers", test_sub_buffers},
        {"partly-unset", test_partly_unset},
        {"reach", test_reach},
    };
    g_test_init(&argc, &argv, NULL);
    for (guint i = 0; i < 2 * G_N_ELEMENTS(tests); i++) {
        g_autofree char *path =
            g_strdup_printf("/launches/%s/%s", i % 2 ? "wide" : "narrow", tests[i / 2].name);
        g_test_add_data_func(path, GUINT_TO_POINTER(i % 2 ? 8 : 2), tests[i / 2].test);
    }
    g_test_add_func("/launches/smaller-last-group", test_smaller_last_group);
    g_test_add_func("/launches/sample", test_sample);
    g_test_add_func("/launches/counting-spin", test_counting_spin);
    return fixture_run_tests();
}
