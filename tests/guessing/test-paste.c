#include "formats/damage.h"
#include "model/gsc-paste.h"

static void test_bodies(void)
{
    const char *const cases[][2] = {
        {"int i = get_global_id(0);\nif (i < n) *total += in[i];",
         "kernel void pasted(int n, global int *total, global const int *in)"},
        {"{\n  size_t g = get_global_id(0), me = get_local_id(0); float x = a[g] * scale;\n"
         "  part[me] = x; barrier(CLK_LOCAL_MEM_FENCE);\n"
         "  if (me == 0) out[get_group_id(0)] = part[0] + FLT_MIN;\n}",
         "kernel void pasted(global const float *a, float scale, local float *part, "
         "global float *out)"},
        {"t[get_local_id(0)] = 1; barrier(CLK_LOCAL_MEM_FENCE); sum[0] += t[0];",
         "kernel void pasted(local int *t, global int *sum)"},
        {"#define ONE 1\nlocal int t[TILE]; // in[i]\natomic_add(&bins[key[get_global_id(0)]], "
         "ONE);",
         "#define TILE 16\nkernel void pasted(global int *bins, global const int *key)"},
    };
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GscPaste) paste = gsc_paste_diagnose(cases[i][0], NULL);
        assert_contains(paste->message, cases[i][1]);
        g_assert_true(g_str_has_prefix(paste->source, cases[i][1]));
        g_assert_null(gsc_paste_diagnose(paste->source, NULL));
    }
    g_autoptr(GscPaste) paste = gsc_paste_diagnose("a[0] = 1;\n\nb[0] = 2;\n", NULL);
    g_assert_cmpstr(paste->source, ==,
                    "kernel void pasted(global int *a, global int *b)\n"
                    "{\n    a[0] = 1;\n\n    b[0] = 2;\n}\n");
}

static void test_named(void)
{
    const char *const cases[][2] = {
        {"// add\n__global__ void k(int *a) { a[threadIdx.x] = 1; }",
         "a.cl:2:1: error: This is CUDA"},
        {"Try this:\n```c\nkernel void k() {}\n```\n", "a.cl:2:1: error: This is a Markdown"},
        {"{\\rtf1\\ansi kernel void k() \\{\\}}", "a.cl:1:1: error: This is an RTF"},
        {"kernel void k() { local int t[SIDE]; }", "'SIDE'\nIf your host program defines SIDE"},
    };
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        gsc_fail(&error, GSC_ERROR_COMPILE, "a.cl:1:1: error: use of undeclared identifier 'SIDE'");
        gsc_paste_explain_error(&error, cases[i][0], "a.cl");
        assert_failure(&error, GSC_ERROR_COMPILE, cases[i][1]);
    }
}

static void test_fences(void)
{
    const char *const texts[] = {"Try:\n```c\nint a;\n```\nDone.", "```\nint a;\n", "int a;\n```"};
    for (guint i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_autoptr(GscPaste) paste = gsc_paste_diagnose(texts[i], NULL);
        g_assert_cmpstr(paste->source, ==, "int a;\n");
    }
}

static void test_host_code(void)
{
    const char *const texts[] = {
        "puts(\"hi\");\nconst char *source =\n  \"kernel void k()\\n\" \\\n  \"{}\\n\";\n",
        "cl.Program(context, \"\"\"\nkernel void k()\n{}\n\"\"\").build()"};
    for (guint i = 0; i < G_N_ELEMENTS(texts); i++) {
        g_autoptr(GscPaste) paste = gsc_paste_diagnose(texts[i], NULL);
        g_assert_cmpstr(paste->source, ==, "kernel void k()\n{}\n");
    }
}

static void test_type_macro(void)
{
    g_autoptr(GscPaste) paste =
        gsc_paste_diagnose("kernel void k(global REAL *a) {}", "error: unknown type name 'REAL'");
    g_assert_cmpstr(paste->option, ==, "-DREAL=float");
}

static void test_left_alone(void)
{
    const char *const sources[] = {
        "",
        "int twice(int x) { if (x) return 2 * x; return 0; }",
        "// from threadIdx.x\nkernel void k() { oops; }",
    };
    for (guint i = 0; i < G_N_ELEMENTS(sources); i++)
        g_assert_null(gsc_paste_diagnose(sources[i], "error: use of undeclared identifier 'oops'"));
}

static gboolean diagnose(const char *text, GError **error)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autoptr(GscPaste) paste = gsc_paste_diagnose(valid, NULL);
    g_assert_true(!paste || !paste->source || g_utf8_validate(paste->source, -1, NULL));
    return TRUE;
}

static void test_damage(void)
{
    check_damage("*s += a[i]; int t[N], j;", 0, diagnose);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/paste/bodies", test_bodies);
    g_test_add_func("/paste/named", test_named);
    g_test_add_func("/paste/fences", test_fences);
    g_test_add_func("/paste/host-code", test_host_code);
    g_test_add_func("/paste/type-macro", test_type_macro);
    g_test_add_func("/paste/left-alone", test_left_alone);
    g_test_add_func("/paste/damage", test_damage);
    return run_tests();
}
