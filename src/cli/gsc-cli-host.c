#include "cli/gsc-cli-commands.h"

#include "analysis/gsc-report-parts.h"
#include "base/gsc-text.h"
#include "formats/gsc-host.h"

#include <glib/gi18n.h>

GscExitStatus gsc_cli_host(GscCli *cli, GError **error)
{
    g_autofree char *path = NULL;
    const GOptionEntry entries[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &path, N_("The C file to write, else stdout"),
         "FILE"},
        G_OPTION_ENTRY_NULL,
    };
    g_auto(GscCliTask) task = {0};
    if (!gsc_cli_parse(cli, entries, error) ||
        !gsc_cli_task_init(&task, cli, cli->operands[0], error))
        return GSC_EXIT_USAGE;
    if (path && !g_str_has_suffix(path, ".c")) {
        gsc_fail(error, GSC_ERROR_INPUT, _("The host program's name must end in .c, unlike “%s”."),
                 path);
        return GSC_EXIT_USAGE;
    }
    g_autofree char *program = gsc_host_write_program(task.experiment, error);
    if (!program || (path && !gsc_text_save(path, program, error)))
        return GSC_EXIT_USAGE;
    if (cli->json) {
        GscJson *json = gsc_report_begin_json();
        gsc_json_string(json, path ? "file" : "source", path ? path : program);
        gsc_cli_print(gsc_report_finish_json(json));
    } else if (!path) {
        gsc_cli_print(g_steal_pointer(&program));
    }
    return GSC_EXIT_CLEAN;
}
