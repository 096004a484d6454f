/* Kernels with no stated launch. Those in sound/ must come out clean with all their lines run, and
 * those in faulty/ with the finding that their first line names. */
#include "analysis/gsc-guess.h"
#include "analysis/gsc-plan-sync.h"
#include "base/gsc-text.h"
#include "model/gsc-limits.h"
#include "model/gsc-plan-build.h"
#include "model/support.h"

typedef struct {
    GscPlan *plan;
    GPtrArray *signatures;
    GscExperiment *experiment;
    GscTrace *trace;
} Guess;

static void guess_clear(Guess *self)
{
    gsc_plan_free(self->plan);
    g_ptr_array_unref(self->signatures);
    gsc_experiment_unref(self->experiment);
    gsc_trace_unref(self->trace);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Guess, guess_clear)

static Guess begin(const char *source)
{
    g_autoptr(GError) error = NULL;
    Guess self = {gsc_plan_new("", source)};
    g_autoptr(GscExperiment) program = gsc_plan_build_program(self.plan, NULL);
    self.signatures = gsc_engine_describe(program, GSC_SIMULATOR, NULL, &error);
    g_assert_no_error(error);
    gsc_plan_sync(self.plan, self.signatures);
    return self;
}

/* As "64/16 in[64] n=64". */
static char *outline(const GscPlan *plan, guint index)
{
    const GscPlanLaunch *launch = gsc_plan_get_launch(plan, index);
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%s/%s", launch->global, launch->local);
    for (guint i = 0; i < launch->args->len; i++) {
        const GscPlanArg *arg = gsc_plan_launch_get_arg(launch, i);
        if (arg->kind == GSC_ARG_BUFFER)
            g_string_append_printf(text, " %s[%s]", arg->name,
                                   gsc_plan_get_buffer(plan, arg->buffer)->length);
        else
            g_string_append_printf(text, " %s=%s", arg->name,
                                   arg->formula ? arg->formula
                                                : gsc_array_format(arg->value, 0).text);
    }
    return g_string_free(text, FALSE);
}

static void finish(Guess *self)
{
    g_autoptr(GError) error = NULL;
    g_test_timer_start();
    g_assert_true(gsc_guess_plan(self->plan, self->signatures, NULL, NULL));
    g_test_message("guessed in %.0f ms", 1000 * g_test_timer_elapsed());
    for (guint i = 0; i < self->plan->launches->len; i++) {
        g_autofree char *text = outline(self->plan, i);
        g_test_message("%s", text);
    }
    self->experiment = gsc_plan_build(self->plan, &error);
    g_assert_no_error(error);
    GscRequest request = gsc_request_new(self->experiment, GSC_SIMULATOR);
    request.check = GSC_CHECK_ALL;
    request.max_steps = 5000000;
    self->trace = run_request(&request, NULL);
    for (guint i = 0; i < self->trace->findings->len; i++)
        g_test_message("%s", ((GscFinding *)self->trace->findings->pdata[i])->message);
}

static void assert_outline(const Guess *self, const char *expected)
{
    g_autofree char *text = outline(self->plan, 0);
    g_assert_cmpstr(text, ==, expected);
}

static void test_file(gconstpointer path)
{
    g_autofree char *source = gsc_text_load(path, GSC_MAX_SOURCE_BYTES, NULL);
    g_auto(Guess) guess = begin(source);
    finish(&guess);
    gboolean faulty = strstr(path, "/faulty/") != NULL, found = FALSE;
    for (guint i = 0; i < guess.trace->findings->len; i++) {
        const GscFinding *finding = guess.trace->findings->pdata[i];
        found |= !faulty || g_str_has_prefix(source + 3, gsc_finding_kind_get_name(finding->kind));
    }
    if (found != faulty || (!faulty && (guess.trace->unreached->len > 0 || !guess.trace->checked)))
        g_test_fail_printf("%u findings, %u lines unreached", guess.trace->findings->len,
                           guess.trace->unreached->len);
}

static const char copy_source[] =
    "kernel void k(global const float4 *in, global float *out, int n)\n"
    "{ int i = get_global_id(0); if (i < n) out[2 * i + 1] = in[i].x; }";

static void test_follows_statement(void)
{
    g_auto(Guess) bare = begin(copy_source), range = begin(copy_source);
    finish(&bare);
    assert_outline(&bare, "64/16 in[256] out[128] n=64");

    GscPlanLaunch *launch = gsc_plan_get_launch(range.plan, 0);
    gsc_plan_set_text(&launch->global, "24");
    launch->guessed_global = FALSE;
    finish(&range);
    assert_outline(&range, "24/12 in[96] out[48] n=24");

    g_auto(Guess) length = begin(copy_source), count = begin(copy_source);
    gsc_plan_set_text(&gsc_plan_get_buffer(length.plan, 0)->length, "400");
    gsc_plan_get_buffer(length.plan, 0)->guessed_length = FALSE;
    finish(&length);
    assert_outline(&length, "100/10 in[400] out[200] n=100");

    gsc_plan_arg_parse(gsc_plan_launch_get_arg(gsc_plan_get_launch(count.plan, 0), 2), "256", NULL);
    finish(&count);
    assert_outline(&count, "256/16 in[1024] out[512] n=256");
}

static void test_stated_length_is_judged(void)
{
    g_auto(Guess) guess = begin(copy_source);
    gsc_plan_set_text(&gsc_plan_get_buffer(guess.plan, 1)->length, "1");
    gsc_plan_get_buffer(guess.plan, 1)->guessed_length = FALSE;
    finish(&guess);
    g_assert_cmpuint(guess.trace->findings->len, ==, 1);
    g_assert_cmpstr(((GscFinding *)guess.trace->findings->pdata[0])->buffer, ==, "out");
}

static void test_off_by_one_is_noted(void)
{
    g_auto(Guess) guess = begin("kernel void k(global const int *a, global int *b)"
                                "{ b[get_global_id(0)] = a[get_global_id(0) + 1]; }");
    finish(&guess);
    assert_outline(&guess, "64/16 a[65] b[64]");
    assert_contains(guess.experiment->notes[0], "as far as a[64]");
}

static void test_dead_line(void)
{
    g_auto(Guess) guess = begin("kernel void k(global int *a, int n)\n"
                                "{ if (get_local_id(0) > get_local_size(0))\na[0] = n; }");
    finish(&guess);
    assert_outline(&guess, "64/16 a[64] n=64");
    g_assert_cmpuint(guess.trace->unreached->len, ==, 1);
    g_assert_cmpuint(g_array_index(guess.trace->unreached, guint32, 0), ==, 3);
}

static void test_remark(void)
{
    g_auto(Guess) guess = begin("kernel void rows(global int *a, global int *b) {\n"
                                "a[get_global_id(1) * get_local_size(0) + get_local_id(0)] += 1;\n"
                                "b[0] += 1; }");
    finish(&guess);
    g_autoptr(GPtrArray) remarks = gsc_guess_remark(guess.experiment, guess.trace, NULL);
    g_assert_cmpuint(remarks->len, >=, 2);
    for (guint i = 0; i < remarks->len; i++) {
        if (((GscFinding *)guess.trace->findings->pdata[i])->lines[0] == 2)
            assert_contains(remarks->pdata[i], "one group wide: 4x8 work-items in groups of 4x4");
        else
            g_assert_null(remarks->pdata[i]);
    }
}

static void test_serial_remark(void)
{
    g_auto(Guess) guess = begin("kernel void k(global int *a) { a[0] += a[1]; }");
    finish(&guess);
    g_autoptr(GPtrArray) remarks = gsc_guess_remark(guess.experiment, guess.trace, NULL);
    assert_contains(remarks->pdata[0], "a single work-item");
}

static void test_short_group_remark(void)
{
    g_auto(Guess) guess = begin("kernel void k(global int *a, int n)\n"
                                "{ if (get_global_id(0) >= n) return;\n"
                                "barrier(CLK_GLOBAL_MEM_FENCE); }");
    finish(&guess);
    g_autoptr(GPtrArray) remarks = gsc_guess_remark(guess.experiment, guess.trace, NULL);
    assert_contains(remarks->pdata[0], "the size fills the last group");
}

static void test_racing_index(void)
{
    g_auto(Guess) guess = begin("kernel void k(global int *next, global char *out)\n"
                                "{ out[*next * (64 - get_global_id(0))] = 1; ++*next; }");
    finish(&guess);
    GscRequest request = gsc_request_new(guess.experiment, GSC_SIMULATOR);
    request.check = GSC_CHECK_SCHEDULE;
    request.schedule.kind = GSC_SCHEDULE_REVERSE;
    g_autoptr(GscTrace) trace = run_request(&request, NULL);
    g_assert_cmpuint(trace->findings->len, >, 0);
    for (guint i = 0; i < trace->findings->len; i++)
        g_assert_cmpint(((GscFinding *)trace->findings->pdata[i])->kind, !=,
                        GSC_FINDING_OUT_OF_BOUNDS);
}

static void test_repeat(void)
{
    g_autofree char *source = gsc_text_load(
        g_test_get_filename(G_TEST_DIST, "guessing", "sound", "two-per-item.cl", NULL),
        GSC_MAX_SOURCE_BYTES, NULL);
    g_auto(Guess) guess = begin(source);
    gsc_guess_plan(guess.plan, guess.signatures, NULL, NULL);
    g_assert_true(gsc_plan_launch_guess_repeat(gsc_plan_get_launch(guess.plan, 0), guess.plan));
    g_assert_true(gsc_plan_expect(guess.plan, "g_out=sum(g_in)", NULL));
    finish(&guess);
    assert_values(gsc_trace_get_output(guess.trace, 0), "131328");
}

static void test_sync_keeps_what_is_stated(void)
{
    g_auto(Guess) guess = begin(copy_source);
    gsc_plan_arg_parse(gsc_plan_launch_get_arg(gsc_plan_get_launch(guess.plan, 0), 2), "32", NULL);
    g_auto(Guess) renamed = begin("kernel void k(global const float4 *in, global float *result,"
                                  "int count, local int *t) { result[0] = in[count].x; }");
    finish(&renamed);
    gsc_plan_set_text(&guess.plan->program->source, renamed.plan->program->source);
    gsc_plan_sync(guess.plan, renamed.signatures);
    g_ptr_array_unref(guess.signatures);
    guess.signatures = g_ptr_array_ref(renamed.signatures);
    finish(&guess);
    assert_outline(&guess, "32/16 in[132] result[1] count=32 t=4");
}

static void add_folder(const char *name)
{
    g_autofree char *folder = g_test_build_filename(G_TEST_DIST, "guessing", name, NULL);
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    for (const char *file; (file = g_dir_read_name(dir));) {
        g_autofree char *test = g_strdup_printf("/guess/%s/%s", name, file);
        g_test_add_data_func_full(test, g_build_filename(folder, file, NULL), test_file, g_free);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    add_folder("sound");
    add_folder("faulty");
    g_test_add_func("/guess/follows-statement", test_follows_statement);
    g_test_add_func("/guess/stated-length-is-judged", test_stated_length_is_judged);
    g_test_add_func("/guess/off-by-one-is-noted", test_off_by_one_is_noted);
    g_test_add_func("/guess/dead-line", test_dead_line);
    g_test_add_func("/guess/remark", test_remark);
    g_test_add_func("/guess/repeat", test_repeat);
    g_test_add_func("/guess/sync-keeps-what-is-stated", test_sync_keeps_what_is_stated);
    g_test_add_func("/guess/serial-remark", test_serial_remark);
    g_test_add_func("/guess/short-group-remark", test_short_group_remark);
    g_test_add_func("/guess/racing-index", test_racing_index);
    return run_tests();
}
