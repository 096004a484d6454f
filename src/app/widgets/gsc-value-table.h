/* The values that a picture shows, as a table that a keyboard and a screen reader can walk.
 * Activating a row selects its value in the picture. */
#pragma once

#include "app/widgets/gsc-picture-view.h"

#include <adwaita.h>

#define GSC_TYPE_VALUE_TABLE (gsc_value_table_get_type())
G_DECLARE_FINAL_TYPE(GscValueTable, gsc_value_table, GSC, VALUE_TABLE, AdwBin)

/* Borrows the view. Emits "traced" after a row was activated. */
GscValueTable *gsc_value_table_new(GscPictureView *view);
void gsc_value_table_refresh(GscValueTable *self);
