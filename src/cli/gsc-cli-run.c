#include "cli/gsc-cli-commands.h"

#include "analysis/gsc-check.h"
#include "analysis/gsc-report-json.h"
#include "analysis/gsc-report-text.h"
#include "base/gsc-text.h"
#include "cli/gsc-cli-judge.h"
#include "formats/gsc-export.h"
#include "formats/gsc-moves-text.h"
#include "model/gsc-limits.h"

#include <glib/gi18n.h>

static gboolean load_moves(GscMoveList *moves, const char *path, GError **error)
{
    g_autofree char *text = gsc_text_load(path, GSC_MAX_SOURCE_BYTES, error);
    if (!text)
        return FALSE;
    if (gsc_moves_text_read(moves, text, error))
        return TRUE;
    gsc_text_prefix_error(error, path);
    return FALSE;
}

GscExitStatus gsc_cli_run(GscCli *cli, GError **error)
{
    g_autofree char *runs_text = NULL;
    g_autofree char *trace_path = NULL;
    g_autofree char *moves_path = NULL;
    const GOptionEntry entries[] = {
        {"runs", 0, 0, G_OPTION_ARG_FILENAME, &runs_text, N_("Run this many times (default 1)"),
         "N"},
        {"trace", 0, 0, G_OPTION_ARG_FILENAME, &trace_path,
         N_("Save all that the first run recorded, as .json or .csv"), "FILE"},
        {"replay", 0, 0, G_OPTION_ARG_FILENAME, &moves_path,
         N_("Follow a schedule written as text, such as one from “outcomes”"), "FILE"},
        G_OPTION_ENTRY_NULL,
    };
    guint64 runs = 1;
    g_auto(GscMoveList) moves = {0};
    g_auto(GscCliTask) task = {0};
    if (!gsc_cli_parse(cli, entries, error) ||
        !gsc_cli_parse_number("--runs", runs_text, 1, GSC_MAX_RUNS, &runs, error) ||
        (moves_path &&
         (!gsc_cli_use_simulator(cli, error) || !load_moves(&moves, moves_path, error))) ||
        !gsc_cli_task_init(&task, cli, cli->operands[0], error))
        return GSC_EXIT_USAGE;
    task.request.runs = (guint)runs;
    task.request.record = trace_path ? GSC_RECORD_ACCESSES : GSC_RECORD_PASSES;
    if (task.request.engine == GSC_SIMULATOR)
        task.request.check = GSC_CHECK_SCHEDULE;
    if (moves_path) {
        task.request.schedule = moves.schedule;
        task.request.moves = moves.moves;
    }
    GCancellable *cancellable;
    g_autoptr(GscSeries) series = gsc_cli_judge(&task, &cancellable, error);
    if (!series ||
        (trace_path && !gsc_export_save(task.experiment, series->first, trace_path, error)))
        return GSC_EXIT_CANNOT_RUN;

    g_auto(GscReport) report = {task.target, series, (const char *const *)task.notes};
    gsc_report_explain(&report, &task.request, cancellable);
    if (cli->json) {
        gsc_report_find_fixes(&report, &task.request, cancellable);
        GscJson *json = gsc_report_begin_json();
        gsc_report_add_json(json, &report);
        gsc_cli_print(gsc_report_finish_json(json));
    } else {
        gsc_cli_print(gsc_report_write_text(&report));
    }
    return gsc_check_failed(series) ? GSC_EXIT_WRONG : GSC_EXIT_CLEAN;
}
