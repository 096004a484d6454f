/* Runs an experiment many times, and draws the outcomes as they arrive. Hidden while it has none.
 * Emits "replay" (const GscSample *) for a simulated bar that is clicked, or chosen with the
 * arrow keys, and "failed" (char *message). */
#pragma once

#include "app/widgets/gsc-run.h"
#include "draw/gsc-histogram.h"

#include <gtk/gtk.h>

#define GSC_TYPE_HISTOGRAM_VIEW (gsc_histogram_view_get_type())
G_DECLARE_FINAL_TYPE(GscHistogramView, gsc_histogram_view, GSC, HISTOGRAM_VIEW, GtkDrawingArea)

/* Repeats a run that is done and checked, unrecorded, on its device. If the simulator can run it,
 * there follow as many runs under random schedules, and a search for every possible result. */
void gsc_histogram_view_start(GscHistogramView *self, GscRun *run);
void gsc_histogram_view_stop(GscHistogramView *self);
void gsc_histogram_view_clear(GscHistogramView *self);
const GscHistogram *gsc_histogram_view_get_histogram(GscHistogramView *self); /* or NULL */
