/* Many floats into one: the operations, the serial reference with its error bound, and the plans
 * of launches that several lessons and the benchmarks share. */
#pragma once

#include "lessons/gsc-lesson-private.h"

typedef enum {
    GSC_OP_ADD,
    GSC_OP_MUL,
    GSC_OP_MIN,
    GSC_OP_MAX,
    GSC_N_OPS,
} GscOp;

extern const char *const gsc_op_names[GSC_N_OPS + 1];

/* What the serial loop found, in double precision. */
typedef struct {
    GscOp op;
    GscFill values; /* borrowed */
    gsize n;
    double answer;
    double magnitude; /* no partial result is larger */
    gboolean exact;   /* floats make no rounding error, in any order */
} GscReduction;

/* Fails if the answer does not fit a float. */
gboolean gsc_reduction_init(GscReduction *self, GscOp op, GscFill values, gsize n, GError **error);

/* Like gsc_lesson_new_experiment(), with COMBINE and IDENTITY rewritten, and a tree for a view. */
GscExperiment *gsc_reduction_new_experiment(const GscReduction *self, const char *folder,
                                            const char *name);
/* A read-only buffer of the values. */
guint gsc_reduction_add_values(const GscReduction *self, GscExperiment *experiment);
/* A buffer of one float, which starts as the identity. */
guint gsc_reduction_add_cell(const GscReduction *self, GscExperiment *experiment, const char *name);
/* Expects the answer at the front of `buffer`. On its way there, no value goes through more than
 * `depth` operations, which is what bounds the rounding error. */
void gsc_reduction_add_result(const GscReduction *self, GscExperiment *experiment, guint buffer,
                              guint64 depth);

/* Gives `launch` its next argument: a new buffer for `width` floats from each group. */
guint gsc_launch_add_partials(GscLaunch *launch, GscExperiment *experiment, gsize width);

/* The n floats of `buffer` still have to be reduced, and have been through `depth` operations. */
typedef struct {
    guint buffer;
    gsize n;
    guint64 depth;
} GscRemainder;

/* Launches kernel(values, partial, scratch, n), at least once, until one value is left, and makes
 * that the result. An item loads `per_item` values. */
void gsc_reduction_add_trees(const GscReduction *self, GscExperiment *experiment,
                             const char *kernel, GscRemainder rest, gsize local, gsize per_item);

/* Tells each launch of a plain tree, or of the halving, what its partials should be. */
void gsc_reduction_expect_partials(const GscReduction *self, GscExperiment *experiment);

/* Whole experiments. */
GscExperiment *gsc_reduction_build_halving(const GscReduction *self, gsize local);
GscExperiment *gsc_reduction_build_tuned(const GscReduction *self, const GscDevice *device);

/* A lesson's remark: warns where rounding could hide a lost update. */
char *gsc_reduction_remark(const GscExperiment *experiment, const GscArray *result);
