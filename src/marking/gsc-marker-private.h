#pragma once

#include "marking/gsc-marker.h"
#include "model/gsc-arguments.h"

struct GscMarker {
    GscExercise *exercise;
    double timeout;
    GPtrArray *described;  /* GscSignature: every kernel of the exercise's source */
    GPtrArray *signatures; /* borrowed from those, one for each launch */
    GArray *cases;         /* GscCase */
    GscArray *target;      /* the exercise's, in the result's type; or NULL */
};

/* All of the source's kernels, as GscSignature. */
GPtrArray *gsc_marker_describe(const GscMarker *self, const char *source, GCancellable *cancellable,
                               GError **error);
/* One run, heard by the checkers; `moves` may be NULL. */
GscTrace *gsc_marker_run(const GscMarker *self, GscExperiment *experiment, GscSchedule schedule,
                         GArray *moves, GCancellable *cancellable, GError **error);
