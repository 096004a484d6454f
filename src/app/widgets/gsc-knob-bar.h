/* A control for each of a lesson's parameters. Emits "changed" a moment after the user's last
 * change, by when the settings hold it. */
#pragma once

#include "lessons/gsc-lesson.h"

#include <gtk/gtk.h>

#define GSC_TYPE_KNOB_BAR (gsc_knob_bar_get_type())
G_DECLARE_FINAL_TYPE(GscKnobBar, gsc_knob_bar, GSC, KNOB_BAR, GtkBox)

/* Borrows the settings, and changes them. */
void gsc_knob_bar_set_settings(GscKnobBar *self, GscSettings *settings);
