#include "cli/gsc-cli-commands.h"

#include "analysis/gsc-bench-kernel.h"
#include "analysis/gsc-bench.h"
#include "model/gsc-limits.h"

#include <glib/gi18n.h>

static void show_progress(const GscLadder *ladder, const GscRung *rung, double fraction,
                          gpointer data)
{
    gsc_cli_show_progress(ladder ? _(ladder->title) : _("Running…"), fraction);
}

/* A ladder's rung comes before a lesson's variant of the same name. */
static gboolean names_targets(const GscCli *cli)
{
    const char *name = cli->operands[0];
    const GscRung *rung = NULL;
    if (!name || cli->operands[1])
        return name != NULL;
    if (gsc_ladder_find(name, &rung, NULL))
        return FALSE;
    g_autofree char *front = g_strndup(name, strcspn(name, "/"));
    const GscLesson *lesson = name[strlen(front)] ? gsc_lesson_find(front, NULL) : NULL;
    if (lesson && gsc_lesson_find_variant(lesson, name + strlen(front) + 1, NULL))
        return TRUE;
    return strchr(name, '.') || (strchr(name, '/') && !gsc_ladder_find(front, &rung, NULL));
}

static gboolean states_anything(const GscStatement *statement)
{
    return memcmp(statement, &(GscStatement){0}, sizeof *statement) != 0;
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
    if (!names_targets(cli) && states_anything(&cli->statement))
        return gsc_fail(
            error, GSC_ERROR_INPUT,
            _("A ladder takes only --size and --runs. Name a file to state its launch."));
    if (!cli->operands[0] || names_targets(cli))
        return !size || gsc_fail(error, GSC_ERROR_INPUT,
                                 _("--size needs a benchmark, as in “bench sum --size 1000000”."));
    options->ladder = gsc_ladder_find(cli->operands[0], &options->rung, error);
    return options->ladder && gsc_cli_parse_number("--size", size, 1, options->ladder->last_size,
                                                   &options->size, error);
}

static GscExitStatus bench_targets(GscCli *cli, guint runs, GError **error)
{
    g_autoptr(GPtrArray) kernels =
        g_ptr_array_new_with_free_func((GDestroyNotify)gsc_bench_kernel_free);
    GscExitStatus status = GSC_EXIT_CLEAN;
    for (char **name = cli->operands; *name; name++) {
        gsc_cli_show_progress(_("Running…"), (double)kernels->len / g_strv_length(cli->operands));
        g_autoptr(GscTarget) target = gsc_target_open(*name, &cli->statement, NULL, error);
        GscBenchKernel *kernel =
            target ? gsc_bench_kernel_new(target, cli->engine, runs, cli->timeout, NULL, error)
                   : NULL;
        if (!kernel)
            return GSC_EXIT_CANNOT_RUN;
        g_ptr_array_add(kernels, kernel);
        if (gsc_bench_kernel_is_faulty(kernel))
            status = GSC_EXIT_WRONG;
        else if (!kernel->timed && status == GSC_EXIT_CLEAN)
            status = GSC_EXIT_CANNOT_RUN;
    }
    gsc_cli_print((cli->json  ? gsc_bench_kernels_to_json
                   : cli->csv ? gsc_bench_kernels_to_csv
                              : gsc_bench_kernels_to_text)(kernels, cli->engine));
    return status;
}

GscExitStatus gsc_cli_bench(GscCli *cli, GError **error)
{
    GscBenchOptions options = {0};
    if (!read_options(cli, &options, error) || !gsc_cli_get_engine(cli, error))
        return GSC_EXIT_USAGE;
    if (names_targets(cli))
        return bench_targets(cli, options.runs > 0 ? options.runs : GSC_BENCH_KERNEL_RUNS, error);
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
