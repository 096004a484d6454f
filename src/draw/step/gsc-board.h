/* The picture of a moment, in three parts: the launch with its groups, the compute units with a
 * lane for each item, and memory. Painting a part also lists what can be clicked in it. */
#pragma once

#include "draw/gsc-pen.h"
#include "draw/step/gsc-step-state.h"

/* The narrowest that the parts are laid out. */
#define GSC_BOARD_WIDTH 600.0

/* A moment, and what the user has chosen in it. */
typedef struct {
    GscStepState *moment; /* or NULL */
    guint since;          /* the first event of the last move */
    guint group, item;
    gboolean has_place;
    GscPlace place;
    GArray *lineage;  /* guint32, ascending: the events that made the chosen value; or NULL */
    guint64 unfolded; /* a bit for each of the first regions that is shown at length */
} GscBoard;

void gsc_board_clear(GscBoard *self);
/* Forgets the chosen value, and chooses the item that moved last. */
void gsc_board_set_step_state(GscBoard *self, GscStepState *moment);
void gsc_board_choose_place(GscBoard *self, GscPlace place);
void gsc_board_choose_event(GscBoard *self, guint32 event);
void gsc_board_choose_no_value(GscBoard *self);
/* From the chosen value, on by some values and some pieces of memory. */
void gsc_board_move_place(GscBoard *self, int values, int regions);
/* What is known of the chosen value, or else the news. The caller frees the text. */
GscBadge gsc_board_tell(const GscBoard *self);

typedef enum {
    GSC_BOARD_LAUNCH,
    GSC_BOARD_UNITS,
    GSC_BOARD_MEMORY,
    GSC_BOARD_N_PARTS,
} GscBoardPart;

typedef enum {
    GSC_SPOT_MOVE,  /* pick */
    GSC_SPOT_ITEM,  /* pick.group and pick.item */
    GSC_SPOT_GROUP, /* pick.group */
    GSC_SPOT_EVENT, /* event */
    GSC_SPOT_VALUE, /* place */
    GSC_SPOT_FOLD,  /* place.region */
} GscSpotKind;

typedef struct {
    GscRect rect;
    GscSpotKind kind;
    GscMove pick;
    guint32 event;
    GscPlace place;
} GscSpot;

typedef struct {
    GscPen *pen;
    const GscBoard *board;
    double width;
    double top, bottom; /* what lies outside is neither painted nor listed */
    GArray *spots;      /* GscSpot, later ones on top; or NULL */
    GscRect focus;      /* set by painting: what should be in sight */
} GscCanvas;

/* Returns the part's whole height. */
double gsc_board_paint(GscCanvas *canvas, GscBoardPart part);
char *gsc_spot_describe(const GscSpot *self, const GscStepState *moment);
/* The whole board under a title and its news: see gsc-image-export.h. */
gboolean gsc_board_export(const GscBoard *self, const GscTheme *theme, const char *title,
                          const char *path, GError **error);
