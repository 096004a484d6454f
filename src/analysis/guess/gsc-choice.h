/* One way to fill in what a launch leaves open, and the ways that are one change away from it. */
#pragma once

#include "analysis/guess/gsc-hints.h"
#include "model/gsc-limits.h"
#include "model/gsc-plan.h"

typedef struct {
    guint dims;
    gsize local[3];
    gsize span[3]; /* the items that stated values call for; 0 where a few groups will do */
    GscHint args[GSC_MAX_ARGS];
} GscChoice;

/* What a change may be taken for. Each includes the ones before it. */
typedef enum {
    GSC_AIM_REACH,  /* running more lines; it could hide a fault if it were taken for more */
    GSC_AIM_FIT,    /* keeping the kernel within its arrays and its arithmetic */
    GSC_AIM_SPREAD, /* keeping apart the stores to a buffer that nobody reads */
    GSC_AIM_PITCH,  /* keeping rows apart, and so ending any race that came of their overlap */
} GscAim;

typedef struct {
    GscChoice choice;
    GscAim aim;
    gboolean keeps_data;
} GscChoiceChange;

/* In all three, the plan has one launch, which fits the signature of the hints. */
GscChoice gsc_choice_new(const GscPlan *plan, const GscHints *hints);
/* GscChoiceChange, the likeliest first. */
GArray *gsc_choice_list_changes(const GscChoice *self, const GscPlan *plan, const GscHints *hints);
/* Sets all that is guessed. Buffers get room to spare. */
void gsc_choice_apply(const GscChoice *self, GscPlan *plan, const GscHints *hints);

gsize gsc_choice_count_items(const GscChoice *self);
