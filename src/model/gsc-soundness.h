/* The second verdict, on the kernel rather than on one answer. It comes from a checked trace. */
#pragma once

#include "model/gsc-trace.h"

typedef enum {
    GSC_SOUNDNESS_CLEAN, /* the only one that may be shown in green */
    /* No finding, but the check did not cover all lines or groups, or the order changes the result.
     */
    GSC_SOUNDNESS_OPEN,
    GSC_SOUNDNESS_FAULTY,
} GscSoundness;

/* `checked` may be NULL. */
GscSoundness gsc_soundness_judge(const GscTrace *checked);
/* A few words: the first finding's title, "No race found", "Not checked", and so on. */
const char *gsc_soundness_get_title(const GscTrace *checked);
/* A sentence that names the lines that never ran, or NULL if there are none. */
char *gsc_soundness_describe_unreached(const GscTrace *checked);

/* How the outputs of two runs of `experiment` differ. */
GscOrderEffect gsc_soundness_compare(const GscExperiment *experiment, const GscTrace *a,
                                     const GscTrace *b);
