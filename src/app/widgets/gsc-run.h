/* One target on one engine: built, run, drawn and checked in a thread. Emits "changed" on the
 * main thread as each part arrives.
 *
 * A user's kernel is checked first. It goes to a device only if the user pressed Run, and one that
 * may wait for ever needs a second yes, as it can freeze a desktop. Until then the simulator runs
 * it. */
#pragma once

#include "analysis/gsc-target.h"
#include "draw/gsc-headline.h"
#include "model/gsc-diagram.h"

typedef enum {
    GSC_CONSENT_NONE,
    GSC_CONSENT_RUN,
    GSC_CONSENT_HANG,
} GscConsent;

typedef struct {
    GscTarget *target;
    GscDevice *engine;
    GscSchedule schedule;
    GArray *moves; /* GscMove, for the simulator to make first; or NULL */
    gboolean widen;
    GscConsent consent;
    gboolean search; /* on the simulator: look for a schedule that fails, and run that */
} GscRunPlan;

/* All may be NULL. */
typedef struct {
    gboolean done;    /* the run itself, be it with an error; the check may go on */
    GscConsent needs; /* not NONE if the simulator stands in for want of this */
    GscProgress progress;
    GscExperiment *experiment;
    GError *error;
    GscTrace *trace;
    GscHeadline headline;
    GscDiagram *diagram, *order;
    char *remark;
    /* From a search where nothing is expected: a run under another order, with another result. */
    GscTrace *rival_trace;
    GscDiagram *rival;
    gboolean check_done;
    GscTrace *checked;     /* until then, only the findings so far */
    gboolean check_failed; /* by a finding, or by a wrong answer under any order */
    GError *check_error;
} GscRunState;

#define GSC_TYPE_RUN (gsc_run_get_type())
G_DECLARE_FINAL_TYPE(GscRun, gsc_run, GSC, RUN, GObject)

GscRun *gsc_run_start(const GscRunPlan *plan);
/* Kills its worker. It is then done, with what has arrived, and nothing more is emitted. */
void gsc_run_cancel(GscRun *self);
const GscRunPlan *gsc_run_get_plan(GscRun *self);
const GscRunState *gsc_run_get_state(GscRun *self);
/* Whether a right answer may be called right, and not just "right this time". */
gboolean gsc_run_is_sound(GscRun *self);

/* Has the simulator repeat a run of its own, for a diagram with the detail of `group`. */
void gsc_run_fetch_detail(GscRun *self, guint64 group);
/* The one that was fetched last, or else the state's. */
GscDiagram *gsc_run_get_diagram(GscRun *self);
/* The simulator's run with the cost model's figures, which the first call starts. NULL until it
 * has come, and with `error` set if it never will. */
GscTrace *gsc_run_get_costs(GscRun *self, GError **error);
