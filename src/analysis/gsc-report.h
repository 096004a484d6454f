/* What runs came to, as text for people and as JSON for scripts. */
#pragma once

#include "analysis/gsc-series.h"
#include "analysis/gsc-target.h"
#include "base/gsc-error.h"
#include "base/gsc-json.h"

typedef struct {
    const GscTarget *target;
    const GscSeries *series;
    const char *const *notes; /* the caller's own, to go before the trace's; or NULL */
} GscReport;

/* For `run`. */
char *gsc_report_run_text(const GscReport *self);
char *gsc_report_run_json(const GscReport *self);
/* For `check`: the findings without the values. */
char *gsc_report_check_text(const GscReport *self);
char *gsc_report_check_json(const GscReport *self);

/* Every note, the lesson's remark on the result first if `with_remark`. */
GStrv gsc_report_collect_notes(const GscReport *self, gboolean with_remark);

/* Parts, for other reports. `findings` holds GscFinding, whose lines are quoted from `source`. */
void gsc_report_append_findings(GString *text, GPtrArray *findings, const char *source);
void gsc_report_add_findings(GscJson *json, GPtrArray *findings);
GscJson *gsc_report_begin_json(void);
char *gsc_report_finish_json(GscJson *json); /* frees `json` */
/* `texts` ends with NULL, or is NULL. */
void gsc_report_add_strings(GscJson *json, const char *key, const char *const *texts);
char *gsc_report_format_seconds(double seconds);
char *gsc_report_error_json(const GError *error);
