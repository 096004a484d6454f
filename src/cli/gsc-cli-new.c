#include "cli/gsc-cli-new.h"

#include "analysis/gsc-report.h"
#include "lessons/gsc-lesson-write.h"
#include "marking/gsc-exercise-write.h"

#include <glib/gi18n.h>

/* As a word for the shell. A bare name could be taken for a bundled one. */
static char *make_word(const char *path)
{
    g_autofree char *shown = g_filename_display_name(path);
    g_autofree char *word = g_strconcat(strchr(shown, '/') ? "" : "./", shown, NULL);
    return g_regex_match_simple("^[\\w./-]+$", word, 0, 0) ? g_strdup(word) : g_shell_quote(word);
}

/* Each returns the commands to try next, or NULL. */
static char *write_lesson(const char *folder, GError **error)
{
    if (!gsc_lesson_write_example(folder, error))
        return NULL;
    g_autofree char *word = make_word(folder);
    return g_strdup_printf("  groupscope %s\n"
                           "  groupscope-cli check %s/naive\n"
                           "  groupscope-cli render %s -o lesson.pdf\n",
                           word, word, word);
}

static char *write_exercise(const char *folder, GError **error)
{
    g_autofree char *path = gsc_exercise_write_example(folder, error);
    if (!path)
        return NULL;
    g_autofree char *file = make_word(path);
    g_autofree char *word = make_word(folder);
    return g_strdup_printf("  groupscope-cli mark %s %s/model.cl %s/starter.cl\n"
                           "  groupscope-cli hand-out %s students\n",
                           file, word, word, file);
}

GscExitStatus gsc_cli_new(GscCli *cli, GError **error)
{
    static const char *const kinds[] = {"lesson", "exercise", NULL};
    if (!gsc_cli_parse(cli, NULL, error))
        return GSC_EXIT_USAGE;
    const char *kind = cli->operands[0];
    if (!g_strv_contains(kinds, kind)) {
        g_autofree char *message = g_strdup_printf(_("There is no example of “%s”."), kind);
        gsc_fail_with_choices(error, GSC_ERROR_INPUT, message, kinds);
        return GSC_EXIT_USAGE;
    }
    g_autofree char *folder = g_strdup(cli->operands[1]);
    for (gsize end = strlen(folder); end > 1 && folder[end - 1] == '/'; end--)
        folder[end - 1] = '\0';
    g_autofree char *commands =
        g_str_equal(kind, "lesson") ? write_lesson(folder, error) : write_exercise(folder, error);
    if (!commands)
        return GSC_EXIT_USAGE;
    if (cli->json) {
        g_autofree char *shown = g_filename_display_name(folder);
        GscJson *json = gsc_report_begin_json();
        gsc_json_string(json, "folder", shown);
        gsc_cli_print(gsc_report_finish_json(json));
    } else {
        gsc_cli_print(g_strconcat(_("The example is written. Try it, then make it your own:"),
                                  "\n\n", commands, NULL));
    }
    return GSC_EXIT_CLEAN;
}
