/* Moves, and the schedule that takes over where they end. A move counts as often as it repeats. */
#pragma once

#include "model/gsc-request.h"

#define GSC_MAX_MOVES ((guint)G_MAXINT32)
#define GSC_MAX_MOVE_UNITS (1u << 20)
#define GSC_MAX_MOVE_SUB_GROUP 64u

typedef struct {
    GscSchedule schedule;
    GArray *moves; /* GscMove */
} GscMoveList;

GscMoveList gsc_move_list_new(GscSchedule schedule);
void gsc_move_list_clear(GscMoveList *self);
/* The first `count` moves, of which those that it lacks are left to the schedule. */
GscMoveList gsc_move_list_copy(const GscMoveList *self, guint count);
/* The same in place. */
void gsc_move_list_resize(GscMoveList *self, guint count);

/* A move like the last makes that one repeat. */
void gsc_move_list_append(GscMoveList *self, GscMove move);
guint64 gsc_move_list_count(const GscMoveList *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(GscMoveList, gsc_move_list_clear)
