/* The same experiment on the simulator and on the first real device. */
#pragma once

#include "fixture.h"

typedef struct {
    GscTrace *simulated, *real;
} Pair;

/* The simulator must find nothing. */
Pair peer_run(GscExperiment *experiment, GscScheduleKind kind);
void pair_clear(Pair *self);
/* Runs the tests, and then ends both engines. */
int peer_run_tests(void);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Pair, pair_clear)
