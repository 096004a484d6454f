#include "cli/gsc-cli-handout.h"

#include "analysis/gsc-lesson-run.h"
#include "config.h"
#include "draw/basics/gsc-handout-export.h"

#include <stdio.h>

gboolean gsc_cli_render_lesson(GscCli *cli, const char *address, const char *path,
                               const GscTheme *theme, GError **error)
{
    const GscLesson *lesson = gsc_lesson_find(address, error);
    if (!lesson || !gsc_handout_check_name(path, error))
        return FALSE;
    /* The simulator gives the same pages on every machine. */
    if (GSC_WITH_SIMULATOR && !cli->on && !cli->widen)
        cli->on = g_strdup("simulator");
    const GscDevice *device = gsc_cli_get_engine(cli, error);
    GscRequest base = {.schedule = cli->schedule, .widen = cli->widen, .timeout = cli->timeout};
    g_autoptr(GscHandout) handout =
        device ? gsc_lesson_run(lesson, device, &base, NULL, error) : NULL;
    if (!handout || !gsc_handout_export(handout, theme, path, error))
        return FALSE;
    /* A bundled step that fails is meant to. */
    if (handout->problem && lesson->folder)
        fprintf(stderr, "%s\n", handout->problem);
    return TRUE;
}
