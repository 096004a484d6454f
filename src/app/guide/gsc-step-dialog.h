/* Asks for a caption and a prediction, and adds what the panes show to a lesson's folder. */
#pragma once

#include "app/widgets/gsc-pane-pair.h"

#define GSC_TYPE_STEP_DIALOG (gsc_step_dialog_get_type())
G_DECLARE_FINAL_TYPE(GscStepDialog, gsc_step_dialog, GSC, STEP_DIALOG, AdwWindow)

/* `folder` is the lesson to offer, or NULL. */
void gsc_step_dialog_present(GscSession *session, GscPanePair *pair, const char *folder);
