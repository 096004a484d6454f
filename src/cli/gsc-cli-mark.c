#include "cli/gsc-cli-commands.h"

#include "analysis/gsc-report.h"
#include "marking/gsc-exercise-write.h"
#include "marking/gsc-grade-sheet.h"
#include "marking/gsc-marker.h"

#include <glib/gi18n.h>

static void show_progress(double fraction)
{
    gsc_cli_show_progress(_("Marking…"), fraction);
}

GscExitStatus gsc_cli_mark(GscCli *cli, GError **error)
{
    if (!gsc_cli_parse(cli, NULL, error))
        return GSC_EXIT_USAGE;
    g_autoptr(GscExercise) exercise = gsc_exercise_open(cli->operands[0], error);
    g_autoptr(GscMarker) marker =
        exercise ? gsc_marker_new(exercise, cli->timeout, NULL, error) : NULL;
    if (!marker)
        return GSC_EXIT_USAGE;

    const char *const *files = (const char *const *)cli->operands + 1;
    show_progress(0);
    g_autoptr(GPtrArray) grades = gsc_marker_mark_files(marker, files, show_progress);
    gsc_cli_print(cli->json  ? gsc_grade_sheet_to_json(exercise, files, grades)
                  : cli->csv ? gsc_grade_sheet_to_csv(exercise, files, grades)
                             : gsc_grade_sheet_to_text(files, grades));
    return gsc_grade_sheet_count_passes(grades) == grades->len ? GSC_EXIT_CLEAN : GSC_EXIT_WRONG;
}

GscExitStatus gsc_cli_hand_out(GscCli *cli, GError **error)
{
    g_autoptr(GscExercise) exercise =
        gsc_cli_parse(cli, NULL, error) ? gsc_exercise_open(cli->operands[0], error) : NULL;
    g_autofree char *path =
        exercise ? gsc_exercise_hand_out(exercise, cli->operands[1], cli->timeout, error) : NULL;
    if (!path)
        return GSC_EXIT_USAGE;
    g_autofree char *shown = g_filename_display_name(path);
    if (cli->json) {
        GscJson *json = gsc_report_begin_json();
        gsc_json_string(json, "file", shown);
        gsc_cli_print(gsc_report_finish_json(json));
    } else {
        gsc_cli_print(g_strdup_printf(
            _("Wrote %s. Give students its whole folder: it holds no model answer.\n"), shown));
    }
    return GSC_EXIT_CLEAN;
}
