/* Gathers findings over one or more runs, so that one bug makes one finding. */
#pragma once

#include "model/gsc-trace.h"

typedef struct GscFindingLog GscFindingLog;

/* What a finding stands for. */
typedef struct {
    GscFindingKind kind;
    guint lines[2];     /* in any order */
    const char *buffer; /* interned, or NULL */
} GscFault;

GscFindingLog *gsc_finding_log_new(void);
void gsc_finding_log_free(GscFindingLog *self);

/* Occurrences are counted in the first run that has any. */
void gsc_finding_log_begin_run(GscFindingLog *self);

/* Counts an occurrence. Returns the finding if it is new, for the caller to explain; else NULL. */
GscFinding *gsc_finding_log_add(GscFindingLog *self, GscFault fault);
gboolean gsc_finding_log_has(GscFindingLog *self, GscFault fault);
/* Like adding a finding, for a harmless oddity, of which only the message is kept. */
GscFinding *gsc_finding_log_add_note(GscFindingLog *self, GscFault fault);
/* Races on this line and buffer are lost updates, whichever of their accesses met first. */
void gsc_finding_log_mark_update(GscFindingLog *self, GscFault fault);

/* Hands findings and notes to the trace. The report can only be freed afterwards. */
void gsc_finding_log_finish(GscFindingLog *self, GscTrace *trace);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(GscFindingLog, gsc_finding_log_free)
