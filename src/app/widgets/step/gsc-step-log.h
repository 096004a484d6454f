/* What has happened on a board, as a list of sentences; or only what made the chosen value. */
#pragma once

#include "app/widgets/step/gsc-board-view.h"

#include <adwaita.h>

#define GSC_TYPE_STEP_LOG (gsc_step_log_get_type())
G_DECLARE_FINAL_TYPE(GscStepLog, gsc_step_log, GSC, STEP_LOG, AdwBin)

/* Call it once. Activating a row chooses its event there. */
void gsc_step_log_follow(GscStepLog *self, GscBoardView *view);
