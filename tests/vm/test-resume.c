/* Stepping from copied states must show what stepping from the start shows. */
#include "fixture.h"

#include "engine/gsc-wire.h"

#include <time.h>

static const char source[] =
    "constant int table[] = {1, 2, 3};\n"
    "kernel void k(global uint *out, global const uint *a, local uint *s) {\n"
    "  uint l = get_local_id(0), kept[2] = {0};\n"
    "  for (int n = 0; n < 1500; n++) {\n"
    "    s[l] = out[n % 12] * 31 + table[n % 3];\n"
    "    barrier(CLK_LOCAL_MEM_FENCE);\n"
    "    kept[n % 2] = s[l ^ 1] + a[l];\n"
    "    out[get_global_id(0)] = kept[0] + kept[1];\n"
    "  }\n"
    "}\n"
    "kernel void again(global uint *out) { for (int n = 0; n < 1500; n++) out[n % 7]++; }";

/* This one is checked with clocks. Only the first store to `late` is released in time. */
static const char ordered_source[] =
    "kernel void k(global uint *out, global atomic_uint *done, global uint *late, local uint *s) "
    "{\n"
    "  uint l = get_local_id(0), i = get_global_id(0); // CL2.0\n"
    "  if (i == 0) { late[0] = 1; atomic_store(done + 1, 77); late[1] = 1; }\n"
    "  for (int n = 0; n < 3000; n++) {\n"
    "    s[l] = out[i] * 31 + n;\n"
    "    sub_group_barrier(CLK_LOCAL_MEM_FENCE);\n"
    "    out[i] = s[l ^ 1];\n"
    "    sub_group_barrier(CLK_LOCAL_MEM_FENCE);\n"
    "  }\n"
    "  if (i == 11 && atomic_load(done + 1) == 77) {\n"
    "    out[i] = late[0];\n"
    "    out[i] += late[1];\n"
    "  }\n"
    "}";

static GscTrace *stop(GscSimulator *simulator, GscRequest request, const GscMove *moves,
                      guint count)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GArray) list = g_array_new(FALSE, FALSE, sizeof(GscMove));
    request.moves = g_array_append_vals(list, moves, count);
    request.stop = TRUE;
    GscProgram *program = gsc_simulator_compile(simulator, request.experiment, &error);
    GscTrace *trace = gsc_simulator_run(simulator, program, &request, 0, &error);
    g_assert_no_error(error);
    return trace;
}

static GscRequest new_request(GscExperiment *experiment, GscScheduleKind kind)
{
    GscRequest request = fixture_request(experiment, kind, GSC_CHECK_SCHEDULE);
    request.record = GSC_RECORD_ACCESSES;
    return request;
}

/* A run that follows the moves from the start, and then goes on to the end. */
static GscTrace *run_through(GscRequest request, const GscMove *moves, guint count)
{
    g_autoptr(GArray) list = g_array_new(FALSE, FALSE, sizeof(GscMove));
    request.moves = g_array_append_vals(list, moves, count);
    return fixture_run(&request);
}

static GBytes *pack_result(const GscTrace *trace)
{
    g_auto(GscWire) wire = gsc_wire_new_writer();
    for (guint i = 0; i < trace->findings->len; i++)
        GSC_WIRE(&wire, ((GscFinding *)trace->findings->pdata[i])->count);
    gsc_wire_array(&wire, (GscArray **)&trace->outputs->pdata[0]);
    return g_bytes_new(wire.bytes->str, wire.bytes->len);
}

static void assert_history_ends_at(const GscTrace *stopped, const GscTrace *whole)
{
    const GArray *events = stopped->history->events;
    const GscEvent *last = &g_array_index(events, GscEvent, events->len - 1);
    const GscEvent *expected = &g_array_index(whole->history->events, GscEvent, 0);
    while (last->kind == GSC_EVENT_BARRIER)
        last--;
    for (guint64 steps = stopped->snapshot->steps;
         (steps -= expected->kind != GSC_EVENT_BARRIER) > 0;)
        expected++;
    g_assert_true(last->launch == expected->launch && last->group == expected->group &&
                  last->item == expected->item);
    g_assert_cmpfloat(last->after, ==, expected->after);
    g_assert_cmpstr(((GscRegion *)stopped->history->regions->pdata[last->region])->name, ==,
                    ((GscRegion *)whole->history->regions->pdata[expected->region])->name);
}

static void assert_depths(const char *text, GscScheduleKind kind)
{
    static const guint32 depths[] = {100, 90000, 90001, 89999, 40000, 130000, 60000};
    g_autoptr(GscExperiment) experiment = fixture_build(text, 12, 4);
    GscRequest request = new_request(experiment, kind);
    GscMove moves[] = {{GSC_MOVE_ITEM_STEP, 1, 2, 2}, {GSC_MOVE_SCHEDULE}};
    g_autoptr(GscTrace) whole = run_through(request, moves, 1);
    g_assert_true(whole->history->events->len > 100000);
    for (guint i = 0; i < G_N_ELEMENTS(depths); i++) {
        moves[1].repeats = depths[i];
        g_autoptr(GscTrace) trace = stop(fixture_get_simulator(), request, moves, 2);
        g_assert_cmpuint(trace->snapshot->steps, ==, depths[i] + 2);
        g_assert_cmpuint(trace->snapshot->moves_made, ==, depths[i] + 2);
        g_assert_cmpint(trace->history->complete, ==, depths[i] < 1000);
        g_assert_cmpuint(trace->history->events->len, >=, MIN(depths[i], 16000));
        g_assert_cmpuint(trace->history->events->len, <, 45000);
        assert_history_ends_at(trace, whole);
    }
    moves[1].repeats = G_MAXUINT32;
    g_autoptr(GscTrace) end = stop(fixture_get_simulator(), request, moves, 2);
    g_autoptr(GBytes) expected = pack_result(whole);
    g_autoptr(GBytes) got = pack_result(end);
    g_assert_true(end->snapshot->finished && g_bytes_equal(expected, got));
    g_autofree char *findings = fixture_list_findings(end);
    if (text == ordered_source && kind == GSC_SCHEDULE_LOCKSTEP)
        g_assert_cmpstr(findings, ==, "race-between-groups 3,12 late");
}

static void test_depths(gconstpointer data)
{
    assert_depths(source, GPOINTER_TO_UINT(data));
    assert_depths(ordered_source, GPOINTER_TO_UINT(data));
}

/* A state is no use to other moves, or to other data. */
static void test_other_ways(void)
{
    g_autoptr(GscExperiment) experiment = fixture_build(source, 12, 4);
    GscRequest request = new_request(experiment, GSC_SCHEDULE_LOCKSTEP);
    request.record = GSC_RECORD_RESULT;
    GscMove moves[] = {{GSC_MOVE_SCHEDULE, .repeats = 20000},
                       {GSC_MOVE_GROUP_BARRIER},
                       {GSC_MOVE_SCHEDULE, .repeats = G_MAXUINT32}};
    g_autoptr(GBytes) before = NULL;
    for (guint change = 0; change < 3; change++) {
        moves[1].repeats = change > 0 ? 5 : 2;
        gsc_experiment_get_buffer(experiment, 1)->fill.start = change > 1;
        g_autoptr(GscTrace) stepped = stop(fixture_get_simulator(), request, moves, 3);
        g_autoptr(GscTrace) whole = run_through(request, moves, 2);
        g_autoptr(GBytes) got = pack_result(stepped);
        g_autoptr(GBytes) expected = pack_result(whole);
        g_assert_true(g_bytes_equal(got, expected));
        g_assert_false(before && g_bytes_equal(got, before));
        g_clear_pointer(&before, g_bytes_unref);
        before = g_steal_pointer(&got);
    }
}

static void test_speed(void)
{
    g_autoptr(GscExperiment) experiment = fixture_build(source, 64, 16);
    GscRequest request = new_request(experiment, GSC_SCHEDULE_LOCKSTEP);
    GscMove move = {GSC_MOVE_SCHEDULE, .repeats = 700000};
    clock_t times[4] = {clock()};
    for (guint i = 1; i < G_N_ELEMENTS(times); i++) {
        gsc_trace_unref(stop(fixture_get_simulator(), request, &move, 1));
        times[i] = clock();
        move.repeats += i == 1 ? 1 : -2;
        g_test_message("%.1f ms", (double)(times[i] - times[i - 1]) * 1000 / CLOCKS_PER_SEC);
    }
    g_assert_cmpint(times[3] - times[1], <, times[1] - times[0]);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_data_func("/resume/lockstep", GUINT_TO_POINTER(GSC_SCHEDULE_LOCKSTEP), test_depths);
    g_test_add_data_func("/resume/random", GUINT_TO_POINTER(GSC_SCHEDULE_RANDOM), test_depths);
    g_test_add_func("/resume/other-ways", test_other_ways);
    g_test_add_func("/resume/speed", test_speed);
    return fixture_run_tests();
}
