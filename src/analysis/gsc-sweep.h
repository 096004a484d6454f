/* A sweep: a target at awkward sizes, in other groups and on other values, as far as its kernel
 * allows, to find the smallest case that fails. */
#pragma once

#include "analysis/gsc-target.h"
#include "analysis/gsc-trial.h"

typedef struct {
    guint n_cases;       /* that were tried */
    GscFailure *failure; /* or NULL */
    GscPlan *plan;       /* the failing case, to be opened; NULL for a lesson */
    GPtrArray *notes;    /* sentences: what was tried, and what was kept as it is */
} GscSweep;

/* Blocks. `timeout` is in seconds, for each run. */
GscSweep *gsc_sweep_run(const GscTarget *target, double timeout, GCancellable *cancellable,
                        GError **error);
void gsc_sweep_free(GscSweep *self);

/* Lines for people: the failing case and why it fails, or that none did; then the notes. The
 * failure's findings are left to the caller. */
char *gsc_sweep_describe(const GscSweep *self);
/* The key "sweep", and "case" if one failed. */
void gsc_sweep_add_json(GscJson *json, const GscSweep *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(GscSweep, gsc_sweep_free)
