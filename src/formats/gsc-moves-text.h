/* A move list as a student types it, which is the answer to "break it". docs/exercises.md
 * describes the text. */
#pragma once

#include "model/gsc-move-list.h"

#define GSC_MOVES_SCHEDULE ((GscSchedule){GSC_SCHEDULE_IN_ORDER, 2, 1}) /* unless one is named */

/* Errors name the line, and leave `out` alone. */
gboolean gsc_moves_text_read(GscMoveList *out, const char *text, GError **error);
char *gsc_moves_text_write(const GscMoveList *list);
