/* A schedule and the user's moves, and the file that keeps them: see docs/stepping.md. */
#pragma once

#include "model/gsc-request.h"

#define GSC_MAX_MOVES 200000u

typedef struct {
    GscSchedule schedule;
    GArray *moves; /* GscMove */
} GscMoveList;

void gsc_move_list_clear(GscMoveList *self);
/* Cuts the moves short, or leaves the rest up to `length` to the schedule. */
void gsc_move_list_resize(GscMoveList *self, guint length);
GscMoveList gsc_move_list_copy(const GscMoveList *self, guint length);

gboolean gsc_move_list_save(const GscMoveList *self, const GscExperiment *experiment,
                            const char *path, GError **error);
/* Fails if the file was saved for another kernel or other sizes. */
gboolean gsc_move_list_load(GscMoveList *out, const GscExperiment *experiment, const char *path,
                            GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(GscMoveList, gsc_move_list_clear)
