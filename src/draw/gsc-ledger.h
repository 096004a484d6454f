/* Who updated the one shared cell, and whose update is part of its final value.
 *
 * A device does not say in what order its stores landed, so this works from values alone. It walks
 * back from the final value: the update that stored it counted, so did the one that stored what
 * that one read, and so on. Where values repeat it says so rather than guess. */
#pragma once

#include "model/gsc-trace.h"

typedef enum {
    GSC_FATE_ABSENT, /* made no update */
    GSC_FATE_KEPT,
    GSC_FATE_LOST,
    GSC_FATE_TIED,    /* identical to other updates, of which exactly one counted */
    GSC_FATE_UNKNOWN, /* changed nothing, or the values do not tell */
} GscFate;

typedef struct {
    GscFate fate;
    gboolean has_read;
    float read, stored;
    guint row; /* updates that read the same value share one; rows are in order of appearance */
} GscUpdate;

typedef struct {
    GscUpdate *updates; /* by group, or by group and then item */
    gsize count;
    gsize per_group;
    guint n_rows;
    gsize n_updates, n_lost, n_tied;
    gboolean decided; /* FALSE if the values allow several stories: every fate is then unknown */
} GscLedger;

/* Empty if the launch has no STORED probes, or not all of its probes were kept. */
GscLedger gsc_ledger_new(const GscPass *pass, gboolean by_item, float final);
void gsc_ledger_clear(GscLedger *self);
char *gsc_ledger_describe(const GscLedger *self);
