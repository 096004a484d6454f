/* A wide group's accesses. Nothing outside the group changes, and nothing is reported: an access
 * either is plainly sound, or goes into the journal to be judged later, or ends the attempt. */
#pragma once

#include "workers/sim/run/gsc-claims.h"
#include "workers/sim/run/gsc-columns.h"

typedef struct GscWideMemory GscWideMemory;

GscWideMemory *gsc_wide_memory_new(const GscRunningLaunch *launch, const GscClaims *claims,
                                   GscColumns *columns);
void gsc_wide_memory_free(GscWideMemory *self);

/* For a new group, or another attempt at one. */
void gsc_wide_memory_start(GscWideMemory *self, GscJournal *journal);
/* Carries out an instruction from LOAD4 to FORGET for the active items. FALSE ends the attempt. */
gboolean gsc_wide_memory_access(GscWideMemory *self, const GscInstruction *at);
void gsc_wide_memory_fence(GscWideMemory *self, GscWord fences);
void gsc_wide_memory_list_claims(GscWideMemory *self);
/* Whether the attempt ended because some memory needs closer watching, which it now gets. */
gboolean gsc_wide_memory_has_learnt(const GscWideMemory *self);
