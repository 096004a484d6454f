/* Runs the real program, in a folder of its own. */
#include "base/gsc-json.h"
#include "config.h"
#include "model/support.h"

#include <signal.h>

/* A missing folder of drivers: the ICD loader then finds none. */
#define NO_DRIVER "OCL_ICD_VENDORS=/nonexistent/ "

typedef struct {
    char *out, *err;
    JsonNode *root;
    JsonObject *json;
} Result;

static void result_clear(Result *self)
{
    g_free(self->out);
    g_free(self->err);
    g_clear_pointer(&self->root, json_node_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Result, result_clear)

static void write_file(const char *name, const char *text)
{
    g_free(write_scratch(name, text, -1));
}

/* `line` is the arguments, after any NAME=VALUE for the environment. */
static GSubprocess *start(const char *line)
{
    g_autoptr(GSubprocessLauncher) launcher =
        g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_PIPE);
    g_subprocess_launcher_set_cwd(launcher, get_scratch());
    g_auto(GStrv) words = g_strsplit(line, " ", -1);
    char **word = words;
    for (; *word && g_ascii_isupper(**word); word++) {
        g_auto(GStrv) parts = g_strsplit(*word, "=", 2);
        g_subprocess_launcher_setenv(launcher, parts[0], parts[1], TRUE);
    }
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, g_test_get_filename(G_TEST_BUILT, "groupscope-cli", NULL));
    g_strv_builder_addv(builder, (const char **)word);
    g_auto(GStrv) argv = g_strv_builder_end(builder);
    return g_subprocess_launcher_spawnv(launcher, (const char *const *)argv, NULL);
}

static Result run(const char *line, int status)
{
    g_autoptr(GSubprocess) process = start(line);
    Result result = {0};
    g_assert_true(
        g_subprocess_communicate_utf8(process, NULL, NULL, &result.out, &result.err, NULL));
    if (!g_subprocess_get_if_exited(process) || g_subprocess_get_exit_status(process) != status)
        g_error("“%s” did not exit with %d:\n%s%s", line, status, result.out, result.err);
    if (strstr(line, "--json")) {
        g_assert_true(g_str_has_prefix(result.out, "{") && g_str_has_suffix(result.out, "\n}\n"));
        result.root = gsc_json_parse(result.out, NULL);
        result.json = json_node_get_object(result.root);
        /* On one line, so that cases can quote it. */
        g_autoptr(GRegex) breaks = g_regex_new("(?<=[{[])\\n *|\\n *(?=[]}])|\\n *( )", 0, 0, NULL);
        g_autofree char *indented = result.out;
        result.out = g_regex_replace(breaks, indented, -1, 0, "\\1", 0, NULL);
    }
    return result;
}

static void assert_prints(const char *line, int status, const char *part)
{
    g_auto(Result) result = run(line, status);
    assert_contains(result.out, part);
}

static void test_help(void)
{
    assert_prints("--help", 0, "check");
    assert_prints("run --help", 0, "--widen");
    assert_prints("--version", 0, "groupscope-cli " GSC_VERSION "\n");
}

static void test_list(void)
{
    assert_prints("LC_ALL=C list", 0, "✓ sum/tree");
    g_auto(Result) all = run("list --json", 0);
    g_assert_cmpuint(json_array_get_length(json_object_get_array_member(all.json, "lessons")), ==,
                     11);
    assert_prints("list rows --json", 0, "\"default\": 64, \"min\": 1, \"max\": 4294967296");
    assert_prints("devices --json", 0, "\"index\": 0");
}

static void test_run(void)
{
    g_auto(Result) result = run("run sum/tree --runs 3 --json", 0);
    assert_contains(result.out,
                    "\"outputs\": {\"result\": [465]}, \"expected\": {\"result\": [465]}");
    assert_contains(result.out, "\"partials\": [10, 26, 42, 58, 74, 90, 106, 59]");
    assert_contains(result.out, "\"kernel\": \"sum_tree\", \"groups\": 2");
    g_assert_cmpint(json_object_get_int_member(result.json, "runs"), ==, 3);
    g_assert_cmpint(json_object_get_int_member(result.json, "wrong_runs"), ==, 0);
    g_assert_cmpfloat(json_object_get_double_member(result.json, "seconds"), >, 0);
    g_assert_cmpstr(result.err, ==, "");
    assert_prints("run sum/tree --on 0", 0, "Right answer");
    assert_prints("run sum/tree --set n=100000", 0, "…");
    assert_prints("run sum/tree --widen", 0, "--widen does nothing");
    /* One group cannot race with itself, so this is right on any device. */
    assert_prints("run sum/naive --set n=4", 0, "Right this time");
}

static void test_errors(void)
{
    static const struct {
        const char *line;
        int status;
        const char *kind, *words;
    } cases[] = {
        {"frobnicate", 2, "input", "list, devices, run"},
        {"run", 2, "input", "TARGET"},
        {"run sum/tree sum/naive", 2, "input", "Usage"},
        {"run sum/tree --bogus", 2, "input", "--bogus"},
        {"run sun/tree", 2, "input", "sun"},
        {"run missing.sim", 2, "input", "missing.sim"},
        {"run sum/tree --set n=-1", 2, "input", "from 1 to"},
        {"run sum/tree --preset nope", 2, "input", "many-groups"},
        {"run sum/tree --runs 0", 2, "input", "--runs"},
        {"run sum/tree --timeout nan", 2, "input", "--timeout"},
        {"run sum/tree --schedule fifo", 2, "input", "in-order, reverse, lockstep, random"},
        {"run sum/tree --units 0", 2, "input", "--units"},
        {"run sum/tree --on 0 --seed 2", 2, "input", "simulator"},
        {"run sum/tree --input values=missing.csv", 2, "input", "missing.csv"},
        {"run sum/tree --trace trace.txt", 2, "input", ".csv"},
        {"check sum/tree --on 0", 2, "input", "simulator"},
        {"bench sum/fast", 2, "input", "sum/tuned"},
        {"bench lu --size 5000", 2, "input", "1024"},
        {"bench --on simulator", 3, "no-device", "OpenCL device"},
        {"run sum/tree --on 99", 3, "no-device", "99"},
        {NO_DRIVER "run sum/tree --on 0", 3, "no-device", "OpenCL"},
        {"run lu/one-group --set n=100", 3, "unsupported", "10000"},
        {"run rows/item-per-column --preset full-size --set rows=4096 --timeout 0.05", 3, "timeout",
         "0.05"},
    };
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_auto(Result) text = run(cases[i].line, cases[i].status);
        g_assert_cmpstr(text.out, ==, "");
        assert_contains(text.err, cases[i].words);
        g_autofree char *line = g_strconcat(cases[i].line, " --json", NULL);
        g_auto(Result) result = run(line, cases[i].status);
        JsonObject *error = json_object_get_object_member(result.json, "error");
        g_assert_cmpstr(json_object_get_string_member(error, "kind"), ==, cases[i].kind);
        assert_contains(json_object_get_string_member(error, "message"), cases[i].words);
    }
}

static void test_inputs(void)
{
    write_file("é.csv", "\uFEFFvalue\r\n1.5\r\n-4\r\n10\r\n");
    assert_prints("LC_ALL=C run sum/tree --input values=é.csv --json", 0, "\"result\": [7.5]");
    assert_prints("run sum/tree --set n=4 --input values=é.csv --json", 2, "n = 3");
    write_file("square.csv", "4,2\n2,3\n");
    assert_prints("run lu/multi-launch --input matrix=square.csv --json", 0, "[4, 2, 0.5, 2]");
    write_file("wide.csv", "9,1,1,1,1,9,1,1\n1,1,9,1,1,1,1,9\n");
    assert_prints("run lu/multi-launch --input matrix=wide.csv --json", 2, "square");
}

static void test_files(void)
{
    write_file("k.cl", "kernel void k(global float *out)\n"
                       "{ out[0] = NAN; out[1] = -INFINITY; out[2] = -0.0f; "
                       " printf(\"hello\\n\"); }\n");
    write_file("k.sim", "k.cl k 1 1 1 1 1 1 <size=12 fill=0 dump>\n");
    g_auto(Result) result = run("run k.sim --trace trace.csv --json", 0);
    assert_contains(result.out, "\"outputs\": {\"out\": [\"nan\", \"-inf\", -0]}");
    g_assert_cmpstr(json_object_get_string_member(result.json, "printed"), ==, "hello\n");
    g_assert_false(json_object_has_member(result.json, "expected"));
    g_autofree char *trace = g_build_filename(get_scratch(), "trace.csv", NULL);
    g_assert_true(g_file_test(trace, G_FILE_TEST_IS_REGULAR));
    assert_prints("run k.sim --set n=1 --json", 2, "no fitting parameter");
    write_file("k.cl", "kernel void k(global float *out) { out[0] = nothing; }\n");
    assert_prints("run k.sim --json", 2, "\"kind\": \"compile\"");
}

static void test_simulator(void)
{
    assert_prints("run sum/naive --on simulator --json", 1, "\"outputs\": {\"result\": [233]}");
    assert_prints("run sum/naive --schedule in-order", 1, "Right this time · Race between groups");
    assert_prints("run sum/naive --schedule random --runs 20", 1, "Runs, by the value of result:");
    assert_prints("run rows/spin-wait --schedule reverse --json", 1, "\"answer\": \"unfinished\"");
    assert_prints("check sum/tree --json", 0, "\"findings\": [], \"notes\": []");
    assert_prints("check sum/naive", 1, "| total[0] = ");
    assert_prints("check sum/naive --json", 1, "{\"kind\": \"race-between-groups\", \"lines\": [");
    assert_prints(NO_DRIVER "run sum/tree", 0, "simulator");
    assert_prints(NO_DRIVER "devices --json", 0, "\"kind\": \"simulator\", \"default\": true");
}

static void test_bench(void)
{
    g_auto(Result) result = run("bench sum/tuned --size 100001 --runs 2 --json", 0);
    assert_contains(result.out, "\"rung\": \"tuned\", \"size\": 100001");
    assert_contains(result.out, "\"right\": true");
}

/* The signal may come before the program is ready for it, and then there is no output. */
static void test_termination(void)
{
    g_autoptr(GSubprocess) process = start("run sum/tree --runs 100000 --set n=1000000 --json");
    g_usleep(G_USEC_PER_SEC / 2);
    g_subprocess_send_signal(process, SIGTERM);
    g_auto(Result) result = {0};
    g_assert_true(
        g_subprocess_communicate_utf8(process, NULL, NULL, &result.out, &result.err, NULL));
    g_assert_cmpint(g_subprocess_get_term_sig(process), ==, SIGTERM);
    if (*result.out)
        assert_contains(result.out, "\"kind\": \"cancelled\"");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/cli/help", test_help);
    g_test_add_func("/cli/list", test_list);
    g_test_add_func("/cli/run", test_run);
    g_test_add_func("/cli/errors", test_errors);
    g_test_add_func("/cli/inputs", test_inputs);
    g_test_add_func("/cli/files", test_files);
    g_test_add_func("/cli/bench", test_bench);
    g_test_add_func("/cli/termination", test_termination);
    if (GSC_WITH_SIMULATOR)
        g_test_add_func("/cli/simulator", test_simulator);
    return run_tests();
}
