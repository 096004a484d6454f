/* What orders accesses besides a group's barrier: releases and acquires, sub-groups and copies. */
#include "verdicts.h"

#define ORDERS(order, scope) "memory_order_" #order ", memory_scope_" #scope
#define FENCE(space, order, scope)                                                                 \
    "atomic_work_item_fence(CLK_" #space "_MEM_FENCE, " ORDERS(order, scope) ");"
#define COUNT(order, scope) "atomic_fetch_add_explicit(out, 1, " ORDERS(order, scope) ")"
#define SHARED "global atomic_int *out, global int *a"

/* The group that counts last reads what both stored. */
#define LAST_GROUP(before, count, after)                                                           \
    KERNEL(SHARED, "if (me) return; a[i] = 7;" before "\n if (" count " == 1) {" after             \
                   "\n a[9] = a[0] + a[4]; }")
/* Item `from` stores and raises a flag, and item `to` reads if it sees the flag. */
#define HAND_OVER(from, to, giving, taking)                                                        \
    KERNEL(SHARED,                                                                                 \
           "if (i == " #from ") { a[0] = 7; atomic_store_explicit(out, 1, " giving "); }\n"        \
           "if (i == " #to " && atomic_load_explicit(out, " taking ")) a[1] = a[0];")

/* clang-format off */
static const Case atomics[] = {
    {"last-group", LAST_GROUP("", COUNT(acq_rel, device), ""), "", "always sees the latest store"},
    {"last-group-by-default", LAST_GROUP("", "atomic_fetch_add(out, 1)", ""), ""},
    {"last-group-relaxed", LAST_GROUP("", COUNT(relaxed, device), ""), "race-between-groups 2,4 a", "memory_order_acq_rel"},
    {"last-group-only-releases", LAST_GROUP("", COUNT(release, device), ""), "race-between-groups 2,4 a", "The atomic on line 3 does not order them"},
    {"last-group-only-acquires", LAST_GROUP("", COUNT(acquire, device), ""), "race-between-groups 2,4 a"},
    {"last-group-too-narrow", LAST_GROUP("", COUNT(acq_rel, work_group), ""), "race-between-groups 3 out; race-between-groups 2,4 a", "memory_scope_device"},
    {"fences", LAST_GROUP(FENCE(GLOBAL, release, device), COUNT(relaxed, device), FENCE(GLOBAL, acquire, device)), ""},
    {"fence-and-acquire", LAST_GROUP(FENCE(GLOBAL, release, device), COUNT(acquire, device), ""), ""},
    {"one-fence-missing", LAST_GROUP(FENCE(GLOBAL, acq_rel, device), COUNT(relaxed, device), ""), "race-between-groups 2,4 a"},
    {"fence-of-other-memory", LAST_GROUP(FENCE(LOCAL, release, device), COUNT(acquire, device), ""), "race-between-groups 2,4 a"},
    {"old-fence-is-narrow", LAST_GROUP("mem_fence(CLK_GLOBAL_MEM_FENCE);", COUNT(acquire, device), ""), "race-between-groups 2,4 a"},
    {"store-after-the-release", KERNEL(SHARED, "if (me) return; int last = atomic_fetch_add(out, 1); a[i] = 7;\n if (last) a[9] = a[0] + a[4];"), "race-between-groups 2,3 a"},
    {"through-barriers", KERNEL(SHARED ", local int *last", "a[i] = 7;" GLOBAL_FENCE "if (!me) *last = " COUNT(acq_rel, device) ";"
     "barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE); if (*last) a[8 + me] = a[me] + a[4 + me];"), ""},
    {"barrier-without-the-global-fence", KERNEL(SHARED ", local int *last", "a[i] = 7;" GLOBAL_FENCE "if (!me) *last = " COUNT(acq_rel, device) ";"
     LOCAL_FENCE "\n if (*last) a[8 + me] = a[me] + a[4 + me];"), "race-between-groups 2,3 a"},
    {"third-reader", KERNEL(SHARED, "int x = a[0]; if (i < 2) atomic_fetch_add(out, 1); if (i > 3) x = 0;\n if (i == 3 && atomic_load(out) == 2) a[0] = x + 1;"),
     "race-between-groups 2,3 a; race-within-group 2,3 a"},
    {"flag", HAND_OVER(0, 4, ORDERS(release, device), ORDERS(acquire, device)), ""},
    {"flag-seen-in-one-order", HAND_OVER(4, 0, ORDERS(relaxed, device), ORDERS(acquire, device)), "race-between-groups 2,3 a"},
    {"flag-in-a-group", HAND_OVER(0, 3, ORDERS(release, work_group), ORDERS(acquire, device)), ""},
    {"flag-in-a-sub-group", HAND_OVER(0, 1, ORDERS(release, sub_group), ORDERS(acquire, sub_group)), ""},
    {"flag-past-its-sub-group", HAND_OVER(0, 2, ORDERS(release, sub_group), ORDERS(acquire, device)), "race-within-group 2,3 out; race-within-group 2,3 a", "memory_scope_work_group"},
    {"chain", KERNEL(SHARED, "if (i == 0) { a[0] = 7; atomic_store(out, 1); } if (i == 1 && atomic_load(out)) atomic_store(out + 1, 1);"
     "if (i == 4 && atomic_load(out + 1)) a[0]++;"), ""},
    {"store-ends-the-release", KERNEL(SHARED, "if (i == 0) { a[0] = 7; atomic_store(out, 1); } if (i == 1) atomic_store_explicit(out, 2, memory_order_relaxed);\n"
     "if (i == 4 && atomic_load(out) == 2) a[0]++;"), "race-between-groups 2,3 a"},
    {"local-atomic-orders-local-memory", KERNEL("global int *a, local atomic_int *f, local int *s", "if (!me) atomic_init(f, 0);" LOCAL_FENCE
     "if (!me) { *s = a[i] = 7; atomic_store_explicit(f, 1, " ORDERS(release, work_group) "); }\n"
     "if (me == 1 && atomic_load_explicit(f, " ORDERS(acquire, work_group) ")) a[i] = *s + a[i - 1];"), "race-within-group 2,3 a"},
    {"try-a-lock", KERNEL("global atomic_flag *out, global int *a", "if (!atomic_flag_test_and_set_explicit(out, memory_order_acquire)) { a[0]++; atomic_flag_clear_explicit(out, memory_order_release); }"), ""},
    {"a-lock-still-waits", KERNEL("global atomic_flag *out, global int *a", "while (atomic_flag_test_and_set(out)) {}\n a[0]++; atomic_flag_clear(out);"), "no-progress 2 out"},
    {"order-from-a-variable", "int count(global atomic_int *p, memory_order o) { return atomic_fetch_add_explicit(p, 1, o); }" LAST_GROUP("", "count(out, memory_order_acq_rel)", ""), ""},
    {"swap-loop", KERNEL("global atomic_float *out", "float old = atomic_load(out); while (!atomic_compare_exchange_weak(out, &old, old + i)) {}"), ""},
    {"init-is-not-atomic", KERNEL(SHARED, "if (i == 0) atomic_init(out, 1);\n if (i == 4) a[0] = atomic_load(out);"), "race-between-groups 2,3 out", "reads out[0] atomically"},
    {"lost-update-beside-orders", KERNEL(SHARED, "if (me == 0) a[0] += 1 + atomic_load(out);"), "race-between-groups 2 a", "atomic_add()"},
    {"lanes-beside-orders", KERNEL("global atomic_int *out, global int4 *a", "if (i == 0) a->xy = atomic_load(out);\n if (i == 4) a->zw = 1;"), "race-between-groups 2,3 a", "the whole vector"},
    {"load-of-read-only", KERNEL("global atomic_int *ro, global int *out", "out[i] = atomic_load(ro);"), ""},
    {"store-to-unset", KERNEL("global atomic_int *unset", "atomic_store(unset, 1);"), ""},
    {"load-of-unset", KERNEL("global atomic_int *unset", "atomic_load(unset);"), "uninitialized-read 2 unset"},
    {"load-that-releases", KERNEL(SHARED, "a[i] = atomic_load_explicit(out, memory_order_release);"), "invalid-operation 2", "A load can be"},
    {"store-that-acquires", KERNEL(SHARED, "atomic_store_explicit(out, 1, memory_order_acq_rel);"), "invalid-operation 2", "A store can be"},
    {NULL},
};

#define SUB_FENCE "sub_group_barrier(CLK_LOCAL_MEM_FENCE);"

static const Case sub_groups[] = {
    {"barrier", KERNEL("global int *out, local int *s", "s[me] = i;" SUB_FENCE "out[i] = s[me ^ 1];"), ""},
    {"barrier-of-another", KERNEL("global int *out, local int *s", "s[me] = i;\n" SUB_FENCE "\n out[i] = s[me ^ 2];"), "race-within-group 2,4 s", "only one sub-group together"},
    {"barrier-of-other-memory", KERNEL("global int *a", "a[i] = 1;\n" SUB_FENCE "\n a[8 + i] = a[i ^ 1];"), "race-within-group 2,4 a", "Add CLK_GLOBAL_MEM_FENCE"},
    {"collective-is-no-fence", KERNEL("global int *a", "a[i] = 9; sub_group_any(1);\n a[8 + i] = a[i ^ 1];"), "race-within-group 2,3 a"},
    {"each-its-own-way", KERNEL("global int *out", "for (uint n = 0; n <= get_sub_group_id(); n++) { out[i] += sub_group_reduce_add(i);" SUB_FENCE "}" LOCAL_FENCE), ""},
    {"one-returns", KERNEL("global int *out", "if (get_sub_group_id()) return; out[i] = sub_group_scan_inclusive_add(i);"), ""},
    {"in-a-branch", KERNEL("global int *out", "if (me < 3)\n out[i] = sub_group_reduce_add(i);"), "barrier-divergence 3", "Work-item 3 ends without"},
    {"other-turn", KERNEL("", "for (int n = 0; n < 4; n++) if (n == me)" SUB_FENCE), "barrier-divergence 2", "another turn"},
    {"against-a-group-barrier", KERNEL("", "if (me == 0)" SUB_FENCE "\n" LOCAL_FENCE), "barrier-divergence 2,3"},
    {"unequal-broadcasts", KERNEL("global int *out", "out[i] = sub_group_broadcast(i, me % 2);"), "barrier-divergence 2"},
    {"vote-in-a-branch", KERNEL("global int *out", "if (me < 3) out[i] = sub_group_ballot(1).x + sub_group_elect();"), ""},
    {"shuffle-past-the-end", KERNEL("global int *out", "int x = i; for (int d = 16; d; d /= 2)\n x += sub_group_shuffle_down(x, d); out[i] = x;"), "invalid-operation 3", "get_sub_group_size()"},
    {"sum-by-shuffles", KERNEL("global int *out", "int x = i; for (int d = get_sub_group_size() / 2; d; d /= 2) x += sub_group_shuffle_down(x, d); if (me % 2 == 0) out[i] = x;"), ""},
    {"scan-without-a-guard", KERNEL("global int *out", "out[i] = i + sub_group_shuffle_up(i, 1);"), "invalid-operation 2"},
    {"scan-with-a-guard", KERNEL("global int *out", "int x = sub_group_shuffle_up(i, 1); out[i] = i + (get_sub_group_local_id() ? x : 0);"), ""},
    {"shuffle-from-an-idle-item", KERNEL("global int *out", "if (me % 2) out[i] = sub_group_shuffle_xor(i, 1);"), "invalid-operation 2"},
    {NULL},
};

#define COPIES "global int *a, global int *out, local int *s"

static const Case copies[] = {
    {"barrier-is-no-wait", KERNEL(COPIES, "event_t e = async_work_group_copy(s, a, 4, 0);" LOCAL_FENCE "\n out[i] = s[me]; wait_group_events(1, &e);"),
     "race-within-group 2,3 s", "a barrier does not"},
    {"wrong-event", KERNEL(COPIES, "event_t e = async_work_group_copy(s, a, 4, 0);\n event_t f = async_work_group_copy(s + 4, a, 4, 0); wait_group_events(1, &e);\n out[i] = s[me] + s[4 + me];"),
     "race-within-group 3,4 s; invalid-operation 3", "the copy on line 3"},
    {"source-changed", KERNEL(COPIES, "s[me] = 1;" LOCAL_FENCE "event_t e = async_work_group_copy(out + i / 4 * 4, s, 4, 0);" LOCAL_FENCE "\n s[me] = 2; wait_group_events(1, &e);"),
     "race-within-group 2,3 s"},
    {"two-into-one-place", KERNEL(COPIES, "event_t e = async_work_group_copy(s, a, 4, 0);\n async_work_group_copy(s, a + 4, 4, e); wait_group_events(1, &e);"), "race-within-group 2,3 s"},
    {"two-groups-into-one-place", KERNEL(COPIES, "s[me] = i;" LOCAL_FENCE "event_t e = async_work_group_copy(out, s, 4, 0); wait_group_events(1, &e);"), "race-between-groups 2 out"},
    {"target-still-read", KERNEL(COPIES, "for (int n = 0; n < 2; n++) { event_t e = async_work_group_copy(s, a + n, 4, 0); wait_group_events(1, &e);\n out[i] += s[me]; }"), "race-within-group 2,3 s"},
    {"wait-is-no-barrier", KERNEL(COPIES, "s[8 + me] = 1; event_t e = async_work_group_copy(s, a, 4, 0); wait_group_events(1, &e);\n out[i] = s[11 - me];"), "race-within-group 2,3 s"},
    {"waited-twice", KERNEL(COPIES, "event_t e = async_work_group_copy(s, a, 4, 0); wait_group_events(1, &e);\n wait_group_events(1, &e);"), "invalid-operation 3", "no copy under way"},
    {"no-event", KERNEL("", "event_t e = 0; wait_group_events(1, &e);"), "invalid-operation 2"},
    {"no-stride", KERNEL(COPIES, "event_t e = async_work_group_strided_copy(s, a, 4, 0, 0); wait_group_events(1, &e);"), "invalid-operation 2", "a stride of 0"},
    {"one-event-listed-twice", KERNEL(COPIES, "event_t e[2]; e[0] = e[1] = async_work_group_copy(s, a, 4, 0); wait_group_events(2, e);"), ""},
    {"list-too-short", KERNEL(COPIES, "event_t e = async_work_group_copy(s, a, 4, 0); wait_group_events(2, &e);"), "invalid-operation 2"},
    {"shared-event", KERNEL(COPIES, "event_t e = async_work_group_copy(s, a, 4, 0); async_work_group_copy(s + 4, a, 4, e); wait_group_events(1, &e); out[i] = s[me] + s[7 - me];"), ""},
    {"double-buffered", KERNEL(COPIES, "event_t e[2]; e[0] = async_work_group_copy(s, a, 4, 0); for (int n = 0; n < 3; n++) {"
     "if (n < 2) e[~n & 1] = async_work_group_copy(s + 4 * (~n & 1), a + 4 * n + 4, 4, 0); wait_group_events(1, e + n % 2); out[i] += s[n % 2 * 4 + 3 - me];" LOCAL_FENCE "}"), ""},
    {NULL},
};
/* clang-format on */

/* The clocks must not grow, nor be searched, by the square of the number of groups. */
static void test_many_groups(void)
{
    const gsize groups = 20000;
    g_autoptr(GscExperiment) experiment =
        gsc_experiment_new("", "kernel void k(global atomic_int *done, global int *part) {"
                               "  int n = get_num_groups(0), all = 0; part[get_group_id(0)] = 1;"
                               "  if (atomic_fetch_add(done, 1) < n - 1) return;"
                               "  for (int g = 0; g < n; g++) all += part[g];"
                               "  part[0] = all; }");
    GscLaunch *launch = gsc_experiment_add_launch(experiment, "k", groups, 1);
    for (guint i = 0; i < 2; i++)
        gsc_launch_add_buffer(launch,
                              gsc_experiment_add_buffer(experiment, i ? "part" : "done",
                                                        GSC_TYPE_INT, groups, gsc_fill_ramp(0, 0)));
    gsc_experiment_add_output(experiment, "total", 1, 0, 1);
    GscRequest request = fixture_request(experiment, GSC_SCHEDULE_IN_ORDER, GSC_CHECK_ALL);
    request.max_steps = 30 * groups;
    g_autoptr(GscTrace) trace = fixture_run(&request);
    g_assert_true(trace->checked);
    g_assert_cmpuint(trace->findings->len, ==, 0);
    g_assert_cmpfloat(gsc_array_get(gsc_trace_get_output(trace, 0), 0), ==, (double)groups);
}

static void test_clocks_only_where_needed(void)
{
    static const char *const sources[] = {
        KERNEL(SHARED, "a[" COUNT(relaxed, device) "] = i;"),
        KERNEL(SHARED, "atomic_fetch_add(out, a[i]);"),
        KERNEL(SHARED, "a[i] = sub_group_reduce_add(i); mem_fence(CLK_GLOBAL_MEM_FENCE);"),
    };
    for (guint i = 0; i < G_N_ELEMENTS(sources); i++) {
        g_autoptr(GscExperiment) experiment = fixture_build(sources[i], 8, 4);
        GscProgram *program = gsc_simulator_compile(fixture_get_simulator(), experiment, NULL);
        g_assert_false(gsc_program_get_kernel(program, "k", GSC_FORM_RUN, NULL)->ordered);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    verdicts_add("atomics", atomics);
    verdicts_add("sub-groups", sub_groups);
    verdicts_add("copies", copies);
    g_test_add_func("/atomics/many-groups", test_many_groups);
    g_test_add_func("/atomics/clocks-only-where-needed", test_clocks_only_where_needed);
    return fixture_run_tests();
}
