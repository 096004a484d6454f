/* A board's chosen item: where it stands, its variables, and its line in the source. */
#pragma once

#include "draw/step/gsc-board.h"

#include <gtk/gtk.h>

#define GSC_TYPE_ITEM_VIEW (gsc_item_view_get_type())
G_DECLARE_FINAL_TYPE(GscItemView, gsc_item_view, GSC, ITEM_VIEW, GtkBox)

void gsc_item_view_show(GscItemView *self, const GscBoard *board);
/* From the next showing on, it indents the source less, so that large type wraps less. */
void gsc_item_view_set_narrow(GscItemView *self, gboolean narrow);
