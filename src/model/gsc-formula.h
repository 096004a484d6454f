/* Formulas: sizes such as `ceil(n / local)`, contents such as `i % 7`, and expected results such as
 * `sum(a * b)`. docs/files.md has the language. Every failure is a GSC_ERROR_INPUT that quotes the
 * formula. */
#pragma once

#include "model/gsc-experiment.h"

/* What names mean: a chain, from the innermost name outwards. NULL has no names. */
typedef struct GscScope GscScope;
struct GscScope {
    const char *name;
    double value;
    const GscScope *outer;
};

gboolean gsc_formula_evaluate(const char *text, const GscScope *scope, double *value,
                              GError **error);
/* The value must be a whole number, from `min` to 2^53. */
gboolean gsc_formula_evaluate_size(const char *text, const GscScope *scope, gsize min, gsize *size,
                                   GError **error);

/* One to three sizes, as in `16x16` or `n, 2*n`. The rest of `sizes` is 1. */
gboolean gsc_formula_evaluate_range(const char *text, const GscScope *scope, gsize sizes[3],
                                    guint *dims, GError **error);
GStrv gsc_formula_split_range(const char *text, GError **error);
char *gsc_formula_format_range(const gsize *sizes, guint dims); /* "16x16" */
/* Cuts at the commas outside brackets, and strips the parts. Empty text has none. */
GStrv gsc_formula_split(const char *text);

/* What a formula gives for a buffer of some type. */
typedef struct {
    GscArray *values; /* owned; of that type if it holds them exactly, else double */
    GscArray *bounds; /* owned; for each value, how far floats may round. NULL if they do not */
    GscFold fold;     /* the outermost function, if it is one of these */
    guint64 inputs;   /* bit b is set if it read buffer b */
} GscFormulaResult;

/* A name may also be one of `buffers` (GscBuffer), and means its starting values. The result has
 * as many values as the shortest buffer that is used whole. With none, it has `length` values if
 * it uses `i`, and else one. */
gboolean gsc_formula_evaluate_values(const char *text, const GscScope *scope, GPtrArray *buffers,
                                     GscType type, gsize length, GscFormulaResult *result,
                                     GError **error);
void gsc_formula_result_clear(GscFormulaResult *self);
/* Only whether its form is right and its names are known. */
gboolean gsc_formula_check(const char *text, const GscScope *scope, GPtrArray *buffers,
                           GError **error);

/* The same for a fold of `values`. */
GscFormulaResult gsc_formula_fold(GscFold fold, GscArray *values);
/* The most by which one operation rounds, as a fraction of its result; 0 for integers. */
double gsc_type_get_rounding(GscType type);
const char *gsc_fold_get_name(GscFold fold); /* as in a formula */

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(GscFormulaResult, gsc_formula_result_clear)
