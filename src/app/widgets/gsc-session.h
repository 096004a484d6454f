/* What the pages of one window share: the engines, the chosen one, and what is being looked at.
 * Pages know the session and not each other.
 *
 * Signals:
 *   "engine-changed"        the devices were listed, or the engine, schedule or widening changed
 *   "target-changed"       see gsc_session_set_target()
 *   "kernels-changed"       see gsc_session_set_kernel()
 *   "page-wanted" (char *)  see gsc_session_show_page()
 *   "moves-wanted" (GArray *)  see gsc_session_step_through()
 *   "message" (char *)      see gsc_session_tell()
 */
#pragma once

#include "analysis/gsc-target.h"
#include "model/gsc-request.h"

#include <gio/gio.h>

#define GSC_TYPE_SESSION (gsc_session_get_type())
G_DECLARE_FINAL_TYPE(GscSession, gsc_session, GSC, SESSION, GObject)

GscSession *gsc_session_new(void);
/* Call once. "engine-changed" follows. */
void gsc_session_list_engines(GscSession *self);

/* GscDevice, the simulator last. NULL until they are listed, as is the chosen one. */
GPtrArray *gsc_session_get_engines(GscSession *self);
GscDevice *gsc_session_get_engine(GscSession *self);
/* Why there is no real device, or NULL. */
const char *gsc_session_get_driver_problem(GscSession *self);
GscSchedule gsc_session_get_schedule(GscSession *self);
gboolean gsc_session_get_widen(GscSession *self); /* also the property "widen" */
void gsc_session_choose(GscSession *self, GscDevice *engine, GscSchedule schedule);
gboolean gsc_schedules_equal(GscSchedule a, GscSchedule b);

/* Also the property "presenting". Pages then show only what a class needs to see. */
gboolean gsc_session_get_presenting(GscSession *self);

/* What the Step view shows, and Edit a Copy copies: the kernel that the user last attended to. */
GscTarget *gsc_session_get_target(GscSession *self);
void gsc_session_set_target(GscSession *self, GscTarget *target);

/* Goes to the Step view, with `moves`, unless NULL, there to be replayed. */
void gsc_session_step_through(GscSession *self, GscTarget *target, GArray *moves);

/* The user's kernels that a Compare pane may show, as GscTarget. `owner` is any pointer that
 * stands for one document; a NULL target withdraws its kernel. */
GPtrArray *gsc_session_get_kernels(GscSession *self);
void gsc_session_set_kernel(GscSession *self, gconstpointer owner, GscTarget *target);
gconstpointer gsc_session_get_kernel_owner(GscSession *self, guint index);

/* "compare", "step", "code", "speed", "exercises", "basics" or "watch". */
void gsc_session_show_page(GscSession *self, const char *name);
/* Plain text, shown for a few seconds. */
void gsc_session_tell(GscSession *self, const char *message);
