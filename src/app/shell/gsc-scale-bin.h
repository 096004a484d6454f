/* Shows its child larger or smaller, pictures and all, by giving it less or more room and scaling
 * what it draws. */
#pragma once

#include <adwaita.h>

#define GSC_TYPE_SCALE_BIN (gsc_scale_bin_get_type())
G_DECLARE_FINAL_TYPE(GscScaleBin, gsc_scale_bin, GSC, SCALE_BIN, AdwBin)

/* The bin asks for room for `least` times its child's size, and grows it up to `most` times where
 * it gets the room. */
void gsc_scale_bin_set_range(GscScaleBin *self, double least, double most);
