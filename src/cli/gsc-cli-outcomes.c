#include "cli/gsc-cli-commands.h"

#include "analysis/gsc-outcomes.h"
#include "base/gsc-numbers.h"
#include "cli/gsc-cli-judge.h"
#include "formats/gsc-moves-text.h"

#include <glib/gi18n.h>

#define MAX_SHOWN 40
#define MAX_SHOWN_VALUES 16

static char *write_json(const GscCli *cli, const GscCliTask *task, const GscOutcomes *outcomes)
{
    GscJson *json = gsc_report_begin_json();
    gsc_json_string(json, "target", cli->operands[0]);
    gsc_json_string(json, "engine", "simulator");
    gsc_json_boolean(json, "complete", outcomes->complete);
    gsc_json_open(json, "outcomes", '[');
    for (guint i = 0; i < outcomes->possible->len; i++) {
        const GscPossible *possible = &g_array_index(outcomes->possible, GscPossible, i);
        g_autofree char *schedule =
            gsc_moves_text_write(&(GscMoveList){possible->trace->schedule, possible->trace->moves});
        gsc_json_open(json, NULL, '{');
        gsc_report_add_answer(json, possible->answer);
        gsc_report_add_measure(json, outcomes->measure, possible->value);
        gsc_json_count(json, "runs", 1);
        gsc_json_count(json, "first_run", i);
        gsc_report_add_outputs(json, task->experiment, possible->trace);
        gsc_json_string(json, "schedule", schedule);
        gsc_json_close(json, '}');
    }
    gsc_json_close(json, ']');
    gsc_report_add_strings(json, "notes", (const char *const *)task->notes);
    return gsc_report_finish_json(json);
}

static void append_outcome(GString *text, const GscExperiment *experiment,
                           const GscPossible *possible)
{
    g_string_append(text, " ");
    gsize most = MAX(MAX_SHOWN_VALUES / MAX(experiment->outputs->len, 1), 1);
    for (guint i = 0; i < experiment->outputs->len; i++) {
        const GscArray *values = gsc_trace_get_output(possible->trace, i);
        g_autofree char *shown = gsc_numbers_format(values, 0, MIN(values->length, most));
        g_string_append_printf(text, "%s %s = %s%s", i > 0 ? " ·" : "",
                               gsc_experiment_get_output(experiment, i)->name, shown,
                               values->length > most ? " …" : "");
    }
    if (possible->answer != GSC_ANSWER_UNKNOWN)
        g_string_append_printf(text, " · %s", gsc_answer_describe(possible->answer, TRUE));
    g_string_append_c(text, '\n');
}

static char *write_text(const GscCli *cli, const GscCliTask *task, const GscOutcomes *outcomes)
{
    guint count = outcomes->possible->len;
    GString *text = g_string_new(NULL);
    g_string_append_printf(text, "%s · %s\n", cli->operands[0], _("Simulator"));
    g_string_append_printf(text,
                           outcomes->complete
                               ? ngettext("%u result, and no order gives another",
                                          "%u results, and no order gives another", count)
                               : ngettext("%u result so far; the search was cut short",
                                          "%u results so far; the search was cut short", count),
                           count);
    g_string_append(text, "\n\n");
    for (guint i = 0; i < count; i++) {
        if (i < MAX_SHOWN / 2 || i + MAX_SHOWN / 2 >= count)
            append_outcome(text, task->experiment,
                           &g_array_index(outcomes->possible, GscPossible, i));
        else if (i == MAX_SHOWN / 2)
            g_string_append(text, "  …\n");
    }
    if (!outcomes->complete)
        gsc_report_append_paragraph(g_string_append_c(text, '\n'), "",
                                    _("Try a smaller launch, or a larger budget with --states."));
    if (count > 1)
        gsc_report_append_paragraph(
            g_string_append_c(text, '\n'), "",
            _("With --json, each result has a schedule that “run --replay” follows."));
    for (char **note = task->notes; *note; note++)
        gsc_report_append_paragraph(g_string_append_c(text, '\n'), "", *note);
    return g_string_free(text, FALSE);
}

GscExitStatus gsc_cli_outcomes(GscCli *cli, GError **error)
{
    g_autofree char *states_text = NULL;
    const GOptionEntry entries[] = {
        {"states", 0, 0, G_OPTION_ARG_FILENAME, &states_text,
         N_("Search at most this many states (default 200000)"), "N"},
        G_OPTION_ENTRY_NULL,
    };
    guint64 states = GSC_OUTCOMES_STATES;
    g_auto(GscCliTask) task = {0};
    if (!gsc_cli_parse(cli, entries, error) ||
        !gsc_cli_parse_number("--states", states_text, 1, G_MAXINT32, &states, error) ||
        !gsc_cli_use_simulator(cli, error) ||
        !gsc_cli_task_init(&task, cli, cli->operands[0], error))
        return GSC_EXIT_USAGE;
    task.request.max_states = states;
    g_autoptr(GscOutcomes) outcomes = gsc_outcomes_find(&task.request, NULL, error);
    if (!outcomes)
        return GSC_EXIT_CANNOT_RUN;
    gsc_cli_print(cli->json ? write_json(cli, &task, outcomes) : write_text(cli, &task, outcomes));
    for (guint i = 0; i < outcomes->possible->len; i++) {
        GscAnswer answer = g_array_index(outcomes->possible, GscPossible, i).answer;
        if (answer == GSC_ANSWER_WRONG || answer == GSC_ANSWER_NONE)
            return GSC_EXIT_WRONG;
    }
    return GSC_EXIT_CLEAN;
}
