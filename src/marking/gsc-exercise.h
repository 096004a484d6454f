/* An exercise, as read from its files; docs/exercises.md describes them. Reading compiles nothing:
 * the marker finds out whether the model answer fits. Reference-counted and constant. */
#pragma once

#include "analysis/gsc-case.h"
#include "marking/gsc-criterion.h"

#define GSC_EXERCISE_EXTENSION ".exercise"

typedef enum {
    GSC_SORT_BREAK, /* the answer is a schedule (gsc-moves-text.h); for the others it is source */
    GSC_SORT_REPAIR,
    GSC_SORT_WRITE,
    GSC_N_SORTS,
} GscSort;

typedef struct {
    GscMetric metric;
    double weight;
    char *limit; /* a formula, in which `model` is what the model answer comes to */
} GscDemand;

typedef struct {
    char *name; /* the file's, without its ending */
    char *path; /* absolute; NULL if bundled */
    char *text; /* of that file */
    guint version;
    GscSort sort;
    char *title, *goal; /* in the user's language, like the hints */
    GStrv hints;
    char *starter;     /* an answer */
    char *model;       /* another; NULL if it was not handed out */
    char *expected;    /* then perhaps the text of its results (gsc-results-file.h) */
    char *source;      /* the model or else the starter; for "break", the kernel to break */
    char *source_name; /* of its file */
    char *target;      /* for "break": the result's numbers, or NULL for a run that never ends */

    /* With the parameters n, group and groups. From version 1 it has no launches: see
     * gsc_exercise_make_plan(). */
    GscPlan *plan;
    GArray *cases;   /* GscCase, smallest first */
    double weight;   /* of being right and sound */
    GArray *demands; /* GscDemand */
} GscExercise;

extern const char *const gsc_sort_names[GSC_N_SORTS + 1];
const char *gsc_sort_get_title(GscSort sort);

/* The bundled ones, in the order of teaching. */
GPtrArray *gsc_exercise_list(void);
/* `name` is a bundled exercise's, or the path of a file. */
GscExercise *gsc_exercise_open(const char *name, GError **error);
GscExercise *gsc_exercise_ref(GscExercise *self);
void gsc_exercise_unref(GscExercise *self);

/* The whole plan. `signatures` are the GscSignature of its source. */
GscPlan *gsc_exercise_make_plan(const GscExercise *self, GPtrArray *signatures, GError **error);
/* A file of the bundled folder `name`. */
char *gsc_exercise_load_bundled(const char *name, const char *file, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(GscExercise, gsc_exercise_unref)
