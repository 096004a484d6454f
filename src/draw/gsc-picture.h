/* A run, drawn. A picture shows only what its trace recorded and what its experiment expected. */
#pragma once

#include "draw/gsc-frame.h"
#include "draw/gsc-hit.h"
#include "draw/gsc-lineage.h"
#include "model/gsc-trace.h"

typedef struct GscPicture GscPicture;

/* Each keeps references. The first is of the kind that the experiment's view names. The second
 * shows the order in which groups started, and is NULL if no probe recorded that. */
GscPicture *gsc_picture_new(GscExperiment *experiment, GscTrace *trace);
GscPicture *gsc_picture_new_order(GscExperiment *experiment, GscTrace *trace);
void gsc_picture_free(GscPicture *self);

/* Its launches or, in a grid made by one launch, the stretches between barriers. */
guint gsc_picture_count_steps(const GscPicture *self);
double gsc_picture_get_max_zoom(const GscPicture *self, double width);
/* A sentence or two on what this run did; lent. */
const char *gsc_picture_get_summary(const GscPicture *self);

void gsc_picture_paint(GscPicture *self, cairo_t *cr, const GscFrame *frame);
gboolean gsc_picture_hit(GscPicture *self, const GscFrame *frame, double x, double y, GscHit *hit);
/* GscHit, for all that the frame shows. */
GArray *gsc_picture_list_hits(GscPicture *self, const GscFrame *frame);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(GscPicture, gsc_picture_free)
