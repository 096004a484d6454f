/* How a plan that was written for one size would read at another. A few runs show which buffers
 * grow with the range and which data the kernel depends on, so that a case keeps within what the
 * kernel requires. */
#pragma once

#include "analysis/gsc-case.h"

#include <gio/gio.h>

typedef struct GscResizer GscResizer;

typedef struct {
    GscCase own;                /* the plan as it stands */
    gboolean sizes;             /* whether n may differ */
    gboolean whole_groups;      /* the kernel tests no count, so the groups must be full */
    guint dims;                 /* that grow with n */
    gsize min_group, max_group; /* 0 if the group size must stay */
    gboolean values;            /* whether any buffer may get other values */
} GscFreedom;

/* Blocks. `notes` gets a sentence for each thing that must stay as it is. */
GscResizer *gsc_resizer_new(const GscPlan *plan, double timeout, GPtrArray *notes,
                            GCancellable *cancellable, GError **error);
void gsc_resizer_free(GscResizer *self);
GscFreedom gsc_resizer_get_freedom(const GscResizer *self);
/* The case with its n rounded up, so that no group is short. */
GscCase gsc_resizer_fill_groups(const GscResizer *self, GscCase at);
/* Blocks, in any thread. NULL if the case cannot be made. */
GscPlan *gsc_resizer_make_plan(const GscResizer *self, GscCase at);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(GscResizer, gsc_resizer_free)
