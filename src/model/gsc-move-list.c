#include "model/gsc-move-list.h"

GscMoveList gsc_move_list_new(GscSchedule schedule)
{
    return (GscMoveList){schedule, g_array_new(FALSE, FALSE, sizeof(GscMove))};
}

void gsc_move_list_clear(GscMoveList *self)
{
    g_clear_pointer(&self->moves, g_array_unref);
}

void gsc_move_list_append(GscMoveList *self, GscMove move)
{
    GArray *moves = self->moves;
    GscMove *last = moves->len > 0 ? &g_array_index(moves, GscMove, moves->len - 1) : NULL;
    move.repeats = MAX(move.repeats, 1);
    if (last && last->kind == move.kind && last->group == move.group && last->item == move.item)
        last->repeats += move.repeats;
    else
        g_array_append_val(moves, move);
}

guint64 gsc_move_list_count(const GscMoveList *self)
{
    guint64 count = 0;
    for (guint i = 0; i < self->moves->len; i++)
        count += MAX(g_array_index(self->moves, GscMove, i).repeats, 1);
    return count;
}

GscMoveList gsc_move_list_copy(const GscMoveList *self, guint count)
{
    GscMoveList copy = gsc_move_list_new(self->schedule);
    for (guint i = 0; i < self->moves->len && count > 0; i++) {
        GscMove move = g_array_index(self->moves, GscMove, i);
        move.repeats = CLAMP(move.repeats, 1, count);
        count -= move.repeats;
        gsc_move_list_append(&copy, move);
    }
    if (count > 0)
        gsc_move_list_append(&copy, (GscMove){GSC_MOVE_SCHEDULE, .repeats = count});
    return copy;
}

void gsc_move_list_resize(GscMoveList *self, guint count)
{
    GscMoveList resized = gsc_move_list_copy(self, count);
    gsc_move_list_clear(self);
    *self = resized;
}
