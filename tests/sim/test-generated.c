/* Seeded random kernels that are free of races and of undefined behaviour. The simulator must find
 * nothing in them, and give a real device's results under every schedule. `-m slow` tries more. */
#include "peer.h"

#define KERNELS_IN_A_PROGRAM 8
#define STATEMENTS 14
#define N_ITEMS 24
#define GROUP_SIZE 6

/* A grammar: $E is an expression, $V a vector, $L a place to store, $S a statement, $B a statement
 * that the whole group must reach, $N a number. A rule's first choices do not recurse. */
typedef struct {
    char name;
    guint n_leaves;
    const char *const *choices;
} Rule;

/* clang-format off */
static const Rule rules[] = {
    {'E', 11, (const char *const[]){
        "a", "b", "c", "$N", "me", "(uint)narrow", "(uint)(wide >> 20)", "v.y", "s.count", "(uint)s.tag", "own[0]",
        "($E + $E)", "($E - $E)", "($E * $E)", "($E ^ $E)", "($E & $E)", "($E << $E)", "($E >> $E)",
        "(uint)((int)$E >> $E)", "($E / ($E | 1))", "($E % ($E | 1))", "(uint)((int)$E / (int)($E % 99 + 1))",
        "(uint)($E < $E)", "(uint)((short)$E >= (char)$E)", "(uint)($E && $E || !$E)", "($E & 4 ? $E : $E)",
        "t[$E % 5]", "table[$E % 4].count", "in[$E % 64]", "mix_up($E, $E)", "turn(s, $E).lanes.z",
        "(uint)((float)($E & 0xfff) * 0.75f)", "($V).w", "as_uint(convert_uchar4($V))", "rotate($E, $E)", NULL}},
    {'V', 2, (const char *const[]){
        "v", "v.wzyx", "(uint4)($E)", "(uint4)(v.hi, $E, $E)", "(uint4)(s.lanes, $E)", "($V + $V)", "($V * $E)",
        "as_uint4($V > $V)", "select($V, $V, $V)", "vload4($E % 15, in + 1)", "shuffle($V, $V)", NULL}},
    {'L', 8, (const char *const[]){"a", "b", "c", "v.y", "v.s3", "s.count", "s.lanes.z", "own[1]", "t[$E % 5]", NULL}},
    {'S', 8, (const char *const[]){
        "$L = $E;", "$L += $E;", "narrow = (char)$E;", "wide = wide * $E + $E;", "v = $V;", "v.zx = ($V).lo;",
        "s = turn(s, $E);", "{ uint kept = a; a = b; b = c; c = kept; }", "swap(&a, &t[$E % 5]);",
        "if ($E & 1) { $S } else { $S $S }", "atomic_add(total, $E);",
        "for (uint n = $E % 4; n < 5; n++) { $S if ($E % 5 == 0) continue; $S if ($E % 7 == 0) break; a += n; }",
        "{ uint left = 3; do { $S } while (--left && $E & 3); }",
        "switch ($E % 5) { case 0: $S case 1: $S break; case 3: break; default: $S }", NULL}},
    {'B', 2, (const char *const[]){
        "$S", "$S $S", "shared[me] = $E; barrier(CLK_LOCAL_MEM_FENCE); b ^= shared[$E % 6]; barrier(CLK_LOCAL_MEM_FENCE);",
        "barrier(CLK_GLOBAL_MEM_FENCE); c += (own - 2 * me)[$E % 12]; barrier(CLK_GLOBAL_MEM_FENCE);",
        "structs[me] = s; barrier(CLK_LOCAL_MEM_FENCE); s = structs[5 - me]; barrier(CLK_LOCAL_MEM_FENCE);", NULL}},
};

static const char prelude[] =
    "typedef struct { char tag; uint count; uint3 lanes; } S;\n"
    "constant S table[] = {{1, 2}, {3, 4, (uint3)(5)}, {6, 7}, {8, 9}};\n"
    "uint mix_up(uint x, uint y) { for (int n = 0; n < 3; n++) { if (x & 1) return x ^ y; x = x / 2 + y; } return y; }\n"
    "S turn(S s, uint by) { s.lanes = s.lanes.yzx + by; s.tag ^= (char)s.count++; return s; }\n"
    "void swap(uint *x, uint *y) { uint kept = *x; *x = *y; *y = kept; }\n";

static const char opening[] =
    "(global uint *out, global const uint *in, global uint *total) {\n"
    "  local uint shared[6]; local S structs[6];\n"
    "  uint me = get_local_id(0), a = get_global_id(0), b = $N, c = in[a], t[5] = {1, 2, 3};\n"
    "  global uint *own = out + 2 * a; char narrow = -3; ulong wide = $N; uint4 v = (uint4)(a, b, c, 4); S s = table[me % 4];\n";

static const char closing[] =
    "own[0] = own[0] * 31 + (a ^ b * 3 ^ c * 5 ^ narrow ^ (uint)(wide >> 16) ^ v.x ^ v.y * 7 ^ v.z ^ v.w * 9\n"
    "  ^ s.count ^ s.tag ^ s.lanes.x ^ s.lanes.z * 11 ^ t[0] ^ t[1] * 13 ^ t[2] ^ t[3] * 17 ^ t[4]); }\n";
/* clang-format on */

static void expand(GString *source, const char *text, GRand *random, guint depth)
{
    for (; *text; text++) {
        if (*text != '$') {
            g_string_append_c(source, *text);
        } else if (*++text == 'N') {
            g_string_append_printf(source, "%uu",
                                   g_rand_int(random) >> g_rand_int_range(random, 0, 32));
        } else {
            const Rule *rule = rules;
            while (rule->name != *text)
                rule++;
            guint count = depth > 0 ? g_strv_length((char **)rule->choices) : rule->n_leaves;
            expand(source, rule->choices[g_rand_int_range(random, 0, (gint32)count)], random,
                   MAX(depth, 1) - 1);
        }
    }
}

static char *generate(guint32 seed)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    GString *source = g_string_new(prelude);
    for (guint k = 0; k < KERNELS_IN_A_PROGRAM; k++) {
        g_string_append_printf(source, "kernel void k%u", k);
        expand(source, opening, random, 0);
        for (guint i = 0; i < STATEMENTS; i++)
            expand(source, i % 4 ? "$S\n" : "$B\n", random, 4);
        g_string_append(source, closing);
    }
    return g_string_free(source, FALSE);
}

static void assert_same(const GscTrace *ours, const GscTrace *theirs)
{
    g_assert_cmpuint(ours->findings->len, ==, 0);
    for (guint i = 0; i < theirs->outputs->len; i++) {
        const GscArray *x = gsc_trace_get_output(ours, i), *y = gsc_trace_get_output(theirs, i);
        g_assert_cmpmem(x->data, gsc_array_get_size(x), y->data, gsc_array_get_size(y));
    }
}

static void test_seed(gconstpointer seed)
{
    g_autofree char *source = generate(GPOINTER_TO_UINT(seed));
    g_autoptr(GscExperiment) experiment = fixture_build(source, N_ITEMS, GROUP_SIZE);
    g_auto(Pair) pair = peer_run(experiment, GSC_SCHEDULE_IN_ORDER);
    assert_same(pair.simulated, pair.real);
    for (GscScheduleKind kind = GSC_SCHEDULE_REVERSE; kind < GSC_N_SCHEDULES; kind++) {
        GscRequest request = fixture_request(experiment, kind, GSC_CHECK_SCHEDULE);
        g_autoptr(GscTrace) trace = fixture_run(&request);
        assert_same(trace, pair.real);
    }

    g_autoptr(GArray) moves = g_array_new(FALSE, FALSE, sizeof(GscMove));
    for (guint i = 0; i < 100000; i++)
        g_array_append_vals(moves, &(GscMove){GSC_MOVE_SCHEDULE}, 1);
    GscRequest request = fixture_request(experiment, GSC_SCHEDULE_RANDOM, GSC_CHECK_SCHEDULE);
    request.record = GSC_RECORD_ACCESSES;
    request.moves = moves;
    request.stop = TRUE;
    g_autoptr(GscTrace) stepped = fixture_run(&request);
    assert_same(stepped, pair.real);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (guint seed = 1; seed <= (g_test_slow() ? 30 : 2); seed++) {
        g_autofree char *path = g_strdup_printf("/generated/%u", seed);
        g_test_add_data_func(path, GUINT_TO_POINTER(seed), test_seed);
    }
    return peer_run_tests();
}
