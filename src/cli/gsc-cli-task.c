#include "cli/gsc-cli.h"

#include <glib/gi18n.h>

static GStrv collect_notes(const GscCliTask *self, const GscCli *cli)
{
    g_autoptr(GStrvBuilder) notes = g_strv_builder_new();
    if (self->experiment->notes)
        g_strv_builder_addv(notes, (const char **)self->experiment->notes);
    if (cli->engine_note)
        g_strv_builder_add(notes, cli->engine_note);
    if (cli->widen && cli->engine->engine == GSC_SIMULATOR)
        g_strv_builder_add(notes, _("--widen does nothing in the simulator: choose a schedule."));
    else if (cli->widen && self->experiment->bundled && !self->experiment->widened_source)
        g_strv_builder_add(
            notes,
            _("--widen does nothing here: this variant has no race that a delay would show."));
    return g_strv_builder_end(notes);
}

gboolean gsc_cli_task_init(GscCliTask *self, GscCli *cli, const char *target, GError **error)
{
    *self = (GscCliTask){gsc_target_open(target, &cli->statement, NULL, error)};
    if (!self->target || !gsc_cli_get_engine(cli, error))
        return FALSE;
    self->experiment = gsc_target_build(self->target, cli->engine, NULL, error);
    if (!self->experiment)
        return FALSE;
    self->request = gsc_request_new(self->experiment, cli->engine->engine);
    self->request.schedule = cli->schedule;
    self->request.widen = cli->widen;
    self->request.timeout = cli->timeout;
    self->notes = collect_notes(self, cli);
    return TRUE;
}

void gsc_cli_task_clear(GscCliTask *self)
{
    g_clear_pointer(&self->target, gsc_target_unref);
    g_clear_pointer(&self->experiment, gsc_experiment_unref);
    g_clear_pointer(&self->notes, g_strfreev);
}
