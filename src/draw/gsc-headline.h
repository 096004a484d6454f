/* A run's result in a few words, for above its picture. */
#pragma once

#include "model/gsc-verdict.h"

typedef enum {
    GSC_TONE_NEUTRAL,
    GSC_TONE_GOOD,
    GSC_TONE_DOUBTFUL,
    GSC_TONE_BAD,
} GscTone;

typedef struct {
    char *text; /* with a sign before it, so that its tone is not told by colour alone */
    GscTone tone;
} GscBadge;

typedef struct {
    GscVerdict verdict;
    char *figure;   /* "233", or "3 wrong" */
    char *detail;   /* "expected 465 · 232 lost" */
    char *rounding; /* a sentence, if a right answer is not exact; else NULL */
} GscHeadline;

GscHeadline gsc_headline_new(const GscExperiment *experiment, const GscTrace *trace);
void gsc_headline_clear(GscHeadline *self);
/* The engine, and whether the race was widened. */
char *gsc_headline_name_engine(const GscTrace *trace);

/* The two verdicts. `checked` is the simulator's check, or NULL. `sound` is what a lesson says of
 * its variant; without one, a check that found nothing stands in. The caller frees the text. */
GscBadge gsc_badge_for_answer(GscAnswer answer, gboolean sound);
GscBadge gsc_badge_for_check(const GscTrace *checked);
gboolean gsc_check_is_clean(const GscTrace *checked);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(GscHeadline, gsc_headline_clear)
