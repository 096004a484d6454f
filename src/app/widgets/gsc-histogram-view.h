/* Runs an experiment many times, and draws the outcomes as they arrive. Hidden while it has none.
 * Emits "replay" (const GscSchedule *) for a simulated bar that is clicked, or chosen with the
 * arrow keys, and "failed" (char *message). */
#pragma once

#include "draw/gsc-histogram.h"
#include "engine/gsc-engine.h"

#include <gtk/gtk.h>

#define GSC_TYPE_HISTOGRAM_VIEW (gsc_histogram_view_get_type())
G_DECLARE_FINAL_TYPE(GscHistogramView, gsc_histogram_view, GSC, HISTOGRAM_VIEW, GtkDrawingArea)

/* Makes the request's runs on `device`, unless that is the simulator, then as many under random
 * schedules if `simulate`. */
void gsc_histogram_view_start(GscHistogramView *self, const GscRequest *request,
                              const GscDevice *device, gboolean simulate);
void gsc_histogram_view_stop(GscHistogramView *self);
void gsc_histogram_view_clear(GscHistogramView *self);
const GscHistogram *gsc_histogram_view_get_histogram(GscHistogramView *self); /* or NULL */
