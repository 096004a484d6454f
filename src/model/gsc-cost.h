/* What a kernel's accesses would cost on a GPU with 32-item sub-groups, 32-byte sectors and 32
 * four-byte banks. */
#pragma once

#include <glib.h>

#define GSC_COST_WIDTH 32 /* items in a sub-group */
#define GSC_COST_SECTOR_BYTES 32
#define GSC_COST_BANKS 32
#define GSC_COST_BANK_BYTES 4

/* One access by one sub-group. */
typedef struct {
    guint32 cost;  /* in sectors or rounds; 0 if there is no such access */
    guint32 items; /* a bit for each that took part */
    guint32 size;  /* in bytes, for each item */
    guint32 launch, group, sub_group;
    gboolean stores;
    char name[32];                   /* of the array, perhaps cut short */
    guint32 offsets[GSC_COST_WIDTH]; /* in bytes */
} GscCostSample;

typedef struct {
    guint32 line;
    guint64 global_load_sectors, global_store_sectors;
    guint64 local_load_rounds, local_store_rounds;
    /* Over each time that a sub-group ran the line: its items, and those that took part. */
    guint64 item_slots, active_items;
    guint64 global_atomics, local_atomics; /* by single items; each also counts as a store */
    GscCostSample global, local;           /* the line's dearest access to each memory */
} GscLineCost;

/* The sectors, rounds and items of all GscLineCost in the array. */
GscLineCost gsc_line_costs_add_up(const GArray *costs);
/* Of the items that could have taken part, from 0 to 1. */
double gsc_line_cost_get_idle_share(const GscLineCost *self);
/* For a margin, such as "512 sectors · 128 rounds · 50% idle". Empty if there is nothing to say. */
char *gsc_line_cost_describe(const GscLineCost *self);

/* The distinct sectors, or words of local memory, that it touches: ascending guint32. */
GArray *gsc_cost_sample_list_units(const GscCostSample *self, gboolean is_local);
/* Such as "A store to tile takes 32 rounds". */
char *gsc_cost_sample_get_title(const GscCostSample *self, gboolean is_local);
/* A sentence on why it costs that much. */
char *gsc_cost_sample_explain(const GscCostSample *self, gboolean is_local);
