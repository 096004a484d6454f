/* The search for every result that some order gives. */
#include "fixture.h"

#define MANY_STATES 100000

typedef struct {
    const char *name, *source;
    gsize items, local;
    const char *outcomes; /* the first two values of the first buffer in each, sorted */
} Case;

#define KERNEL(body)                                                                               \
    "kernel void k(global int *out, global int *a, local int *s) {"                                \
    "int i = get_global_id(0), l = get_local_id(0);" body "}"
#define BARRIER "barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);"

static const Case cases[] = {
    {"lost-updates", KERNEL("out[0] += 1 << i;"), 3, 3, "1 0, 2 0, 3 0, 4 0, 5 0, 6 0, 7 0"},
    {"between-groups", KERNEL("out[0] += 1 << i;"), 3, 1, "1 0, 2 0, 3 0, 4 0, 5 0, 6 0, 7 0"},
    /* Twice three turns can end as low as 2, which no named schedule shows. */
    {"turns", KERNEL("for (int n = 0; n < 3; n++) out[0]++;"), 2, 1, "2 0, 3 0, 4 0, 5 0, 6 0"},
    {"no-reordering", KERNEL("a[2 + i] = 1; out[i] = a[3 - i] == 1;"), 2, 1, "0 1, 1 0, 1 1"},
    {"sound-tree",
     KERNEL("s[l] = a[i]; for (int gap = 16; gap; gap /= 2) {" BARRIER
            "if (l < gap) s[l] += s[l + gap]; } if (!l) atomic_add(out, s[0]);"),
     64, 32, "2016 0"},
    {"commuting-atomics", KERNEL("atomic_add(out, i); atomic_max(out + 1, i);"), 64, 8, "2016 63"},
    {"mixed-atomics", KERNEL("if (i) atomic_add(out, 3); else atomic_max(out, 2);"), 2, 2,
     "3 0, 5 0"},
    {"tickets", KERNEL("int t = atomic_inc(a); if (t < 2) out[t] = i;"), 3, 1,
     "0 1, 0 2, 1 0, 1 2, 2 0, 2 1"},
    {"local-race", KERNEL("s[0] = l;" BARRIER "if (!l) out[i / 2] = s[0];"), 4, 2,
     "0 0, 0 1, 1 0, 1 1"},
    /* Only a rare order reaches the second race. */
    {"race-behind-a-race",
     KERNEL("if (i == 0) { a[0] = 1; a[0] = 0; out[0] = 1; } else if (a[0]) out[0] = 2;"), 2, 1,
     "1 0, 2 0"},
    {"lock", KERNEL("while (atomic_xchg(a, 1)) {} out[0] = out[0] * 2 + i; atomic_xchg(a, 0);"), 2,
     1, "1 0, 2 0"},
    {"two-launches",
     KERNEL("out[0] = i + 1;") "kernel void more(global int *out) { out[1] += out[0]; }", 2, 1,
     "1 1, 1 2, 2 2, 2 4"},
};

static GPtrArray *search(GscExperiment *experiment, guint64 max_states)
{
    g_autoptr(GError) error = NULL;
    GscRequest request = gsc_request_new(experiment, GSC_SIMULATOR);
    request.max_states = max_states;
    GscProgram *program = gsc_simulator_compile(fixture_get_simulator(), experiment, &error);
    GPtrArray *traces =
        gsc_simulator_find_outcomes(fixture_get_simulator(), program, &request, &error);
    g_assert_no_error(error);
    return traces;
}

static gboolean is_exhaustive(const GPtrArray *traces)
{
    return ((GscTrace *)traces->pdata[traces->len - 1])->exhaustive;
}

static int compare_texts(gconstpointer a, gconstpointer b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

/* Each trace's moves must give its result again, in a run and where the Step view stops. */
static char *replay_all(GscExperiment *experiment, const GPtrArray *traces)
{
    g_autoptr(GPtrArray) results = g_ptr_array_new_null_terminated(0, g_free, TRUE);
    for (guint i = 0; i < traces->len; i++) {
        const GscTrace *trace = traces->pdata[i];
        GscRequest request = gsc_request_new(experiment, GSC_SIMULATOR);
        request.schedule = trace->schedule;
        request.moves = trace->moves;
        char *result = fixture_list_values(gsc_trace_get_output(trace, 0), 2);
        for (request.stop = FALSE; request.stop <= (trace->moves->len > 0); request.stop++) {
            g_autoptr(GscTrace) again = fixture_run(&request);
            g_autofree char *values = fixture_list_values(gsc_trace_get_output(again, 0), 2);
            g_assert_cmpstr(values, ==, result);
        }
        g_ptr_array_add(results, result);
    }
    g_ptr_array_sort(results, compare_texts);
    return g_strjoinv(", ", (char **)results->pdata);
}

static GscExperiment *build(const char *source, gsize items, gsize local)
{
    GscExperiment *experiment = fixture_build(source, items, local);
    g_ptr_array_set_size(experiment->outputs, 1);
    return experiment;
}

static void test_case(gconstpointer data)
{
    const Case *expected = data;
    g_autoptr(GscExperiment) experiment = build(expected->source, expected->items, expected->local);
    g_autoptr(GPtrArray) traces = search(experiment, MANY_STATES);
    g_autofree char *outcomes = replay_all(experiment, traces);
    g_assert_cmpstr(outcomes, ==, expected->outcomes);
    g_assert_true(is_exhaustive(traces));
}

static void test_budget(void)
{
    g_autoptr(GscExperiment) experiment = build(KERNEL("out[0] += 1 << i;"), 16, 4);
    g_autoptr(GPtrArray) traces = search(experiment, 50);
    g_autofree char *outcomes = replay_all(experiment, traces);
    g_assert_false(is_exhaustive(traces));
    g_assert_nonnull(strstr(outcomes, "65535 0"));
    g_assert_cmpuint(traces->len, >, 10);
}

static void test_endless_wait(void)
{
    g_autoptr(GscExperiment) experiment =
        build(KERNEL("if (i) atomic_inc(out); else while (!atomic_or(out, 0)) {}"), 2, 1);
    g_autoptr(GPtrArray) traces = search(experiment, MANY_STATES);
    g_assert_cmpuint(traces->len, ==, 2);
    g_assert_false(((GscTrace *)traces->pdata[0])->unfinished);
    g_assert_true(((GscTrace *)traces->pdata[1])->unfinished);
}

static void test_hidden_orders(void)
{
    g_autoptr(GscExperiment) experiment =
        build(KERNEL("event_t e = async_work_group_copy(s, a, 4, 0); wait_group_events(1, &e); "
                     "out[i] = s[l];"),
              2, 2);
    g_autoptr(GPtrArray) traces = search(experiment, MANY_STATES);
    g_assert_cmpuint(traces->len, ==, 1);
    g_assert_false(is_exhaustive(traces));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *path = g_strconcat("/outcomes/", cases[i].name, NULL);
        g_test_add_data_func(path, &cases[i], test_case);
    }
    g_test_add_func("/outcomes/budget", test_budget);
    g_test_add_func("/outcomes/endless-wait", test_endless_wait);
    g_test_add_func("/outcomes/hidden-orders", test_hidden_orders);
    return fixture_run_tests();
}
