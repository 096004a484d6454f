#include "fixture.h"

#include "analysis/gsc-ladder.h"
#include "analysis/gsc-search.h"

static GscSeries *simulate(const char *spec, GscSchedule schedule, GscCheck check)
{
    g_autoptr(GscExperiment) experiment = fixture_build(spec, NULL);
    GscRequest request = gsc_request_new(experiment, GSC_SIMULATOR);
    request.schedule = schedule;
    request.check = check;
    request.record = GSC_RECORD_PASSES;
    return fixture_run(&request);
}

static void test_sound(gconstpointer spec)
{
    for (GscScheduleKind kind = 0; kind < GSC_N_SCHEDULES; kind++) {
        g_autoptr(GscSeries) series = simulate(spec, (GscSchedule){kind, 3, 5}, GSC_CHECK_SCHEDULE);
        fixture_assert_right(series);
        g_assert_true(series->first->checked);
        g_assert_cmpuint(series->first->findings->len, ==, 0);
    }
}

static void test_known_results(void)
{
    static const struct {
        const char *spec;
        GscSchedule schedule;
        const char *result;
    } cases[] = {
        {"shared-cell/naive", {GSC_SCHEDULE_LOCKSTEP, 2}, "5"},
        {"shared-cell/naive", {GSC_SCHEDULE_IN_ORDER, 2}, "13"},
        {"accumulate/naive dim=2", {GSC_SCHEDULE_LOCKSTEP, 2}, "64 0 64 0"},
        {"accumulate/naive dim=2", {GSC_SCHEDULE_LOCKSTEP, 128}, "1 0 1 0"},
        {"accumulate/naive dim=2", {GSC_SCHEDULE_IN_ORDER, 2}, "128 0 128 0"},
        {"sum/naive", {GSC_SCHEDULE_LOCKSTEP, 2}, "233"},
        {"scan/many-groups", {GSC_SCHEDULE_LOCKSTEP, 2}, "3 4 8 9 5 14 16 22"},
        {"histogram/naive", {GSC_SCHEDULE_LOCKSTEP, 2}, "1 1 1"},
        {"sub-groups/naive", {GSC_SCHEDULE_LOCKSTEP, 2, 1, 8}, "36"},
        {"sub-groups/naive", {GSC_SCHEDULE_LOCKSTEP, 2, 1, 32}, "73"},
        {"rounding/naive", {GSC_SCHEDULE_IN_ORDER, 1}, "16777216"},
        {"rounding/naive", {GSC_SCHEDULE_REVERSE, 1}, "16777220"},
        {"neighbour/naive", {GSC_SCHEDULE_IN_ORDER, 2}, "5 5 6 6 5 6 6 7 8 8 8 8 4 2 2"},
        {"neighbour/naive", {GSC_SCHEDULE_REVERSE, 2}, "5 5 6 6 5 6 6 7 8 8 8 8 2 2 2"},
        {"neighbour/barrier local=13", {GSC_SCHEDULE_REVERSE, 2}, "5 5 6 6 5 6 6 7 8 8 8 8 2 2 2"},
    };
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GscSeries) series = simulate(cases[i].spec, cases[i].schedule, GSC_CHECK_NONE);
        assert_values(gsc_trace_get_output(series->first, 0), cases[i].result);
    }
}

static void test_racy_variants(void)
{
    static const struct {
        const char *spec;
        GscFindingKind kind;
        GscAnswer in_reverse;
    } cases[] = {
        {"shared-cell/naive", GSC_FINDING_RACE_WITHIN_GROUP, GSC_ANSWER_RIGHT},
        {"shared-cell/group-reduce n=8", GSC_FINDING_RACE_BETWEEN_GROUPS, GSC_ANSWER_WRONG},
        {"accumulate/naive groups=8", GSC_FINDING_RACE_BETWEEN_GROUPS, GSC_ANSWER_RIGHT},
        {"neighbour/naive", GSC_FINDING_RACE_WITHIN_GROUP, GSC_ANSWER_WRONG},
        {"neighbour/barrier", GSC_FINDING_RACE_BETWEEN_GROUPS, GSC_ANSWER_RIGHT},
        {"sum/naive", GSC_FINDING_RACE_BETWEEN_GROUPS, GSC_ANSWER_RIGHT},
        {"sum/no-barrier", GSC_FINDING_RACE_WITHIN_GROUP, GSC_ANSWER_RIGHT},
        {"lu/naive", GSC_FINDING_RACE_BETWEEN_GROUPS, GSC_ANSWER_WRONG},
        {"rows/naive", GSC_FINDING_RACE_BETWEEN_GROUPS, GSC_ANSWER_WRONG},
        {"scan/naive", GSC_FINDING_RACE_WITHIN_GROUP, GSC_ANSWER_RIGHT},
        {"histogram/plain-merge", GSC_FINDING_RACE_BETWEEN_GROUPS, GSC_ANSWER_RIGHT},
        {"transpose/no-barrier", GSC_FINDING_RACE_WITHIN_GROUP, GSC_ANSWER_WRONG},
        {"sub-groups/relaxed local=4", GSC_FINDING_RACE_BETWEEN_GROUPS, GSC_ANSWER_RIGHT},
        {"rows/spin-wait", GSC_FINDING_NO_PROGRESS, GSC_ANSWER_NONE},
    };
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_test_message("%s", cases[i].spec);
        g_autoptr(GscSeries) series =
            simulate(cases[i].spec, (GscSchedule){GSC_SCHEDULE_REVERSE, 2}, GSC_CHECK_SCHEDULE);
        gboolean found = FALSE;
        for (guint f = 0; f < series->first->findings->len; f++)
            found |= ((GscFinding *)series->first->findings->pdata[f])->kind == cases[i].kind;
        g_assert_true(found);
        g_assert_cmpint(series->verdict.answer, ==, cases[i].in_reverse);
    }
}

static GscSearch search(const char *spec, gboolean expecting)
{
    g_autoptr(GscExperiment) experiment = fixture_build(spec, NULL);
    if (!expecting)
        g_clear_pointer(&gsc_experiment_get_output(experiment, 0)->expected, gsc_array_unref);
    GscSearch outcome;
    g_assert_true(gsc_search_failing(experiment, 2, &outcome, NULL, NULL));
    return outcome;
}

static void test_search(void)
{
    for (gboolean expecting = FALSE; expecting <= TRUE; expecting++) {
        GscSearch racy = search("neighbour/barrier local=13", expecting);
        g_assert_true(racy.found);
        g_autoptr(GscSeries) replay =
            simulate("neighbour/barrier local=13", racy.schedule, GSC_CHECK_NONE);
        g_assert_cmpint(replay->verdict.answer, ==, GSC_ANSWER_WRONG);
        GscSearch sound = search("sum/tree", expecting);
        g_assert_false(sound.found);
        g_assert_cmpuint(sound.n_tried, >=, 4);
    }
}

static void check_rung(const GscRung *rung, guint64 size, GscDeviceKind kind)
{
    g_autoptr(GscDevice) device = gsc_device_new_simulator();
    device->kind = kind;
    g_autoptr(GscExperiment) experiment = rung->build(rung, &(GscWorkload){device, size}, NULL);
    GscRequest request = gsc_request_new(experiment, GSC_SIMULATOR);
    request.check = GSC_CHECK_ALL;
    g_autoptr(GscSeries) series = fixture_run(&request);
    fixture_assert_right(series);
    g_assert_true(series->first->checked);
    g_assert_cmpuint(series->first->findings->len, ==, 0);
}

static void test_rungs_are_race_free(void)
{
    for (const GscLadder *ladder = gsc_ladder_list(); ladder->name; ladder++) {
        for (const GscRung *rung = ladder->rungs; rung->name; rung++) {
            g_test_message("%s/%s", ladder->name, rung->name);
            check_rung(rung, g_str_equal(ladder->name, "lu") ? 48 : 515, GSC_DEVICE_GPU);
        }
    }
    /* These take another shape at a larger size, or on another kind of device. */
    const GscRung *rung = NULL;
    gsc_ladder_find("sum/tuned", &rung, NULL);
    check_rung(rung, 70001, GSC_DEVICE_CPU);
    check_rung(rung, 70001, GSC_DEVICE_GPU);
    gsc_ladder_find("rows/item-per-column", &rung, NULL);
    check_rung(rung, 4099, GSC_DEVICE_GPU);
}

int main(int argc, char **argv)
{
    static const char *const sizes[] = {
        "shared-cell",
        "shared-cell n=11 local=3 op=min",
        "accumulate groups=19 local=3 dim=4",
        "neighbour",
        "neighbour n=34 local=0 threshold=9 type=double",
        "sum",
        "sum n=4099 local=7",
        "lu n=7 local=3",
        "rows columns=11 rows=5 local=3",
        "scan n=23 local=5",
        "histogram n=29 local=2",
        "transpose n=7 local=3",
        "sub-groups n=101 local=40",
        "rounding n=16 local=3",
    };
    g_test_init(&argc, &argv, NULL);
    for (guint i = 0; i < G_N_ELEMENTS(sizes); i++)
        fixture_add_sound_variants(sizes[i], test_sound);
    g_test_add_func("/known-results", test_known_results);
    g_test_add_func("/racy-variants", test_racy_variants);
    g_test_add_func("/search", test_search);
    g_test_add_func("/rungs-are-race-free", test_rungs_are_race_free);
    return run_tests();
}
