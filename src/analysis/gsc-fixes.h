/* Edits that mend a finding, each checked before it is offered; see docs/fixes.md. */
#pragma once

#include "analysis/gsc-series.h"

#define GSC_FIXES_SECONDS 3.0 /* a time budget that suits most callers */

typedef struct {
    guint finding; /* its index among the findings */
    char *title;   /* such as "Add a barrier before line 9" */
    char *source;  /* the whole repaired source */
} GscFix;

/* GscFix, by finding and then the best first; one edit may be listed for several findings.
 * `series` is what gsc_check_run() made for `request`. Blocks for about `seconds` at most.
 * When they are up, or on a cancel, it returns what it has proved so far; never NULL. */
GPtrArray *gsc_fixes_find(const GscRequest *request, const GscSeries *series, double seconds,
                          GCancellable *cancellable);
