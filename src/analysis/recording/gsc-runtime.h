/* The OpenCL C behind a rewritten source, in two kinds: on a device it makes the accesses and logs
 * them, and in a replay it answers them from a tape. */
#pragma once

#include "analysis/recording/gsc-rewrite.h"

/* A reach's uint4: its region, its first byte in that, its size, and its GscSpace with this bit. */
#define GSC_REACH_WRITTEN 4

/* The window's uint4: the first group that is logged, their number, the launch, and in a replay
 * where its items' table starts.
 *
 * A replayed kernel takes the tape, of ulongs, last. Its first value is set if an item went on past
 * its entries. An item's value in the table has the start of its entries in the low half and their
 * end in the high one. Each entry has these values: */
#define GSC_TAPE_CLAIM 0  /* written by the replay: site | region << 16 | offset << 32 */
#define GSC_TAPE_LOADED 1 /* what the device read */
#define GSC_TAPE_STORED 2 /* written by the replay: what it stored, or an atomic's operand */
#define GSC_TAPE_STRIDE 3

char *gsc_runtime_wrap_for_device(const GscRewrite *rewrite);
/* The runtime's own code counts as line `line`. */
char *gsc_runtime_wrap_for_replay(const GscRewrite *rewrite, guint line);
