#include "cli/gsc-cli-exhibit.h"

#include "analysis/flow/gsc-depict.h"
#include "analysis/gsc-check.h"
#include "analysis/gsc-recording.h"
#include "base/gsc-error.h"
#include "draw/flow/gsc-flow-picture.h"
#include "draw/gsc-headline.h"

#include <glib/gi18n.h>

#define CHECK_SECONDS 20.0

/* A check that cannot be made reads "Not checked" in the picture. */
static GscTrace *check(const GscRequest *run)
{
    GscRequest request = gsc_check_request_new(run->experiment);
    request.timeout = MIN(run->timeout, CHECK_SECONDS);
    g_autoptr(GscSeries) series = gsc_check_run(&request, NULL, NULL, NULL);
    return series ? gsc_trace_ref(series->first) : NULL;
}

gboolean gsc_cli_exhibit_init(GscCliExhibit *self, const GscRequest *request,
                              const GscVariant *variant, gboolean order, GError **error)
{
    GscExperiment *experiment = request->experiment;
    GscRequest run = *request;
    gsc_depict_prepare(&run, 0);
    run.n_groups = order ? 0 : run.n_groups;
    *self = (GscCliExhibit){gsc_recording_run(&run, NULL, NULL, error)};
    if (!self->trace)
        return FALSE;
    self->diagram = order ? gsc_depict_start_order(experiment, self->trace)
                          : gsc_depict(experiment, self->trace);
    if (!self->diagram)
        return gsc_fail(error, GSC_ERROR_INPUT,
                        _("The order in which the groups of “%s” start could not be recorded."),
                        experiment->title);
    self->checked = check(request);
    self->panel = (GscPanel){
        .title = variant ? _(variant->title) : experiment->title,
        .explanation = variant ? _(variant->explanation) : NULL,
        .experiment = experiment,
        .trace = self->trace,
        .checked = self->checked,
        .sound = variant ? variant->sound : gsc_check_is_clean(self->checked),
        .viewport = gsc_flow_picture_survey(self->diagram),
        .diagram = self->diagram,
    };
    return TRUE;
}

void gsc_cli_exhibit_clear(GscCliExhibit *self)
{
    g_clear_pointer(&self->diagram, gsc_diagram_unref);
    g_clear_pointer(&self->checked, gsc_trace_unref);
    g_clear_pointer(&self->trace, gsc_trace_unref);
}
