/* The front end, the bytecode, printf, and what a CPU device cannot be asked to confirm. */
#include "fixture.h"

#include <glib/gstdio.h>

typedef struct {
    const char *source, *expected;
} Case;

static GscTrace *run(const char *source, gsize items)
{
    g_autoptr(GscExperiment) experiment = fixture_build(source, items, MIN(items, 4));
    GscRequest request = fixture_request(experiment, GSC_SCHEDULE_IN_ORDER, GSC_CHECK_SCHEDULE);
    GscTrace *trace = fixture_run(&request);
    g_autofree char *findings = fixture_list_findings(trace);
    g_assert_cmpstr(findings, ==, "");
    return trace;
}

static void assert_fails(GscExperiment *experiment, GscError code, const char *start)
{
    g_autoptr(GError) error = NULL;
    GscRequest request = gsc_request_new(experiment, GSC_SIMULATOR);
    if (experiment->launches->len > 0 || fixture_add_launches(experiment, 4, 4, &error))
        g_assert_null(fixture_try(&request, &error));
    g_assert_error(error, GSC_ERROR, (int)code);
    if (!g_str_has_prefix(error->message, start))
        g_assert_cmpstr(error->message, ==, start);
}

static void set_options(GscExperiment *experiment, const char *options)
{
    g_free(experiment->options);
    experiment->options = g_strdup(options);
}

static void test_values(void)
{
    /* clang-format off */
    static const Case cases[] = {
        {"out[i] = work_group_reduce_add(i);", "6 6 6 6 22 22 22 22"},
        {"out[i] = work_group_reduce_min(3.5f - i) * 2;", "1 1 1 1 -7 -7 -7 -7"},
        {"out[i] = work_group_reduce_max((uint)i - 1);", "-1 -1 -1 -1 6 6 6 6"},
        {"out[i] = work_group_scan_inclusive_add((long)i);", "0 1 3 6 4 9 15 22"},
        {"out[i] = work_group_scan_exclusive_add((double)i);", "0 0 1 3 0 4 9 15"},
        {"out[i] = work_group_scan_exclusive_max(i) == INT_MIN;", "1 0 0 0 1 0 0 0"},
        {"out[i] = work_group_broadcast(i, 2) + work_group_broadcast(i, 0, 0);", "2 2 2 2 10 10 10 10"},
        {"out[i] = work_group_all(i) * 10 + work_group_any(i == 2);", "1 1 1 1 10 10 10 10"},
        {"out[get_global_linear_id()] = get_local_linear_id();", "0 1 2 3 0 1 2 3"},
        {"out[i] = get_global_size(i) * 10 + get_group_id(i);", "80 10 10 10 10 10 10 10"},
        {"local int s[2][4]; out[i] = (long)&s[1][1] - (long)&s[0][0] + i;", "20 21 22 23 24 25 26 27"},
        {"static global int next = 5; out[i] = atomic_inc(&next);", "5 6 7 8 9 10 11 12"},
        {"int a = 0, b = 1; while (i--) { int t = a; a = b; b = t; } out[get_global_id(0)] = a;", "0 1 0 1 0 1 0 1"},
        {"int a = 0, b = 1, c = i; while (c--) { int t = a + b; a = b; b = t; } out[i] = a;", "0 1 1 2 3 5 8 13"},
        {"int n = 0; if (i & 1) goto in; while (n < 10) { n += 3; in: n += 4; } out[i] = n;", "14 11 14 11 14 11 14 11"},
    };
    /* clang-format on */
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *source = g_strdup_printf(
            "kernel void k(global int *out) { int i = get_global_id(0); %s } // CL2.0",
            cases[i].source);
        g_autoptr(GscTrace) trace = run(source, 8);
        g_autofree char *values = fixture_list_values(gsc_trace_get_output(trace, 0), 8);
        g_assert_cmpstr(values, ==, cases[i].expected);
    }
}

static void test_print(void)
{
    g_autoptr(GscTrace) trace = run(
        "kernel void k(float3 v) { int i = get_global_id(0) - 1;"
        "printf(\"%d %u %#x %+5.2f|%-4s|%c %% %lu %hhd %.1v3hlf %v2hhx %e\\n\", i, i, 255, 1.5f,"
        "\"ab\", 'z', 1UL << 40, 200, v, (uchar2)(255, 16), 1e10); }",
        1);
    g_assert_cmpstr(trace->printed, ==,
                    "-1 4294967295 0xff +1.50|ab  |z % 1099511627776 -56 4.0,4.0,4.0 ff,10 "
                    "1.000000e+10\n");
}

static void test_bytecode(void)
{
    g_autoptr(GscExperiment) experiment =
        fixture_build("float twice(float x) { return x + x; }\n"
                      "kernel void k(global float *a, global float4 *v, int n) {\n"
                      "  for (long i = 0; i != n; i += 1UL) a[i] = twice(a[i]);\n"
                      "  v->y = v[1].wzyx.x;\n"
                      "}",
                      1, 1);
    GscProgram *program = gsc_simulator_compile(fixture_get_simulator(), experiment, NULL);
    const GscKernel *kernel = gsc_program_get_kernel(program, "k", GSC_FORM_RUN, NULL);
    g_autofree char *listing = gsc_kernel_disassemble(kernel);
    g_auto(GStrv) parts = g_regex_split_simple(" r\\d+", listing, 0, 0);
    g_autofree char *outline = g_strjoinv(" r", parts);
    g_assert_true(g_str_has_prefix(outline, "MOVE r #0\n"
                                            "IF_EQ r r @7 @2\n"
                                            "LOAD4 r r r 4\n"
                                            "FADD r r r\n"
                                            "STORE4 r r r 4\n"
                                            "ADD r r #1\n"
                                            "IF_EQ r r @7 @2\n"));
    g_assert_cmphex(gsc_kernel_get_instruction(kernel, 7)->mask, ==, 1 << 3);
    g_assert_cmphex(gsc_kernel_get_instruction(kernel, kernel->code->len - 2)->mask, ==, 1 << 1);
    g_assert_cmpuint(kernel->private_size, ==, 0);

    g_assert_true(gsc_simulator_compile(fixture_get_simulator(), experiment, NULL) == program);
    g_assert_true(gsc_program_get_kernel(program, "k", GSC_FORM_RUN, NULL) == kernel);
    set_options(experiment, "-DOTHER");
    g_assert_true(gsc_simulator_compile(fixture_get_simulator(), experiment, NULL) != program);
}

static void test_describe(void)
{
    g_autoptr(GscExperiment) experiment = gsc_experiment_new(
        "",
        "typedef struct { char c; double d; } Mixed; struct pair { uint a, b[2]; };"
        "kernel void second(void); int row(void) { return get_group_id(1); }"
        "kernel __attribute__((reqd_work_group_size(2, 4, 1))) void first(global const float3 *a,"
        "  local Mixed *m, constant struct pair *p, struct pair q, ushort n) { row(); second(); }"
        "kernel void second(void) {}");
    GscProgram *program = gsc_simulator_compile(fixture_get_simulator(), experiment, NULL);
    g_autoptr(GPtrArray) signatures = gsc_program_describe(program, NULL);
    g_assert_cmpuint(signatures->len, ==, 2);
    const GscSignature *first = signatures->pdata[0];
    g_assert_cmpstr(first->name, ==, "first");
    g_assert_true(first->dims == 2 && first->required_local[1] == 4);
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < first->parameters->len; i++) {
        const GscParameter *p = first->parameters->pdata[i];
        g_string_append_printf(text, "%s %s %d%d %s %zu; ", p->type_name, p->name, p->space,
                               p->is_const, gsc_type_get_name(p->type), p->size);
    }
    g_assert_cmpstr(text->str, ==,
                    "float3 a 11 float 16; Mixed m 30 uchar 16; struct pair p 21 uint 12; "
                    "struct pair q 00 uint 12; ushort n 00 ushort 2; ");
}

static void test_compile_errors(void)
{
    static const Case cases[] = {
        {"kernel void k() {\n  PROBE(HELD, 0, 1); missing = 1; }", "kernel.cl:2:22: error: "},
        {"\xef\xbb\xbfkernel void k() { int x = ; }", "kernel.cl:1:27: error: "},
        {"int f(int n) {\n return n ? f(n - 1) : 0; }\nkernel void k() { f(1); }",
         "kernel.cl:2:13: error: “f” calls itself"},
        {"int f(int n);\nkernel void k() { f(1); }", "kernel.cl:2:19: error: “f” is declared but"},
        {"kernel void k() { WIDEN(); }", "kernel.cl:1:19: error: "},
    };
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GscExperiment) experiment = gsc_experiment_new("", cases[i].source);
        assert_fails(experiment, GSC_ERROR_COMPILE, cases[i].expected);
    }
}

static void test_unsupported(void)
{
    static const Case cases[] = {
        {"\nkernel void k(read_only image2d_t picture) {}", "not supported: image2d_t, line 2"},
        {"kernel void k(read_only pipe int p) {} // CL2.0", "not supported: pipe, line 1"},
        {"kernel void k(void) { // CL2.0\n queue_t q = get_default_queue(); }",
         "not supported: get_default_queue, line 2"},
    };
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GscExperiment) experiment = gsc_experiment_new("", cases[i].source);
        assert_fails(experiment, GSC_ERROR_UNSUPPORTED, cases[i].expected);
    }
}

static void test_unsupported_neighbour(void)
{
    g_autoptr(GscExperiment) experiment = gsc_experiment_new(
        "", "kernel void picture(write_only image3d_t p) { write_imagef(p, (int4)0, (float4)0); }\n"
            "kernel void plain(global half *bits) { vstore_half(1.0f, 0, bits); }");
    GscProgram *program = gsc_simulator_compile(fixture_get_simulator(), experiment, NULL);
    g_autoptr(GPtrArray) signatures = gsc_program_describe(program, NULL);
    const GscSignature *picture = signatures->pdata[0], *plain = signatures->pdata[1];
    g_assert_cmpstr(picture->unsupported, ==, "not supported: image3d_t, line 1");
    g_assert_null(plain->unsupported);
    g_assert_cmpint(((GscParameter *)plain->parameters->pdata[0])->type, ==, GSC_TYPE_USHORT);
}

static void test_file_name(void)
{
    static const Case cases[] = {
        {"kernel void k() {\n missing = 1; }", "my \\1 \"sum\".cl:2:2: error: "},
        {"int f(int n);\nkernel void k() { f(1); }", "my \\1 \"sum\".cl:2:19: error: "},
    };
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GscExperiment) experiment = gsc_experiment_new("", cases[i].source);
        experiment->file_name = g_strdup("my \\1 \"sum\".cl");
        assert_fails(experiment, GSC_ERROR_COMPILE, cases[i].expected);
    }
}

static void test_options(void)
{
    const char *source = "kernel void k(global int *out) { int unused = 1.5; *out = N; }";
    g_autoptr(GscExperiment) experiment = gsc_experiment_new("", source);
    set_options(experiment, "-D N=7 -cl-fast-relaxed-math -cl-nv-verbose");
    g_assert_true(fixture_add_launches(experiment, 1, 1, NULL));
    GscRequest request = gsc_request_new(experiment, GSC_SIMULATOR);
    g_autoptr(GscTrace) trace = fixture_run(&request);
    g_assert_cmpfloat(gsc_array_get(gsc_trace_get_output(trace, 0), 0), ==, 7);

    set_options(experiment, "-DN=1 -Werror");
    assert_fails(experiment, GSC_ERROR_COMPILE, "kernel.cl:1:47: error: ");
    set_options(experiment, "-DN=1 -O3");
    assert_fails(experiment, GSC_ERROR_INPUT, "“-O3”");
}

static void test_includes(void)
{
    g_autofree char *root = g_dir_make_tmp("groupscope-XXXXXX", NULL);
    g_autofree char *folder = g_build_filename(root, "a 'folder'", NULL);
    g_autofree char *inside = g_build_filename(folder, "in.h", NULL);
    g_autofree char *outside = g_build_filename(root, "out.h", NULL);
    g_assert_no_errno(g_mkdir(folder, 0700));
    g_assert_true(g_file_set_contents(outside, "not for the log", -1, NULL));

    g_autoptr(GscExperiment) experiment =
        gsc_experiment_new("", "#include \"in.h\"\nkernel void k(global int *out) {\n put(out); }");
    experiment->include_dir = g_strdup(folder);
    const Case versions[] = {{"void put(global int *p) { p[0] = 1; }", ""},
                             {"void put(global int *p) { p[-1] = 1; }", "out-of-bounds 3 out"}};
    for (guint i = 0; i < G_N_ELEMENTS(versions); i++) {
        g_assert_true(g_file_set_contents(inside, versions[i].source, -1, NULL));
        g_assert_true(fixture_add_launches(experiment, 1, 1, NULL));
        GscRequest request = fixture_request(experiment, GSC_SCHEDULE_IN_ORDER, GSC_CHECK_ALL);
        g_autoptr(GscTrace) trace = fixture_run(&request);
        g_autofree char *findings = fixture_list_findings(trace);
        g_assert_cmpstr(findings, ==, versions[i].expected);
    }

    g_autoptr(GscExperiment) above =
        gsc_experiment_new("", "#include <in.h>\nkernel void k(global int *out) { put(out); }");
    above->include_dir = g_strdup(root);
    set_options(above, "-I \"a 'folder'\"");
    g_assert_true(fixture_add_launches(above, 1, 1, NULL));

    const char *const paths[] = {outside, "../out.h"};
    for (guint i = 0; i < G_N_ELEMENTS(paths); i++) {
        g_autofree char *source = g_strdup_printf("#include \"%s\"", paths[i]);
        g_autofree char *refusal =
            g_strdup_printf("kernel.cl:1:10: error: '%s' file not found", paths[i]);
        g_autoptr(GscExperiment) prying = gsc_experiment_new("", source);
        prying->include_dir = g_strdup(folder);
        assert_fails(prying, GSC_ERROR_COMPILE, refusal);
    }
    g_assert_no_errno(g_remove(inside) | g_remove(outside));
    g_assert_no_errno(g_rmdir(folder));
    g_assert_no_errno(g_rmdir(root));
}

static void test_launch_mismatch(void)
{
    g_autoptr(GscExperiment) experiment = fixture_build("kernel void k(int n) {}", 4, 4);
    GscLaunch *launch = gsc_experiment_get_launch(experiment, 0);
    g_array_set_size(launch->args, 0);
    assert_fails(experiment, GSC_ERROR_INPUT, "Kernel “k” takes 1 argument");
    gsc_launch_add_scalar(launch, GSC_TYPE_LONG, 1);
    assert_fails(experiment, GSC_ERROR_INPUT, "Parameter “n”");
    launch->kernel[0] = 'x';
    assert_fails(experiment, GSC_ERROR_INPUT, "The source has no kernel named “x”");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/language/values", test_values);
    g_test_add_func("/language/print", test_print);
    g_test_add_func("/language/bytecode", test_bytecode);
    g_test_add_func("/language/describe", test_describe);
    g_test_add_func("/language/compile-errors", test_compile_errors);
    g_test_add_func("/language/unsupported", test_unsupported);
    g_test_add_func("/language/unsupported-neighbour", test_unsupported_neighbour);
    g_test_add_func("/language/file-name", test_file_name);
    g_test_add_func("/language/options", test_options);
    g_test_add_func("/language/includes", test_includes);
    g_test_add_func("/language/launch-mismatch", test_launch_mismatch);
    return fixture_run_tests();
}
