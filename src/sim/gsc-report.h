/* Gathers findings over one or more runs, so that one bug makes one finding. */
#pragma once

#include "core/gsc-trace.h"

typedef struct GscReport GscReport;

/* What a finding stands for. */
typedef struct {
    GscFindingKind kind;
    guint lines[2];     /* in any order */
    const char *buffer; /* interned, or NULL */
} GscFault;

GscReport *gsc_report_new(void);
void gsc_report_free(GscReport *self);

/* Occurrences are counted in the first run that has any. */
void gsc_report_begin_run(GscReport *self);

/* Counts an occurrence. Returns the finding if it is new, for the caller to explain; else NULL. */
GscFinding *gsc_report_add(GscReport *self, GscFault fault);
gboolean gsc_report_has(GscReport *self, GscFault fault);
/* Like adding a finding, for a harmless oddity, of which only the message is kept. */
GscFinding *gsc_report_add_note(GscReport *self, GscFault fault);
/* Races on this line and buffer are lost updates, whichever of their accesses met first. */
void gsc_report_mark_update(GscReport *self, GscFault fault);

/* Hands findings and notes to the trace. The report can only be freed afterwards. */
void gsc_report_finish(GscReport *self, GscTrace *trace);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(GscReport, gsc_report_free)
