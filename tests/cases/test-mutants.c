/* Seeded slips of the pen in the sound kernels. Whichever still checks clean must give one result
 * under every schedule and on the device. With `-m thorough`, every slip is tried. */
#include "analysis/gsc-check.h"
#include "analysis/gsc-target.h"
#include "model/support.h"

#define SEED 11
#define MUTANTS 4 /* of each kernel */
#define MAX_STEPS 2000000

static const struct {
    const char *pattern, *replacement;
} slips[] = {
    {"barrier\\([^)]*\\)", "(void)0"},
    {"CLK_LOCAL_MEM_FENCE", "CLK_GLOBAL_MEM_FENCE"},
    {"CLK_GLOBAL_MEM_FENCE", "CLK_LOCAL_MEM_FENCE"},
    {"get_global_id", "get_local_id"},
    {"get_local_id", "get_global_id"},
    {"get_group_id", "get_local_id"},
    {"atomic_(add|max|min|or)", "atomic_xchg"},
    {"atomic_inc", "++*"},
    {"\\bif \\(", "if (1 || "},
    {" < ", " <= "},
    {" >= ", " > "},
    {" == ", " != "},
    {" \\+ ", " - "},
    {" \\+= ", " = "},
    {"\\]", " / 2]"},
    {"\\]", " ^ 1]"},
};

static guint n_clean, n_refused;

static GPtrArray *list_mutants(const char *source)
{
    GPtrArray *mutants = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < G_N_ELEMENTS(slips); i++) {
        g_autoptr(GRegex) regex = g_regex_new(slips[i].pattern, 0, 0, NULL);
        g_autoptr(GMatchInfo) match = NULL;
        for (g_regex_match(regex, source, 0, &match); g_match_info_matches(match);
             g_match_info_next(match, NULL)) {
            int start, end;
            g_match_info_fetch_pos(match, 0, &start, &end);
            g_ptr_array_add(mutants, g_strdup_printf("%.*s%s%s", start, source,
                                                     slips[i].replacement, source + end));
        }
    }
    return mutants;
}

static void assert_same_result(const GscSeries *checked, int engine, GscSchedule schedule)
{
    GscRequest request = gsc_request_new(checked->experiment, engine);
    request.schedule = schedule;
    g_autoptr(GscTrace) trace = run_request(&request, NULL);
    if (trace->unfinished ||
        gsc_soundness_compare(checked->experiment, checked->first, trace) > GSC_ORDER_ROUNDS)
        g_test_fail_printf("Clean, but %s gives another result:\n%s",
                           engine == GSC_SIMULATOR ? gsc_schedule_kind_get_name(schedule.kind)
                                                   : "the device",
                           checked->experiment->source);
}

static void try_mutant(const GscExperiment *sound, const char *source)
{
    g_autoptr(GscExperiment) mutant = gsc_experiment_copy(sound);
    g_free(mutant->source);
    mutant->source = g_strdup(source);
    GscRequest request = gsc_check_request_new(mutant);
    request.max_steps = MAX_STEPS;
    g_autoptr(GscSeries) checked = gsc_check_run(&request, NULL, NULL, NULL);
    if (!checked)
        return;
    if (!checked->first->checked || checked->first->findings->len > 0 ||
        checked->first->order > GSC_ORDER_ROUNDS) {
        n_refused++;
        return;
    }
    n_clean++;
    for (GscScheduleKind kind = 0; kind < GSC_N_SCHEDULES; kind++) {
        assert_same_result(checked, GSC_SIMULATOR, (GscSchedule){kind, 2, SEED});
        assert_same_result(checked, GSC_SIMULATOR, (GscSchedule){kind, 7, SEED + 1});
    }
    assert_same_result(checked, 0, GSC_SCHEDULE_DEFAULT);
}

static void test_kernel(gconstpointer path)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GscTarget) target = gsc_target_open(path, &(GscStatement){0}, NULL, &error);
    g_assert_no_error(error);
    g_autoptr(GscDevice) simulator = gsc_device_new_simulator();
    g_autoptr(GscExperiment) sound = gsc_target_build(target, simulator, NULL, &error);
    g_assert_no_error(error);
    g_autoptr(GPtrArray) mutants = list_mutants(sound->source);
    g_autoptr(GRand) random = g_rand_new_with_seed(SEED + g_str_hash(sound->source));
    for (guint i = 0; mutants->len > 0 && (i < MUTANTS || g_test_thorough()); i++) {
        g_autofree char *source =
            g_ptr_array_steal_index(mutants, (guint)g_rand_int_range(random, 0, (int)mutants->len));
        try_mutant(sound, source);
    }
}

/* It would prove nothing if all of them were clean, or none. */
static void test_both_kinds(void)
{
    g_test_message("%u mutants checked clean, and %u did not", n_clean, n_refused);
    g_assert_cmpuint(MIN(n_clean, n_refused), >=, 15);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_autofree char *folder = g_test_build_filename(G_TEST_DIST, "cases", NULL);
    g_autoptr(GDir) cases = g_dir_open(folder, 0, NULL);
    for (const char *name; (name = g_dir_read_name(cases));) {
        g_autofree char *path = g_build_filename(folder, name, "expect.json", NULL);
        g_autofree char *expected = NULL;
        /* Those that name their engines need more than OpenCL 1.2. */
        if (!g_file_get_contents(path, &expected, NULL, NULL) || strstr(expected, "\"engines\""))
            continue;
        g_autofree char *test = g_strconcat("/mutants/of/", name, NULL);
        g_test_add_data_func_full(test, g_build_filename(folder, name, "good.sim", NULL),
                                  test_kernel, g_free);
    }
    g_test_add_func("/mutants/then/both-kinds", test_both_kinds);
    return run_tests();
}
