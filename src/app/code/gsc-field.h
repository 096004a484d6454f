/* An entry for one setting of a document. A guess stands in it as its placeholder. It is hidden
 * while the plan has no such setting.
 *
 * When its text is refused, or no longer is, it activates the action "form.complain". */
#pragma once

#include "app/code/gsc-document.h"
#include "app/code/gsc-setting.h"

#include <gtk/gtk.h>

#define GSC_TYPE_FIELD (gsc_field_get_type())
G_DECLARE_FINAL_TYPE(GscField, gsc_field, GSC, FIELD, GtkEntry)

/* Call it again to show another setting of the same document. `name` is for screen readers and
 * complaints. */
void gsc_field_show(GscField *self, GscDocument *document, GscSetting setting, const char *name);
const char *gsc_field_get_complaint(GscField *self);
