/* The tree picture: a band for each launch, with a box for each work-group.
 *
 * A group of a later launch lies exactly under the groups whose partials it reads, so a value drops
 * straight down through the wall at any zoom. */
#pragma once

#include "draw/gsc-ledger.h"
#include "draw/gsc-levels.h"
#include "draw/gsc-picture-private.h"

/* Groups narrower than this are drawn as bars. */
#define GSC_NARROWEST_BOX 26.0

typedef struct {
    guint index;
    const GscPass *pass;
    const GscLaunch *launch;
    GscLevels levels;
    GscLedger ledger;
    GscArray *results;     /* one for each group, or NULL */
    gboolean written;      /* they come from a buffer, not from the last level */
    guint n_levels;        /* those drawn above the result */
    gsize slots;           /* places in the first level */
    double share;          /* of the whole width, for one group */
    double input_share;    /* for one group of the launch before, or 0 */
    GscRange *held_ranges; /* for each level */
    GscRange result_range;
    guint8 *wrong; /* for each result */
    gsize n_wrong;
} GscBand;

/* Where a band's boxes go. */
typedef struct {
    double y, title, row, result;
    guint n_rows;    /* n_levels, or 1 where the levels between are left out */
    double progress; /* from 0 to 1 */
} GscBandPlace;

static inline double gsc_band_place_get_height(const GscBandPlace *self)
{
    return self->title + self->row * self->n_rows + self->result;
}

void gsc_band_paint(const GscBand *self, const GscPicture *picture, GscScene *scene,
                    const GscBandPlace *place);
/* The middle of a group, where its result hangs. */
double gsc_band_get_centre(const GscBand *self, const GscScene *scene, gsize group);
void gsc_band_paint_ledger(const GscBand *self, const GscPicture *picture, GscScene *scene,
                           GscRect area, double progress);
