/* A search through every order of an experiment's steps, for the results that they can give. */
#pragma once

#include "workers/sim/vm/gsc-machine.h"

typedef struct {
    GscSchedule schedule; /* with a unit for each group */
    GPtrArray *orders;    /* for each distinct result, a GArray of the GscMove that give it */
    gboolean exhaustive;
} GscOrderSearch;

/* Visits up to the request's `max_states`, and ends early at the deadline. A run that cannot end
 * has no result. */
GscOrderSearch gsc_outcomes_search(GscProgram *program, const GscRequest *request, gint64 deadline);
