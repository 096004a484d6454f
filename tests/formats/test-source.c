#include "analysis/gsc-statement.h"
#include "analysis/guess/gsc-hints.h"
#include "formats/damage.h"
#include "model/gsc-limits.h"
#include "model/gsc-source.h"

static void test_pasted(void)
{
    const char *const cases[][2] = {
        {"int a;\n/* é */ int\u00a0b;", "kernel.cl:2:12: error: This is a non-breaking"},
        {"printf(“%d”, 1);", "kernel.cl:1:8: error: The character “ (U+201C)"},
        {"a = b – c;", "Replace it with -"},
        {"a\u200b = 1;", "kernel.cl:1:2: error: There is an invisible character"},
    };
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_false(gsc_source_check(cases[i][0], NULL, &error));
        assert_failure(&error, GSC_ERROR_COMPILE, cases[i][1]);
    }
    g_assert_true(gsc_source_check(
        "\uFEFF// it’s \\\n“fine”\nchar c = '\"'; /* – */ f(\"\\\"“\"); int größe;", NULL, NULL));
}

static void test_variables(void)
{
    const char *const with[] = {
        "global int n = 0;",
        "#define N 4\nint f() { return 1; }\nfloat table[N];",
        "typedef struct { int a; } Pair;\nPair p;",
        "struct Pair { int a, b; } p;",
        "kernel void k() { static global int calls; }",
    };
    const char *const without[] = {
        "constant int t[] = {1, 2}, u = 3;\nconst sampler_t s = 0;",
        "struct Pair;\nstruct Pair { int a, b; };\nenum Colour { RED, BLUE };",
        "static inline int f(int a);\nkernel void k(global int *a) { global int *b = a; int c; };",
        "#define DECLARE global int n;\n",
    };
    for (guint i = 0; i < G_N_ELEMENTS(with); i++)
        g_assert_true(gsc_source_has_variables(with[i]));
    for (guint i = 0; i < G_N_ELEMENTS(without); i++)
        g_assert_false(gsc_source_has_variables(without[i]));
}

static void test_open(void)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *path = write_scratch(
        "Windows.CL",
        "\uFEFF// caf\xe9\r\nkernel void k(global int *a)\r\n{ a[get_global_id(0)] = 1; }\r\n", -1);
    g_autoptr(GscPlan) plan = gsc_statement_open(&(GscStatement){0}, path, NULL, &error);
    g_assert_no_error(error);
    g_assert_true(g_str_has_prefix(plan->program->source, "// caf\uFFFD\nkernel"));
    g_assert_cmpstr(plan->program->title, ==, "Windows.CL");
    g_assert_cmpstr(gsc_plan_get_buffer(plan, 0)->name, ==, "a");
}

static void test_refused(void)
{
    g_autofree char *huge = g_strnfill(GSC_MAX_SOURCE_BYTES + 1, ' ');
    const char *const cases[][3] = {
        {"huge.cl", huge, "limit of 1 MiB"},
        {"empty.cl", "", "no kernel"},
        {"kernel.txt", "", "Only .groupscope"},
        {"lost.sim", "gone.cl k", "“gone.cl” is neither"},
    };
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *path = write_scratch(cases[i][0], cases[i][1], -1);
        g_autoptr(GError) error = NULL;
        g_assert_null(gsc_statement_open(&(GscStatement){0}, path, NULL, &error));
        assert_contains(error->message, path);
        assert_failure(&error, GSC_ERROR_INPUT, cases[i][2]);
    }
}

/* Hints are read from the text, whatever state it is in. */
static gboolean read_hints(const char *text, GError **error)
{
    GscSignature *signature = gsc_signature_new("k");
    gsc_signature_add_parameter(signature, "a", "char")->space = GSC_SPACE_GLOBAL;
    gsc_signature_add_parameter(signature, "n", "char");
    g_autoptr(GscHints) hints = gsc_hints_new(text, "-DT=4", signature);
    g_assert_cmpuint(gsc_hints_find_side(hints, 2), <=, 32);
    g_assert_cmpint(gsc_hints_suggest(hints, 0, 2).data, <, GSC_N_DATA);
    g_assert_cmpint(gsc_hints_suggest(hints, 1, 2).role, ==, GSC_ROLE_WIDTH);
    gsc_signature_free(signature);
    return TRUE;
}

static void test_damage(void)
{
    check_damage("#define T (T + 8)\nkernel void k(global char *a, local char *b, char n) { local "
                 "int t[8][T]; int x = x + get_local_id(0);"
                 " for (int j = -1; j <= n; j++) b[(int)a[min(x << j, 3)] % n] = *(a + x / j); "
                 "atomic_inc(&a[x]); }",
                 0, read_hints);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/source/pasted", test_pasted);
    g_test_add_func("/source/variables", test_variables);
    g_test_add_func("/source/open", test_open);
    g_test_add_func("/source/refused", test_refused);
    g_test_add_func("/source/damage", test_damage);
    return run_tests();
}
