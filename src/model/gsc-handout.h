/* A guided lesson with its runs done, ready to be drawn page by page. Plain data; its texts are in
 * the user's language. */
#pragma once

#include "model/gsc-diagram.h"
#include "model/gsc-trace.h"

typedef struct {
    char *title;
    char *source;
    char *host; /* the launches in C, or NULL */
    gboolean sound;
    guint key_line;            /* or 0 */
    char *problem;             /* why there is no trace, or NULL */
    GscExperiment *experiment; /* each of these may be NULL */
    GscTrace *trace, *checked;
    GscDiagram *flow, *order;
    GPtrArray *repeats; /* GscTrace, for a histogram */
} GscHandoutRun;

typedef struct {
    char *title, *text;
    char *prompt;                 /* the choices, or what came out; may be empty */
    const GscHandoutRun *runs[2]; /* the second may be NULL */
    gboolean concealed;           /* only the sources may be drawn */
    gboolean shows_repeats;
    const char *tab;             /* as the panes name it; static */
    guint first_line, last_line; /* that it is about, or 0 */
} GscHandoutPage;

typedef struct {
    char *title;
    GArray *pages;   /* GscHandoutPage */
    GPtrArray *runs; /* GscHandoutRun, which the pages borrow */
    char *problem;   /* of the first step that did not run or has no answer; or NULL */
} GscHandout;

GscHandout *gsc_handout_new(const char *title);
void gsc_handout_free(GscHandout *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(GscHandout, gsc_handout_free)
