#include "cli/gsc-cli-commands.h"

#include "analysis/gsc-report.h"

#include <glib/gi18n.h>

static gboolean use_simulator(GscCli *cli, GError **error)
{
    if (!cli->on)
        cli->on = g_strdup("simulator");
    return g_ascii_strcasecmp(cli->on, "simulator") == 0 ||
           gsc_fail(error, GSC_ERROR_INPUT,
                    _("Only the simulator can check a kernel. Use “run” on a device."));
}

GscExitStatus gsc_cli_check(GscCli *cli, GError **error)
{
    g_auto(GscCliTask) task = {0};
    if (!gsc_cli_parse(cli, NULL, error) || !use_simulator(cli, error) ||
        !gsc_cli_task_init(&task, cli, cli->operands[0], error))
        return GSC_EXIT_USAGE;
    task.request.check = cli->names_schedule ? GSC_CHECK_SCHEDULE : GSC_CHECK_ALL;
    g_autoptr(GscSeries) series = gsc_cli_task_run(&task, error);
    if (!series)
        return GSC_EXIT_CANNOT_RUN;

    GscReport report = {task.target, series, (const char *const *)task.notes};
    gsc_cli_print(cli->json ? gsc_report_check_json(&report) : gsc_report_check_text(&report));
    if (series->first->findings->len > 0 || series->verdict.answer == GSC_ANSWER_WRONG)
        return GSC_EXIT_WRONG;
    return series->first->checked ? GSC_EXIT_CLEAN : GSC_EXIT_CANNOT_RUN;
}
