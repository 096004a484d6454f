/* Gathers findings over one or more runs, so that one bug makes one finding. */
#pragma once

#include "model/gsc-trace.h"

typedef struct GscFindingLog GscFindingLog;

/* What a finding stands for: the first three fields. The rest tell of this occurrence. */
typedef struct {
    GscFindingKind kind;
    guint lines[2];     /* in any order */
    const char *buffer; /* interned, or NULL */
    guint columns[2];
    guint launch;
    gboolean is_note; /* an oddity, of which only the message is kept */
} GscFault;

/* `listener`, unless it is NULL, hears each finding when it is first made. The end of the run may
 * still improve its repair, or show that others imply it. */
GscFindingLog *gsc_finding_log_new(void (*listener)(const GscFinding *finding));
GscFindingLog *gsc_finding_log_copy(const GscFindingLog *self);
void gsc_finding_log_free(GscFindingLog *self);

/* Occurrences are counted in the first run that has any. */
void gsc_finding_log_begin_run(GscFindingLog *self);

/* Counts `times` occurrences of a fault that is known. Returns TRUE if it is new instead, for the
 * caller to add it. Takes a NULL `self`. */
gboolean gsc_finding_log_count(GscFindingLog *self, GscFault fault, guint64 times);
/* Takes over both texts. */
void gsc_finding_log_add(GscFindingLog *self, GscFault fault, char *message, char *repair);
/* Races on this line and buffer are lost updates, whichever of their accesses met first. The texts
 * tell how to make the update atomic and what else would do. */
void gsc_finding_log_mark_update(GscFindingLog *self, GscFault fault, const char *atomically,
                                 const char *otherwise);

/* Gives the trace the findings and notes. */
void gsc_finding_log_finish(GscFindingLog *self, GscTrace *trace);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(GscFindingLog, gsc_finding_log_free)
