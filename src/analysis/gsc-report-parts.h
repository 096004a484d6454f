/* What the reports of all commands are made of. */
#pragma once

#include "base/gsc-json.h"
#include "model/gsc-finding.h"
#include "model/gsc-verdict.h"

/* Wraps it to a terminal's width. */
void gsc_report_append_paragraph(GString *text, const char *indent, const char *paragraph);
/* Its lines are quoted from `source`, and `where` joins its heading. Either may be NULL. */
void gsc_report_append_finding(GString *text, const GscFinding *finding, const char *source,
                               const char *where);
void gsc_report_append_findings(GString *text, GPtrArray *findings, const char *source);
/* Such as "16×16". */
char *gsc_report_format_sizes(const gsize *sizes, guint dims);
char *gsc_report_format_seconds(double seconds);

GscJson *gsc_report_begin_json(void);
char *gsc_report_finish_json(GscJson *json); /* frees `json` */
void gsc_report_add_finding_keys(GscJson *json, const GscFinding *finding);
void gsc_report_add_findings(GscJson *json, GPtrArray *findings);
/* `texts` ends with NULL, or is NULL. */
void gsc_report_add_strings(GscJson *json, const char *key, const char *const *texts);
void gsc_report_add_numbers(GscJson *json, const char *key, const GArray *numbers); /* guint */
void gsc_report_add_answer(GscJson *json, GscAnswer answer);
/* Under the key that suits `measure`. */
void gsc_report_add_measure(GscJson *json, GscMeasure measure, double value);
void gsc_report_add_outputs(GscJson *json, const GscExperiment *experiment, const GscTrace *trace);
char *gsc_report_error_json(const GError *error);

/* Those of `fixes`, which may be NULL, that are for this finding. `shown` is a set of strings that
 * borrows the sources whose diffs have been printed. */
void gsc_report_append_fixes(GString *text, GPtrArray *fixes, guint finding, const char *source,
                             GHashTable *shown);
void gsc_report_add_fixes(GscJson *json, GPtrArray *fixes, guint finding);
