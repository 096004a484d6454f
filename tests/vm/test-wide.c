/* Whole groups at once, on any number of threads, must give what single items give. */
#include "fixture.h"

#include "engine/gsc-wire.h"
#include "workers/sim/check/gsc-unreached.h"
#include "workers/sim/explain/gsc-finding-log.h"
#include "workers/sim/run/gsc-machine-run.h"
#include "workers/sim/run/gsc-schedule.h"

#define LENGTH 1024
#define N_GENERATED 60
#define PARAMETERS                                                                                 \
    "(global const int *in, global int *out, global int *g, global int4 *v, global int *unset, "   \
    "local int *s, int n)"
#define IDS                                                                                        \
    "int l = get_local_id(1) * get_local_size(0) + get_local_id(0),"                               \
    " size = get_local_size(0) * get_local_size(1),"                                               \
    " i = get_global_id(1) * get_global_size(0) + get_global_id(0);\n"
#define LOCAL "barrier(CLK_LOCAL_MEM_FENCE);"
#define GLOBAL "barrier(CLK_GLOBAL_MEM_FENCE);"

typedef struct {
    GscTrace *trace;
    guint64 steps, wide_steps;
} Run;

static Run run(GscRequest request)
{
    g_autoptr(GError) error = NULL;
    GscProgram *program =
        gsc_simulator_compile(fixture_get_simulator(), request.experiment, &error);
    g_assert_no_error(error);
    GscTrace *trace = gsc_trace_new("simulator");
    g_autoptr(GscFindingLog) report = gsc_finding_log_new(NULL);
    g_autoptr(GscMachine) machine = gsc_machine_new(&request, program, trace, report);
    gsc_machine_run_start(machine);
    gsc_schedule_run(machine);
    gsc_machine_run_finish(machine);
    g_assert_no_error(machine->error);
    gsc_finding_log_finish(report, trace);
    gsc_unreached_list(machine->reached, trace->unreached);
    trace->seconds = 0;
    return (Run){trace, machine->steps, machine->wide_steps};
}

static void assert_same(const char *name, Run narrow, Run wide)
{
    g_auto(GscWire) expected = gsc_wire_new_writer();
    g_auto(GscWire) got = gsc_wire_new_writer();
    gsc_wire_trace(&expected, narrow.trace);
    gsc_wire_trace(&got, wide.trace);
    if (!g_string_equal(expected.bytes, got.bytes) || narrow.steps != wide.steps) {
        g_autofree char *one = fixture_list_findings(narrow.trace);
        g_autofree char *other = fixture_list_findings(wide.trace);
        g_error("Narrow finds “%s” in %zu steps, wide “%s” in %zu, and their traces differ:\n%s",
                one, (gsize)narrow.steps, other, (gsize)wide.steps, name);
    }
}

/* Returns the share of the checked steps that were taken wide. */
static double compare(GscExperiment *experiment, const char *name)
{
    double share = 1;
    for (guint way = 0; way < 3; way++) {
        GscRequest request =
            fixture_request(experiment, way == 1 ? GSC_SCHEDULE_REVERSE : GSC_SCHEDULE_IN_ORDER,
                            way == 2 ? GSC_CHECK_NONE : GSC_CHECK_SCHEDULE);
        request.narrow = TRUE;
        Run narrow = run(request);
        g_assert_cmpuint(narrow.wide_steps, ==, 0);
        request.narrow = FALSE;
        for (request.threads = 1; request.threads <= 7; request.threads = 2 * request.threads + 1) {
            Run wide = run(request);
            assert_same(name, narrow, wide);
            if (way == 0 && request.threads == 1)
                share = (double)wide.wide_steps / (double)MAX(wide.steps, 1);
            gsc_trace_unref(wide.trace);
        }
        gsc_trace_unref(narrow.trace);
    }
    return share;
}

/* The source has a kernel for each body. This launches one of them. */
static GscExperiment *build(const char *source, guint index, const gsize range[4])
{
    g_autoptr(GscExperiment) all = fixture_build(source, 1, 1);
    GscExperiment *experiment = gsc_experiment_copy(all);
    g_ptr_array_remove_range(experiment->launches, 0, index);
    g_ptr_array_set_size(experiment->launches, 1);
    GscLaunch *launch = gsc_experiment_get_launch(experiment, 0);
    launch->dims = 2;
    memcpy(launch->global, range, 2 * sizeof *range);
    memcpy(launch->local, range + 2, 2 * sizeof *range);
    g_array_index(launch->args, GscArg, 5).local_bytes = 256 * sizeof(int);
    for (guint i = 0; i < experiment->buffers->len; i++)
        gsc_experiment_get_output(experiment, i)->length =
            gsc_experiment_get_buffer(experiment, i)->length *= LENGTH / FIXTURE_LENGTH;
    gsc_experiment_get_buffer(experiment, 0)->fill = gsc_fill_random(-100, 100, 1);
    return experiment;
}

static const struct {
    gboolean stays_wide;
    const char *body;
} cases[] = {
    {TRUE, "s[l] = in[i]; for (int gap = size / 2; gap; gap /= 2) {" LOCAL
           "if (l < gap) s[l] += s[l + gap]; } if (!l) out[i] = s[0];"},
    {TRUE, "local float t[2][32]; float sum = 0; for (int k = 0; k < 3; k++) { t[0][l] = in[i + k];"
           "t[1][l] = k;" LOCAL "for (int j = 0; j < size; j++) sum += t[0][j] * t[1][l];" LOCAL
           "} out[i] = sum;"},
    {TRUE, "s[l] = in[i]; for (int k = 2; k <= size; k *= 2) for (int j = k / 2; j; j /= 2) {" LOCAL
           "int p = l ^ j; if (p > l && (s[l] > s[p]) == !(l & k)) { int t = s[l]; s[l] = s[p];"
           "s[p] = t; } }" LOCAL "out[i] = s[l];"},
    {TRUE, "int x = in[i], turns = 0; for (;;) { if (x == 1 || turns > 40) break; turns++;"
           "if (x & 1) { x = 3 * x + 1; continue; } x /= 2; }" LOCAL "out[i] = turns;"},
    {TRUE, "switch (in[i] & 3) { case 0: out[i] = 1; case 1: g[i]++; break; case 2: return;"
           "default: out[i] = get_global_id(l & 3); } g[i] *= 2;"},
    {TRUE, "struct { int a[3]; float f; } p = {{1, l}, 2}, q = p; q.a[l % 3] = i; char b[5] = {0};"
           "b[i % 5] = 9; out[i] = q.a[1] + q.f + b[2];"},
    {TRUE, "typedef struct { int a, b, c; } T; T t = ((global const T *)in)[i]; t.b += t.c;"
           "((local T *)s)[l] = t;" LOCAL "((global T *)out)[i] = ((local T *)s)[size - 1 - l];"},
    {TRUE, "v[i] = v[i].wzyx + vload4(0, in + i); vstore3(v[i].xyz, i, out); v[i].yw = l;"},
    {TRUE,
     "local uchar *b = (local uchar *)s; b[l] = i;" LOCAL "((global short *)out)[i] = b[l ^ 1];"},
    {TRUE,
     "double d = in[i] / 3.0; ulong h = i * 0x9e3779b97f4a7c15UL;"
     "out[i] = (h >> 40) % 1000 + sqrt(fabs(d)) + convert_uchar_sat(d * 9) + (uint)in[i] / 7u;"},
    {TRUE, "global int *p = g + i; for (int k = 0; k < l % 3; k++) p += 256; *p += 1;"},
    {TRUE,
     "s[l] = 0;" LOCAL "atomic_inc(&s[in[i] & 7]);" LOCAL "if (l < 8) atomic_add(&out[l], s[l]);"},
    {TRUE, "out[atomic_inc(g)] = i;"},
    /* These have findings or notes, which the journal brings out. */
    {TRUE, "if (!l) g[0] += i + 1;"},
    {TRUE, "for (int k = 0; k < 4; k++) {" GLOBAL "int x = g[(i + size) % 256];" GLOBAL
           "g[i] = x + k; }"},
    {TRUE, "g[i] = l + 1;" LOCAL "out[i] = g[i ^ 1];"},
    {TRUE, "s[0] = 1; out[0] = 2;"},
    {TRUE, "out[i] = s[l]; unset[i] += 1;"},
    {TRUE, "s[l] = i;" GLOBAL "out[i] = s[size - 1 - l];"},
    {TRUE, "if (l & 1) v[i / 2].xy = i; else v[i / 2].zw = i;"},
    {TRUE, "float x = in[i] * 0.37f; double d = x * 0.5; if (l % 3) d = fmax(sqrt(fabs(d)), 2.0);"
           "out[i] = as_int(sin(x) + exp(x) + pow(fabs(x), 1.5f)) ^ as_int(normalize((float2)(x, "
           "d)).y);"},
    /* Here some groups, or all, must run item by item. */
    {FALSE, "s[l] = i; out[i] = s[(l + 1) % size];"},
    {FALSE, "g[0] += in[i];"},
    {FALSE, "out[i] = in[i * 5] / (i - 70);"},
    {FALSE, "out[i] = unset[i];"},
    {FALSE, "int x; if (i != 99) x = 1; out[i] = x + 1;"},
    {FALSE, "if (i != 40)" LOCAL "out[i] = 1;"},
    {FALSE, "for (int k = 0; k < 2; k++) if (k == (l & 1))" LOCAL "out[i] = 1;"},
    {FALSE, "out[i] = in[i] * 0x7000000;"},
    {FALSE, "out[(i * 0x4000000) & 255] = 1; g[i] = g[i * 0x2000000];"},
    {FALSE, "int t[2][2] = {0}; out[i] = t[0][i == 200 ? 2 : 1];"},
    {FALSE, "for (int x = 2; i == 77 && x != 1; x = (x + 2) & 15) {} out[i] = 1;"},
    {FALSE, "if (!l) while (atomic_cmpxchg(g, i / size, i / size + 1) != i / size) {}"},
    {FALSE, "if (i % 100 == 0) printf(\"%d \", i);"},
    {FALSE, "int old; do old = g[0]; while (atomic_cmpxchg(g, old, old * 3 % 1001 + l) != old);"},
    {FALSE, "*(l & 1 ? out + i : g + i) = 3;"},
};

static void add_kernel(GString *source, guint index, const char *body)
{
    g_string_append_printf(source, "kernel void k%u" PARAMETERS " { " IDS "%s\n}\n", index, body);
}

static void test_cases(void)
{
    g_autoptr(GString) source = g_string_new(NULL);
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++)
        add_kernel(source, i, cases[i].body);
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GscExperiment) experiment = build(source->str, i, (gsize[]){256, 1, 32, 1});
        double share = compare(experiment, cases[i].body);
        if (cases[i].stays_wide && share < 1)
            g_error("Only %g of the steps were wide: %s", share, cases[i].body);
    }
}

/* Enough work for the threads to share. From the fifth on, all goes well for long, so that groups
 * whose stores, findings and counts have been taken over must start again. */
static void test_threads(void)
{
    static const char *const stores[] = {
        "out[i] = x;",
        "g[i] = x + g[(i + 1000) % 1024];",
        "out[i] = x; if (i % 128 == 0) g[0] = g[0] * 3 % 1001 + x;",
        "out[i] = x / (i % 300); atomic_max(g, x);",
        "g[i] += x; if (i == 900) out[0] = g[100];",
        "g[i] += x; if (i == 100) out[0] = g[900];",
        "g[i] = 7; if (i == 900) g[100] = 7;",
        "g[i] += x; out[i] += x; v[i].x += 1; if (i == 400) out[3]++; if (i == 800) g[5]++;",
        "if (!l) v[0].x += 1; g[i] += x; if (i == 700) g[20] += 1;",
        "atomic_add(out, x); g[i] += x; if (i % 300 == 299) printf(\"%d \", g[i]);",
        "if (i != 500) unset[i] = x;" GLOBAL "out[i] = unset[i ^ 1];",
        "if (i == 100 || i == 900) out[i] = unset[500]; unset[i] = x;",
        "if (i == 700) out[0] = unset[i]; unset[i] = x; if (i == 800) out[1] = unset[i];",
        "((global char *)g)[i] += x; if (i == 600) ((global char *)g)[3] = 1;",
        "((global char *)g)[i * 2] += x; if (i == 600) ((global char *)g)[3] = 1;",
        "((global char *)unset)[i] = x;" GLOBAL "if (i == 600) out[0] = unset[152];",
        "if (i != 600 || n < 0) s[l] = x;" LOCAL "out[i] += s[l ^ 1];",
        "s[l] = x;" LOCAL "x = s[l ^ 1]; if (i != 600) x++; else s[l] = 0; out[i] += x;",
        "g[i] += x; out[i] = i == 800 ? x * 0x7fffffff : 0;",
    };
    g_autoptr(GString) source = g_string_new(NULL);
    for (guint i = 0; i < G_N_ELEMENTS(stores); i++) {
        g_autofree char *body =
            g_strconcat("int x = i; for (int k = 0; k < 700; k++) x = (x * 5 + in[k]) & 1023;",
                        stores[i], NULL);
        add_kernel(source, i, body);
    }
    for (guint i = 0; i < G_N_ELEMENTS(stores); i++) {
        g_autoptr(GscExperiment) experiment = build(source->str, i, (gsize[]){1024, 1, 16, 1});
        g_assert_cmpfloat(compare(experiment, stores[i]), >, 0.5);
    }
}

/* ---- Seeded kernels ---- */

typedef struct {
    GRand *rand;
    GString *text;
    guint faults; /* in a hundred accesses */
} Writer;

#define PICK(self, ...)                                                                            \
    pick(self, (const char *const[]){__VA_ARGS__},                                                 \
         sizeof((const char *const[]){__VA_ARGS__}) / sizeof(char *))

static const char *pick(Writer *self, const char *const *choices, gsize count)
{
    return choices[g_rand_int_range(self->rand, 0, (gint32)count)];
}

static gboolean is_faulty(Writer *self)
{
    return g_rand_int_range(self->rand, 0, 100) < (gint32)self->faults;
}

static const char *pick_cell(Writer *self)
{
    if (is_faulty(self))
        return PICK(self, "s[a & 63]", "s[l ^ 1]", "g[b & 255]", "g[i + 1]", "g[0]", "unset[i]",
                    "g[i * 6]", "v[i / 2].y", "v[i / 2].x", "g[i == 150 ? 7 : i]",
                    "s[i == 99 ? 0 : l]");
    return PICK(self, "a", "b", "c", "a", "b", "u", "w", "h", "t[a & 3]", "t[1]", "s[l]", "g[i]",
                "v[i].z");
}

/* In a pattern, E is an expression, C a cell, S a statement, and K the counter of a loop. */
static void write_pattern(Writer *self, const char *pattern, guint depth, gboolean together);

static void write_expression(Writer *self, guint depth)
{
    write_pattern(
        self,
        depth == 0 ? PICK(self, "C", "C", "l", "i", "n", "3", "-7", "in[i]", "in[b & 255]", "in[2]",
                          "0x7ffffff0u", "get_group_id(0)")
                   : PICK(self, "((uint)E + E)", "((uint)E - E)", "((uint)E * E)",
                          "((char)E * (char)E)", "((ulong)E * E)", "((ulong)E - E)", "(E & E)",
                          "(E | E)", "(E ^ E)", "((uint)E << E)", "((ulong)E << E)", "(E >> E)",
                          "((uint)E >> E)", "((ulong)E >> E)", "(E / (E & 15 | 1))",
                          "((int)E % (int)(E | 2))", "((uint)E / (uint)(E | 1))", "((uint)E % 7)",
                          "(E < E)", "((uint)E >= (uint)E)", "(E == E)", "(E && E)", "(E ? E : E)",
                          "(short)E", "(uchar)E", "min((int)E, (int)E)",
                          "(int)((float)E * 0.37f + (char)E)", "((float)E / 3 > (float)(uint)E)",
                          "(long)((double)E / 1.5)", "select((int)E, (int)E, (int)E)", "C"),
        depth - (depth > 0), FALSE);
}

static void write_statement(Writer *self, guint depth, gboolean together)
{
    if (together && g_rand_int_range(self->rand, 0, 3) == 0)
        write_pattern(self,
                      is_faulty(self) ? PICK(self, ("s[l] = E;" GLOBAL "a = s[size - 1 - l];"),
                                             ("if (E)" LOCAL))
                      : depth > 0     ? PICK(self, ("for (int K = 0; K < 2; K++) { S" LOCAL "S }"),
                                             "if (n > 2) { S" GLOBAL "}")
                                      : PICK(self, LOCAL "b = s[(uint)a % size];" LOCAL,
                                             GLOBAL "c = g[i - l % get_local_size(0) % 2];" GLOBAL),
                      depth - (depth > 0), TRUE);
    else
        write_pattern(
            self,
            depth == 0 ? PICK(self, "C = E;", "C = E;", "C ^= E;", "atomic_add(g + 999, E);")
                       : PICK(self, "S S", "if (E) { S }", "if (E & 1) { S } else { S }",
                              "for (int K = E & 3; K > 0; K--) { S a ^= K; }",
                              ("for (int K = 0; K < 4; K++) { if (E & 1) continue; S if (E & 2) "
                               "break; c = K; }"),
                              "{ int K = 0; for (;;) { if (++K > 3 || E & 1) break; S } b = K; }",
                              "switch (E & 3) { case 0: S case 1: S break; default: S }"),
            depth - (depth > 0), FALSE);
    g_string_append_c(self->text, '\n');
}

static void write_pattern(Writer *self, const char *pattern, guint depth, gboolean together)
{
    gboolean is_statement = strchr(pattern, ';') || strchr(pattern, 'S');
    for (const char *at = pattern; *at; at++) {
        gboolean alone = (at == pattern || !g_ascii_isupper(at[-1])) && !g_ascii_isupper(at[1]);
        if (alone && *at == 'E')
            write_expression(self, is_statement ? 2 : depth);
        else if (alone && *at == 'C')
            g_string_append(self->text, pick_cell(self));
        else if (alone && *at == 'S')
            write_statement(self, depth, together);
        else if (alone && *at == 'K')
            g_string_append_printf(self->text, "k%u", depth);
        else
            g_string_append_c(self->text, *at);
    }
}

static void test_generated(void)
{
    static const gsize ranges[][4] = {
        {192, 1, 24, 1}, {16, 12, 4, 4}, {200, 1, 64, 1}, {14, 9, 6, 4}};
    guint32 seed = g_test_thorough() ? g_test_rand_int() : 1;
    g_autoptr(GRand) rand = g_rand_new_with_seed(seed);
    g_autoptr(GString) source = g_string_new("// CL2.0\n");
    g_autoptr(GPtrArray) bodies = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < N_GENERATED; i++) {
        Writer writer = {rand, g_string_new(NULL), i % 3 == 0 ? 4 : 0};
        write_pattern(&writer,
                      "int a = in[i], b = l, c = 5, t[4] = {1, 2, i}; uint u = i; long w = -i; "
                      "char h = 1; s[l] = i;\n"
                      "S S S out[i] = a ^ b ^ c ^ u ^ w ^ w >> 32 ^ h ^ t[l & 3] ^ s[l];",
                      2, TRUE);
        add_kernel(source, i, writer.text->str);
        g_ptr_array_add(bodies, g_string_free(writer.text, FALSE));
    }
    double share = 0;
    for (guint i = 0; i < N_GENERATED; i++) {
        g_autoptr(GscExperiment) experiment =
            build(source->str, i, ranges[i % G_N_ELEMENTS(ranges)]);
        share += compare(experiment, bodies->pdata[i]) / N_GENERATED;
    }
    g_test_message("%.2f of the steps were wide", share);
    g_assert_cmpfloat(share, >, 0.6);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/wide/cases", test_cases);
    g_test_add_func("/wide/threads", test_threads);
    g_test_add_func("/wide/generated", test_generated);
    return fixture_run_tests();
}
