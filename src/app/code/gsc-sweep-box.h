/* A sweep of a user's kernel, and what came of it. It is hidden until it starts. */
#pragma once

#include "app/widgets/gsc-session.h"

#include <gtk/gtk.h>

#define GSC_TYPE_SWEEP_BOX (gsc_sweep_box_get_type())
G_DECLARE_FINAL_TYPE(GscSweepBox, gsc_sweep_box, GSC, SWEEP_BOX, GtkBox)

GscSweepBox *gsc_sweep_box_new(GscSession *session);
void gsc_sweep_box_start(GscSweepBox *self, const GscPlan *plan);
/* Ends a sweep that is under way, and hides the box. */
void gsc_sweep_box_clear(GscSweepBox *self);
