/* The outcomes of many runs of one experiment, a row for each engine, under a row of those
 * that are possible. */
#pragma once

#include "draw/gsc-pen.h"
#include "model/gsc-trace.h"

typedef struct GscHistogram GscHistogram;

typedef enum {
    GSC_HISTOGRAM_DEVICE,
    GSC_HISTOGRAM_SIMULATOR,
    GSC_HISTOGRAM_POSSIBLE,
    GSC_HISTOGRAM_N_ROWS,
} GscHistogramRow;

/* One run, reduced to what the histogram needs. */
typedef struct {
    double value; /* see gsc_verdict_measure() */
    gboolean wrong;
    GscHistogramRow row;
    /* Unless it is a device's, these replay it. The moves are borrowed, or NULL. */
    GscSchedule schedule;
    GArray *moves;
} GscSample;

typedef struct {
    GscSample example; /* a wrong one, if the bar has any */
    double low, high;
    guint count;
} GscBar;

/* Safe on any thread. */
GscSample gsc_sample_new(const GscExperiment *experiment, const GscTrace *trace);

GscHistogram *gsc_histogram_new(const GscExperiment *experiment);
void gsc_histogram_free(GscHistogram *self);
/* Empties a row, and says where its samples come from. */
void gsc_histogram_start(GscHistogram *self, GscHistogramRow row, const char *engine);
void gsc_histogram_add(GscHistogram *self, const GscSample *outcome);
void gsc_histogram_drop(GscHistogram *self, GscHistogramRow row);
guint gsc_histogram_count(const GscHistogram *self, GscHistogramRow row);

double gsc_histogram_get_height(const GscHistogram *self); /* 0 if it has no rows */
/* Makes its bars taller, to fill `height`. 0 undoes that. */
void gsc_histogram_stretch(GscHistogram *self, double height);
void gsc_histogram_paint(const GscHistogram *self, cairo_t *cr, const GscTheme *theme,
                         double width);
gboolean gsc_histogram_hit(const GscHistogram *self, double width, double x, double y, GscBar *bar);
/* Replaces `bar`, which may be all zeros, by the next to one side that can be replayed. */
gboolean gsc_histogram_find_next(const GscHistogram *self, int direction, GscBar *bar);
char *gsc_histogram_describe(const GscHistogram *self);
char *gsc_histogram_describe_bar(const GscHistogram *self, const GscBar *bar);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(GscHistogram, gsc_histogram_free)
