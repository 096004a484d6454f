/* Keeps a target running on the session's engine while a widget is in sight, and says which run to
 * show. Emits "changed". */
#pragma once

#include "app/widgets/gsc-run.h"
#include "app/widgets/gsc-session.h"

#include <gtk/gtk.h>

#define GSC_TYPE_RUNNER (gsc_runner_get_type())
G_DECLARE_FINAL_TYPE(GscRunner, gsc_runner, GSC, RUNNER, GObject)

/* Borrows the widget. */
GscRunner *gsc_runner_new(GscSession *session, GtkWidget *widget);

/* A user's kernel waits for gsc_runner_run() before it goes to a device. */
void gsc_runner_set_target(GscRunner *self, GscTarget *target);
GscTarget *gsc_runner_get_target(GscRunner *self);
void gsc_runner_run(GscRunner *self);
/* In the simulator, whatever the session's engine. Without a schedule it looks for one that fails.
 * `moves` may be NULL. */
void gsc_runner_simulate(GscRunner *self, const GscSchedule *schedule, GArray *moves);
void gsc_runner_stop(GscRunner *self);

/* Either may be NULL. The run before stays on show until the latest has something to tell. */
GscRun *gsc_runner_get_latest(GscRunner *self);
GscRun *gsc_runner_get_shown(GscRunner *self);
gboolean gsc_runner_is_busy(GscRunner *self); /* the latest is not done */
