/* One or two runs as a 16:9 slide: title, engine, result, verdicts, picture, sentence and source.
 */
#pragma once

#include "draw/gsc-frame.h"
#include "draw/gsc-histogram.h"

/* All is borrowed. */
typedef struct {
    const char *title;
    const char *explanation; /* or NULL */
    GscExperiment *experiment;
    GscTrace *trace;
    const GscTrace *checked; /* or NULL */
    gboolean sound;

    GscViewport viewport;
    const GscHistogram *histogram; /* or NULL */
    const GscDiagram *diagram;
    const GscSelection *selection;   /* or NULL */
    const GscComparison *comparison; /* or NULL; a slide with two panels makes its own */
    gboolean hides_source;
} GscPanel;

typedef struct {
    const char *heading; /* or NULL */
    GscPanel panels[2];
    guint n_panels;
    const GscTheme *theme;
    double step; /* what a PNG or SVG shows, G_MAXUINT for the end; a PDF has a page for each */
} GscSlide;

/* At a step of a scrubber with `n_steps`. */
void gsc_panel_paint(const GscPanel *self, GscPen *pen, GscRect area, double step, guint n_steps);

gboolean gsc_slide_export(const GscSlide *self, const char *path, GError **error);
