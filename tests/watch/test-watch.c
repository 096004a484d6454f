#include "watch/watching.h"

#include <glib/gstdio.h>
#include <signal.h>

typedef struct {
    const char *name;
    int status, seen, checked;
    const char *prints; /* or NULL where a mistake leaves that open */
    const char *findings;
    const char *says;
} Scene;

#define COMMANDS "race-between-commands"
#define IN_USE "host-memory-in-use"

static const Scene scenes[] = {
    {"strings", 0, 1, 1, "2016\n", ""},
    {"strings-bad", 1, 1, 1, NULL, "race-within-group 3", "\"kernel\": \"k\""},
    {"header", 0, 1, 1, "2016\n", ""},
    {"header-bad", 1, 1, 1, NULL, "race-within-group 3"},
    {"linked", 0, 1, 1, "2016\n", ""},
    {"linked-bad", 1, 1, 1, NULL, "race-within-group 3"},
    {"sub_buffer", 0, 1, 1, "384\n", ""},
    {"sub_buffer-bad", 1, 1, 1, NULL, "out-of-bounds 2"},
    {"fill_and_copy", 0, 1, 1, "640\n", ""},
    {"fill_and_copy-bad", 1, 1, 1, NULL, "uninitialized-read 2", "a[63]"},
    {"mapped", 0, 1, 1, "896\n", ""},
    {"mapped-bad", 1, 1, 1, NULL, COMMANDS, "clEnqueueUnmapMemObject"},
    {"host_pointer", 0, 1, 1, "12\n", ""},
    {"hidden_buffer", 0, 2, 2, "4032\n", ""},
    {"offset", 0, 1, 1, "96\n", "", "group size to the driver"},
    {"offset-bad", 1, 1, 1, NULL, "uninitialized-read 2"},
    {"idle_read", 0, 1, 1, "64\n", "", "Line 5 reads local memory that was never set"},
    {"idle_read-bad", 1, 1, 1, NULL, "uninitialized-read 5"},
    {"two_queues", 0, 2, 2, "4032\n", ""},
    {"two_queues-bad", 1, 2, 2, NULL, COMMANDS ", " COMMANDS, "on queue 2 at scenes.c:"},
    {"out_of_order", 0, 2, 2, "4032\n", ""},
    {"out_of_order-bad", 1, 2, 2, NULL, COMMANDS, "out of order"},
    {"halves", 0, 2, 2, "128\n", ""},
    {"halves-bad", 1, 2, 2, NULL, COMMANDS},
    {"user_event", 0, 1, 1, "42\n", ""},
    {"threads", 0, 5, 3, "128\n", ""},
    {"changed", 0, 1, 1, "0\n", ""},
    {"changed-bad", 1, 1, 1, NULL, IN_USE, "changes its memory"},
    {"freed", 0, 1, 1, "0\n", ""},
    {"freed-bad", 1, 1, 1, NULL, IN_USE, "frees its memory at scenes.c:"},
    {"unawaited", 0, 1, 1, "128\n", ""},
    {"unawaited-bad", 1, 1, 1, NULL, IN_USE, "without ever waiting"},
    {"ignored_error", 0, 1, 1, "128\n", "", "CL_INVALID_WORK_GROUP_SIZE (-54), and the program"},
    {"binary", 3, 1, 0, "128\n", "", "built from a binary"},
    {"image", 0, 2, 1, "384\n", "", "image2d_t"},
    {"shared_memory", 3, 1, 0, "2016\n", "", "shared virtual memory"},
    {"crash", 3, 1, 1, "128\n", "", "ended by a signal"},
    {"crash-bad", 1, 1, 1, NULL, "race-within-group 3"},
    {"nothing", 3, 0, 0, "64\n", "", "No launch was seen, though"},
    {"loop", 0, 100000, 6, "3200064\n", ""},
};

static void test_scene(gconstpointer data)
{
    const Scene *scene = data;
    g_auto(Answer) answer = WATCH("--", BUILT("scenes"), scene->name);
    g_autofree char *findings = list_findings(&answer);
    assert_status(&answer, scene->status);
    g_assert_cmpstr(findings, ==, scene->findings);
    g_assert_cmpint(get_count(&answer, "launches_seen"), ==, scene->seen);
    g_assert_cmpint(get_count(&answer, "launches_checked"), ==, scene->checked);
    g_assert_true(!scene->prints || g_str_has_prefix(get_printed(&answer), scene->prints));
    assert_contains(answer.out, scene->says ? scene->says : "");
}

static Answer watch_host(const char *name, const char *side)
{
    g_autofree char *script = g_strconcat(side, ".py", NULL);
    g_autofree char *program = g_strjoin("-", name, side, NULL);
    return g_file_test(BUILT(program), G_FILE_TEST_EXISTS)
               ? WATCH("--", BUILT(program))
               : WATCH("--", PYTHON, WRITTEN("hosts", name, script));
}

static void test_host(gconstpointer name)
{
    if (g_file_test(WRITTEN("hosts", name, "bad.py"), G_FILE_TEST_EXISTS) &&
        skip_without_pyopencl())
        return;
    g_autoptr(JsonObject) expected = load_object(WRITTEN("hosts", name, "expect.json"));
    JsonObject *faults = json_object_get_object_member(expected, "bad");
    g_auto(Answer) bad = watch_host(name, "bad");
    assert_status(&bad, 1);
    assert_finds(&bad, get_list(faults, "findings"), get_list(faults, "lines"));
    g_auto(Answer) good = watch_host(name, "good");
    assert_status(&good, 0);
    assert_contains(
        get_printed(&good),
        json_object_get_string_member(json_object_get_object_member(expected, "good"), "prints"));
}

static void test_renumbered(void)
{
    g_autofree char *text = NULL;
    g_assert_true(
        g_spawn_sync(NULL,
                     (char **)WORDS(g_test_get_filename(G_TEST_BUILT, "groupscope-cli", NULL),
                                    "watch", "--", BUILT("scenes"), "renumbered"),
                     NULL, 0, NULL, NULL, &text, NULL, NULL, NULL));
    assert_contains(text, " 3 | { a[ID + 1] = a[ID]; }");
}

static void test_fix(void)
{
    g_auto(Answer) answer = watch_host("groups-add-to-one-total", "bad");
    assert_contains(answer.out,
                    "    if (me == 0)\\n        atomic_add(&total[0], part[0]);\\n}\\n");
}

static void test_sampled(void)
{
    g_auto(Answer) answer = WATCH("--check-time", "48", "--", BUILT("scenes"), "huge");
    assert_status(&answer, 0);
    assert_contains(answer.out, "groups ran");
}

static void test_time_limit(void)
{
    g_auto(Answer) answer = WATCH("--timeout", "1", "--", "sleep", "600");
    assert_status(&answer, 3);
    assert_contains(answer.out, "stopped after 1 s");
    assert_contains(answer.out, "No launch was seen");
}

/* The program keeps our output, ignores the signal, and has to be killed. */
static void test_interrupt(void)
{
    g_autoptr(GSubprocess) process =
        g_subprocess_new(G_SUBPROCESS_FLAGS_STDOUT_PIPE, NULL,
                         g_test_get_filename(G_TEST_BUILT, "groupscope-cli", NULL), "watch", "--",
                         BUILT("scenes"), "hang-bad", NULL);
    char first[sizeof "1056"];
    g_assert_true(g_input_stream_read_all(g_subprocess_get_stdout_pipe(process), first,
                                          sizeof first, NULL, NULL, NULL));
    g_subprocess_send_signal(process, SIGINT);
    g_autofree char *rest = NULL;
    g_assert_true(g_subprocess_communicate_utf8(process, NULL, NULL, &rest, NULL, NULL));
    assert_contains(rest, "Race within a group");
    g_assert_cmpint(g_subprocess_get_exit_status(process), ==, 1);
}

static void test_kept(void)
{
    const char *name = "my run.groupscope-capture";
    g_auto(Answer) live = WATCH("-o", name, "--", BUILT("scenes"), "header-bad");
    g_autofree char *path = g_build_filename(get_scratch(), name, NULL);
    GStatBuf facts;
    g_assert_cmpint(g_stat(path, &facts), ==, 0);
    g_assert_cmpuint(facts.st_mode & 0077, ==, 0);
    /* From another folder, where the header is not to be found. */
    g_auto(Answer) kept = ask("/", WORDS("watch", path), NULL);
    assert_status(&kept, 1);
    g_assert_true(
        json_array_equal(get_list(live.json, "findings"), get_list(kept.json, "findings")));
}

static void test_usage(void)
{
    g_auto(Answer) missing = WATCH("--", "./no-such-program");
    assert_status(&missing, 2);
    assert_contains(missing.out, "no-such-program");
    g_auto(Answer) nowhere = WATCH("-o", "no-such-folder/a", "--", "true");
    assert_status(&nowhere, 2);
    g_auto(Answer) undashed = WATCH(BUILT("scenes"));
    assert_status(&undashed, 2);
    assert_contains(undashed.out, "--");
    g_auto(Answer) own_words = WATCH("--", "echo", "--json", "-o", "a b");
    g_assert_cmpstr(get_printed(&own_words), ==, "--json -o a b\n");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_autofree char *headers = g_build_filename(get_scratch(), "include", NULL);
    g_mkdir(headers, 0700);
    g_free(write_scratch("include/share.h", "/* Two\n * lines. */\n#define SHARE (1 + BAD)\n", -1));
    for (gsize i = 0; i < G_N_ELEMENTS(scenes); i++) {
        g_autofree char *path = g_strconcat("/watch/scenes/", scenes[i].name, NULL);
        g_test_add_data_func(path, &scenes[i], test_scene);
    }
    g_autofree char *hosts = g_test_build_filename(G_TEST_DIST, "watch", "hosts", NULL);
    g_autoptr(GDir) folder = g_dir_open(hosts, 0, NULL);
    for (const char *name; (name = g_dir_read_name(folder));) {
        g_autofree char *path = g_strconcat("/watch/hosts/", name, NULL);
        g_test_add_data_func_full(path, g_strdup(name), test_host, g_free);
    }
    g_test_add_func("/watch/renumbered", test_renumbered);
    g_test_add_func("/watch/fix", test_fix);
    g_test_add_func("/watch/sampled", test_sampled);
    g_test_add_func("/watch/time-limit", test_time_limit);
    g_test_add_func("/watch/interrupt", test_interrupt);
    g_test_add_func("/watch/kept", test_kept);
    g_test_add_func("/watch/usage", test_usage);
    return run_tests();
}
