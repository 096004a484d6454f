/* What a kernel's accesses would cost on a GPU with 32-item sub-groups, 32-byte sectors and 32
 * four-byte banks. */
#pragma once

#include <glib.h>

typedef struct {
    guint32 line;
    guint64 global_load_sectors, global_store_sectors;
    guint64 local_load_rounds, local_store_rounds;
    /* Over each time that a sub-group ran the line: its items, and those that took part. */
    guint64 item_slots, active_items;
} GscLineCost;
