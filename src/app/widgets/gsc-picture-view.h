/* Shows a picture, with zoom, pan, a tooltip for each value, and a click that traces one back.
 * Emits "changed" when the zoom or the traced value does. */
#pragma once

#include "draw/gsc-picture.h"

#include <gtk/gtk.h>

#define GSC_TYPE_PICTURE_VIEW (gsc_picture_view_get_type())
G_DECLARE_FINAL_TYPE(GscPictureView, gsc_picture_view, GSC, PICTURE_VIEW, GtkDrawingArea)

/* Both are borrowed, and may be NULL. */
void gsc_picture_view_set_picture(GscPictureView *self, GscPicture *picture, const GscTrace *trace);
GscPicture *gsc_picture_view_get_picture(GscPictureView *self);
void gsc_picture_view_set_position(GscPictureView *self, double step, double n_steps);
GscFrame gsc_picture_view_get_frame(GscPictureView *self);
/* About the middle; a factor of 0 shows the whole. */
void gsc_picture_view_zoom(GscPictureView *self, double factor);
void gsc_picture_view_trace_back(GscPictureView *self, const GscHit *hit); /* NULL: none */
