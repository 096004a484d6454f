/* A diagram, drawn. One function paints it and tells where it put each value, so that pointing,
 * the keyboard and the table of values cannot disagree with the pixels. */
#pragma once

#include "draw/flow/gsc-flow-scene.h"

void gsc_flow_picture_paint(const GscDiagram *diagram, cairo_t *cr, const GscFrame *frame);
/* GscHitBox, for all that the frame shows. Of values that are drawn as one, the most telling. */
GArray *gsc_flow_picture_list(const GscDiagram *diagram, const GscFrame *frame);
gboolean gsc_flow_picture_hit(const GscDiagram *diagram, const GscFrame *frame, double x, double y,
                              GscHitBox *hit);

/* The value next to `node`, by one of `dx` and `dy`, or `node` if there is none. From GSC_NO_NODE,
 * the one to start with. Pans the frame's viewport to keep it in sight. */
guint32 gsc_flow_picture_move(const GscDiagram *diagram, GscFrame *frame, guint32 node, int dx,
                              int dy);

double gsc_flow_picture_get_max_zoom(const GscDiagram *diagram, const GscFrame *frame);
/* The widest view in which the numbers can be read, on the frame's step. It shows `group` of the
 * first launch or, for GSC_NOBODY, what the summary is about. */
GscViewport gsc_flow_picture_fit(const GscDiagram *diagram, const GscFrame *frame, guint32 group);
/* The whole, unless only a few groups of a lone launch are in detail: then those. */
GscViewport gsc_flow_picture_survey(const GscDiagram *diagram);
/* TRUE if the frame is close enough to show groups that the history lacks. A run that is prepared
 * for `group` has them. */
gboolean gsc_flow_picture_wants_detail(const GscDiagram *diagram, const GscFrame *frame,
                                       guint64 *group);
