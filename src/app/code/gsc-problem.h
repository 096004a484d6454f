/* Something to tell about a user's kernel: a compile error, a finding, or why it cannot run. */
#pragma once

#include "analysis/flow/gsc-cause.h"
#include "analysis/gsc-series.h"
#include "draw/gsc-headline.h"

/* A change that the user may take with one click. */
typedef struct {
    char *title;
    char *source;    /* the whole new source; or else */
    char *option;    /* one more build option */
    gboolean proved; /* it is a fix that the simulator has checked */
} GscOffer;

typedef struct {
    GscTone tone;
    guint lines[2];   /* from 1; 0 where there is none */
    guint columns[2]; /* in bytes, from 1; or 0 */
    char *title;      /* any of the three may be NULL */
    char *message, *repair;
    GPtrArray *offers; /* GscOffer */
} GscProblem;

GPtrArray *gsc_problems_new(void);
GscProblem *gsc_problems_add(GPtrArray *self, GscTone tone, const char *title, const char *message);
/* Why `program` was not checked; `error` is NULL if it has no kernel. A compiler's log gives one
 * problem for each error in it. */
void gsc_problems_add_failure(GPtrArray *self, const GscExperiment *program, const GError *error);
void gsc_problems_add_finding(GPtrArray *self, const GscFinding *finding);

/* Into an empty list: the findings, a wrong answer, the verdict and the notes. */
void gsc_problems_add_check(GPtrArray *self, const GscSeries *series);
/* These two add to what that has made. `fixes` are GscFix. */
void gsc_problems_explain(GPtrArray *self, const GscWhy *why);
void gsc_problems_add_fixes(GPtrArray *self, GPtrArray *fixes);
