/* Saving and closing documents. It gives the window the actions save, save-as and close-kernel, and
 * asks before a document or the window closes on unsaved work. */
#pragma once

#include "app/code/gsc-document-list.h"

#include <gtk/gtk.h>

#define GSC_TYPE_SAVER (gsc_saver_get_type())
G_DECLARE_FINAL_TYPE(GscSaver, gsc_saver, GSC, SAVER, GObject)

/* Borrows the window. */
GscSaver *gsc_saver_new(GscDocumentList *list, GtkApplicationWindow *window);
