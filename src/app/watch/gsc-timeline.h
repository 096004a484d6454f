/* A watched program's steps from top to bottom, with a lane for the host and one for each queue.
 * Emits "selected" when the selection changes, and "activated" on Enter or a double click. */
#pragma once

#include "analysis/watch/gsc-watch.h"

#include <adwaita.h>

#define GSC_TYPE_TIMELINE (gsc_timeline_get_type())
G_DECLARE_FINAL_TYPE(GscTimeline, gsc_timeline, GSC, TIMELINE, GtkBox)

void gsc_timeline_show(GscTimeline *self, const GscWatch *watch);
/* Selects a command and `other`, unless that is GSC_NONE, and brings them into sight. */
void gsc_timeline_select(GscTimeline *self, guint command, guint other);
/* The commands of the first and the last selected launch. FALSE if none is selected. */
gboolean gsc_timeline_get_launches(GscTimeline *self, guint *first, guint *last);
