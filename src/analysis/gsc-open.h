/* Opening any file that describes a plan: .groupscope, Oclgrind's .sim, or bare .cl source. The
 * calls may block on a compiler. They never run a kernel. */
#pragma once

#include "model/gsc-plan.h"

#include <gio/gio.h>

typedef enum {
    GSC_FILE_UNKNOWN,
    GSC_FILE_EXPERIMENT,
    GSC_FILE_OCLGRIND,
    GSC_FILE_SOURCE,
} GscFileKind;

/* By the name's ending alone. */
GscFileKind gsc_open_get_kind(const char *path);

/* What the file says, so a .cl file has no launches yet. `options`, unless NULL, are the user's
 * own, and stand in for the file's. */
GscPlan *gsc_open_plan(const char *path, const char *options, GCancellable *cancellable,
                       GError **error);

/* GscSignature, from the simulator, or from the first device where the simulator cannot tell. */
GPtrArray *gsc_open_describe(const GscPlan *plan, GCancellable *cancellable, GError **error);

/* Copies a number file's values into a buffer, whose length follows, and notes what was read. */
gboolean gsc_open_load_numbers(GscPlan *plan, guint buffer, const char *path, GError **error);
/* Makes a file's source the plan's reference. */
gboolean gsc_open_load_reference(GscPlan *plan, const char *path, GError **error);
