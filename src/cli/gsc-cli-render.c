#include "cli/gsc-cli-commands.h"

#include "analysis/gsc-report.h"
#include "draw/gsc-headline.h"
#include "draw/gsc-image-export.h"
#include "draw/gsc-slide.h"

#include <glib/gi18n.h>

#define CHECK_SECONDS 20.0

/* One target, run and ready to be drawn. */
typedef struct {
    GscCliTask task;
    GscSeries *series;
    GscTrace *checked;
    GscPicture *picture;
} Exhibit;

static void exhibit_clear(Exhibit *self)
{
    g_clear_pointer(&self->picture, gsc_picture_free);
    g_clear_pointer(&self->checked, gsc_trace_unref);
    g_clear_pointer(&self->series, gsc_series_free);
    gsc_cli_task_clear(&self->task);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Exhibit, exhibit_clear)

static gboolean prepare(Exhibit *self, GscCli *cli, const char *target, gboolean order,
                        GError **error)
{
    if (!gsc_cli_task_init(&self->task, cli, target, error))
        return FALSE;
    GscExperiment *experiment = self->task.experiment;
    self->task.request.record = GSC_RECORD_PROBES;
    self->series = gsc_cli_task_run(&self->task, error);
    if (!self->series)
        return FALSE;
    GscTrace *trace = self->series->first;
    self->picture =
        order ? gsc_picture_new_order(experiment, trace) : gsc_picture_new(experiment, trace);
    if (!self->picture)
        return gsc_fail(error, GSC_ERROR_INPUT,
                        _("“%s” does not record the order in which its groups start."), target);
    /* A check that cannot be made reads "Not checked" in the picture. */
    GscRequest check = gsc_request_new(experiment, GSC_SIMULATOR);
    check.check = GSC_CHECK_ALL;
    check.timeout = MIN(cli->timeout, CHECK_SECONDS);
    self->checked = gsc_engine_run(&check, NULL, NULL, NULL);
    return TRUE;
}

static GscPanel make_panel(const Exhibit *self)
{
    const GscVariant *variant = self->task.target->variant;
    return (GscPanel){
        .title = variant ? _(variant->title) : self->task.experiment->title,
        .explanation = variant ? _(variant->explanation) : NULL,
        .experiment = self->task.experiment,
        .trace = self->series->first,
        .checked = self->checked,
        .sound = variant ? variant->sound : gsc_check_is_clean(self->checked),
        .picture = self->picture,
        .viewport = GSC_VIEWPORT_WHOLE,
    };
}

/* Drawing a wrong answer is what the command is for, so a picture that was written is a success. */
GscExitStatus gsc_cli_render(GscCli *cli, GError **error)
{
    g_autofree char *path = NULL;
    g_autofree char *pass_text = NULL;
    gboolean dark = FALSE, order = FALSE;
    const GOptionEntry entries[] = {
        {"output", 'o', 0, G_OPTION_ARG_FILENAME, &path,
         N_("The file to write: .png, .svg, or .pdf with a page for each pass"), "FILE"},
        {"pass", 0, 0, G_OPTION_ARG_STRING, &pass_text,
         N_("Draw a PNG or SVG as it stands after this pass"), "N"},
        {"start-order", 0, 0, G_OPTION_ARG_NONE, &order,
         N_("Draw the order in which the groups started"), NULL},
        {"dark", 0, 0, G_OPTION_ARG_NONE, &dark, N_("Use dark colours"), NULL},
        G_OPTION_ENTRY_NULL,
    };
    guint64 pass = G_MAXUINT;
    if (!gsc_cli_parse(cli, entries, error) ||
        !gsc_cli_parse_number("--pass", pass_text, 0, G_MAXUINT, &pass, error))
        return GSC_EXIT_USAGE;
    if (!path) {
        gsc_fail(error, GSC_ERROR_INPUT, _("Name the file to write, as in -o picture.png."));
        return GSC_EXIT_USAGE;
    }
    if (!gsc_image_export_check_name(path, error))
        return GSC_EXIT_USAGE;

    g_auto(Exhibit) left = {0};
    g_auto(Exhibit) right = {0};
    Exhibit *exhibits[] = {&left, &right};
    GscSlide slide = {.theme = gsc_theme_get(dark), .step = (double)pass};
    for (guint i = 0; i < G_N_ELEMENTS(exhibits) && cli->operands[i]; i++) {
        if (!prepare(exhibits[i], cli, cli->operands[i], order, error))
            return GSC_EXIT_CANNOT_RUN;
        slide.panels[slide.n_panels++] = make_panel(exhibits[i]);
        const GscLesson *lesson = exhibits[i]->task.target->lesson;
        slide.heading = lesson && lesson == left.task.target->lesson ? _(lesson->question) : NULL;
    }
    if (!gsc_slide_export(&slide, path, error))
        return GSC_EXIT_USAGE;
    if (cli->json) {
        g_autofree char *name = g_filename_display_name(path);
        GscJson *json = gsc_report_begin_json();
        gsc_json_string(json, "file", name);
        gsc_cli_print(gsc_report_finish_json(json));
    }
    return GSC_EXIT_CLEAN;
}
