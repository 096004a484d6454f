/* Sub-groups, collectives and ordered atomics on seeded data, against a device that has them. PoCL
 * 7.1 does: see build-aux/test-pocl. Without such a device only the fixed values are tested. */
#include "peer.h"

#include "engine/gsc-engine.h"

#define N_GROUPS 3
#define GROUP_SIZE 64
#define N_ITEMS (N_GROUPS * GROUP_SIZE)

typedef struct {
    const char *types;      /* parted by spaces */
    const char *statements; /* parted by "|"; each sets r, of type T */
} Family;

/* x and y are of type T, and small whole numbers so that no order of adding rounds. `yes` is true
 * for some items, `some` is an id below the size, and `one` is such an id that is the same for all.
 * `cell` is the item's own atomic, which starts as y; `sum` is its group's, which starts as 0. */
/* clang-format off */
static const Family ids = {"uint",
    "r = get_sub_group_id() | r = get_sub_group_local_id() | r = get_sub_group_size() | r = get_max_sub_group_size()"
    "| r = get_num_sub_groups() | r = sub_group_any(yes && me % 7 == 0) != 0 | r = sub_group_all(yes + me % 29) != 0"
    "| r = sub_group_ballot(yes).x | r = work_group_any(yes && me == 7) != 0 | r = work_group_all(yes + me) != 0"
    "| shared[me] = x; sub_group_barrier(CLK_LOCAL_MEM_FENCE); r = shared[me - get_sub_group_local_id() + some]"};
static const Family sub_groups = {"int uint long ulong float double",
    "r = sub_group_reduce_add(x) | r = sub_group_reduce_min(x) | r = sub_group_reduce_max(x)"
    "| r = sub_group_scan_inclusive_add(x) | r = sub_group_scan_inclusive_min(x) | r = sub_group_scan_inclusive_max(x)"
    "| r = sub_group_scan_exclusive_add(x) | r = sub_group_scan_exclusive_min(x) | r = sub_group_scan_exclusive_max(x)"
    "| r = sub_group_broadcast(x, one) | r = sub_group_shuffle(x, some) | r = sub_group_shuffle_xor(x, one)"};
static const Family groups = {"int ulong float",
    "r = work_group_reduce_add(x) | r = work_group_reduce_min(x) | r = work_group_scan_inclusive_add(x)"
    "| r = work_group_scan_inclusive_max(x) | r = work_group_scan_exclusive_add(x) | r = work_group_broadcast(x, one)"};
static const Family atomics = {"int uint long ulong",
    "r = atomic_fetch_add(cell, x); r += 3 * atomic_load(cell) | r = atomic_fetch_sub(cell, x); r += 3 * atomic_load(cell)"
    "| atomic_fetch_min(cell, x); r = atomic_load(cell) | atomic_fetch_max_explicit(cell, x, memory_order_relaxed); r = atomic_load(cell)"
    "| atomic_fetch_and(cell, x); r = atomic_load(cell) | atomic_fetch_or(cell, x); r = atomic_load(cell) | atomic_fetch_xor(cell, x); r = atomic_load(cell)"
    "| r = atomic_exchange(cell, x); r -= atomic_load_explicit(cell, memory_order_acquire, memory_scope_device)"
    "| atomic_store_explicit(cell, x, memory_order_release); r = atomic_load(cell)"
    "| T e = yes ? y : x; r = atomic_compare_exchange_strong(cell, &e, 5); r += 2 * e + 1024 * atomic_load(cell)"
    "| atomic_fetch_add_explicit(sum, x, memory_order_acq_rel, memory_scope_work_group); barrier(CLK_LOCAL_MEM_FENCE); r = atomic_load(sum)"
    "| T e = atomic_load(sum); while (!atomic_compare_exchange_weak(sum, &e, e ^ x)) {} barrier(CLK_LOCAL_MEM_FENCE); r = atomic_load(sum)"};
static const Family real_atomics = {"float double",
    "r = atomic_fetch_add(cell, x); r += 3 * atomic_load(cell) | atomic_fetch_sub(cell, x); r = atomic_load(cell)"
    "| atomic_fetch_min(cell, x); r = atomic_load(cell) | atomic_fetch_max(cell, x); r = atomic_load(cell)"
    "| r = atomic_exchange(cell, x); r -= atomic_load(cell)"
    "| atomic_fetch_add(sum, x); barrier(CLK_LOCAL_MEM_FENCE); r = atomic_load(sum)"};
/* clang-format on */

static void add_statement(GString *source, const char *type, const char *statement, guint number)
{
    g_string_append_printf(source,
                           "{ typedef %s T; T x = (T)in[i], y = (T)in[%u - i], r;\n"
                           "global atomic_%s *cell = (global atomic_%s *)(out + %u + i);\n"
                           "local atomic_%s *sum = (local atomic_%s *)total;\n",
                           type, N_ITEMS - 1, type, type, number * N_ITEMS, type, type);
    if (strstr(statement, "cell"))
        g_string_append(source, "atomic_init(cell, y);");
    if (strstr(statement, "sum"))
        g_string_append(source, "barrier(CLK_LOCAL_MEM_FENCE); if (me == 0) atomic_init(sum, 0);"
                                "barrier(CLK_LOCAL_MEM_FENCE);");
    g_string_append_printf(source, "%s;\nout[%u + i] = %s; }\n", statement, number * N_ITEMS,
                           *type == 'f' || *type == 'd' ? "as_long((double)r)" : "r");
}

static GscExperiment *build(const Family *family, guint width, guint64 seed, GPtrArray *labels)
{
    g_autoptr(GString) source = g_string_new(NULL);
    g_string_printf(source,
                    "__attribute__((intel_reqd_sub_group_size(%u)))\n"
                    "kernel void k(global const int *in, global long *out) {\n"
                    "local int shared[%u]; local long total[1];\n"
                    "uint i = get_global_id(0), me = get_local_id(0), yes = in[i] & 1;\n"
                    "uint some = (uint)in[i] %% %u, one = (uint)in[get_group_id(0)] %% %u;\n",
                    width, GROUP_SIZE, width, width);
    g_auto(GStrv) types = g_strsplit(family->types, " ", -1);
    g_auto(GStrv) statements = g_strsplit(family->statements, "|", -1);
    for (char **type = types; *type; type++) {
        for (char **statement = statements; *statement; statement++) {
            add_statement(source, *type, *statement, labels->len);
            g_ptr_array_add(labels, g_strdup_printf("%s: %s", *type, *statement));
        }
    }
    GscExperiment *experiment =
        gsc_experiment_new("collectives", g_string_append(source, "}")->str);
    g_free(experiment->options);
    experiment->options = g_strdup("-cl-std=CL3.0");
    g_autoptr(GscArray) in = gsc_array_new(GSC_TYPE_INT, N_ITEMS);
    for (guint i = 0; i < N_ITEMS; i++)
        gsc_array_set(in, i, (double)(gsc_random_at(seed, i) % 2001) - 1000);
    gsize length = (gsize)labels->len * N_ITEMS;
    gsc_experiment_add_buffer(experiment, "in", in->type, N_ITEMS, gsc_fill_values(in));
    gsc_experiment_add_buffer(experiment, "out", GSC_TYPE_LONG, length, gsc_fill_ramp(0, 0));
    gsc_experiment_add_output(experiment, "out", 1, 0, length);
    GscLaunch *launch = gsc_experiment_add_launch(experiment, "k", N_ITEMS, GROUP_SIZE);
    gsc_launch_add_buffer(launch, 0);
    gsc_launch_add_buffer(launch, 1);
    return experiment;
}

static gboolean has_peer(void)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) devices = gsc_engine_list_devices(NULL, &error);
    g_assert_no_error(error);
    return gsc_device_has_extension(devices->pdata[0], "cl_khr_subgroup_ballot") &&
           gsc_device_has_extension(devices->pdata[0], "cl_ext_float_atomics");
}

static void compare(const Family *family, guint width, guint64 seed)
{
    g_autoptr(GPtrArray) labels = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GscExperiment) experiment = build(family, width, seed, labels);
    g_auto(Pair) pair = peer_run(experiment, seed % GSC_N_SCHEDULES);
    const GscArray *ours = gsc_trace_get_output(pair.simulated, 0);
    const GscArray *theirs = gsc_trace_get_output(pair.real, 0);
    for (gsize i = 0; i < ours->length; i++) {
        if (gsc_array_get_bits(ours, i) == gsc_array_get_bits(theirs, i))
            continue;
        g_test_fail_printf("size %u, seed %u", width, (guint)seed);
        g_test_message("%s, item %zu: %s here and %s there", (char *)labels->pdata[i / N_ITEMS],
                       i % N_ITEMS, gsc_array_format(ours, i).text,
                       gsc_array_format(theirs, i).text);
        i += N_ITEMS - 1 - i % N_ITEMS;
    }
}

static void test_family(gconstpointer data)
{
    if (!has_peer()) {
        g_test_skip("The first device lacks sub-groups or float atomics. PoCL 7.1 has them.");
        return;
    }
    for (guint width = data == &ids || data == &sub_groups ? 8 : 32; width <= 32; width *= 4) {
        for (guint64 seed = 1; seed <= 8; seed++)
            compare(data, width, seed);
    }
}

/* One group of 10, in sub-groups of 4. */
static void test_values(void)
{
    /* clang-format off */
    static const char *const cases[][2] = {
        {"r = get_sub_group_id() * 100 + get_sub_group_local_id() * 10 + get_sub_group_size();", "4 14 24 34 104 114 124 134 202 212"},
        {"r = get_enqueued_num_sub_groups() * 100 + get_num_sub_groups() * 10 + get_max_sub_group_size();", "334 334 334 334 334 334 334 334 334 334"},
        {"r = sub_group_reduce_add(i) * 100 + sub_group_scan_exclusive_add(i);", "600 600 601 603 2200 2204 2209 2215 1700 1708"},
        {"r = sub_group_reduce_max((char)(i * 40));", "120 120 120 120 24 24 24 24 104 104"},
        {"r = sub_group_broadcast((int2)(i, -i), 1).y;", "-1 -1 -1 -1 -5 -5 -5 -5 -9 -9"},
        {"r = sub_group_shuffle_down(i, 1);", "1 2 3 3 5 6 7 7 9 9"},
        {"int up = sub_group_shuffle_up(i, 2); if (i % 4 > 1) r = up;", "0 0 0 1 0 0 4 5 0 0"},
        {"if (i % 3) r = sub_group_ballot(i != 5).x;", "0 6 6 0 9 9 0 9 1 0"},
        {"if (i % 3) r = sub_group_elect() * 10 + sub_group_broadcast_first(i);", "0 11 1 0 14 4 0 4 18 0"},
        {"if (i % 3) r = sub_group_non_uniform_reduce_mul(i); r += sub_group_non_uniform_reduce_add(1000);", "4000 4002 4002 4000 4140 4140 4000 4140 2008 2000"},
        {"r = sub_group_non_uniform_scan_exclusive_and(i + 1);", "-1 1 0 0 -1 5 4 4 -1 9"},
        {"r = sub_group_non_uniform_scan_inclusive_logical_xor(i);", "0 1 0 1 1 0 1 0 1 0"},
        {"r = sub_group_non_uniform_all_equal(i / 6 * 0.5f) * 10 + sub_group_non_uniform_any(i == 9);", "10 10 10 10 0 0 0 0 11 11"},
        {"r = sub_group_clustered_reduce_add(i, 2);", "1 1 5 5 9 9 13 13 17 17"},
        {"for (int n = 0;; n++) { if (n == i % 4) break; r = r * 10 + sub_group_ballot_bit_count(sub_group_ballot(1)); } r += 1000 * sub_group_ballot(1).x;",
         "15000 15003 15032 15321 15000 15003 15032 15321 3000 3001"},
        {"uint4 b = (uint4)(13, 1, 1, 1); r = sub_group_ballot_inclusive_scan(b) * 100 + sub_group_ballot_exclusive_scan(b) * 10 + sub_group_inverse_ballot(b);",
         "101 110 211 321 101 110 211 321 101 110"},
        {"uint4 b = (uint4)(6, 0, 0, 1); r = sub_group_ballot_find_msb(b) * 100 + sub_group_ballot_find_lsb(b) * 10 + sub_group_ballot_bit_extract(b, 1);",
         "211 211 211 211 211 211 211 211 111 111"},
        {"r = get_sub_group_gt_mask().x * 100 + get_sub_group_le_mask().x;", "1401 1203 807 15 1401 1203 807 15 201 3"},
        {"int x, *p = i % 2 ? &x : (int *)out; r = (to_global(p) != 0) * 10 + (to_private(p) != 0) + (to_local(p) != 0);", "10 1 10 1 10 1 10 1 10 1"},
        {"atomic_half *h = (global atomic_half *)(out + 20 + i); atomic_fetch_add(h, 2048.0h); atomic_fetch_add(h, (half)i); r = atomic_load(h);",
         "2048 2048 2050 2052 2052 2052 2054 2056 2056 2056"},
    };
    /* clang-format on */
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *source =
            g_strdup_printf("#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n"
                            "kernel void k(global int *out) { int i = get_global_id(0), r = 0; %s "
                            "out[i] = r; } // CL2.0",
                            cases[i][0]);
        g_autoptr(GscExperiment) experiment = fixture_build(source, 10, 10);
        GscRequest request = fixture_request(experiment, i % GSC_N_SCHEDULES, GSC_CHECK_SCHEDULE);
        request.schedule.sub_group_size = 4;
        g_autoptr(GscTrace) trace = fixture_run(&request);
        g_autofree char *values = fixture_list_values(gsc_trace_get_output(trace, 0), 10);
        g_assert_cmpstr(values, ==, cases[i][1]);
        g_assert_cmpuint(trace->findings->len, ==, 0);
    }
}

static void test_required_size(void)
{
    g_autoptr(GscExperiment) experiment = fixture_build(
        "__attribute__((intel_reqd_sub_group_size(64))) kernel void k(global uint *out)"
        "{ uint4 b = sub_group_ballot(get_local_id(0) % 33 == 1);"
        "  if (sub_group_elect()) vstore4(b, 0, out); }",
        64, 64);
    GscRequest request = fixture_request(experiment, GSC_SCHEDULE_REVERSE, GSC_CHECK_SCHEDULE);
    request.schedule.sub_group_size = 8;
    g_autoptr(GscTrace) trace = fixture_run(&request);
    g_autofree char *values = fixture_list_values(gsc_trace_get_output(trace, 0), 4);
    g_assert_cmpstr(values, ==, "2 4 0 0");
    g_assert_true(trace->has_sub_groups && trace->findings->len == 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/collectives/values", test_values);
    g_test_add_func("/collectives/required-size", test_required_size);
    g_test_add_data_func("/collectives/device/ids", &ids, test_family);
    g_test_add_data_func("/collectives/device/sub-groups", &sub_groups, test_family);
    g_test_add_data_func("/collectives/device/groups", &groups, test_family);
    g_test_add_data_func("/collectives/device/atomics", &atomics, test_family);
    g_test_add_data_func("/collectives/device/real-atomics", &real_atomics, test_family);
    return peer_run_tests();
}
