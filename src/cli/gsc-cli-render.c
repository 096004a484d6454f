#include "cli/gsc-cli.h"

#include <glib/gi18n.h>

GscExitStatus gsc_cli_render(GscCli *cli, GError **error)
{
    g_autofree char *path = NULL;
    const GOptionEntry entries[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &path, N_("The picture's file"), "FILE"},
        G_OPTION_ENTRY_NULL,
    };
    if (!gsc_cli_parse(cli, entries, error))
        return GSC_EXIT_USAGE;
    for (guint i = 0; cli->operands[i]; i++) {
        g_auto(GscCliTask) task = {0};
        if (!gsc_cli_task_init(&task, cli, cli->operands[i], error))
            return GSC_EXIT_USAGE;
        task.request.record = GSC_RECORD_PROBES;
        g_autoptr(GscSeries) series = gsc_cli_task_run(&task, error);
        if (!series)
            return GSC_EXIT_CANNOT_RUN;
    }
    gsc_fail(error, GSC_ERROR_UNSUPPORTED, "Pictures cannot be drawn yet.");
    return GSC_EXIT_CANNOT_RUN;
}
