#include "cli/gsc-cli-commands.h"

#include "analysis/gsc-bench.h"
#include "model/gsc-limits.h"

#include <glib/gi18n.h>

static void show_progress(const GscLadder *ladder, const GscRung *rung, double fraction,
                          gpointer data)
{
    gsc_cli_show_progress(ladder ? _(ladder->title) : _("Running…"), fraction);
}

static gboolean read_options(GscCli *cli, GscBenchOptions *options, GError **error)
{
    g_autofree char *size = NULL;
    g_autofree char *runs_text = NULL;
    const GOptionEntry entries[] = {
        {"size", 0, 0, G_OPTION_ARG_FILENAME, &size, N_("Measure one size instead of a sweep"),
         "N"},
        {"runs", 0, 0, G_OPTION_ARG_FILENAME, &runs_text, N_("Runs for each point"), "N"},
        G_OPTION_ENTRY_NULL,
    };
    guint64 runs = 0;
    if (!gsc_cli_parse(cli, entries, error) ||
        !gsc_cli_parse_number("--runs", runs_text, 1, GSC_MAX_RUNS, &runs, error))
        return FALSE;
    options->runs = (guint)runs;
    options->timeout = cli->timeout;
    if (!cli->operands[0])
        return !size || gsc_fail(error, GSC_ERROR_INPUT,
                                 _("--size needs a benchmark, as in “bench sum --size 1000000”."));
    options->ladder = gsc_ladder_find(cli->operands[0], &options->rung, error);
    return options->ladder && gsc_cli_parse_number("--size", size, 1, options->ladder->last_size,
                                                   &options->size, error);
}

GscExitStatus gsc_cli_bench(GscCli *cli, GError **error)
{
    GscBenchOptions options = {0};
    if (!read_options(cli, &options, error) || !gsc_cli_get_engine(cli, error))
        return GSC_EXIT_USAGE;
    g_autoptr(GscBench) bench = gsc_bench_new(cli->engine);
    if (!gsc_bench_run(bench, options, &(GscBenchListener){show_progress}, NULL, error))
        return GSC_EXIT_CANNOT_RUN;
    if (cli->json)
        gsc_cli_print(gsc_bench_to_json(bench));
    else
        gsc_cli_print(cli->csv ? gsc_bench_to_csv(bench) : gsc_bench_to_text(bench));
    for (guint i = 0; i < bench->points->len; i++) {
        const GscBenchPoint *point = g_ptr_array_index(bench->points, i);
        if (!point->skipped && !point->right)
            return GSC_EXIT_WRONG;
    }
    return GSC_EXIT_CLEAN;
}
