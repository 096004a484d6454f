/* Takes the class's prediction, and later shows it beside what came out. */
#pragma once

#include "app/widgets/gsc-run.h"
#include "lessons/gsc-walkthrough.h"

#include <adwaita.h>

#define GSC_TYPE_PREDICTION (gsc_prediction_get_type())
G_DECLARE_FINAL_TYPE(GscPrediction, gsc_prediction, GSC, PREDICTION, AdwBin)

/* Forgets the prediction, unless it is for the same poll. `poll` may be NULL. */
void gsc_prediction_set_poll(GscPrediction *self, const GscPoll *poll);
/* Shows the entry or the choices, and puts the focus there. */
void gsc_prediction_ask(GscPrediction *self);
/* Fails if what was typed is not numbers. No prediction at all is fine. */
gboolean gsc_prediction_check(GscPrediction *self, GError **error);
/* `run` is NULL while there is nothing to set beside the prediction. */
void gsc_prediction_reveal(GscPrediction *self, GscRun *run);
