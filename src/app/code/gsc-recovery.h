/* A copy of one document's unsaved work, under the user's state folder, that outlives a crash. */
#pragma once

#include "model/gsc-plan.h"

#include <gio/gio.h>

#define GSC_TYPE_RECOVERY (gsc_recovery_get_type())
G_DECLARE_FINAL_TYPE(GscRecovery, gsc_recovery, GSC, RECOVERY, GObject)

/* `path` is the document's own file, or NULL. Nothing is written yet. */
GscRecovery *gsc_recovery_new(const char *path);
/* Blocks. GscRecovery, for each copy that no running program holds. */
GPtrArray *gsc_recovery_adopt_all(void);

/* Of an adopted copy: the plan, handed over once, and the file that it belongs to, or NULL. */
GscPlan *gsc_recovery_take_plan(GscRecovery *self, GError **error);
const char *gsc_recovery_get_path(GscRecovery *self);

/* Writes a copy of the plan in a thread. */
void gsc_recovery_keep_async(GscRecovery *self, const GscPlan *plan, GAsyncReadyCallback callback,
                             gpointer data);
gboolean gsc_recovery_keep_finish(GAsyncResult *result, GError **error);
/* Deletes the copy for good. Without this call it stays, to be adopted. */
void gsc_recovery_discard(GscRecovery *self);
