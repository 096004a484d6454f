/* Small experiments, run by a simulator inside the test's own process. */
#pragma once

#include "base/gsc-error.h"
#include "workers/sim/gsc-simulator.h"

#define FIXTURE_LENGTH 64

GscSimulator *fixture_get_simulator(void);
/* Runs the tests, and then frees the simulator. */
int fixture_run_tests(void);

/* Launches each kernel of the source once, and makes an output of each buffer.
 *
 * A pointer gets FIXTURE_LENGTH elements, shared by name. They count up from 0, unless the name is
 * "out" (zeros), "unset", "ro", "wo" or "null". A value is 4 in every part. A source that mentions
 * CL2.0 or CL3.0 is built as that, and one that mentions PROBE is instrumented. */
GscExperiment *fixture_build(const char *source, gsize items, gsize local);
/* Gives a new experiment those launches. */
gboolean fixture_add_launches(GscExperiment *experiment, gsize items, gsize local, GError **error);

GscRequest fixture_request(GscExperiment *experiment, GscScheduleKind kind, GscCheck check);
GscTrace *fixture_try(const GscRequest *request, GError **error);
GscTrace *fixture_run(const GscRequest *request);

/* Such as "race-within-group 3,5 tile; out-of-bounds 7 a". */
char *fixture_list_findings(const GscTrace *trace);
/* The first values of an output, parted by spaces. */
char *fixture_list_values(const GscArray *values, gsize count);
