/* A message that shows for a while, or until it is clicked. Unlike AdwToast, it wraps. */
#pragma once

#include <gtk/gtk.h>

#define GSC_TYPE_TOAST (gsc_toast_get_type())
G_DECLARE_FINAL_TYPE(GscToast, gsc_toast, GSC, TOAST, GtkButton)

/* Plain text, in place of any on show. */
void gsc_toast_show(GscToast *self, const char *message);
