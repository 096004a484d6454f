/* The widget in which the user is the scheduler: the board, the source, the log and the controls
 * of one GscStepper. While it is in sight it takes the keys S and B, with and without Shift. */
#pragma once

#include "app/widgets/step/gsc-stepper.h"

#include <adwaita.h>

#define GSC_TYPE_STEP_VIEW (gsc_step_view_get_type())
G_DECLARE_FINAL_TYPE(GscStepView, gsc_step_view, GSC, STEP_VIEW, AdwBin)

GscStepView *gsc_step_view_new(void);
GscStepper *gsc_step_view_get_stepper(GscStepView *self);
/* Takes away the controls that let the schedule move, so that every move is the user's. */
void gsc_step_view_set_by_hand(GscStepView *self, gboolean by_hand);
/* Leaves the log out, to give the source its room. */
void gsc_step_view_set_presenting(GscStepView *self, gboolean presenting);
/* For Page Down (1) and Page Up (-1). */
void gsc_step_view_advance(GscStepView *self, int direction);
/* For Escape: pauses, ends a search, and puts out what is lit. */
void gsc_step_view_stop(GscStepView *self);
gboolean gsc_step_view_export(GscStepView *self, const char *path, GError **error);
