#include "cli/gsc-cli-commands.h"

#include "analysis/watch/gsc-watch-report.h"
#include "analysis/watch/gsc-watched-program.h"
#include "cli/gsc-cli-process.h"
#include "formats/gsc-capture-file.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <unistd.h>

#define MAX_SECONDS 1000000

/* Takes what follows "--" out of the arguments, so that none of it is read as our option. */
static GStrv take_program(GscCli *cli)
{
    for (char **word = cli->argv; *word; word++) {
        if (!g_str_equal(*word, "--"))
            continue;
        GStrv program = g_strdupv(word + 1);
        for (; *word; word++)
            g_clear_pointer(word, g_free);
        return program;
    }
    return NULL;
}

static gboolean names_timeout(const GscCli *cli)
{
    for (char **word = cli->argv; *word; word++) {
        if (g_str_has_prefix(*word, "--timeout"))
            return TRUE;
    }
    return FALSE;
}

/* Found out now, not after a long run. */
static gboolean check_writable(const char *path, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(path);
    if (g_file_test(path, G_FILE_TEST_IS_DIR))
        return gsc_fail(error, GSC_ERROR_INPUT, "%s: %s", path, g_strerror(EISDIR));
    return g_access(folder, W_OK) == 0 ||
           gsc_fail(error, GSC_ERROR_INPUT, "%s: %s", folder, g_strerror(errno));
}

static void show_progress(double fraction, gpointer data)
{
    gsc_cli_show_progress(_("Checking…"), fraction);
}

GscExitStatus gsc_cli_watch(GscCli *cli, GError **error)
{
    g_autofree char *path = NULL;
    g_autofree char *seconds_text = NULL;
    const GOptionEntry entries[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &path, N_("Keep the capture in this file"),
         "FILE"},
        {"check-time", 0, 0, G_OPTION_ARG_FILENAME, &seconds_text,
         N_("The time for checking all launches (default 120)"), "SECONDS"},
        G_OPTION_ENTRY_NULL,
    };
    g_auto(GStrv) argv = take_program(cli);
    gboolean has_limit = names_timeout(cli);
    guint64 seconds = (guint64)GSC_WATCH_SECONDS;
    if (!gsc_cli_parse(cli, entries, error) ||
        !gsc_cli_parse_number("--check-time", seconds_text, 1, MAX_SECONDS, &seconds, error) ||
        (path && !check_writable(path, error)))
        return GSC_EXIT_USAGE;
    /* Without the dashes, a name is a capture, which is never run. */
    if (argv ? !argv[0] || cli->operands[0]
             : !cli->operands[0] || (!g_str_has_suffix(cli->operands[0], GSC_CAPTURE_SUFFIX) &&
                                     g_file_test(cli->operands[0], G_FILE_TEST_IS_EXECUTABLE))) {
        gsc_fail(error, GSC_ERROR_INPUT, _("Usage: %s %s [OPTION…]"), "groupscope-cli watch",
                 cli->command->usage);
        return GSC_EXIT_USAGE;
    }
    GscWatchedProgram program = {(const char *const *)argv, gsc_cli_get_environment(), NULL,
                                 has_limit ? cli->timeout : 0, cli->json};
    g_autoptr(GscCapture) capture =
        argv ? gsc_watched_program_run(&program, gsc_cli_defer_signal(), error)
             : gsc_capture_file_open(cli->operands[0], error);
    g_autofree char *output = program.output;
    g_autoptr(GError) unsaved = NULL;
    if (!capture)
        return GSC_EXIT_USAGE;
    if (path)
        gsc_capture_file_save(capture, path, &unsaved);

    g_autoptr(GscWatch) watch = gsc_watch_new(
        capture, &(GscWatchOptions){(double)seconds, show_progress}, gsc_cli_defer_signal());
    if (program.timed_out)
        g_ptr_array_insert(watch->notes, 0,
                           g_strdup_printf(_("The program was stopped after %g s."), cli->timeout));
    if (unsaved)
        g_ptr_array_insert(watch->notes, 0,
                           g_strdup_printf(_("The capture was not kept. %s"), unsaved->message));
    gsc_cli_print(cli->json ? gsc_watch_report_json(watch, output) : gsc_watch_report_text(watch));
    gsc_cli_forget_signal();
    GscExitStatus status = gsc_watch_get_exit_status(watch);
    return status == GSC_EXIT_CLEAN && (unsaved || program.timed_out) ? GSC_EXIT_CANNOT_RUN
                                                                      : status;
}
