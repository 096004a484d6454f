/* What the simulator found wrong with a kernel, in the student's terms. */
#pragma once

#include <glib.h>

typedef enum {
    GSC_FINDING_RACE_BETWEEN_GROUPS,
    GSC_FINDING_RACE_WITHIN_GROUP,
    GSC_FINDING_BARRIER_DIVERGENCE,
    GSC_FINDING_OUT_OF_BOUNDS,
    GSC_FINDING_UNINITIALIZED_READ,
    GSC_FINDING_NO_PROGRESS,
    GSC_FINDING_INVALID_ACCESS,
    GSC_FINDING_INVALID_OPERATION,
    /* Of a watched program's host code; they have no lines. */
    GSC_FINDING_RACE_BETWEEN_COMMANDS,
    GSC_FINDING_HOST_MEMORY_IN_USE,
    GSC_N_FINDING_KINDS,
} GscFindingKind;

/* One finding stands for every occurrence of its kind on the same lines and buffer. */
typedef struct {
    GscFindingKind kind;
    guint lines[2];   /* ascending; the second is 0 where there is only one */
    guint columns[2]; /* of the two accesses, from 1; 0 if unknown */
    guint launch;     /* in which it was first seen */
    char *buffer;     /* or NULL */
    guint64 count;
    char *message; /* who did what, where, and why nothing orders it */
    char *repair;  /* the change that fits */
} GscFinding;

const char *gsc_finding_kind_get_name(GscFindingKind kind);  /* as in JSON */
const char *gsc_finding_kind_get_title(GscFindingKind kind); /* for people */
GscFinding *gsc_finding_copy(const GscFinding *self);
/* The race between groups on the same lines and buffer, or NULL. */
const GscFinding *gsc_finding_find_crossing(const GscFinding *self, const GPtrArray *findings);
void gsc_finding_free(GscFinding *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(GscFinding, gsc_finding_free)
