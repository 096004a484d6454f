/* A card that runs one target on the session's engine and shows it: the result, both verdicts, the
 * picture, the source, the findings, the cost, the host's code and a histogram. It runs again when
 * the engine changes. Emits "changed" whenever what it shows does, and "line-selected" (guint, 0
 * for none) when the user selects a value in the picture. */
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
/* The histogram of the latest run, on its engine, with no new run and no consent. */
void gsc_pane_repeat_as_is(GscPane *self);
void gsc_pane_stop(GscPane *self);
/* Runs in the simulator, whatever the session's engine; NULL looks for a schedule that fails. */
void gsc_pane_simulate(GscPane *self, const GscSchedule *schedule);
/* The run on show, or NULL while a newer one is on its way. */
GscRun *gsc_pane_get_run(GscPane *self);

GscDiagram *gsc_pane_get_diagram(GscPane *self); /* or NULL */
/* See gsc_picture_view_compare(). */
void gsc_pane_compare(GscPane *self, GscPane *other);
void gsc_pane_set_position(GscPane *self, double step, double n_steps);
/* Lights the line's stores, or nothing if it has none. The Cost tab shows that line. */
void gsc_pane_select_line(GscPane *self, guint line);
const GscSelection *gsc_pane_get_selection(GscPane *self); /* or NULL */

/* "picture", "order", "source", "values", "report", "cost" or "host". */
void gsc_pane_show_tab(GscPane *self, const char *name);
/* It has the page to itself, so the source may stand beside the picture. */
void gsc_pane_set_wide(GscPane *self, gboolean wide);
/* Shows only the source, until the class has made its prediction. */
void gsc_pane_set_concealed(GscPane *self, gboolean concealed);
/* The few sentences and source lines under the picture. */
void gsc_pane_set_explained(GscPane *self, gboolean explained);
/* An editor shows the source, so the pane does not. */
void gsc_pane_set_beside_editor(GscPane *self, gboolean beside);
/* GscLineCost, for that editor's margin, while the Cost tab is on show; else NULL. */
GArray *gsc_pane_get_costs(GscPane *self);
/* What a guided step is about: these lines of the source, and this group of the first launch.
 * 0, 0 and GSC_NOBODY leave both to the run. */
void gsc_pane_set_focus(GscPane *self, guint first_line, guint last_line, guint32 group);

/* FALSE if there is no result to draw. */
gboolean gsc_pane_get_panel(GscPane *self, GscPanel *panel);
