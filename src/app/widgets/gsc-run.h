/* One target on one engine: built, run, drawn and checked in a thread. Emits "changed" on the
 * main thread as each part arrives.
 *
 * A user's kernel is checked before it goes to a device. It goes there only if the user pressed
 * Run, and one that may wait for ever needs a second yes, as it can freeze a desktop. */
#pragma once

#include "analysis/gsc-target.h"
#include "draw/gsc-headline.h"
#include "draw/gsc-picture.h"
#include "engine/gsc-engine.h"

typedef enum {
    GSC_CONSENT_NONE,
    GSC_CONSENT_RUN,
    GSC_CONSENT_HANG,
} GscConsent;

typedef struct {
    GscTarget *target;
    GscDevice *engine;
    GscSchedule schedule;
    gboolean widen;
    GscConsent consent;
    gboolean search; /* on the simulator: look for a schedule that fails, and run that */
} GscRunPlan;

/* All may be NULL. */
typedef struct {
    gboolean done;    /* the run itself, be it with an error or held back; the check may go on */
    GscConsent needs; /* not NONE if the run was held back for want of this */
    GscProgress progress;
    GscExperiment *experiment;
    GError *error;
    GscTrace *trace;
    GscHeadline headline;
    GscPicture *picture, *order;
    char *remark;
    gboolean check_done;
    GscTrace *checked;
    GError *check_error;
} GscRunState;

#define GSC_TYPE_RUN (gsc_run_get_type())
G_DECLARE_FINAL_TYPE(GscRun, gsc_run, GSC, RUN, GObject)

GscRun *gsc_run_start(const GscRunPlan *plan);
/* Kills its worker. Nothing more is emitted. */
void gsc_run_cancel(GscRun *self);
const GscRunPlan *gsc_run_get_plan(GscRun *self);
const GscRunState *gsc_run_get_state(GscRun *self);
/* Whether a right answer may be called right, and not just "right this time". */
gboolean gsc_run_is_sound(GscRun *self);
