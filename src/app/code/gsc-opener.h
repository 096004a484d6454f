/* The ways in which a document is opened. It gives the window the actions new, paste-kernel,
 * example, edit and edit-copy (both of the session's target), and restores what a crash left. */
#pragma once

#include "app/code/gsc-document-list.h"

#include <gtk/gtk.h>

#define GSC_TYPE_OPENER (gsc_opener_get_type())
G_DECLARE_FINAL_TYPE(GscOpener, gsc_opener, GSC, OPENER, GObject)

/* Borrows the window. */
GscOpener *gsc_opener_new(GscDocumentList *list, GscSession *session, GtkApplicationWindow *window);
void gsc_opener_open(GscOpener *self, const char *path);
