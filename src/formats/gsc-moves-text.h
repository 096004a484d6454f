/* The answer to "break it": moves made by hand, and the schedule that takes over where they end.
 * docs/exercises.md describes the text. */
#pragma once

#include "model/gsc-request.h"

#define GSC_MOVES_SCHEDULE ((GscSchedule){GSC_SCHEDULE_IN_ORDER, 2, 1}) /* unless one is named */

/* Returns the GscMove. Errors name the line. */
GArray *gsc_moves_parse(const char *text, GscSchedule *schedule, GError **error);
char *gsc_moves_format(const GArray *moves, GscSchedule schedule);
