/* A ladder's rungs to choose from, each with its figures at one size. Emits "chosen" when the user
 * chooses a rung or a size. */
#pragma once

#include "app/speed/gsc-ladder-chart.h"

#include <adwaita.h>

#define GSC_TYPE_RUNG_LIST (gsc_rung_list_get_type())
G_DECLARE_FINAL_TYPE(GscRungList, gsc_rung_list, GSC, RUNG_LIST, AdwBin)

/* Without a size, each rung shows its largest. */
void gsc_rung_list_show(GscRungList *self, const GscLadderChart *plot);
const GscRung *gsc_rung_list_get_rung(GscRungList *self);
guint64 gsc_rung_list_get_size(GscRungList *self);
