#include "cli/gsc-cli-commands.h"

#include "marking/gsc-grade-sheet.h"
#include "marking/gsc-marker.h"

#include <glib/gi18n.h>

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
    guint n_files = g_strv_length(cli->operands) - 1;
    g_autoptr(GPtrArray) marks = g_ptr_array_new_with_free_func((GDestroyNotify)gsc_grade_free);
    for (guint i = 0; i < n_files; i++) {
        gsc_cli_show_progress(_("Marking…"), (double)i / n_files);
        g_ptr_array_add(marks, gsc_marker_mark_file(marker, files[i], NULL));
    }
    gsc_cli_print(cli->json  ? gsc_grade_sheet_to_json(exercise, files, marks)
                  : cli->csv ? gsc_grade_sheet_to_csv(files, marks)
                             : gsc_grade_sheet_to_text(files, marks));
    return gsc_grade_sheet_count_passes(marks) == n_files ? GSC_EXIT_CLEAN : GSC_EXIT_WRONG;
}
