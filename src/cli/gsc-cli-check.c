#include "cli/gsc-cli-commands.h"

#include "analysis/gsc-check.h"
#include "analysis/gsc-report-json.h"
#include "analysis/gsc-report-text.h"
#include "analysis/gsc-sweep.h"
#include "cli/gsc-cli-judge.h"

#include <glib/gi18n.h>

GscExitStatus gsc_cli_check(GscCli *cli, GError **error)
{
    gboolean sweeps = FALSE, skips_fixes = FALSE;
    const GOptionEntry entries[] = {
        {"sweep", 0, 0, G_OPTION_ARG_NONE, &sweeps,
         N_("Also try other sizes and data, and report the smallest case that fails")},
        {"no-fixes", 0, 0, G_OPTION_ARG_NONE, &skips_fixes, N_("Do not look for fixes")},
        G_OPTION_ENTRY_NULL,
    };
    g_auto(GscCliTask) task = {0};
    if (!gsc_cli_parse(cli, entries, error) || !gsc_cli_use_simulator(cli, error) ||
        !gsc_cli_task_init(&task, cli, cli->operands[0], error))
        return GSC_EXIT_USAGE;
    task.request.check = cli->names_schedule ? GSC_CHECK_SCHEDULE : GSC_CHECK_ALL;
    task.request.sample = TRUE;
    g_autoptr(GscSweep) sweep =
        sweeps ? gsc_sweep_run(task.target, cli->timeout, NULL, error) : NULL;
    if (sweeps && !sweep)
        return GSC_EXIT_CANNOT_RUN;
    gboolean has_case = sweep && sweep->failure;
    /* The rest of the report is then about that case. */
    if (has_case && sweep->failure->experiment && sweep->failure->trace)
        task.request.experiment = sweep->failure->experiment;
    GCancellable *cancellable;
    g_autoptr(GscSeries) series = gsc_cli_judge(&task, &cancellable, error);
    if (!series)
        return GSC_EXIT_CANNOT_RUN;

    g_auto(GscReport) report = {task.target, series, (const char *const *)task.notes, TRUE};
    gsc_report_explain(&report, &task.request, cancellable);
    if (!skips_fixes)
        gsc_report_find_fixes(&report, &task.request, cancellable);
    if (cli->json) {
        GscJson *json = gsc_report_begin_json();
        gsc_report_add_json(json, &report);
        if (sweep)
            gsc_sweep_add_json(json, sweep);
        gsc_cli_print(gsc_report_finish_json(json));
    } else {
        g_autofree char *swept = sweep ? gsc_sweep_describe(sweep) : NULL;
        g_auto(GStrv) lines = g_strsplit(swept ? swept : "", "\n", -1);
        GString *text = g_string_new(NULL);
        for (char **line = lines; *line; line++)
            gsc_report_append_paragraph(text, "", *line);
        g_autofree char *checked = gsc_report_write_text(&report);
        gsc_cli_print(g_string_free(
            g_string_append(g_string_append(text, sweep ? "\n" : ""), checked), FALSE));
    }
    if (has_case || series->first->findings->len > 0 || series->verdict.answer == GSC_ANSWER_WRONG)
        return GSC_EXIT_WRONG;
    return series->first->checked && !series->first->sampled ? GSC_EXIT_CLEAN : GSC_EXIT_CANNOT_RUN;
}
