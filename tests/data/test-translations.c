/* The catalogues are whole, and a language changes what people read but not what programs do. */
#include "data/tools.h"
#include "formats/gsc-plan-file.h"

#include <libintl.h>
#include <locale.h>

#define GERMAN "de_DE.UTF-8"
#define ENGLISH "C.UTF-8"

static void test_catalogues(void)
{
    g_free(RUN(0, IN_SOURCE("po/update"), "."));
    g_autofree char *listed = read_file(IN_SOURCE("po/POTFILES.in"));
    g_autofree char *found = read_file("POTFILES.in");
    if (!g_str_equal(listed, found))
        g_error("po/POTFILES.in is out of date: run po/update");

    g_autofree char *linguas = read_file(IN_SOURCE("po/LINGUAS"));
    g_auto(GStrv) languages = g_strsplit(g_strstrip(linguas), "\n", -1);
    g_assert_cmpuint(g_strv_length(languages), >=, 2);
    for (char **language = languages; *language; language++) {
        g_autofree char *name = g_strconcat(*language, ".po", NULL);
        const char *path = g_test_get_filename(G_TEST_DIST, "..", "po", name, NULL);
        assert_silent(RUN(0, "msgfmt", "--check", "--output-file=checked.mo", path));
        g_free(RUN(0, "msgcmp", "--no-fuzzy-matching", path, "groupscope.pot"));
    }
}

/* Few machines have the locale, so it is compiled here. */
static void provide_german(void)
{
    if (g_strcmp0(g_getenv("LOCPATH"), get_scratch()) == 0)
        return;
    g_autofree char *folder = g_build_filename(get_scratch(), GERMAN, NULL);
    g_free(RUN(0, "localedef", "--inputfile=de_DE", "--charmap=UTF-8", folder));
    g_setenv("LOCPATH", get_scratch(), TRUE);
    g_unsetenv("LANGUAGE");
}

/* What the command prints, or `file` if it writes one. Times differ from run to run. */
static char *run_in(const char *locale, int status, const char *line, const char *file)
{
    g_autofree char *program = g_shell_quote(IN_BUILD("groupscope-cli"));
    g_autofree char *command = g_strjoin(" ", program, line, NULL);
    g_auto(GStrv) argv = NULL;
    g_assert_true(g_shell_parse_argv(command, NULL, &argv, NULL));
    g_setenv("LC_ALL", locale, TRUE);
    g_autofree char *printed = run_program(status, (const char *const *)argv);
    g_setenv("LC_ALL", ENGLISH, TRUE);
    g_autofree char *written = file ? read_file(file) : NULL;
    g_autoptr(GRegex) times = g_regex_new("\"seconds\": [0-9.e-]+", 0, 0, NULL);
    return g_regex_replace_literal(times, file ? written : printed, -1, 0, "", 0, NULL);
}

static void assert_same_in_german(int status, const char *line, const char *file)
{
    g_autofree char *english = run_in(ENGLISH, status, line, file);
    g_autofree char *german = run_in(GERMAN, status, line, file);
    g_auto(GStrv) expected = g_strsplit(english, "\n", -1);
    g_auto(GStrv) found = g_strsplit(german, "\n", -1);
    for (guint i = 0; expected[i] || found[i]; i++)
        g_assert_cmpstr(found[i], ==, expected[i]);
}

static void test_json(void)
{
    provide_german();
    assert_same_in_german(0, "list --json", NULL);
    assert_same_in_german(0, "devices --json", NULL);
    assert_same_in_german(2, "run sum/tree --set n=0 --json", NULL);
    if (!GSC_WITH_SIMULATOR)
        return;
    assert_same_in_german(1, "check sum/naive --json", NULL);
    assert_same_in_german(1, "run lu/naive --on simulator --json", NULL);
}

static void test_traces(void)
{
    provide_german();
    assert_same_in_german(1, "run lu/naive --on simulator --trace t.json", "t.json");
    assert_same_in_german(1, "run lu/naive --on simulator --trace t.csv", "t.csv");
}

static char *save_with_fractions(void)
{
    g_autoptr(GscPlan) plan = gsc_plan_new("Größe", "kernel void k(global float *a) {}\n");
    gsc_plan_add_buffer(plan, "a", GSC_TYPE_FLOAT, 4, gsc_fill_ramp(0.5, 1234.25));
    g_autofree char *text = gsc_plan_to_text(plan);
    g_autoptr(GscPlan) reread = gsc_plan_new_from_text(text, NULL);
    g_assert_nonnull(reread);
    return gsc_plan_to_text(reread);
}

/* Even with a decimal comma, which the programs never ask for but a library might. */
static void test_saved_experiment(void)
{
    provide_german();
    g_autofree char *english = save_with_fractions();
    assert_contains(english, "1234.25");
    g_assert_nonnull(setlocale(LC_ALL, GERMAN));
    g_assert_cmpstr(localeconv()->decimal_point, ==, ",");
    bindtextdomain(GETTEXT_PACKAGE, IN_BUILD("po"));
    textdomain(GETTEXT_PACKAGE);
    g_autofree char *german = save_with_fractions();
    setlocale(LC_ALL, "C");
    g_assert_cmpstr(german, ==, english);
}

/* The command line words the first; the simulator's worker words a finding's repair. */
static void test_text_is_german(void)
{
    provide_german();
    g_autofree char *help = run_in(GERMAN, 0, "--help", NULL);
    g_assert_null(strstr(help, "Run a kernel"));
    if (!GSC_WITH_SIMULATOR)
        return;
    g_autofree char *json = run_in(ENGLISH, 1, "check sum/naive --json", NULL);
    g_autofree char *english = run_in(ENGLISH, 1, "check sum/naive", NULL);
    g_autofree char *german = run_in(GERMAN, 1, "check sum/naive", NULL);
    g_auto(GStrv) parts = g_strsplit(json, "\"repair\": \"", 2);
    g_autofree char *repair = g_utf8_substring(parts[1], 0, 20);
    assert_contains(english, repair);
    g_assert_null(strstr(german, repair));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/translations/json", test_json);
    g_test_add_func("/translations/saved-experiment", test_saved_experiment);
    g_test_add_func("/translations/text-is-german", test_text_is_german);
    g_test_add_func("/translations/catalogues", test_catalogues);
    if (GSC_WITH_SIMULATOR)
        g_test_add_func("/translations/traces", test_traces);
    return run_tests();
}
