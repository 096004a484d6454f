/* One argument of a launch in the form: its length and its values, and for a pointer a menu of
 * other contents and other buffers. */
#pragma once

#include "app/code/gsc-document.h"

#include <gtk/gtk.h>

#define GSC_TYPE_ARGUMENT_ROW (gsc_argument_row_get_type())
G_DECLARE_FINAL_TYPE(GscArgumentRow, gsc_argument_row, GSC, ARGUMENT_ROW, GtkListBoxRow)

GtkWidget *gsc_argument_row_new(GscDocument *document, guint launch, guint arg);
/* Reads a number file in a thread, and makes it the buffer's contents. */
void gsc_argument_row_load(GscArgumentRow *self, const char *path);
