/* The two questions about a run: is the answer right, and is the kernel sound? */
#pragma once

#include "model/gsc-trace.h"

typedef enum {
    GSC_ANSWER_UNKNOWN, /* nothing was expected */
    GSC_ANSWER_RIGHT,
    GSC_ANSWER_WRONG,
    GSC_ANSWER_NONE, /* the run did not reach its end */
} GscAnswer;

typedef struct {
    GscAnswer answer;
    gsize n_values, n_wrong; /* among those with an expected value */
    guint output;            /* where the first wrong value is; else the front of the main output */
    gsize index;
    GscFold fold;              /* if that output is judged by a fold of its values */
    GscNumberText got, wanted; /* the value there, or the fold; empty where there is none */
    double rounding;           /* the largest error among the right values */
    double bound;              /* what was allowed there */
} GscVerdict;

GscVerdict gsc_verdict_judge(const GscExperiment *experiment, const GscTrace *trace);

/* A sentence on the first wrong value. */
char *gsc_verdict_describe_wrong(const GscVerdict *self, const GscExperiment *experiment);

/* The output that people mean by "the result": the first with an expected value. Else the last of
 * the shortest, as a kernel's inputs are outputs too unless they are declared const. */
guint gsc_verdict_find_main_output(const GscExperiment *experiment);

/* The one number by which many runs are compared. */
typedef enum {
    GSC_MEASURE_VALUE, /* the main output's first value or its fold: the result */
    GSC_MEASURE_WRONG, /* how many values are wrong */
    GSC_MEASURE_SUM,   /* of all outputs, where nothing was expected */
} GscMeasure;

GscMeasure gsc_verdict_choose_measure(const GscExperiment *experiment);
double gsc_verdict_measure(const GscVerdict *self, const GscExperiment *experiment,
                           const GscTrace *trace);

/* Judges values[index] against expected[index], within the tolerance of `output`. */
gboolean gsc_output_accepts(const GscOutput *output, const GscArray *values,
                            const GscArray *expected, gsize index);

/* "Right answer" only for a kernel known to be `sound`, else "Right this time". */
const char *gsc_answer_describe(GscAnswer answer, gboolean sound);
