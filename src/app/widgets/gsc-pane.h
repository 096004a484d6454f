/* A card that runs one target on the session's engine and shows it: the result, both verdicts,
 * the picture, the source, the findings and a histogram. It runs again when the engine changes.
 * Emits "changed" whenever what it shows does. */
#pragma once

#include "app/widgets/gsc-page.h"
#include "app/widgets/gsc-run.h"
#include "draw/gsc-slide.h"

#define GSC_TYPE_PANE (gsc_pane_get_type())
G_DECLARE_FINAL_TYPE(GscPane, gsc_pane, GSC, PANE, AdwBin)

GscPane *gsc_pane_new(GscSession *session);
/* What stands at the top left, such as a chooser. Without one, the target's title does. */
void gsc_pane_set_title_widget(GscPane *self, GtkWidget *widget);

/* Cancels the run before and starts another. A user's kernel waits for gsc_pane_run() before it
 * goes to a device. */
void gsc_pane_set_target(GscPane *self, GscTarget *target);
GscTarget *gsc_pane_get_target(GscPane *self);
void gsc_pane_run(GscPane *self);
void gsc_pane_repeat(GscPane *self);
void gsc_pane_stop(GscPane *self);
/* Runs in the simulator, whatever the session's engine; NULL looks for a schedule that fails. */
void gsc_pane_simulate(GscPane *self, const GscSchedule *schedule);
/* The run on show, or NULL while a newer one is on its way. */
GscRun *gsc_pane_get_run(GscPane *self);

guint gsc_pane_count_steps(GscPane *self);
void gsc_pane_set_position(GscPane *self, double step, double n_steps);
/* "picture", "order", "source", "values" or "report". */
void gsc_pane_show_tab(GscPane *self, const char *name);
/* The source stands beside the picture rather than under it. */
void gsc_pane_set_wide(GscPane *self, gboolean wide);
/* Shows only the source, until the class has made its prediction. */
void gsc_pane_set_concealed(GscPane *self, gboolean concealed);
/* The few sentences and source lines under the picture. */
void gsc_pane_set_explained(GscPane *self, gboolean explained);

/* FALSE if there is no result to draw. */
gboolean gsc_pane_get_panel(GscPane *self, GscPanel *panel);
