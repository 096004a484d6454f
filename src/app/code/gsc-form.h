/* A document's launches, expected result and build options, as fields. */
#pragma once

#include "app/code/gsc-document.h"

#include <adwaita.h>

#define GSC_TYPE_FORM (gsc_form_get_type())
G_DECLARE_FINAL_TYPE(GscForm, gsc_form, GSC, FORM, AdwBin)

GscForm *gsc_form_new(GscDocument *document);
/* The first field whose text was refused, or NULL. */
GtkWidget *gsc_form_get_refused_field(GscForm *self);
/* Makes a file's kernel the one whose outputs are expected. */
void gsc_form_load_reference(GscForm *self, const char *path);
