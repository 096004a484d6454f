#pragma once

#include <glib.h>

/* What a request may say in place of its schedule. Moves are followed in order, a move that cannot
 * be made is passed over, and the schedule takes over where they end. */
typedef enum {
    GSC_MOVE_ITEM_STEP,    /* one step; if it has none before its barrier or end, up to there */
    GSC_MOVE_ITEM_BARRIER, /* on to its next barrier or its end */
    GSC_MOVE_GROUP_STEP,   /* each runnable item of the group one step, lowest id first */
    GSC_MOVE_GROUP_BARRIER,
    GSC_MOVE_SCHEDULE, /* whoever the schedule would move next, one step */
    GSC_MOVE_ADMIT,    /* puts a queued group on a free compute unit, and takes no step */
} GscMoveKind;

/* Moving a queued group first admits it, if a compute unit is free. Groups stay
 * queued until they are moved. After every move, items run on to just before their next step, a
 * group whose items have all arrived passes its barrier, and a launch that ends begins the next. */
typedef struct {
    guint32 kind;        /* GscMoveKind */
    guint32 group, item; /* linear group id and linear local id, in the current launch */
    guint32 repeats;     /* how often it is made; 0 for once */
} GscMove;
