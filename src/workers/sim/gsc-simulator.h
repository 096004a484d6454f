/* The simulator as an engine: requests in, traces out. It keeps the programs that it has compiled.
 */
#pragma once

#include "model/gsc-trace.h"
#include "workers/sim/compile/gsc-program.h"
#include "workers/sim/run/gsc-checkpoints.h"

typedef struct {
    GQueue programs; /* GscProgram, the last used first */
    GscCheckpoints *checkpoints;
    void (*progress)(double fraction, guint line); /* or NULL */
    void (*found)(const GscFinding *finding);      /* or NULL; hears each when it is first made */
} GscSimulator;

GscSimulator *gsc_simulator_new(void);
void gsc_simulator_free(GscSimulator *self);

/* Lends it until the next call. */
GscProgram *gsc_simulator_compile(GscSimulator *self, const GscExperiment *experiment,
                                  GError **error);
/* Makes run number `run` of the request, with the program of its experiment. */
GscTrace *gsc_simulator_run(GscSimulator *self, GscProgram *program, const GscRequest *request,
                            guint run, GError **error);
/* GscTrace, one for each result that some order gives, as far as the request's `max_states` go. */
GPtrArray *gsc_simulator_find_outcomes(GscSimulator *self, GscProgram *program,
                                       const GscRequest *request, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(GscSimulator, gsc_simulator_free)
