/* One target on the simulator, a list of moves, and a position in that list. Each change of
 * position replays the moves before it in a thread; changes made meanwhile go into the next replay.
 *
 * Signals:
 *   "changed"           the moment, the position, the error or what it is busy with changed
 *   "message" (char *)  a move failed and was taken back
 */
#pragma once

#include "analysis/gsc-target.h"
#include "draw/step/gsc-step-state.h"
#include "model/gsc-move-list.h"

#include <gio/gio.h>

#define GSC_TYPE_STEPPER (gsc_stepper_get_type())
G_DECLARE_FINAL_TYPE(GscStepper, gsc_stepper, GSC, STEPPER, GObject)

GscStepper *gsc_stepper_new(void);
/* Forgets the moves and stands before the first step. */
void gsc_stepper_start(GscStepper *self, GscTarget *target, GscSchedule schedule);
/* The same with moves, GscMove, of which the first `position` have been made. */
void gsc_stepper_start_with(GscStepper *self, GscTarget *target, GscSchedule schedule,
                            GArray *moves, guint position);
GscTarget *gsc_stepper_get_target(GscStepper *self);
GscSchedule gsc_stepper_get_schedule(GscStepper *self);

/* NULL until the first replay is back, and after an error. */
GscStepState *gsc_stepper_get_step_state(GscStepper *self);
/* Fails if there is none. */
gboolean gsc_stepper_check_step_state(GscStepper *self, GError **error);
const GError *gsc_stepper_get_error(GscStepper *self);
gboolean gsc_stepper_is_busy(GscStepper *self);
/* A copy of the moves that led to the position: GscMove. */
GArray *gsc_stepper_copy_moves(GscStepper *self);
/* The moment's trace if the run has ended or is stuck, else NULL. */
GscTrace *gsc_stepper_get_finished_trace(GscStepper *self);

/* Drops the moves that were undone. */
void gsc_stepper_move(GscStepper *self, GscMove pick);
/* Past the moves that there are, the schedule makes more. */
void gsc_stepper_seek(GscStepper *self, gint64 position);
guint gsc_stepper_get_position(GscStepper *self);
guint gsc_stepper_count_moves(GscStepper *self); /* the undone ones too */
/* Where the run is likely to end. */
guint gsc_stepper_get_horizon(GscStepper *self);

/* Looks for a schedule that fails, and stands before its first step. */
void gsc_stepper_search(GscStepper *self);
gboolean gsc_stepper_is_searching(GscStepper *self);
/* Ends a search, and takes back a move that is still under way. */
void gsc_stepper_stop(GscStepper *self);
/* Until the next move: why the last was refused, what the search found or tried, or which file was
 * opened. Or NULL. */
const char *gsc_stepper_get_remark(GscStepper *self);

/* Both need a moment. After a failure, nothing has changed. */
gboolean gsc_stepper_save(GscStepper *self, const char *path, GError **error);
gboolean gsc_stepper_open(GscStepper *self, const char *path, GError **error);
