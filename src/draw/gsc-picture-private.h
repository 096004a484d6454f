/* What the kinds of picture share. Each kind has one paint function that also reports where it put
 * each value, so hit-testing and the table of values cannot disagree with the pixels. */
#pragma once

#include "draw/gsc-picture.h"

#define GSC_LABEL_HEIGHT 18.0
#define GSC_LABEL_SIZE 11.5
#define GSC_WALL_HEIGHT 12.0

/* One painting of a picture. Its units are pixels of a small window; a large one is scaled. */
typedef struct {
    GscPen pen;
    const GscTheme *theme;
    double width, height;
    double time; /* in this picture's steps */
    GscViewport viewport;
    const GscLineage *lineage;
    double scale;
    GArray *hits; /* NULL when only painting */
} GscScene;

typedef struct {
    void (*paint)(GscPicture *self, GscScene *scene);
    void (*clear)(GscPicture *self);
    gboolean stretches; /* spreads its steps over a longer transport, rather than ending early */
} GscPictureClass;

struct GscPicture {
    const GscPictureClass *class;
    GscExperiment *experiment;
    GscTrace *trace;
    guint n_steps;
    double n_columns; /* of the finest things that it draws across its width */
    char *summary;
};

/* `size` is that of the kind's structure, which begins with a GscPicture. */
gpointer gsc_picture_alloc(const GscPictureClass *class, gsize size, GscExperiment *experiment,
                           GscTrace *trace);
GscPicture *gsc_tree_picture_new(GscExperiment *experiment, GscTrace *trace);
GscPicture *gsc_array_picture_new(GscExperiment *experiment, GscTrace *trace);
GscPicture *gsc_grid_picture_new(GscExperiment *experiment, GscTrace *trace);

/* Whether values[index] is wrong, by the tolerance of the experiment's main output. */
gboolean gsc_picture_is_wrong(const GscPicture *self, const GscArray *values,
                              const GscArray *expected, gsize index);
void gsc_picture_locate(const GscPicture *self, GscHit *hit, int buffer, gsize index);
char *gsc_picture_describe_launch(const GscPicture *self, guint pass);
char *gsc_picture_describe_work(const GscPicture *self);

/* Call after painting the value. */
void gsc_scene_report(GscScene *self, const GscHit *hit);
/* Where a share of the whole width lies. */
double gsc_scene_get_x(const GscScene *self, double share);
void gsc_scene_paint_wall(GscScene *self, double y);
/* A line of small print: `text` on the left and, if it fits, `aside` on the right. */
void gsc_scene_paint_label(GscScene *self, double y, const char *text, const char *aside);

/* Equal things side by side, taken `bin` at a time so that none is drawn too thin to see. */
typedef struct {
    double origin, pitch; /* of single things */
    gsize count, bin;
    gsize first, end; /* those in sight; `first` starts a bin */
} GscAxis;

GscAxis gsc_axis_new(double start, double length, double offset, double zoom, double pitch,
                     gsize count, double thinnest);
/* `count` things across the scene, each `share` of the whole. */
GscAxis gsc_scene_get_axis(const GscScene *self, double share, gsize count, double thinnest);

static inline double gsc_axis_at(const GscAxis *self, gsize index)
{
    return self->origin + self->pitch * (double)index;
}

static inline gsize gsc_axis_count_in_bin(const GscAxis *self, gsize first)
{
    return MIN(self->bin, self->count - first);
}

/* The span of some values, always including zero, to draw them as bars. */
typedef struct {
    double low, high;
} GscRange;

void gsc_range_include(GscRange *self, double value);
void gsc_scene_paint_bar(GscScene *self, GscRect box, GscRange range, GscRange bar,
                         GscColour colour);
