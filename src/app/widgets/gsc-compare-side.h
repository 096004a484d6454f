/* Half of the Compare page: a pane, with a chooser of the lesson's variants and the user's kernels
 * as its title. */
#pragma once

#include "app/widgets/gsc-pane.h"

#define GSC_TYPE_COMPARE_SIDE (gsc_compare_side_get_type())
G_DECLARE_FINAL_TYPE(GscCompareSide, gsc_compare_side, GSC, COMPARE_SIDE, AdwBin)

GscCompareSide *gsc_compare_side_new(GscSession *session);
GscPane *gsc_compare_side_get_pane(GscCompareSide *self);
/* Copies the settings. A NULL variant keeps what is chosen. */
void gsc_compare_side_show(GscCompareSide *self, const GscSettings *settings,
                           const GscVariant *variant);
/* One that the chooser lacks joins it while it is on show. */
void gsc_compare_side_show_target(GscCompareSide *self, GscTarget *target);
