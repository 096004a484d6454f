#include "cli/gsc-cli-commands.h"

#include "analysis/gsc-report.h"
#include "cli/gsc-cli-exhibit.h"
#include "cli/gsc-cli-handout.h"
#include "draw/gsc-image-export.h"

#include <glib/gi18n.h>

typedef struct {
    GscCliTask task;
    GscCliExhibit exhibit;
} Side;

static void side_clear(Side *self)
{
    gsc_cli_exhibit_clear(&self->exhibit);
    gsc_cli_task_clear(&self->task);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Side, side_clear)

static gboolean prepare(Side *self, GscCli *cli, const char *target, gboolean order, GError **error)
{
    return gsc_cli_task_init(&self->task, cli, target, error) &&
           gsc_cli_exhibit_init(&self->exhibit, &self->task.request,
                                gsc_target_get_variant(self->task.target), order, error);
}

/* A pass is a launch or, in a grid that one launch makes, a stretch between barriers. */
static guint find_pass(const GscSlide *slide, guint pass)
{
    guint step = 0;
    for (guint p = 0; p < slide->n_panels; p++) {
        const GscDiagram *diagram = slide->panels[p].diagram;
        gboolean by_barriers = diagram->grids && diagram->launches->len == 1;
        step = MAX(step, by_barriers ? pass : gsc_diagram_find_step(diagram, pass));
    }
    return step;
}

static gboolean render_targets(GscCli *cli, const char *path, GscSlide *slide, const guint64 *pass,
                               gboolean order, GError **error)
{
    g_auto(Side) left = {0};
    g_auto(Side) right = {0};
    Side *sides[] = {&left, &right};
    for (guint i = 0; i < G_N_ELEMENTS(sides) && cli->operands[i]; i++) {
        if (!prepare(sides[i], cli, cli->operands[i], order, error))
            return FALSE;
        slide->panels[slide->n_panels++] = sides[i]->exhibit.panel;
        const GscLesson *lesson = gsc_target_get_lesson(sides[i]->task.target);
        slide->heading = lesson && lesson == gsc_target_get_lesson(left.task.target)
                             ? _(lesson->question)
                             : NULL;
    }
    if (pass)
        slide->step = find_pass(slide, (guint)*pass);
    return gsc_slide_export(slide, path, error);
}

/* Drawing a wrong answer is what the command is for, so a picture that was written is a success. */
GscExitStatus gsc_cli_render(GscCli *cli, GError **error)
{
    g_autofree char *path = NULL;
    g_autofree char *pass_text = NULL;
    g_autofree char *step_text = NULL;
    gboolean dark = FALSE, order = FALSE;
    const GOptionEntry entries[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &path,
         N_("The file to write: .png, .svg, or .pdf with a page for each barrier and launch"),
         "FILE"},
        {"pass", 0, 0, G_OPTION_ARG_STRING, &pass_text,
         N_("Draw a PNG or SVG as it stands after this pass"), "N"},
        {"step", 0, 0, G_OPTION_ARG_STRING, &step_text,
         N_("The same for the Nth page of the PDF: a barrier, or the end of a launch"), "N"},
        {"start-order", 0, 0, G_OPTION_ARG_NONE, &order,
         N_("Draw the order in which the groups started"), NULL},
        {"dark", 0, 0, G_OPTION_ARG_NONE, &dark, N_("Use dark colours"), NULL},
        G_OPTION_ENTRY_NULL,
    };
    guint64 pass = G_MAXUINT, step = G_MAXUINT;
    if (!gsc_cli_parse(cli, entries, error) ||
        !gsc_cli_parse_number("--pass", pass_text, 0, G_MAXUINT, &pass, error) ||
        !gsc_cli_parse_number("--step", step_text, 0, G_MAXUINT, &step, error))
        return GSC_EXIT_USAGE;
    if (!path) {
        gsc_fail(error, GSC_ERROR_INPUT, _("Name the file to write, as in -o picture.png."));
        return GSC_EXIT_USAGE;
    }
    if (!gsc_image_export_check_name(path, error))
        return GSC_EXIT_USAGE;

    const char *name = cli->operands[0];
    const GscTheme *theme = gsc_theme_get(dark);
    if (!cli->operands[1] && (gsc_lesson_is_path(name) || gsc_lesson_find(name, NULL))
            ? !gsc_cli_render_lesson(cli, name, path, theme, error)
            : !render_targets(cli, path, &(GscSlide){.theme = theme, .step = (double)step},
                              pass_text ? &pass : NULL, order, error))
        return GSC_EXIT_USAGE;
    if (cli->json) {
        g_autofree char *file = g_filename_display_name(path);
        GscJson *json = gsc_report_begin_json();
        gsc_json_string(json, "file", file);
        gsc_cli_print(gsc_report_finish_json(json));
    }
    return GSC_EXIT_CLEAN;
}
