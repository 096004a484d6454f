/* What is installed beside the programs: each file is valid, and agrees with the programs. */
#include "data/tools.h"

#define MEDIA_TYPE "application/x-groupscope"

static void test_desktop_file(void)
{
    const char *path = IN_BUILD("data/" GSC_APP_ID ".desktop");
    assert_silent(RUN(0, "desktop-file-validate", "--no-hints", path));
    g_autofree char *text = read_file(path);
    assert_contains(text, "\nIcon=" GSC_APP_ID "\n");
    assert_contains(text, "\nMimeType=" MEDIA_TYPE ";" MEDIA_TYPE "-capture;\n");
}

/* Any error or warning fails, but for the want of a home page, which some versions warn of. */
static void test_metainfo(void)
{
    g_autofree char *report =
        RUN(0, "sh", "-c", "appstreamcli validate --no-net \"$0\" | grep -v url-homepage-missing",
            IN_BUILD("data/" GSC_APP_ID ".metainfo.xml"));
    assert_contains(report, "Validation");
    if (g_regex_match_simple("^ *[EW]: ", report, G_REGEX_MULTILINE, 0))
        g_error("%s", report);
}

static void test_schema(void)
{
    assert_silent(RUN(0, "glib-compile-schemas", "--strict", "--dry-run", IN_SOURCE("data")));
}

static void test_icons(void)
{
    assert_silent(RUN(0, "xmllint", "--noout", IN_SOURCE("data/icons/" GSC_APP_ID ".svg"),
                      IN_SOURCE("data/icons/" GSC_APP_ID "-symbolic.svg")));
}

static void test_media_type(void)
{
    g_autofree char *home = g_strconcat("XDG_DATA_HOME=", get_scratch(), NULL);
    assert_silent(RUN(0, "install", "-Dt", "mime/packages", IN_BUILD("data/" GSC_APP_ID ".xml")));
    assert_silent(RUN(0, "env", home, "update-mime-database", "mime"));
    g_autofree char *facts = RUN(0, "env", home, "GIO_USE_VFS=local", "gio", "info",
                                 IN_SOURCE("tests/formats/sum.groupscope"));
    assert_contains(facts, "standard::content-type: " MEDIA_TYPE "\n");
}

static void test_versions(void)
{
    g_autofree char *metainfo = read_file(IN_SOURCE("data/" GSC_APP_ID ".metainfo.xml.in"));
    g_autofree char *changelog = read_file(IN_SOURCE("debian/changelog"));
    assert_contains(metainfo, "<release version=\"" GSC_VERSION "\"");
    g_assert_true(g_str_has_prefix(changelog, "groupscope (" GSC_VERSION ")"));
}

/* What the pattern's group matches, line by line. */
static GStrv find_all(const char *pattern, const char *text)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GStrvBuilder) found = g_strv_builder_new();
    g_autoptr(GMatchInfo) match = NULL;
    g_assert_true(g_regex_match(regex, text, 0, &match));
    for (; g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_autofree char *word = g_match_info_fetch(match, 1);
        g_strv_builder_add(found, word);
    }
    return g_strv_builder_end(found);
}

/* The page's source, with plain hyphens. */
static char *read_manual(const char *path)
{
    assert_silent(RUN(0, "groff", "-man", "-Tutf8", "-ww", "-z", path));
    g_autofree char *source = read_file(path);
    GString *text = g_string_new(source);
    g_string_replace(text, "\\-", "-", 0);
    return g_string_free(text, FALSE);
}

static void assert_has_options(const char *manual, char *help)
{
    g_auto(GStrv) options = find_all("^  (?:-., )?(--(?!help-)[a-z-]+)", help);
    for (char **option = options; *option; option++)
        assert_contains(manual, *option);
    g_free(help);
}

static void test_command_line_manual(void)
{
    const char *program = IN_BUILD("groupscope-cli");
    g_autofree char *manual = read_manual(IN_SOURCE("data/groupscope-cli.1"));
    g_autofree char *help = RUN(0, program, "--help");
    g_auto(GStrv) commands = find_all("^  (?!groupscope)([a-z][a-z-]+) ", help);
    g_auto(GStrv) entries = find_all("^\\.TP\\n\\.B[IR]? ([a-z-]+)\\b", manual);
    for (char **command = commands; *command; command++) {
        g_assert_true(g_strv_contains((const char *const *)entries, *command));
        assert_has_options(manual, RUN(0, program, *command, "--help"));
    }
}

static void test_window_manual(void)
{
    g_autofree char *manual = read_manual(IN_SOURCE("data/groupscope.1"));
    assert_has_options(manual, RUN(0, IN_BUILD("groupscope"), "--help"));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/desktop/versions", test_versions);
    g_test_add_func("/desktop/manual/command-line", test_command_line_manual);
    if (WITH_GUI) {
        g_test_add_func("/desktop/manual/window", test_window_manual);
        g_test_add_func("/desktop/desktop-file", test_desktop_file);
        g_test_add_func("/desktop/metainfo", test_metainfo);
        g_test_add_func("/desktop/schema", test_schema);
        g_test_add_func("/desktop/icons", test_icons);
        g_test_add_func("/desktop/media-type", test_media_type);
    }
    return run_tests();
}
