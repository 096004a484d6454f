/* Everything of a document but its source: launches, buffers, expected results and options. */
#pragma once

#include "app/code/gsc-document.h"

#include <adwaita.h>

#define GSC_TYPE_FORM (gsc_form_get_type())
G_DECLARE_FINAL_TYPE(GscForm, gsc_form, GSC, FORM, AdwBin)

GscForm *gsc_form_new(GscDocument *document);
/* A field whose text was refused, so that the draft still has the value from before; or NULL. */
GtkWidget *gsc_form_get_refused_field(GscForm *self);
/* Copies a number file into a buffer, from a thread. The buffer's length follows the file. */
void gsc_form_load_buffer(GscForm *self, guint index, const char *path);
