/* A device's history is held against the simulator's, and against itself. */
#include "analysis/gsc-recording.h"
#include "analysis/gsc-target.h"
#include "model/support.h"

#define KERNEL(body) "kernel void k(global int *data) { int i = get_global_id(0);\n" body "}"

static GscTrace *run_request_anywhere(const GscRequest *request, const GscListener *listener)
{
    g_autoptr(GError) error = NULL;
    GscTrace *trace = gsc_recording_run(request, listener, NULL, &error);
    g_assert_no_error(error);
    return trace;
}

static GscTrace *run(GscExperiment *experiment, int engine, GscRecord record)
{
    GscRequest request = gsc_request_new(experiment, engine);
    request.record = record;
    return run_request_anywhere(&request, NULL);
}

static void assert_recorded(const GscTrace *trace)
{
    if (!trace->history)
        g_error("%s", (const char *)trace->notes->pdata[trace->notes->len - 1]);
    g_assert_true(trace->recorded);
}

static void assert_noted(const GscTrace *trace, const char *part)
{
    g_assert_cmpuint(trace->notes->len, >, 0);
    assert_contains(trace->notes->pdata[trace->notes->len - 1], part);
}

static const GscEvent *get_event(const GscHistory *history, guint32 index)
{
    return &g_array_index(history->events, GscEvent, index);
}

static const char *name_region(const GscHistory *history, const GscEvent *event)
{
    return ((GscRegion *)history->regions->pdata[event->region])->name;
}

static void assert_same_outputs(const GscTrace *a, const GscTrace *b)
{
    for (guint i = 0; i < a->outputs->len; i++) {
        const GscArray *x = gsc_trace_get_output(a, i), *y = gsc_trace_get_output(b, i);
        g_assert_cmpmem(x->data, (int)gsc_array_get_size(x), y->data, (int)gsc_array_get_size(y));
    }
}

static void assert_consistent(const GscHistory *history)
{
    for (guint32 i = 0; i < history->events->len; i++) {
        const GscEvent *event = get_event(history, i);
        if (event->kind == GSC_EVENT_BARRIER)
            continue;
        const GscEvent *writer =
            event->writer == GSC_NO_EVENT ? NULL : get_event(history, event->writer);
        g_assert_true(!writer || event->writer < i);
        if (writer && writer->index == event->index)
            g_assert_cmpmem(&writer->after, sizeof(double), &event->before, sizeof(double));
        for (guint32 s = 0; s < event->n_sources + event->n_address_sources; s++) {
            guint32 source = g_array_index(history->sources, guint32, event->first_source + s);
            g_assert_cmpuint(source, <, i);
            g_assert_cmpuint(get_event(history, source)->kind, !=, GSC_EVENT_STORE);
        }
    }
}

static int compare_lines(gconstpointer a, gconstpointer b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* One line for each event, with all that does not depend on the order. */
static char *describe(const GscHistory *history)
{
    g_autoptr(GPtrArray) lines = g_ptr_array_new_null_terminated(0, g_free, TRUE);
    for (guint32 i = 0; i < history->events->len; i++) {
        const GscEvent *event = get_event(history, i);
        GString *line = g_string_new(NULL);
        g_string_printf(line, "%u.%u.%u line %u kind %u", event->launch, event->group, event->item,
                        event->line, event->kind);
        if (event->kind != GSC_EVENT_BARRIER)
            g_string_append_printf(line, " %s[%u]", name_region(history, event), event->index);
        if (event->kind <= GSC_EVENT_STORE)
            g_string_append_printf(line, " = %g", event->after);
        if (event->kind == GSC_EVENT_LOAD && event->writer != GSC_NO_EVENT &&
            get_event(history, event->writer)->kind == GSC_EVENT_STORE)
            g_string_append_printf(line, " by %u", get_event(history, event->writer)->item);
        for (guint32 s = 0; s < event->n_sources + event->n_address_sources; s++) {
            const GscEvent *source = get_event(
                history, g_array_index(history->sources, guint32, event->first_source + s));
            g_string_append_printf(line, " %s %s[%u]", s < event->n_sources ? "from" : "at",
                                   name_region(history, source), source->index);
        }
        g_ptr_array_add(lines, g_string_free(line, FALSE));
    }
    g_ptr_array_sort(lines, compare_lines);
    return g_strjoinv("\n", (char **)lines->pdata);
}

static void test_as_simulated(void)
{
    g_autoptr(GscExperiment) experiment =
        new_simple("#define SWAP(a, b) { int t = a; a = b; b = t; }\n"
                   "int twice(local int *p);\n"
                   "typedef int cell;\n"
                   "int twice(local int *p) { return *p + as_int(as_float(p[0])); }\n"
                   "kernel void other(global int *a, local int *b) { a[0] = twice(b); }\n"
                   "kernel void k(global cell data[]) {\n"
                   "  local int part[4], grid[2][2], count;\n"
                   "  int me = get_local_id(0), i = get_global_id(0);\n"
                   "  if (!me) count = sizeof data[0];\n"
                   "  part[me] = grid[me / 2][me % 2] = data[i]++;\n"
                   "  barrier(CLK_LOCAL_MEM_FENCE);\n"
                   "  atomic_add(&count, part[data[i] % 4]);\n"
                   "  barrier(CLK_LOCAL_MEM_FENCE);\n"
                   "#pragma unroll\n"
                   "  for (int gap = 2; gap > 0; gap /= 2) {\n"
                   "    if (me < gap) part[me] += part[me + gap];\n"
                   "    barrier(CLK_LOCAL_MEM_FENCE);\n"
                   "  }\n"
                   "  if (me == 0) SWAP(part[0], (grid[1][0]))\n"
                   "  barrier(CLK_LOCAL_MEM_FENCE);\n"
                   "  --*(data + i);\n"
                   "  data[i] *= me & 1 ? count : twice(&grid[1][0]);\n"
                   "}\n",
                   8, 4);
    GscLaunch *second = gsc_experiment_add_launch(experiment, "k", 4, 4);
    gsc_launch_add_buffer(second, 0);
    second->offset[0] = 4;
    g_autoptr(GscTrace) simulated = run(experiment, GSC_SIMULATOR, GSC_RECORD_ACCESSES);
    g_autoptr(GscTrace) recorded = run(experiment, 0, GSC_RECORD_ACCESSES);
    assert_recorded(recorded);
    assert_same_outputs(simulated, recorded);
    assert_consistent(recorded->history);
    g_assert_true(recorded->history->complete);
    g_assert_cmpuint(recorded->passes->len, ==, 2);
    g_autofree char *wanted = describe(simulated->history), *got = describe(recorded->history);
    g_assert_cmpstr(got, ==, wanted);
}

static void test_vectors_and_structs(void)
{
    g_autoptr(GscExperiment) experiment =
        new_simple("typedef struct { int a, b; } pair;\n"
                   "struct mixed { char c; int n; short s[4]; };\n"
                   "constant int table[2] = {3, 5};\n"
                   "kernel void k(global int *data) {\n"
                   "  global int4 *v = (global int4 *)data;\n"
                   "  global pair *p = (global pair *)(data + 8);\n"
                   "  local struct mixed m[2];\n"
                   "  local long3 wide;\n"
                   "  v[0].zx += v[1].hi;\n"
                   "  v[1].lo.y++;\n"
                   "  p[1] = p[0];\n"
                   "  p->b -= table[p[1].a & 1];\n"
                   "  vstore3(vload3(1, data) * 2, 4, data);\n"
                   "  m[0] = (struct mixed){1, 2, {3, 4, 5, 6}};\n"
                   "  m[1] = m[0];\n"
                   "  wide = (long3)(1L << 40);\n"
                   "  int n = 0;\n"
                   "again:\n"
                   "  do data[15] += m[1].s[2] + m[1].c; while (++n < 2);\n"
                   "  if (n < 3) goto again; else ((global uchar *)data)[61] = wide.z >> 40;\n"
                   "}\n",
                   16, 1);
    gsc_experiment_get_launch(experiment, 0)->global[0] = 1;
    g_autoptr(GscTrace) trace = run(experiment, 0, GSC_RECORD_ACCESSES);
    assert_recorded(trace);
    assert_values(gsc_trace_get_output(trace, 0), "7 1 8 3 4 6 6 7 8 6 8 9 6 8 12 289");
    assert_consistent(trace->history);
    g_autofree char *events = describe(trace->history);
    assert_contains(events, "line 9 kind 1 data[0] = 7 from data[7] from data[0]\n");
    assert_contains(events, "line 9 kind 1 data[2] = 8 from data[6] from data[2]");
    g_assert_null(strstr(events, "line 9 kind 1 data[1]"));
    assert_contains(events, "line 11 kind 1 data[11] = 9 from data[9]\n");
    assert_contains(events, "line 13 kind 1 data[14] = 12 from data[5]\n");
    assert_contains(events, "line 20 kind 1 data[15] = 289 from wide[2]");
}

/* Thousands of stores of equal values, from several cores: no order can be guessed from those. */
static void test_contended(void)
{
    g_autoptr(GscExperiment) experiment =
        new_simple(KERNEL("for (int n = 0; n < 8; n++) data[0]++;"), 4096, 4);
    g_autoptr(GscTrace) trace = run(experiment, 0, GSC_RECORD_ACCESSES);
    assert_recorded(trace);
    const GscHistory *history = trace->history;
    assert_consistent(history);
    g_assert_true(history->complete);
    g_assert_cmpuint(history->events->len, ==, 2 * 8 * 4096);
    guint32 last = GSC_NO_EVENT;
    for (guint32 i = 0; i < history->events->len; i++) {
        const GscEvent *event = get_event(history, i);
        g_assert_cmpuint(event->writer, ==, last);
        if (event->kind != GSC_EVENT_STORE)
            continue;
        const GscEvent *load =
            get_event(history, g_array_index(history->sources, guint32, event->first_source));
        g_assert_cmpfloat(event->after, ==, load->after + 1);
        g_assert_cmpuint(event->overwrites, ==, load->writer == last ? GSC_NO_EVENT : last);
        last = i;
    }
    g_assert_cmpfloat(get_event(history, last)->after, ==,
                      gsc_array_get(gsc_trace_get_output(trace, 0), 0));
}

static void test_some_groups(void)
{
    g_autoptr(GscExperiment) experiment =
        new_simple(KERNEL("for (int n = 0; n < 8; n++) data[0]++;"), 4096, 4);
    GscRequest request = gsc_request_new(experiment, 0);
    request.record = GSC_RECORD_ACCESSES;
    request.first_group = 100;
    request.n_groups = 2;
    g_autoptr(GscTrace) trace = run_request_anywhere(&request, NULL);
    assert_recorded(trace);
    g_assert_true(trace->history->partial && trace->history->complete);
    assert_consistent(trace->history);
    g_assert_cmpuint(trace->history->events->len, ==, 2 * 8 * 8);
    for (guint32 i = 0; i < trace->history->events->len; i++)
        g_assert_cmpuint(get_event(trace->history, i)->group / 2, ==, 50);
}

static void test_full(void)
{
    g_autoptr(GscExperiment) experiment =
        new_simple(KERNEL("while (data[i] < 100000) data[i]++;"), 2, 1);
    g_autoptr(GscTrace) trace = run(experiment, 0, GSC_RECORD_ACCESSES);
    assert_recorded(trace);
    assert_values(gsc_trace_get_output(trace, 0), "100000 100000");
    g_assert_false(trace->history->complete);
    g_assert_cmpuint(trace->history->events->len, ==, GSC_LOG_ENTRIES);
    assert_noted(trace, "log is full at 262144");
}

static void test_refused(void)
{
    g_autoptr(GscExperiment) experiment = new_simple(
        KERNEL("local int copy[4];\n event_t e = async_work_group_copy(copy, data, 4, 0);\n"
               "wait_group_events(1, &e); barrier(CLK_GLOBAL_MEM_FENCE); data[i] = copy[3 - i];"),
        4, 4);
    g_autoptr(GscTrace) trace = run(experiment, 0, GSC_RECORD_ACCESSES);
    g_assert_true(!trace->recorded && !trace->history);
    assert_noted(trace, "Line 3 uses async_work_group_copy()");
    assert_values(g_array_index(gsc_trace_get_pass(trace, 0)->changes, GscChange, 0).values,
                  "3 2 1 0");
}

/* No picture may show a barrier that half of the group never came to. */
static void test_divergent(void)
{
    g_autoptr(GscExperiment) experiment = new_simple(
        KERNEL("data[i] = 1; if (i < 2) return;\n barrier(CLK_GLOBAL_MEM_FENCE); data[i] = 2;"), 4,
        4);
    GscRequest request = gsc_request_new(experiment, 0);
    request.record = GSC_RECORD_ACCESSES;
    g_autoptr(GscTrace) trace = gsc_recording_run(&request, NULL, NULL, NULL);
    g_assert_true(!trace || !trace->history);
}

/* An address is another number in the simulator. */
static void test_not_repeated(void)
{
    g_autoptr(GscExperiment) experiment = new_simple(KERNEL("data[i] = (size_t)data >> 4;"), 4, 4);
    g_autoptr(GscTrace) trace = run(experiment, 0, GSC_RECORD_ACCESSES);
    g_assert_null(trace->history);
    assert_noted(trace, "does not repeat what item 0 of group 0 did on line 2");
}

static const char sum[] = "void add(global int *total, int part) { *total += part; }\n" KERNEL(
    "if (get_local_id(0) == 0) add(data, 1);");

typedef struct {
    guint runs, widened, recorded, short_of;
} Tally;

static void count_trace(GscTrace *trace, guint index, gpointer data)
{
    Tally *tally = data;
    tally->runs++;
    tally->widened += trace->widened != 0;
    tally->recorded += trace->recorded != 0;
    tally->short_of += gsc_array_get(gsc_trace_get_output(trace, 0), 0) < 4;
}

static void test_widened(void)
{
    g_autoptr(GscExperiment) experiment = new_simple(sum, 16, 4);
    GscRequest request = gsc_request_new(experiment, 0);
    request.record = GSC_RECORD_ACCESSES;
    request.widen = TRUE;
    request.runs = 10;
    Tally tally = {0};
    g_autoptr(GscTrace) trace =
        run_request_anywhere(&request, &(GscListener){NULL, count_trace, &tally});
    assert_recorded(trace);
    g_assert_true(trace->widened);
    g_assert_cmpuint(tally.runs, ==, 10);
    g_assert_cmpuint(tally.widened, ==, 10);
    g_assert_cmpuint(tally.recorded, ==, 0);
    g_autoptr(GPtrArray) devices = gsc_engine_list_devices(NULL, NULL);
    if (((GscDevice *)devices->pdata[0])->units < 2 || g_get_num_processors() < 2)
        g_test_skip("The device runs one group at a time");
    else
        g_assert_cmpuint(tally.short_of, >, 5);
}

static void test_nothing_to_widen(void)
{
    g_autoptr(GscExperiment) experiment = new_simple(KERNEL("data[i] += 1;"), 4, 4);
    GscRequest request = gsc_request_new(experiment, 0);
    request.widen = TRUE;
    g_autoptr(GscTrace) trace = run_request_anywhere(&request, NULL);
    g_assert_false(trace->widened);
    assert_noted(trace, "no race");
}

static void test_old_macros(void)
{
    g_autoptr(GscExperiment) experiment =
        new_simple(KERNEL("uint tries = 0; PROBE(HELD, i, data[0]); int seen = data[i]; WIDEN();\n"
                          "if (!GIVE_UP(tries)) data[i] = seen + 1;"),
                   4, 4);
    experiment->instrumented = TRUE;
    GscRequest request = gsc_request_new(experiment, 0);
    request.record = GSC_RECORD_ACCESSES;
    request.widen = TRUE;
    g_autoptr(GscTrace) trace = run_request_anywhere(&request, NULL);
    assert_recorded(trace);
    g_assert_true(trace->widened);
    assert_values(gsc_trace_get_output(trace, 0), "1 2 3 4");
    g_assert_cmpuint(trace->history->events->len, ==, 8);
}

static void test_case(gconstpointer path)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GscTarget) target = gsc_target_open(path, &(GscStatement){0}, NULL, &error);
    g_assert_no_error(error);
    g_autoptr(GscDevice) simulator = gsc_device_new_simulator();
    g_autoptr(GscExperiment) experiment = gsc_target_build(target, simulator, NULL, &error);
    g_assert_no_error(error);
    g_autoptr(GscTrace) plain = run(experiment, 0, GSC_RECORD_RESULT);
    g_autoptr(GscTrace) recorded = run(experiment, 0, GSC_RECORD_ACCESSES);
    assert_recorded(recorded);
    g_assert_true(recorded->history->complete);
    assert_same_outputs(plain, recorded);
    assert_consistent(recorded->history);
}

/* Those that name their engines are for the simulator alone. */
static void add_cases(void)
{
    g_autofree char *folder = g_test_build_filename(G_TEST_DIST, "cases", NULL);
    g_autoptr(GDir) cases = g_dir_open(folder, 0, NULL);
    for (const char *name; (name = g_dir_read_name(cases));) {
        g_autofree char *path = g_build_filename(folder, name, "expect.json", NULL),
                        *expected = NULL;
        if (!g_file_get_contents(path, &expected, NULL, NULL) || strstr(expected, "\"engines\""))
            continue;
        g_autofree char *test = g_strconcat("/recording/cases/", name, NULL);
        g_test_add_data_func_full(test, g_build_filename(folder, name, "good.sim", NULL), test_case,
                                  g_free);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/recording/as-simulated", test_as_simulated);
    g_test_add_func("/recording/vectors-and-structs", test_vectors_and_structs);
    g_test_add_func("/recording/contended", test_contended);
    g_test_add_func("/recording/some-groups", test_some_groups);
    g_test_add_func("/recording/full", test_full);
    g_test_add_func("/recording/divergent", test_divergent);
    g_test_add_func("/recording/refused", test_refused);
    g_test_add_func("/recording/not-repeated", test_not_repeated);
    g_test_add_func("/recording/widened", test_widened);
    g_test_add_func("/recording/nothing-to-widen", test_nothing_to_widen);
    g_test_add_func("/recording/old-macros", test_old_macros);
    add_cases();
    return run_tests();
}
