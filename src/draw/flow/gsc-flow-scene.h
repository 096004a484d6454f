/* One painting of a diagram, and the look of a value, which rows and grids share. */
#pragma once

#include "draw/gsc-frame.h"
#include "draw/gsc-pen.h"

/* A digit's width as a share of the text's size. */
#define GSC_DIGIT_WIDTH 0.58

typedef struct {
    guint32 node;
    GscRect rect;
} GscHitBox;

typedef struct {
    GscPen pen;
    const GscTheme *theme;
    const GscDiagram *diagram;
    const GscFrame *frame;
    double unit;       /* 1 in a small window, and more in a large one */
    double label_size; /* of the small print */
    double step;
    guint32 difference; /* the node to ring, or GSC_NO_NODE */
    gboolean rings;     /* that has been done */
    GArray *hits;       /* GscHitBox; NULL when only painting */
} GscFlowScene;

/* How far one direction is magnified, and the share of the whole that lies before it. */
typedef struct {
    double zoom, start;
} GscSpan;

/* How far it is worth zooming in one direction: to read the numbers, and at the most. */
typedef struct {
    double legible, most;
} GscZoomNeed;

GscFlowScene gsc_flow_scene_new(const GscDiagram *diagram, cairo_t *cr, const GscFrame *frame);
void gsc_flow_scene_clear(GscFlowScene *self);

/* A direction stops growing at `most`, while the other may go on. */
GscSpan gsc_span_new(double zoom, double start, double most);

/* About how many characters a row's numbers have: at the least, and in comfort. */
void gsc_flow_scene_count_digits(const GscFlowScene *self, const GscDiagramRow *row, guint first,
                                 guint end, double *least, double *comfort);
gboolean gsc_flow_scene_has_come(const GscFlowScene *self, float time);
/* TRUE unless a selection leaves the node out. */
gboolean gsc_flow_scene_is_lit(const GscFlowScene *self, guint32 node);
GscColour gsc_flow_scene_get_colour(const GscFlowScene *self, const GscNode *node);
/* The value in at most so many characters, if rounding can do that. */
GscNumberText gsc_flow_scene_format(const GscFlowScene *self, const GscNode *node, double value,
                                    double characters);
/* Small print on a patch of `ground`, so that it reads over lines. Returns its width. */
double gsc_flow_scene_label(GscFlowScene *self, double x, double y, guint style, GscColour colour,
                            GscColour ground, const char *text);
/* `left` in bold and, if it fits, `right`. */
void gsc_flow_scene_caption(GscFlowScene *self, double y, const char *left, const char *right);
/* Call after painting a value: frames it if it is picked out, and notes its place. */
void gsc_flow_scene_report(GscFlowScene *self, guint32 node, GscRect rect);
/* From the first point, bent toward the second, to the third; `head` makes it an arrow. */
void gsc_flow_scene_curve(GscFlowScene *self, const double points[6], GscColour colour,
                          double width, gboolean head);

static inline gboolean gsc_node_is_faulty(const GscNode *self)
{
    return (self->flags & (GSC_NODE_WRONG | GSC_NODE_LOST | GSC_NODE_DROPPED | GSC_NODE_REPEATED |
                           GSC_NODE_CAUSE | GSC_NODE_TAINTED)) != 0;
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(GscFlowScene, gsc_flow_scene_clear)
