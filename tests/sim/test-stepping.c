/* Moves, snapshots and the history. */
#include "fixture.h"

#include "engine/gsc-wire.h"

#define STEP(group, item)                                                                          \
    {                                                                                              \
        GSC_MOVE_ITEM_STEP, group, item                                                            \
    }
#define STOP_AFTER(experiment, ...)                                                                \
    stop_after(experiment, (GscMove[]){__VA_ARGS__},                                               \
               sizeof((GscMove[]){__VA_ARGS__}) / sizeof(GscMove))

static const char counter[] = "kernel void k(global int *out, global const int *a) {\n"
                              "  int i = get_global_id(0), later;\n"
                              "  int seen = out[0];\n"
                              "  out[0] = seen + a[i + 1];\n"
                              "}";

static const char tree[] = "kernel void k(global int *out, global const int *a, local int *s) {\n"
                           "  int me = get_local_id(0);\n"
                           "  s[me] = a[get_global_id(0)];\n"
                           "  for (int gap = 2; gap > 0; gap /= 2) {\n"
                           "    barrier(CLK_LOCAL_MEM_FENCE);\n"
                           "    if (me < gap) s[me] += s[me + gap];\n"
                           "  }\n"
                           "  if (me == 0) out[0] += s[0];\n"
                           "}\n"
                           "kernel void twice(global int *out) {\n"
                           "  if (get_global_id(0) == 0) out[1] = 2 * out[0];\n"
                           "}";

static GscTrace *follow(GscRequest request, const GscMove *moves, guint count)
{
    g_autoptr(GArray) list = g_array_new(FALSE, FALSE, sizeof(GscMove));
    request.moves = g_array_append_vals(list, moves, count);
    request.record = GSC_RECORD_ACCESSES;
    return fixture_run(&request);
}

static GscTrace *stop_after(GscExperiment *experiment, const GscMove *moves, guint count)
{
    GscRequest request = gsc_request_new(experiment, GSC_SIMULATOR);
    request.stop = TRUE;
    return follow(request, moves, count);
}

static GscItemSnapshot *get_item(const GscTrace *trace, guint resident, guint item)
{
    return ((GscGroupSnapshot *)trace->snapshot->resident->pdata[resident])->items->pdata[item];
}

static void assert_item(const GscItemSnapshot *item, GscItemState state, guint line,
                        const char *variables)
{
    g_autofree char *listed = g_strjoinv(" ", item->variables);
    g_assert_cmpint(item->state, ==, state);
    g_assert_cmpuint(item->line, ==, line);
    g_assert_cmpstr(listed, ==, variables);
}

static const GscEvent *get_event(const GscTrace *trace, guint index)
{
    return &g_array_index(trace->history->events, GscEvent, index);
}

static void test_start(void)
{
    g_autoptr(GscExperiment) experiment = fixture_build(counter, 6, 2);
    g_autoptr(GscTrace) trace = stop_after(experiment, NULL, 0);
    g_assert_true(trace->unfinished);
    g_assert_false(trace->snapshot->finished || trace->snapshot->stuck);
    g_assert_cmpuint(trace->snapshot->resident->len, ==, 0);
    g_assert_cmpuint(trace->snapshot->queued->len, ==, 3);
    g_assert_cmpuint(trace->snapshot->memory->len, ==, 2);
}

static void test_units(void)
{
    g_autoptr(GscExperiment) experiment = fixture_build(counter, 8, 2);
    g_autoptr(GscTrace) trace =
        STOP_AFTER(experiment, {GSC_MOVE_ADMIT, 3}, {GSC_MOVE_ADMIT, 1}, STEP(0, 0), STEP(9, 0),
                   STEP(1, 9), {GSC_MOVE_GROUP_BARRIER, 3}, {GSC_MOVE_ADMIT, 2}, STEP(3, 0));
    const GscSnapshot *snapshot = trace->snapshot;
    g_assert_cmpuint(snapshot->steps, ==, 6);
    g_assert_cmpmem(snapshot->queued->data, snapshot->queued->len * 4, (guint32[]){0}, 4);
    g_assert_cmpuint(snapshot->resident->len, ==, 2);
    const GscGroupSnapshot *kept = snapshot->resident->pdata[0],
                           *new = snapshot->resident->pdata[1];
    g_assert_true(kept->group == 1 && kept->unit == 1 && new->group == 2 && new->unit == 0);
}

static void test_lost_update(void)
{
    g_autoptr(GscExperiment) experiment = fixture_build(counter, 2, 2);
    g_autoptr(GscTrace) early = STOP_AFTER(experiment, STEP(0, 1));
    assert_item(get_item(early, 0, 0), GSC_ITEM_READY, 3, "out &out[0] a &a[0] i 0");
    assert_item(get_item(early, 0, 1), GSC_ITEM_READY, 4, "out &out[0] a &a[0] i 1 seen 0");

    g_autoptr(GscTrace) trace =
        STOP_AFTER(experiment, STEP(0, 1), {GSC_MOVE_ITEM_BARRIER, 0, 0}, STEP(0, 1), STEP(0, 1));
    g_assert_true(trace->snapshot->finished && !trace->unfinished);
    g_assert_cmpfloat(gsc_array_get(gsc_trace_get_output(trace, 0), 0), ==, 2);
    const GscEvent *first = get_event(trace, 3), *second = get_event(trace, 5);
    g_assert_true(first->kind == GSC_EVENT_STORE && first->overwrites == GSC_NO_EVENT);
    g_assert_true(second->item == 1 && second->line == 4 && second->overwrites == 3);
    g_assert_true(second->before == 1 && second->after == 2);
    g_assert_cmpmem(&g_array_index(trace->history->sources, guint32, second->first_source),
                    second->n_sources * 4, ((guint32[]){0, 4}), 8);
}

static void test_barriers_and_local_memory(void)
{
    g_autoptr(GscExperiment) experiment = fixture_build(tree, 4, 4);
    g_autoptr(GscTrace) trace = STOP_AFTER(experiment, {GSC_MOVE_ITEM_BARRIER, 0, 2}, STEP(0, 2));
    g_assert_cmpuint(trace->snapshot->steps, ==, 2);
    assert_item(get_item(trace, 0, 2), GSC_ITEM_AT_BARRIER, 5,
                "out &out[0] a &a[0] s &s[0] me 2 gap 2");
    const GscMemorySnapshot *local =
        ((GscGroupSnapshot *)trace->snapshot->resident->pdata[0])->memory->pdata[0];
    g_autofree char *values = fixture_list_values(local->values, 4);
    g_autofree char *unset = fixture_list_values(local->unset, 4);
    g_assert_cmpstr(values, ==, "0 0 2 0");
    g_assert_cmpstr(unset, ==, "1 1 0 1");
    const GscRegion *region = trace->history->regions->pdata[local->region];
    g_assert_true(region->local && g_str_equal(region->name, "s"));

    GscMove on = {GSC_MOVE_GROUP_BARRIER};
    g_autoptr(GscTrace) later = STOP_AFTER(experiment, on, on);
    assert_item(get_item(later, 0, 0), GSC_ITEM_READY, 6, "out &out[0] a &a[0] s &s[0] me 0 gap 1");
    g_assert_cmpint(get_item(later, 0, 1)->state, ==, GSC_ITEM_DONE);
    g_autoptr(GscTrace) next = STOP_AFTER(experiment, on, on, on);
    g_assert_cmpuint(next->snapshot->launch, ==, 1);
}

static void test_variables(void)
{
    g_autoptr(GscExperiment) experiment = fixture_build(
        "typedef struct { float x; uchar c; } S;\n"
        "void put(global int *cell, S s) { *cell = s.c; }\n"
        "kernel void k(global int *out) {\n"
        "  S s = {1.5f, 200}; uint u = -1; int2 v = (int2)(1, -2); int t[2]; t[0] = 7;\n"
        "  { int gone = 1; }\n"
        "  out[0] = 1;\n"
        "  put(out + 3, s);\n"
        "}",
        1, 1);
    g_autoptr(GscTrace) trace = STOP_AFTER(experiment, {GSC_MOVE_ADMIT});
    assert_item(get_item(trace, 0, 0), GSC_ITEM_READY, 6,
                "out &out[0] s {.x = 1.5, .c = 200} u 4294967295 v (1, -2) t {7, ?}");
    g_autoptr(GscTrace) inside = STOP_AFTER(experiment, STEP(0, 0));
    assert_item(get_item(inside, 0, 0), GSC_ITEM_READY, 2, "cell &out[3] s {.x = 1.5, .c = 200}");
}

static void test_waiting(void)
{
    g_autoptr(GscExperiment) experiment =
        fixture_build("kernel void k(global int *out) {\n"
                      "  if (get_group_id(0) == 0) atomic_inc(out);\n"
                      "  else while (atomic_or(out, 0) == 0) {}\n"
                      "}",
                      3, 1);
    GscMove one = {GSC_MOVE_GROUP_BARRIER, 1}, two = {GSC_MOVE_GROUP_BARRIER, 2};
    g_autoptr(GscTrace) stuck = STOP_AFTER(experiment, one, two, STEP(0, 0));
    g_assert_true(stuck->snapshot->stuck);
    g_assert_cmpint(get_item(stuck, 0, 0)->state, ==, GSC_ITEM_WAITING);
    g_assert_cmpuint(stuck->findings->len, ==, 1);

    g_autoptr(GscTrace) freed = STOP_AFTER(experiment, one, STEP(0, 0));
    g_assert_false(freed->snapshot->stuck);
    g_assert_cmpint(get_item(freed, 0, 0)->state, ==, GSC_ITEM_READY);
}

/* A run that stops keeps its variables in memory, and so does not name the turns of its loops. */
static GBytes *pack_history(GscTrace *trace)
{
    for (guint i = 0; i < trace->history->events->len; i++)
        g_array_index(trace->history->events, GscEvent, i).turn = 0;
    return g_bytes_new(trace->history->events->data,
                       trace->history->events->len * sizeof(GscEvent));
}

static void test_schedule_picks(void)
{
    g_autoptr(GscExperiment) experiment = fixture_build(tree, 20, 4);
    GscMove moves[200];
    for (guint i = 0; i < G_N_ELEMENTS(moves); i++)
        moves[i] = (GscMove){GSC_MOVE_SCHEDULE};
    for (GscScheduleKind kind = 0; kind < GSC_N_SCHEDULES; kind++) {
        GscRequest request = fixture_request(experiment, kind, GSC_CHECK_NONE);
        g_autoptr(GscTrace) whole = follow(request, NULL, 0);
        g_autoptr(GBytes) expected = pack_history(whole);
        for (guint count = 1; count < G_N_ELEMENTS(moves); count += 13) {
            request.stop = FALSE;
            g_autoptr(GscTrace) resumed = follow(request, moves, count);
            g_autoptr(GBytes) events = pack_history(resumed);
            g_assert_true(g_bytes_equal(events, expected));

            request.stop = TRUE;
            g_autoptr(GscTrace) stopped = follow(request, moves, count);
            g_autoptr(GBytes) start = pack_history(stopped);
            g_assert_true(stopped->snapshot->finished || stopped->snapshot->steps == count);
            g_assert_cmpmem(g_bytes_get_data(start, NULL), g_bytes_get_size(start),
                            g_bytes_get_data(expected, NULL), g_bytes_get_size(start));
        }
    }
}

static GBytes *pack_run(GscExperiment *experiment, guint64 seed)
{
    GscRequest request = fixture_request(experiment, GSC_SCHEDULE_RANDOM, GSC_CHECK_SCHEDULE);
    request.schedule.seed = seed;
    g_autoptr(GscTrace) trace = follow(request, NULL, 0);
    trace->seconds = trace->schedule.seed = 0;
    for (guint i = 0; i < trace->passes->len; i++)
        gsc_trace_get_pass(trace, i)->seconds = 0;
    g_auto(GscWire) wire = gsc_wire_new_writer();
    gsc_wire_trace(&wire, trace);
    return g_bytes_new(wire.bytes->str, wire.bytes->len);
}

static void test_seeds(void)
{
    g_autoptr(GscExperiment) experiment = fixture_build(tree, 32, 4);
    g_autoptr(GBytes) first = pack_run(experiment, 7);
    g_autoptr(GBytes) other = pack_run(experiment, 8);
    g_autoptr(GBytes) again = pack_run(experiment, 7);
    g_assert_true(g_bytes_equal(first, again));
    g_assert_false(g_bytes_equal(first, other));
}

/* Which elements of buffer 1 flowed into out[index], as bits. */
static guint64 trace_inputs(const GscTrace *trace, gsize index)
{
    guint32 last = gsc_history_find_writer(trace->history, 0, 0, index, GSC_NO_EVENT);
    g_autoptr(GArray) causes = gsc_history_trace_back(trace->history, last);
    guint64 inputs = 0;
    for (guint i = 0; i < causes->len; i++) {
        const GscEvent *event = get_event(trace, g_array_index(causes, guint32, i));
        if (event->kind == GSC_EVENT_LOAD && event->region == 1)
            inputs |= (guint64)1 << event->index;
    }
    return inputs;
}

static void test_trace_back(void)
{
    g_autoptr(GscExperiment) experiment = fixture_build(tree, 8, 4);
    g_autoptr(GscTrace) right =
        follow(fixture_request(experiment, GSC_SCHEDULE_IN_ORDER, GSC_CHECK_NONE), NULL, 0);
    g_assert_true(right->history->complete);
    g_assert_cmphex(trace_inputs(right, 1), ==, 0xff);
    g_autoptr(GscTrace) lossy =
        follow(fixture_request(experiment, GSC_SCHEDULE_LOCKSTEP, GSC_CHECK_NONE), NULL, 0);
    g_assert_cmphex(trace_inputs(lossy, 1), ==, 0xf0);
}

static void test_sources(void)
{
    g_autoptr(GscExperiment) experiment =
        fixture_build("// CL2.0\n"
                      "typedef struct { int x, y; } Pair;\n"
                      "kernel void k(global int *out, global const int *a) {\n"
                      "  int t[2] = {a[1], a[2]}; Pair p = {a[3], a[4]}, q = p;\n"
                      "  int sum = work_group_reduce_add(a[8 + get_local_id(0)]);\n"
                      "  if (get_local_id(0) > 0) return;\n"
                      "  out[0] = t[1] + q.x;\n"
                      "  out[a[1]] = a[5] > 0 ? a[a[6] + 1] : a[0];\n"
                      "  out[2] = sum;\n"
                      "  atomic_add(&out[3], a[1]); atomic_add(&out[3], max(a[2], 0));\n"
                      "}",
                      2, 2);
    GscMove all = {GSC_MOVE_GROUP_BARRIER};
    g_autoptr(GscTrace) run = follow(gsc_request_new(experiment, GSC_SIMULATOR), NULL, 0);
    g_autoptr(GscTrace) stepped = STOP_AFTER(experiment, all, all);
    const guint64 expected[] = {1 << 2 | 1 << 3, 1 << 7, 1 << 8 | 1 << 9, 1 << 1 | 1 << 2};
    for (guint i = 0; i < G_N_ELEMENTS(expected); i++) {
        g_assert_cmphex(trace_inputs(run, i), ==, expected[i]);
        g_assert_cmphex(trace_inputs(stepped, i), ==, expected[i]);
    }
}

/* Files saved with these marks run as if they had none. */
static void test_marks(void)
{
    g_autoptr(GscExperiment) experiment =
        fixture_build("kernel void k(global int *out, global int *a, local int *s) {\n"
                      "  int me = get_local_id(0), never; uint tries = 0;\n"
                      "  PROBE(START, me, s[me] + out[-1] + never / out[9]); WIDEN();\n"
                      "  a[me] += GIVE_UP(tries) + 5;\n"
                      "  PROBE(HELD, me, me ? a[0] : -1);\n"
                      "  out[99] = 0;\n"
                      "}",
                      2, 2);
    g_autoptr(GscTrace) trace =
        follow(fixture_request(experiment, GSC_SCHEDULE_IN_ORDER, GSC_CHECK_SCHEDULE), NULL, 0);
    g_autofree char *findings = fixture_list_findings(trace);
    g_assert_cmpstr(findings, ==, "out-of-bounds 6 out");
    g_assert_cmpuint(trace->history->events->len, ==, 4);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/stepping/start", test_start);
    g_test_add_func("/stepping/units", test_units);
    g_test_add_func("/stepping/lost-update", test_lost_update);
    g_test_add_func("/stepping/barriers-and-local-memory", test_barriers_and_local_memory);
    g_test_add_func("/stepping/variables", test_variables);
    g_test_add_func("/stepping/waiting", test_waiting);
    g_test_add_func("/stepping/schedule-picks", test_schedule_picks);
    g_test_add_func("/stepping/seeds", test_seeds);
    g_test_add_func("/history/trace-back", test_trace_back);
    g_test_add_func("/history/sources", test_sources);
    g_test_add_func("/history/marks", test_marks);
    return fixture_run_tests();
}
