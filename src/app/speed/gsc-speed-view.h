/* The plot as a widget. A click on a point emits "picked" with that GscBenchPoint. */
#pragma once

#include "app/speed/gsc-ladder-chart.h"

#include <gtk/gtk.h>

#define GSC_TYPE_SPEED_VIEW (gsc_speed_view_get_type())
G_DECLARE_FINAL_TYPE(GscSpeedView, gsc_speed_view, GSC, SPEED_VIEW, GtkDrawingArea)

/* The plot's bench must last until the next call. */
void gsc_speed_view_show(GscSpeedView *self, const GscLadderChart *plot);
