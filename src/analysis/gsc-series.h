/* The runs of one request, judged and summed up. */
#pragma once

#include "engine/gsc-engine.h"
#include "model/gsc-verdict.h"

/* Runs that came out alike. */
typedef struct {
    GscAnswer answer;
    double value;
    guint count;
    guint first_run;
} GscOutcome;

typedef struct {
    GscExperiment *experiment;
    GscTrace *first;
    GscVerdict verdict; /* on the first run; after a check, on `witness` if only that is wrong */
    GscTrace *witness;  /* from a check: a run with another result than the first; or NULL */
    guint runs, wrong_runs;
    double seconds; /* the median */
    double fastest;
    GscMeasure measure; /* what the outcomes' values are */
    GArray *outcomes;   /* GscOutcome, by value */
} GscSeries;

/* Blocks. `listener`, if any, hears the progress, the findings and every run. If a time limit or
 * a cancel ends the first run after it has made findings, they come back in an unfinished trace. */
GscSeries *gsc_series_run(const GscRequest *request, const GscListener *listener,
                          GCancellable *cancellable, GError **error);
void gsc_series_free(GscSeries *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(GscSeries, gsc_series_free)
