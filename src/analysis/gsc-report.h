/* What `run` and `check` came to, with all that explains it. */
#pragma once

#include "analysis/flow/gsc-why.h"
#include "analysis/gsc-report-parts.h"
#include "analysis/gsc-series.h"
#include "analysis/gsc-target.h"
#include "base/gsc-error.h"

typedef struct {
    const GscTarget *target;
    const GscSeries *series;
    const char *const *notes; /* the caller's own, to go before the trace's; or NULL */
    gboolean is_check;        /* the findings matter, not the values */
    /* Owned, and NULL until gsc_report_explain() or gsc_report_find_fixes() sets them. */
    GscTrace *detail; /* a run with its history */
    GscWhy *why;
    GPtrArray *fixes; /* GscFix */
} GscReport;

/* These block. `request` made the series. What they cannot find out is left out. */
void gsc_report_explain(GscReport *self, const GscRequest *request, GCancellable *cancellable);
void gsc_report_find_fixes(GscReport *self, const GscRequest *request, GCancellable *cancellable);
void gsc_report_clear(GscReport *self);

GStrv gsc_report_collect_notes(const GscReport *self);
/* What a launch of the first run handed on: its partials or, where groups put theirs straight into
 * a shared cell, what each brought. NULL if there is nothing, or it was not kept. */
GscArray *gsc_report_read_partials(const GscReport *self, guint launch);
/* The size of its groups, also where the engine chose it. NULL if that is not known. */
const gsize *gsc_report_get_local(const GscReport *self, guint launch);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(GscReport, gsc_report_clear)
