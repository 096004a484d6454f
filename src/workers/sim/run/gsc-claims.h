/* Checks over ranges, for buffers in which nothing races.
 *
 * A wide group that has kept its own items apart need not list its accesses to such a buffer. It
 * claims the bytes that it touched, a line at a time, and its stores are taken over if no earlier
 * group's claim is in the way. The race checker never hears of them. So if it is needed for that
 * buffer after all, the launch must go back to its start, and this keeps what that takes. */
#pragma once

#include "workers/sim/run/gsc-journal.h"

typedef struct GscClaims GscClaims;

/* For all written buffers of the launch but those with sub-buffers. It has not begun. */
GscClaims *gsc_claims_new(const GscRunningLaunch *launch);
void gsc_claims_free(GscClaims *self);

gboolean gsc_claims_cover(const GscClaims *self, guint object);
gboolean gsc_claims_cover_any(const GscClaims *self);

/* An object on which the journal's claims clash with earlier ones, or 0. */
guint gsc_claims_find_clash(const GscClaims *self, const GscJournal *journal);
/* Call before the journal is committed. */
void gsc_claims_save(GscClaims *self, const GscJournal *journal);
/* Call after it. */
void gsc_claims_grant(GscClaims *self, const GscJournal *journal);
/* Puts global memory back as the launch found it, and stops covering the object, or all for 0. */
void gsc_claims_give_up(GscClaims *self, guint object);
