/* How a diagram is to be shown: where, how far it has come, and what is picked out. */
#pragma once

#include "draw/gsc-theme.h"
#include "model/gsc-selection.h"

/* The part that is in sight: 1 / zoom of the whole, from (x, y) as shares of the whole. */
typedef struct {
    double zoom, x, y;
} GscViewport;

#define GSC_VIEWPORT_WHOLE ((GscViewport){1, 0, 0})

typedef struct {
    const GscTheme *theme;
    double width, height;
    double step, n_steps; /* how far a scrubber of n_steps has come; it may have more than we do */
    GscViewport viewport;

    const GscSelection *selection;   /* or NULL */
    const GscComparison *comparison; /* with the run that is shown beside it, or NULL */
} GscFrame;

/* Everything, at its end. */
GscFrame gsc_frame_new(const GscTheme *theme, double width, double height);

/* Zooms by `factor` about a point given as shares of the frame, and pans by shares of it. */
void gsc_viewport_zoom(GscViewport *self, double factor, double x, double y, double max_zoom);
void gsc_viewport_pan(GscViewport *self, double dx, double dy);
