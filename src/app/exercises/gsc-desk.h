/* Where one exercise is worked on: its goal and hints, an editor or the stepping board, and the
 * verdict. Emits "entry-changed" when it has changed the entry. */
#pragma once

#include "app/gsc-page.h"
#include "app/step/gsc-step-view.h"
#include "marking/gsc-logbook.h"

#define GSC_TYPE_DESK (gsc_desk_get_type())
G_DECLARE_FINAL_TYPE(GscDesk, gsc_desk, GSC, DESK, AdwBin)

/* Borrows `entry` until gsc_desk_close(), which must be called. */
GscDesk *gsc_desk_new(GscSession *session, GscExercise *exercise, GscLogEntry *entry);
void gsc_desk_close(GscDesk *self);

void gsc_desk_mark(GscDesk *self);
void gsc_desk_stop(GscDesk *self);
void gsc_desk_advance(GscDesk *self, int direction);
GscStepView *gsc_desk_get_board(GscDesk *self); /* NULL unless it is "break" */
