#include "analysis/gsc-open.h"
#include "analysis/gsc-plan-sync.h"
#include "base/gsc-text.h"
#include "formats/damage.h"
#include "formats/gsc-plan-keys.h"
#include "formats/signatures.h"
#include "model/gsc-plan-build.h"
#include "model/gsc-verdict.h"
#include "model/support.h"

static const char reduction[] =
    "kernel void k(global const float *in, global float *out, local float *s, int n) {\n"
    "  size_t l = get_local_id(0), i = get_global_id(0);\n"
    "  s[l] = i < n ? in[i] : 0;\n"
    "  for (int w = get_local_size(0) / 2; w > 0; w /= 2) {\n"
    "    barrier(CLK_LOCAL_MEM_FENCE);\n"
    "    if (l < w) s[l] += s[l + w];\n"
    "  }\n"
    "  if (l == 0) out[get_group_id(0)] = s[0];\n"
    "}\n";

static void sync_to(GscPlan *plan, const char *kernels)
{
    g_autoptr(GPtrArray) signatures = make_signatures(kernels);
    gsc_plan_sync(plan, signatures);
}

static GscPlan *read_keys(const char *text, GError **error)
{
    g_autoptr(GscKeyFile) file = gsc_key_file_new(text);
    g_autoptr(GscPlan) plan = gsc_plan_new("", reduction);
    gsc_plan_set_parameter(plan, "size", "8");
    gsc_plan_read_keys(plan, gsc_key_file_require(file, "Run"));
    return gsc_key_file_finish(file, error) ? g_steal_pointer(&plan) : NULL;
}

static const char reduction_keys[] =
    "[Run]\nLaunches=k\n"
    "[Launch k]\nGlobal=size\nLocal=4\nArguments=in, out, local float[4], int size\n"
    "Repeat=in, out, size\n"
    "[Buffer in]\nType=float\nLength=size\nContents=i + 1\n"
    "[Buffer out]\nType=float\nLength=ceil(size / 4)\n";

/* 1 + ... + n in groups of 4, repeated. */
static GscPlan *new_reduction(gsize n)
{
    GscPlan *plan = read_keys(reduction_keys, NULL);
    gsc_plan_set_parameter_number(plan, "size", (double)n);
    return plan;
}

static GscExperiment *build(const GscPlan *plan)
{
    g_autoptr(GError) error = NULL;
    GscExperiment *experiment = gsc_plan_build(plan, &error);
    g_assert_no_error(error);
    return experiment;
}

static void test_repeat(void)
{
    const struct {
        gsize n;
        guint launches;
        const char *sum;
    } cases[] = {{1, 1, "1"}, {5, 2, "15"}, {30, 3, "465"}, {65, 4, "2145"}};
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GscPlan) plan = new_reduction(cases[i].n);
        g_autoptr(GscExperiment) experiment = build(plan);
        g_assert_cmpuint(experiment->launches->len, ==, cases[i].launches);
        g_assert_cmpuint(experiment->outputs->len, ==, 1);
        gsc_plan_get_launch(plan, 0)->repeat.fresh = TRUE;
        g_autoptr(GscExperiment) fresh = build(plan);
        g_assert_cmpuint(fresh->buffers->len, ==, 1 + cases[i].launches);
        GscRequest request = gsc_request_new(experiment, 0);
        request.record = GSC_RECORD_PASSES;
        g_autoptr(GscTrace) trace = run_request(&request, NULL);
        assert_values(gsc_trace_get_output(trace, 0), cases[i].sum);
        if (cases[i].n == 30)
            assert_values(gsc_trace_get_pass(trace, 1)->partials, "136 329");
    }
}

static void test_repeat_without_count(void)
{
    g_autoptr(GscPlan) plan = new_reduction(32);
    gsc_plan_get_launch(plan, 0)->repeat.count = GSC_NO_ARG;
    g_autoptr(GscExperiment) experiment = build(plan);
    const GscLaunch *last = gsc_experiment_get_launch(experiment, 2);
    g_assert_true(last->global[0] == 2 && last->local[0] == 2);
}

#define assert_unbuildable(change, part)                                                           \
    do {                                                                                           \
        g_autoptr(GscPlan) plan = new_reduction(24);                                               \
        G_GNUC_UNUSED GscPlanLaunch *launch = gsc_plan_get_launch(plan, 0);                        \
        g_autoptr(GError) error = NULL;                                                            \
        change;                                                                                    \
        g_assert_null(gsc_plan_build(plan, &error));                                               \
        assert_failure(&error, GSC_ERROR_INPUT, part);                                             \
    } while (0)

static void test_unbuildable(void)
{
    assert_unbuildable(launch->repeat.count = GSC_NO_ARG, "leaves 6 values");
    assert_unbuildable(launch->repeat.to = 0, "two different buffers");
    assert_unbuildable(launch->repeat.count = 2, "a count that is an integer");
    assert_unbuildable(gsc_plan_set_text(&launch->local, NULL), "a given group size");
    assert_unbuildable(gsc_plan_set_text(&launch->local, "2"),
                       "12 groups, but buffer “out” has length 6");
    assert_unbuildable((gsc_plan_set_text(&launch->local, "1"),
                        gsc_plan_set_text(&gsc_plan_get_buffer(plan, 1)->length, "24")),
                       "for ever");
    assert_unbuildable(gsc_plan_set_text(&launch->global, "1e12"), "work-items");
    assert_unbuildable(gsc_plan_set_text(&launch->global, "size / 5"), "gives 4.8");
    assert_unbuildable(gsc_plan_set_text(&launch->global, "4x4"), "the same dimensions");
    assert_unbuildable(gsc_plan_remove_buffer(plan, 0), "two different buffers");
    assert_unbuildable(gsc_plan_expect(plan, "out=scan(in)", NULL), "has room for 6");
    assert_unbuildable(gsc_plan_expect(plan, "max(out)=in", NULL), "one value, but 24");
}

static gboolean accepts(GscPlan *plan, const char *equation, double value)
{
    g_assert_true(gsc_plan_expect(plan, equation, NULL));
    g_autoptr(GscExperiment) experiment = build(plan);
    g_autoptr(GscTrace) trace = gsc_trace_new("");
    g_ptr_array_add(trace->outputs, gsc_array_new_from_doubles(GSC_TYPE_FLOAT, &value, 1));
    return gsc_verdict_judge(experiment, trace).answer == GSC_ANSWER_RIGHT;
}

#define assert_tells(equation, right, wrong)                                                       \
    g_assert_true(accepts(plan, equation, right) && !accepts(plan, equation, wrong))

static void test_expected(void)
{
    g_autoptr(GscPlan) plan = new_reduction(5000);
    assert_tells("out=sum(in)", 12502500, 12502499);
    assert_tells(" sum( out ) == size * (size + 1) / 2", 12502500, 12500000);
    assert_tells("max(out)=max(in)", 5000, 4999);
    assert_tells("out[0]=min(in)", 1, 0);
    gsc_plan_buffer_set_fill(gsc_plan_get_buffer(plan, 0), gsc_fill_constant(GSC_TYPE_FLOAT, 0.1));
    assert_tells("out=sum(in)", 500.001, 499.9);
    assert_tells("out=0.333333", 1.0 / 3, 0.3334);
    assert_tells("out=1000000", 1000000, 999999);
}

static GscExperiment *new_inputs(GscType type, const char *a, const char *b)
{
    GscExperiment *inputs = gsc_experiment_new("", "");
    for (guint k = 0; k < 2; k++) {
        GscArray *values = numbers(type, k ? b : a);
        gsc_experiment_add_buffer(inputs, k ? "b" : "a", type, values->length,
                                  (GscFill){GSC_FILL_VALUES, values});
    }
    return inputs;
}

static void test_formulas(void)
{
    static const char *const cases[][2] = {
        {"1 + 2 * 3 - -4 % 3", "8"},
        {"n < 3 ? 1 : n == 5 && !0 ? 2 : 3", "2"},
        {"roundup(n, 4) + ceil(log2(n)) + pow(2, 3) + max(n, 7)", "26"},
        {"i * i", "0 1 4 9"},
        {"2*a + b", "16 21 38"},
        {"a / 2", "1 0 2"},
        {"scan(a) - a", "0 3 4"},
        {"sum(a*b) + product(a) + length(b)", "185"},
        {"a[2 - i] + 0*a", "4 1 3"},
        {"sum(b[1:2])", "49"},
        {"i > 0 ? a[i - 1] : 0", "0 3 1 4"},
        {"max(a) - min(b)", "3"},
        {"product(b) * 1000000", "5700000000"},
        {"wrap(product(b) * 1000000)", "1405032704"},
        {"1 +", "!ends too early"},
        {"2n", "!“n” does not belong"},
        {"m", "!These do: i, a, b, n."},
        {"mean(a)", "!no such function"},
        {"sum(n)", "!needs a buffer"},
        {"a[i + 1]", "!index 3 is outside “a”"},
        {"sum(a[2:2])", "!not within"},
    };
    g_autoptr(GscExperiment) inputs = new_inputs(GSC_TYPE_INT, "3 1 4", "10 19 30 1");
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        g_auto(GscFormulaResult) result = {0};
        g_test_message("%s", cases[i][0]);
        if (gsc_formula_evaluate_values(cases[i][0], &(GscScope){"n", 5}, inputs->buffers,
                                        GSC_TYPE_INT, 4, &result, &error))
            assert_values(result.values, cases[i][1]);
        else
            assert_failure(&error, GSC_ERROR_INPUT, cases[i][1] + 1);
    }
    static const char *const ranges[] = {"5x4x3", "n, 4, 3", "n x 4 X 3", "5×4×3", "(n) x4x3"};
    for (guint i = 0; i < G_N_ELEMENTS(ranges); i++) {
        gsize sizes[3];
        guint dims = 0;
        g_assert_true(
            gsc_formula_evaluate_range(ranges[i], &(GscScope){"n", 5}, sizes, &dims, NULL));
        g_assert_true(dims == 3 && sizes[0] == 5 && sizes[1] == 4 && sizes[2] == 3);
    }
}

/* A float loop stays within each value's bound, and one lost term does not. */
static void test_rounding(void)
{
    for (guint seed = 0; seed < 40; seed++) {
        g_autoptr(GscExperiment) inputs = gsc_experiment_new("", "");
        GscFill fill = gsc_fill_random(seed % 2 ? -1 : 0.5, 1, seed);
        gsize n = 1 + 97 * seed;
        gsc_experiment_add_buffer(inputs, "a", GSC_TYPE_FLOAT, n, fill);
        g_autoptr(GscArray) a = gsc_fill_to_array(&fill, GSC_TYPE_FLOAT, n);
        g_auto(GscFormulaResult) result = {0};
        g_assert_true(gsc_formula_evaluate_values("scan(a*a*a / 3)", NULL, inputs->buffers,
                                                  GSC_TYPE_FLOAT, n, &result, NULL));
        float sum = 0;
        for (gsize i = 0; i < n; i++) {
            float x = ((float *)a->data)[i];
            sum += x * x * x / 3;
            g_assert_cmpfloat(fabs(sum - gsc_array_get(result.values, i)), <=,
                              gsc_array_get(result.bounds, i));
        }
        g_assert_cmpfloat(gsc_array_get(result.bounds, n - 1), <, 0.125 / 3);
    }
}

static const char loop_keys[] =
    "[Formulas]\nrounds=size / 4 + 1\n"
    "[Run]\nLaunches=step, last\nOptions=-DN={size}\nResults=result=a[1:2]\nExpect=result=i\n"
    "[Loop k]\nCount=rounds\nSwap=a, b\n[Loop j]\nCount=k + 1\n"
    "[Launch step]\nLoop=k, j\nGlobal=size, 2\nArguments=a, b, uint 10*k + j, null\n"
    "[Launch last]\nKernel=step\nGlobal=7\nLocal=4\nArguments=a\nPartials=a[2]\n"
    "[Buffer a]\nType=int\nLength=size\nContents=ramp 1 2\n"
    "[Buffer b]\nType=int\nLength=size\nContents=random 1 9\n";

static void test_loops(void)
{
    g_autoptr(GscPlan) plan = read_keys(loop_keys, NULL);
    g_autoptr(GscExperiment) experiment = build(plan);
    g_autoptr(GString) seen = g_string_new(NULL);
    for (guint i = 0; i < 6; i++) {
        const GscArg *args = (GscArg *)gsc_experiment_get_launch(experiment, i)->args->data;
        g_string_append_printf(seen, "%c%g ", "ab"[args[0].buffer],
                               gsc_array_get(args[2].value, 0));
    }
    g_assert_cmpstr(seen->str, ==, "a0 b10 b11 a20 a21 a22 ");
    g_assert_cmpstr(experiment->options, ==, "-DN=8");
    const GscOutput *result = gsc_experiment_get_output(experiment, 0);
    g_assert_true(result->buffer == 1 && result->offset == 1);
    assert_values(result->expected, "0 1");
    assert_contains(experiment->notes[0], "range 7 of “step” was rounded up to 8");

    gsc_plan_set_text(&plan->program->options, "-cl-std=CL2.0");
    g_autoptr(GscExperiment) ragged = build(plan);
    g_assert_cmpuint(gsc_experiment_get_launch(ragged, 6)->global[0], ==, 7);
    g_assert_null(ragged->notes);
}

static gboolean read_and_build(const char *text, GError **error)
{
    g_autofree char *clean = gsc_text_clean(text);
    g_autoptr(GscPlan) plan = read_keys(clean, error);
    g_autoptr(GscExperiment) experiment = plan ? gsc_plan_build(plan, NULL) : NULL;
    return plan != NULL;
}

static void test_keys_refused(void)
{
    static const char *const cases[][3] = {
        {"Local=4", "Local=4\nLocal=2", "Line 6: This key is given twice"},
        {"Local=4", "Locale=4", "Line 5: [Launch k] Locale: This key is unknown"},
        {"Local=4", "Local=lokal", "Line 5: [Launch k] Local: In “lokal”"},
        {"Local=4", "Local 4", "Line 5: This must be"},
        {"in, out, local", "in, put, local", "Line 6: [Launch k] Arguments: There is no section"},
        {"int size", "size_t size", "“uint n”"},
        {"out, size", "out, n", "Line 7: [Launch k] Repeat"},
        {"Type=float", "Type=real", "Line 9: [Buffer in] Type: This must be one of: char"},
        {"i + 1", "j + 1", "Line 11"},
        {"Launches=k", "Launches=k\nExpect=out=sum(inn)", "Line 3: [Run] Expect"},
        {"[Buffer out]", "[Buffer spare]\n[Buffer out]", "Line 12: [Buffer spare]"},
    };
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(GString) text = g_string_new(reduction_keys);
        g_string_replace(text, cases[i][0], cases[i][1], 1);
        g_assert_null(read_keys(text->str, &error));
        assert_failure(&error, GSC_ERROR_INPUT, cases[i][2]);
    }
    check_damage(loop_keys, 0, read_and_build);
}

static void test_sync_keeps(void)
{
    g_autoptr(GscPlan) plan = new_reduction(30);
    const GscPlanLaunch *launch = gsc_plan_get_launch(plan, 0);
    GscPlanBuffer *input = gsc_plan_get_buffer(plan, 0);
    g_autofree char *file = write_scratch("data.csv", "3\n1\n2\n", -1);
    g_assert_true(gsc_open_load_numbers(plan, 0, file, NULL));
    sync_to(plan, "k const:float:in global:float:out local:float:s private:int:n");

    sync_to(plan, "renamed const:float:in global:float:out local:float:s private:int:n");
    sync_to(plan, "renamed const:double:data private:long:n global:double:out global:int:extra");
    g_assert_cmpstr(launch->kernel, ==, "renamed");
    g_assert_cmpstr(launch->global, ==, "size");
    g_assert_true(launch->repeat.enabled && launch->repeat.to == 2 && launch->repeat.count == 1);
    g_assert_cmpint(gsc_plan_launch_get_arg(launch, 1)->value->type, ==, GSC_TYPE_LONG);
    g_assert_cmpstr(gsc_plan_launch_get_arg(launch, 1)->formula, ==, "size");
    g_assert_cmpstr(input->name, ==, "data");
    g_assert_cmpint(input->type, ==, GSC_TYPE_DOUBLE);
    g_assert_true(gsc_plan_get_buffer(plan, 2)->guessed_length);

    sync_to(plan, "");
    g_assert_cmpuint(plan->launches->len, ==, 1);
    sync_to(plan, "first global:int:a second global:int:a const:double:data");
    g_assert_cmpuint(plan->launches->len, ==, 2);
    g_assert_cmpuint(plan->buffers->len, ==, 2);
    assert_values(gsc_plan_get_buffer(plan, 0)->fill.values, "3 1 2");
}

static void test_copy_of_experiment(void)
{
    g_autoptr(GscExperiment) lesson = new_simple("source", 6, 2);
    lesson->bundled = TRUE;
    gsc_experiment_get_launch(lesson, 0)->partials = (GscSlice){0, 3, 2};
    gsc_experiment_get_output(lesson, 0)->expected = numbers(GSC_TYPE_INT, "6 5 4 3 2 1");
    g_autoptr(GscPlan) original = gsc_plan_new_from_experiment(lesson);
    g_autoptr(GscPlan) plan = gsc_plan_copy(original);
    g_autoptr(GscExperiment) copy = build(plan);
    g_assert_false(copy->bundled);
    g_assert_cmpuint(gsc_experiment_get_launch(copy, 0)->partials.stride, ==, 2);
    assert_values(gsc_experiment_get_output(copy, 0)->expected, "6 5 4 3 2 1");

    g_ptr_array_set_size(plan->outputs, 0);
    gsc_plan_set_number(&gsc_plan_get_buffer(plan, 0)->length, 4);
    g_autoptr(GscExperiment) shrunk = build(plan);
    g_assert_cmpint(gsc_experiment_get_launch(shrunk, 0)->partials.buffer, ==, GSC_NO_BUFFER);
    g_assert_cmpstr(gsc_plan_get_buffer(original, 0)->length, ==, "6");
}

static void test_flags_in_any_case(void)
{
    g_autoptr(GscKeyFile) file = gsc_key_file_new("[Variant]\nSound=True\nOther=FALSE\n");
    GscSection *section = gsc_key_file_require(file, "Variant");
    g_assert_true(gsc_section_take_flag(section, "Sound"));
    g_assert_false(gsc_section_take_flag(section, "Other"));
    g_assert_true(gsc_key_file_finish(file, NULL));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/plan/repeat", test_repeat);
    g_test_add_func("/plan/repeat-without-count", test_repeat_without_count);
    g_test_add_func("/plan/unbuildable", test_unbuildable);
    g_test_add_func("/plan/expected", test_expected);
    g_test_add_func("/plan/formulas", test_formulas);
    g_test_add_func("/plan/rounding", test_rounding);
    g_test_add_func("/plan/loops", test_loops);
    g_test_add_func("/plan/keys-refused", test_keys_refused);
    g_test_add_func("/plan/flags-in-any-case", test_flags_in_any_case);
    g_test_add_func("/plan/sync-keeps", test_sync_keeps);
    g_test_add_func("/plan/copy-of-experiment", test_copy_of_experiment);
    return run_tests();
}
