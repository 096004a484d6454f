#include "cli/gsc-cli-judge.h"

#include "analysis/gsc-check.h"
#include "cli/gsc-cli-process.h"

#include <glib/gi18n.h>

typedef struct {
    guint done, runs;
} Count;

gboolean gsc_cli_use_simulator(GscCli *cli, GError **error)
{
    if (!cli->on)
        cli->on = g_strdup("simulator");
    return g_ascii_strcasecmp(cli->on, "simulator") == 0 ||
           gsc_fail(error, GSC_ERROR_INPUT,
                    _("Only the simulator can check a kernel. Use “run” on a device."));
}

static void show_progress(GscProgress progress, gpointer data)
{
    const Count *count = data;
    gsc_cli_show_progress(progress.stage == GSC_STAGE_BUILDING ? _("Building…") : _("Running…"),
                          (count->done + progress.fraction) / count->runs);
}

static void count_run(GscTrace *trace, guint run, gpointer data)
{
    ((Count *)data)->done = run + 1;
    show_progress((GscProgress){GSC_STAGE_RUNNING, 0}, data);
}

GscSeries *gsc_cli_judge(const GscCliTask *task, GCancellable **cancellable, GError **error)
{
    Count count = {0, task->request.runs};
    *cancellable = gsc_cli_defer_signal();
    return gsc_check_run(&task->request, &(GscListener){show_progress, count_run, &count},
                         *cancellable, error);
}
