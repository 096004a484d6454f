#include "cli/gsc-cli-commands.h"

#include "cli/gsc-cli-judge.h"

#include <glib/gi18n.h>

static void add_counts(GscJson *json, const GscLineCost *cost)
{
    gsc_json_count(json, "global_load_sectors", cost->global_load_sectors);
    gsc_json_count(json, "global_store_sectors", cost->global_store_sectors);
    gsc_json_count(json, "local_load_rounds", cost->local_load_rounds);
    gsc_json_count(json, "local_store_rounds", cost->local_store_rounds);
    gsc_json_number(json, "idle_share", GSC_TYPE_DOUBLE, gsc_line_cost_get_idle_share(cost));
}

static const char *describe_model(void)
{
    return _("This is a model of a GPU with sub-groups of 32 items, 32-byte sectors and 32 banks "
             "of 4 bytes. It knows nothing of caches.");
}

static char *write_json(const GscCli *cli, const GscTrace *trace, const char *const *notes)
{
    GscLineCost total = gsc_line_costs_add_up(trace->costs);
    GscJson *json = gsc_report_begin_json();
    gsc_json_string(json, "target", cli->operands[0]);
    gsc_json_string(json, "engine", trace->engine);
    add_counts(json, &total);
    gsc_json_open(json, "lines", '[');
    for (guint i = 0; i < trace->costs->len; i++) {
        gsc_json_open_flat(json, NULL, '{');
        gsc_json_count(json, "line", g_array_index(trace->costs, GscLineCost, i).line);
        add_counts(json, &g_array_index(trace->costs, GscLineCost, i));
        gsc_json_close(json, '}');
    }
    gsc_json_close(json, ']');
    gsc_report_add_strings(json, "notes", notes);
    return gsc_report_finish_json(json);
}

static void append_cell(GString *text, const char *cell, int width)
{
    g_string_append_printf(text, "%*s%s", MAX(width - (int)g_utf8_strlen(cell, -1), 1), "", cell);
}

static void append_row(GString *text, const GscLineCost *cost, const char *label)
{
    const guint64 counts[] = {cost->global_load_sectors, cost->global_store_sectors,
                              cost->local_load_rounds, cost->local_store_rounds};
    for (guint i = 0; i < G_N_ELEMENTS(counts); i++) {
        g_autofree char *count = g_strdup_printf("%" G_GUINT64_FORMAT, counts[i]);
        append_cell(text, counts[i] > 0 ? count : "·", 10);
    }
    g_string_append_printf(text, " %5.0f%%  %s\n", 100 * gsc_line_cost_get_idle_share(cost), label);
}

static char *write_text(const GscCli *cli, const GscTrace *trace, const char *source,
                        const char *const *notes)
{
    g_auto(GStrv) lines = g_strsplit(source, "\n", -1);
    guint n_lines = g_strv_length(lines);
    GString *text = g_string_new(NULL);
    g_string_append_printf(text, "%s · %s\n\n", cli->operands[0], _("Simulator"));
    append_cell(text, _("global sectors"), 20);
    append_cell(text, _("local rounds"), 20);
    g_string_append_c(text, '\n');
    for (guint i = 0; i < 4; i++)
        append_cell(text, i % 2 ? C_("cost", "store") : C_("cost", "load"), 10);
    append_cell(text, C_("cost", "idle"), 7);
    g_string_append_c(text, '\n');
    for (guint i = 0; i < trace->costs->len; i++) {
        const GscLineCost *cost = &g_array_index(trace->costs, GscLineCost, i);
        g_autofree char *label =
            g_strdup_printf("%4u | %s", cost->line,
                            cost->line - 1 < n_lines ? g_strstrip(lines[cost->line - 1]) : "");
        append_row(text, cost, label);
    }
    GscLineCost total = gsc_line_costs_add_up(trace->costs);
    append_row(text, &total, C_("cost", "in all"));
    for (; *notes; notes++)
        gsc_report_append_paragraph(g_string_append_c(text, '\n'), "", *notes);
    return g_string_free(text, FALSE);
}

GscExitStatus gsc_cli_cost(GscCli *cli, GError **error)
{
    g_auto(GscCliTask) task = {0};
    if (!gsc_cli_parse(cli, NULL, error) || !gsc_cli_use_simulator(cli, error) ||
        !gsc_cli_task_init(&task, cli, cli->operands[0], error))
        return GSC_EXIT_USAGE;
    task.request.cost = TRUE;
    if (!cli->names_schedule)
        task.request.schedule.kind = GSC_SCHEDULE_IN_ORDER;
    GCancellable *cancellable;
    g_autoptr(GscSeries) series = gsc_cli_judge(&task, &cancellable, error);
    if (!series)
        return GSC_EXIT_CANNOT_RUN;
    const GscTrace *trace = series->first;
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, describe_model());
    if (trace->unfinished)
        g_strv_builder_add(builder, _("The run never finished, so these counts are partial."));
    GStrv guessed = gsc_experiment_get_launch(task.experiment, 0)->guessed;
    if (guessed && *guessed)
        g_strv_builder_add(builder, _("The launch was guessed: “check” shows it."));
    g_strv_builder_addv(builder, (const char **)task.notes);
    for (guint i = 0; i < trace->notes->len; i++)
        g_strv_builder_add(builder, g_ptr_array_index(trace->notes, i));
    g_auto(GStrv) notes = g_strv_builder_end(builder);
    gsc_cli_print(
        cli->json ? write_json(cli, trace, (const char *const *)notes)
                  : write_text(cli, trace, task.experiment->source, (const char *const *)notes));
    return trace->unfinished ? GSC_EXIT_CANNOT_RUN : GSC_EXIT_CLEAN;
}
