/* An exercise, as read from its files; docs/exercises.md describes them. Reading compiles nothing:
 * the marker finds out whether the model answer fits. Reference-counted and constant. */
#pragma once

#include "marking/gsc-formula.h"

#define GSC_EXERCISE_EXTENSION ".exercise"

typedef enum {
    GSC_SORT_BREAK, /* the answer is a schedule (gsc-moves-text.h); for the others it is source */
    GSC_SORT_REPAIR,
    GSC_SORT_WRITE,
    GSC_N_SORTS,
} GscSort;

/* The sets of values that an input gets. */
typedef enum {
    GSC_PATTERN_MIXED,
    GSC_PATTERN_NEGATIVE,
    GSC_PATTERN_RISING,
    GSC_PATTERN_FALLING,
    GSC_PATTERN_EXTREME,
    GSC_N_PATTERNS,
} GscPattern;

/* What the host passes for the model's parameters of one name. Their types are the model's. */
typedef struct {
    char *name;
    char *length, *value; /* formulas: one for a pointer, the other for a scalar */
    gboolean varied;      /* it gets each pattern in turn */
    char *numbers;        /* or else these; with neither it is unset */
    gboolean has_range;
    double low, high;
} GscArgument;

typedef struct {
    char *name; /* the file's, without its ending */
    char *path; /* absolute; NULL if bundled */
    GscSort sort;
    char *title, *goal; /* in the user's language, like the hints */
    GStrv hints;
    char *starter, *model; /* answers */
    char *source;          /* the model; for "break", the kernel to break */
    char *target; /* for "break": the result's numbers, or NULL for a run that never ends */

    char *options;
    GStrv kernels;
    GStrv results;
    GStrv repeat;         /* empty, or the names of from, to and count */
    GArray *sizes;        /* GscSizes, smallest first */
    GArray *patterns;     /* GscPattern */
    double tolerance;     /* for floats, as a fraction of the largest expected value */
    GPtrArray *arguments; /* GscArgument */
} GscExercise;

extern const char *const gsc_sort_names[GSC_N_SORTS + 1];
extern const char *const gsc_pattern_names[GSC_N_PATTERNS + 1];
const char *gsc_sort_get_title(GscSort sort);

/* The bundled ones, in the order of teaching. */
GPtrArray *gsc_exercise_list(void);
/* By the name's ending alone. */
gboolean gsc_exercise_names_file(const char *name);
/* `name` is a bundled exercise's, or the path of a file. */
GscExercise *gsc_exercise_open(const char *name, GError **error);
GscExercise *gsc_exercise_ref(GscExercise *self);
void gsc_exercise_unref(GscExercise *self);

const GscArgument *gsc_exercise_find_argument(const GscExercise *self, const char *name);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(GscExercise, gsc_exercise_unref)
