/* Edits that might mend one finding, and what those who propose them share: where the finding is,
 * and how the user lays out code. */
#pragma once

#include "analysis/gsc-edits.h"
#include "model/gsc-experiment.h"
#include "model/gsc-finding.h"
#include "model/gsc-syntax.h"

/* What must be shown of an edit where no result is expected; see gsc-doubts.h. */
typedef enum {
    GSC_DOUBT_RESULT = 1 << 0,     /* items run in order give what they gave before */
    GSC_DOUBT_REPEATS = 1 << 1,    /* no two items contribute the same thing on its line */
    GSC_DOUBT_RECURRENCE = 1 << 2, /* the items were not meant to build on each other in turn */
    GSC_DOUBT_COVERAGE = 1 << 3,   /* all of each buffer that was overrun is still used */
    GSC_DOUBT_INTENT = 1 << 4,     /* nothing but an expected result can show it right */
} GscDoubts;

typedef struct {
    char *title, *source;
    GscDoubts doubts;
    guint lines[2]; /* of the statements that it changes, before the edit */
} GscProposal;

typedef struct {
    const GscExperiment *experiment;
    const GscSyntax *syntax;
    const GscFinding *finding;
    const GscLaunch *launch;
    const GscSyntaxNode *kernel;
    const GscSyntaxNode *statements[2]; /* of the two accesses; the same one twice if it has both */
    const GscSyntaxNode *buffer;        /* the declaration of the finding's buffer, or NULL */
    const char *newline;
    char *step;           /* one level of indentation */
    GPtrArray *proposals; /* GscProposal, the likeliest first */
} GscProposer;

/* FALSE if the finding cannot be placed in the source. Clear it either way. */
gboolean gsc_proposer_init(GscProposer *self, const GscExperiment *experiment,
                           const GscSyntax *syntax, const GscFinding *finding);
void gsc_proposer_clear(GscProposer *self);
void gsc_proposer_add(GscProposer *self, GscEdits *edits, GscDoubts doubts, const char *title, ...)
    G_GNUC_PRINTF(4, 5);

/* Interned, like all the texts below. */
const char *gsc_proposer_get_text(const GscProposer *self, const GscSyntaxNode *node);
gboolean gsc_proposer_same_text(const GscProposer *self, const GscSyntaxNode *a,
                                const GscSyntaxNode *b);
/* Of the line on which the node starts. */
const char *gsc_proposer_get_indent(const GscProposer *self, const GscSyntaxNode *node);
/* `wish`, or that with a number if the source has the word already. */
const char *gsc_proposer_invent_name(const GscProposer *self, const char *wish);
/* With its semicolon. */
guint gsc_proposer_find_end(const GscProposer *self, const GscSyntaxNode *statement);
guint gsc_proposer_find_last_line(const GscProposer *self, const GscSyntaxNode *statement);

/* These put `lines`, parted by "\n", beside a statement, with its indentation. Where it is the
 * whole body of a loop, call gsc_proposer_open_block() before and gsc_proposer_close_block() after.
 */
void gsc_proposer_insert_before(const GscProposer *self, GscEdits *edits,
                                const GscSyntaxNode *statement, const char *lines);
void gsc_proposer_insert_after(const GscProposer *self, GscEdits *edits,
                               const GscSyntaxNode *statement, const char *lines);
/* The same, with the indentation of `like`. */
void gsc_proposer_insert_after_as(const GscProposer *self, GscEdits *edits,
                                  const GscSyntaxNode *statement, const GscSyntaxNode *like,
                                  const char *lines);
void gsc_proposer_open_block(const GscProposer *self, GscEdits *edits,
                             const GscSyntaxNode *statement);
void gsc_proposer_close_block(const GscProposer *self, GscEdits *edits,
                              const GscSyntaxNode *statement);
/* With its line, if nothing else is on that. */
void gsc_proposer_remove(const GscProposer *self, GscEdits *edits, const GscSyntaxNode *statement);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(GscProposer, gsc_proposer_clear)
