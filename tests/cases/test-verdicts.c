/* What the command line concludes about whole kernels: order, outcomes, reasons and sweeps. */
#include "cli/program.h"

#define HEAD                                                                                       \
    "kernel void k(global const int *in, global int *out, int n)\n{\n"                             \
    "  local int s[64];\n  int l = get_local_id(0), i = get_global_id(0);\n"
#define FLOATS "kernel void k(global const float *in, global float *out)\n{\n"
#define TREE(step)                                                                                 \
    "  for (int d = get_local_size(0) / 2; d > 0; d /= 2) {\n"                                     \
    "    barrier(CLK_LOCAL_MEM_FENCE);\n    if (l < d) " step "\n  }\n"
#define LAUNCH "--global", "32", "--local", "8", "--length", "in=32"

static Answer ask_about(const char *source, const char *const *words)
{
    g_free(write_scratch("k.cl", source, -1));
    return ask(get_scratch(), words, NULL);
}

static const char *get_text(JsonObject *object, const char *key)
{
    return json_object_get_string_member_with_default(object, key, NULL);
}

static JsonObject *get_finding(const Answer *answer, guint index)
{
    return json_array_get_object_element(get_list(answer->json, "findings"), index);
}

static guint count(JsonObject *object, const char *key)
{
    return json_array_get_length(get_list(object, key));
}

static void test_stated_launch(void)
{
    g_auto(Answer) answer =
        ask_about("kernel void sum(global const int *in, global int *total, local int *s)\n{\n"
                  "  int l = get_local_id(0);\n  s[l] = in[get_global_id(0)];\n" TREE(
                      "s[l] += s[l + d];") "  if (l == 0) total[0] += s[0];\n}",
                  WORDS("run", "k.cl", "--global", "64", "--local", "16", "--length", "in=64",
                        "--expect", "total=sum(in)", "--schedule", "lockstep"));
    assert_status(&answer, 1);
    /* Of each two resident groups, the later one stores last: 392 + 904. */
    assert_contains(answer.out, "\"total\": [1296]");
    assert_contains(answer.out, "\"total\": [2080]");
    assert_contains(answer.out, "\"guessed\": [\"total\", \"s\"]");
}

static void test_both_races(void)
{
    g_auto(Answer) answer = ask(NULL, WORDS("check", "neighbour/naive"), NULL);
    g_assert_cmpuint(count(answer.json, "findings"), ==, 2);
    g_assert_cmpstr(get_text(get_finding(&answer, 0), "kind"), ==, "race-between-groups");
    g_assert_cmpstr(get_text(get_finding(&answer, 1), "kind"), ==, "race-within-group");
    for (guint i = 0; i < 2; i++) {
        assert_contains(get_text(get_finding(&answer, i), "repair"), "o barrier helps");
        g_assert_cmpuint(count(get_finding(&answer, i), "fixes"), ==, 0);
    }
}

static void test_race_that_cannot_cross(void)
{
    g_auto(Answer) answer =
        ask_about(FLOATS "  out[get_global_id(0) / 2] = in[get_global_id(0)];\n}",
                  WORDS("check", "k.cl", LAUNCH));
    g_assert_cmpuint(count(answer.json, "findings"), ==, 1);
    g_assert_cmpstr(get_text(get_finding(&answer, 0), "kind"), ==, "race-within-group");
}

static void test_order(void)
{
    static const struct {
        const char *source, *effect;
    } cases[] = {
        {HEAD "  atomic_add(out, in[i]);\n}", NULL},
        {HEAD "  atomic_xchg(out, i);\n}", "values"},
        {HEAD "  out[1 + atomic_inc(out)] = i;\n}", "permutation"},
        {FLOATS
         "  float x = 1 / (2 + in[get_global_id(0)]);\n  int old, seen = 0;\n"
         "  do seen = atomic_cmpxchg((global int *)out, old = seen, as_int(as_float(seen) + x));\n"
         "  while (seen != old);\n}",
         "rounding"},
    };
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_auto(Answer) answer =
            ask_about(cases[i].source, WORDS("check", "k.cl", LAUNCH, "--set", "out=0"));
        assert_status(&answer, 0);
        g_assert_cmpstr(get_text(answer.json, "order_effect"), ==, cases[i].effect);
        g_assert_cmpint(json_object_get_boolean_member(answer.json, "order_dependent"), ==,
                        cases[i].effect != NULL);
    }
}

static void test_wrong_in_one_order(void)
{
    g_auto(Answer) answer = ask_about(HEAD "  atomic_xchg(out, atomic_or(out, 0) + in[i]);\n}",
                                      WORDS("check", "k.cl", LAUNCH, "--expect", "out=sum(in)"));
    assert_status(&answer, 1);
    g_assert_cmpuint(count(answer.json, "findings"), ==, 0);
    g_assert_null(strstr(answer.out, "goes into no store"));
}

static void test_outcomes(void)
{
    g_auto(Answer) answer = ask(NULL, WORDS("outcomes", "shared-cell/naive"), NULL);
    assert_status(&answer, 1);
    g_assert_true(json_object_get_boolean_member(answer.json, "complete"));
    g_assert_cmpuint(count(answer.json, "outcomes"), ==, 11);
    for (guint i = 0; i < 11; i++) {
        JsonObject *outcome = json_array_get_object_element(get_list(answer.json, "outcomes"), i);
        g_autofree char *moves = write_scratch("moves.txt", get_text(outcome, "schedule"), -1);
        g_auto(Answer) replay =
            ask(NULL, WORDS("run", "shared-cell/naive", "--replay", moves), NULL);
        g_assert_true(gives_outputs(&replay, json_object_get_object_member(outcome, "outputs")));
    }
    g_auto(Answer) cut = ask(NULL, WORDS("outcomes", "shared-cell/naive", "--states", "3"), NULL);
    g_assert_false(json_object_get_boolean_member(cut.json, "complete"));
}

static void assert_why(const Answer *answer, const char *cause, const char *words)
{
    assert_status(answer, 1);
    JsonObject *why = json_object_get_object_member(answer->json, "why");
    g_assert_cmpstr(get_text(why, "cause"), ==, cause);
    assert_contains(get_text(why, "message"), words);
}

static void test_infinite_sum(void)
{
    g_auto(Answer) answer = ask_about(
        FLOATS "  if (get_global_id(0) == 0)\n    for (int k = 0; k < 32; k++) *out += in[k];\n}",
        WORDS("check", "k.cl", LAUNCH, "--set", "in=1e38", "--expect", "out=sum(in)"));
    assert_why(&answer, "overflow", "line 4");
}

static void test_never_stored(void)
{
    g_auto(Answer) answer =
        ask_about(HEAD "  if (i < 20) out[i] = 2 * in[i];\n}",
                  WORDS("check", "k.cl", LAUNCH, "--length", "out=32", "--expect", "out=2*in"));
    assert_why(&answer, "unknown", "No item stores to out[20]");
}

static void assert_case(const Answer *answer, gint64 n, gint64 group, const char *values)
{
    assert_status(answer, 1);
    JsonObject *found = json_object_get_object_member(answer->json, "case");
    g_assert_cmpint(json_object_get_int_member(found, "n"), ==, n);
    g_assert_cmpint(json_object_get_int_member(found, "group_size"), ==, group);
    g_assert_cmpstr(get_text(found, "values"), ==, values);
    assert_contains(answer->out, "\"guessed\": []");
}

static void test_sweep(void)
{
    g_auto(Answer) sound = ask_about(HEAD "  if (i < n) atomic_add(out, in[i]);\n}",
                                     WORDS("check", "k.cl", "--sweep", "--expect", "out=sum(in)"));
    assert_status(&sound, 0);
    g_assert_false(json_object_has_member(sound.json, "case"));

    g_auto(Answer) padded = ask_about(
        "kernel void k(global const int *in, global int *out, local int *s, int n)\n{\n"
        "  int l = get_local_id(0), i = get_global_id(0);\n  s[l] = i < n ? in[i] : 0;\n" TREE(
            "s[l] = max(s[l], s[l + d]);") "  if (l == 0) out[get_group_id(0)] = s[0];\n}",
        WORDS("check", "k.cl", "--sweep", "--expect", "max(out)=max(in)"));
    assert_case(&padded, 1, 2, "negative");
    assert_why(&padded, "identity", "Line 4 starts from 0");

    g_auto(Answer) ranks =
        ask_about("kernel void k(global const int *in, global int *out, int n)\n{\n"
                  "  int i = get_global_id(0), rank = 0;\n  if (i >= n) return;\n"
                  "  for (int k = 0; k < n; k++) rank += in[k] < in[i];\n  out[rank] = i;\n}",
                  WORDS("check", "k.cl", "--sweep", "--set", "in=ramp 1 1"));
    assert_case(&ranks, 2, 2, "equal");
}

static void test_sweep_keeps_row_starts(void)
{
    g_auto(Answer) answer = ask_about(
        "kernel void k(global const int *starts, global const float *in, global float *out)\n{\n"
        "  int i = get_global_id(0);\n"
        "  for (int k = starts[i]; k < starts[i + 1]; k++) out[i] += in[k];\n}",
        WORDS("check", "k.cl", "--sweep"));
    assert_status(&answer, 0);
    assert_contains(answer.out, "“starts” were kept");
}

#define STENCIL(start, halo)                                                                       \
    "kernel void k(global const int *in, global int *out, local int *t, int n)\n{\n"               \
    "  int l = get_local_id(0), i = get_global_id(0), w = get_local_size(0);\n"                    \
    "  for (int k = l; k < w + " halo "; k += w) t[k] = in[get_group_id(0) * " start " + k];\n"    \
    "  barrier(CLK_LOCAL_MEM_FENCE);\n  if (i < n) out[i] = t[l] + t[l + " halo "];\n}"

static void test_sweep_makes_room(void)
{
    const char *const sources[] = {STENCIL("w", "2"), STENCIL("(w + 2)", "2"), STENCIL("w", "10")};
    for (guint i = 0; i < G_N_ELEMENTS(sources); i++) {
        g_auto(Answer) answer = ask_about(sources[i], WORDS("check", "k.cl", "--sweep"));
        assert_status(&answer, 0);
    }
    g_auto(Answer) stated =
        ask_about(sources[1], WORDS("check", "k.cl", "--sweep", "--global", "32", "--local", "8",
                                    "--set", "n=32", "--length", "in=40"));
    assert_status(&stated, 0);
    g_auto(Answer) cramped = ask_about(sources[0], WORDS("check", "k.cl", "--sweep", LAUNCH));
    assert_status(&cramped, 1);
    g_assert_null(strstr(cramped.out, "whole groups"));
}

static void test_sweep_tells_of_whole_groups(void)
{
    g_auto(Answer) answer = ask_about(HEAD "  int x = in[i];\n  if (i < n) out[i] = x;\n}",
                                      WORDS("check", "k.cl", "--sweep", LAUNCH, "--set", "n=32"));
    assert_case(&answer, 1, 2, "given");
    assert_contains(answer.out, "whenever the count filled whole groups");
}

static void test_own_lines(void)
{
    g_auto(Answer) answer =
        ask_about("#line 100 \"made.cl\" /* a\n b */\n" FLOATS "  # 7 \\\n \"x\"\n"
                  "  /*\n#line 9 */ *out += 1;\n}",
                  WORDS("check", "k.cl", LAUNCH));
    assert_contains(get_text(get_finding(&answer, 0), "message"), "on line 8.");

    g_auto(Answer) mended = ask_about("#line 50\n" HEAD "  s[l] = l;\n  out[i] = s[l ^ 1];\n}",
                                      WORDS("check", "k.cl", LAUNCH));
    g_assert_cmpuint(count(get_finding(&mended, 0), "fixes"), >, 0);
    assert_contains(mended.out, "after line 6");
    assert_contains(mended.out, "\"#line 50\\n");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/verdicts/stated-launch", test_stated_launch);
    g_test_add_func("/verdicts/both-races", test_both_races);
    g_test_add_func("/verdicts/race-that-cannot-cross", test_race_that_cannot_cross);
    g_test_add_func("/verdicts/order", test_order);
    g_test_add_func("/verdicts/wrong-in-one-order", test_wrong_in_one_order);
    g_test_add_func("/verdicts/outcomes", test_outcomes);
    g_test_add_func("/verdicts/infinite-sum", test_infinite_sum);
    g_test_add_func("/verdicts/never-stored", test_never_stored);
    g_test_add_func("/verdicts/sweep", test_sweep);
    g_test_add_func("/verdicts/sweep-keeps-row-starts", test_sweep_keeps_row_starts);
    g_test_add_func("/verdicts/sweep-makes-room", test_sweep_makes_room);
    g_test_add_func("/verdicts/sweep-tells-of-whole-groups", test_sweep_tells_of_whole_groups);
    g_test_add_func("/verdicts/own-lines", test_own_lines);
    return run_tests();
}
