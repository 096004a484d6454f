#include "cli/gsc-cli-new.h"

#include "analysis/gsc-report.h"
#include "lessons/gsc-lesson-write.h"

#include <glib/gi18n.h>

GscExitStatus gsc_cli_new(GscCli *cli, GError **error)
{
    static const char *const kinds[] = {"lesson", NULL};
    if (!gsc_cli_parse(cli, NULL, error))
        return GSC_EXIT_USAGE;
    const char *kind = cli->operands[0], *folder = cli->operands[1];
    if (!g_strv_contains(kinds, kind)) {
        g_autofree char *message = g_strdup_printf(_("There is no example of “%s”."), kind);
        gsc_fail_with_choices(error, GSC_ERROR_INPUT, message, kinds);
        return GSC_EXIT_USAGE;
    }
    if (!gsc_lesson_write_example(folder, error))
        return GSC_EXIT_USAGE;
    g_autofree char *shown = g_filename_display_name(folder);
    if (cli->json) {
        GscJson *json = gsc_report_begin_json();
        gsc_json_string(json, "folder", shown);
        gsc_cli_print(gsc_report_finish_json(json));
        return GSC_EXIT_CLEAN;
    }
    /* A bare name could be taken for a bundled one. */
    g_autofree char *path = g_strconcat(strchr(shown, '/') ? "" : "./", shown, NULL);
    g_autofree char *word =
        g_regex_match_simple("^[\\w./-]+$", path, 0, 0) ? g_strdup(path) : g_shell_quote(path);
    gsc_cli_print(g_strdup_printf("%s\n\n"
                                  "  groupscope %s\n"
                                  "  groupscope-cli check %s/naive\n"
                                  "  groupscope-cli render %s -o lesson.pdf\n",
                                  _("The example is written. Try it, then make it your own:"), word,
                                  word, word));
    return GSC_EXIT_CLEAN;
}
