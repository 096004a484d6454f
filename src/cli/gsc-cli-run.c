#include "cli/gsc-cli-commands.h"

#include "analysis/gsc-report.h"
#include "formats/gsc-export.h"
#include "model/gsc-limits.h"

#include <glib/gi18n.h>

GscExitStatus gsc_cli_run(GscCli *cli, GError **error)
{
    g_autofree char *runs_text = NULL;
    g_autofree char *trace_path = NULL;
    const GOptionEntry entries[] = {
        {"runs", 0, 0, G_OPTION_ARG_FILENAME, &runs_text, N_("Run this many times (default 1)"),
         "N"},
        {"trace", 0, 0, G_OPTION_ARG_FILENAME, &trace_path,
         N_("Save all that the first run recorded, as .json or .csv"), "FILE"},
        G_OPTION_ENTRY_NULL,
    };
    guint64 runs = 1;
    g_auto(GscCliTask) task = {0};
    if (!gsc_cli_parse(cli, entries, error) ||
        !gsc_cli_parse_number("--runs", runs_text, 1, GSC_MAX_RUNS, &runs, error) ||
        !gsc_cli_task_init(&task, cli, cli->operands[0], error))
        return GSC_EXIT_USAGE;
    task.request.runs = (guint)runs;
    task.request.record =
        trace_path ? GSC_RECORD_PROBES : gsc_series_choose_record(task.experiment);
    if (task.request.engine == GSC_SIMULATOR)
        task.request.check = GSC_CHECK_SCHEDULE;
    g_autoptr(GscSeries) series = gsc_cli_task_run(&task, error);
    if (!series ||
        (trace_path && !gsc_export_save(task.experiment, series->first, trace_path, error)))
        return GSC_EXIT_CANNOT_RUN;

    GscReport report = {task.target, series, (const char *const *)task.notes};
    gsc_cli_print(cli->json ? gsc_report_run_json(&report) : gsc_report_run_text(&report));
    return series->wrong_runs > 0 || series->first->findings->len > 0 ? GSC_EXIT_WRONG
                                                                      : GSC_EXIT_CLEAN;
}
