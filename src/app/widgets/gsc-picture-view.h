/* Shows a diagram, with zoom, pan, a tooltip for each value, and a selection by mouse or keyboard.
 * Emits "selected" when the user changes the selection, and "wants-detail" (guint64 group) when it
 * is close enough to show groups that the diagram lacks. */
#pragma once

#include "draw/flow/gsc-flow-picture.h"

#include <gtk/gtk.h>

#define GSC_TYPE_PICTURE_VIEW (gsc_picture_view_get_type())
G_DECLARE_FINAL_TYPE(GscPictureView, gsc_picture_view, GSC, PICTURE_VIEW, GtkDrawingArea)

/* `diagram` may be NULL. Where the user has moved the view, it stays if the launches do. */
void gsc_picture_view_set_diagram(GscPictureView *self, GscDiagram *diagram);
GscDiagram *gsc_picture_view_get_diagram(GscPictureView *self);
/* Puts both on one scale and outlines where they first differ, until either gets another diagram.
 * `other` may be NULL. */
void gsc_picture_view_compare(GscPictureView *self, GscPictureView *other);
void gsc_picture_view_set_position(GscPictureView *self, double step, double n_steps);
GscFrame gsc_picture_view_get_frame(GscPictureView *self);

/* About the middle; a factor of 0 shows the whole. */
void gsc_picture_view_zoom(GscPictureView *self, double factor);
/* Whether each diagram starts out close enough for its numbers, at `group` of the first launch or,
 * for GSC_NOBODY, at what its summary is about. */
void gsc_picture_view_set_fitted(GscPictureView *self, gboolean fitted, guint32 group);

void gsc_picture_view_select_node(GscPictureView *self, guint32 node); /* or GSC_NO_NODE */
/* A line without stores selects nothing. */
void gsc_picture_view_select_line(GscPictureView *self, guint line);
