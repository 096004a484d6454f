#pragma once

#include "app/widgets/gsc-page.h"

#define GSC_TYPE_WINDOW (gsc_window_get_type())
G_DECLARE_FINAL_TYPE(GscWindow, gsc_window, GSC, WINDOW, AdwApplicationWindow)

GscWindow *gsc_window_new(GtkApplication *application, GSettings *settings);

/* A lesson's name or folder, either with /VARIANT, or a file. A relative path starts at `folder`.
 */
void gsc_window_open(GscWindow *self, const char *target, const char *folder);

GscSession *gsc_window_get_session(GscWindow *self);
/* Makes the page if it has not been shown yet. */
GtkWidget *gsc_window_get_page(GscWindow *self, const char *name);
GtkWidget *gsc_window_get_guide(GscWindow *self); /* a GscGuide */
