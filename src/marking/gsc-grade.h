/* What marking one answer came to. Plain data with one owner. */
#pragma once

#include "analysis/gsc-trial.h"
#include "marking/gsc-criterion.h"

typedef enum {
    GSC_GRADE_PASS,
    GSC_GRADE_WRONG,      /* a wrong value; for "break", not the one that was asked for */
    GSC_GRADE_FINDING,    /* whatever the values were */
    GSC_GRADE_UNFINISHED, /* past a limit, or beyond the simulator */
    GSC_GRADE_COMPILE,
    GSC_GRADE_SIGNATURE,
    GSC_GRADE_UNREADABLE,
    GSC_N_GRADE_KINDS,
} GscGradeKind;

typedef struct {
    GscGradeKind kind;
    char *reason;  /* a sentence or two, on one line */
    char *log;     /* the compiler's, or NULL */
    GArray *lines; /* guint: those of the answer that are at fault */
    guint n_cases;
    GPtrArray *notes;    /* the simulator's, from one run */
    GscFailure *failure; /* the smallest failing case, with the answer as its source; or NULL */
    double weight;       /* of passing */
    GArray *criteria;    /* GscCriterion */
} GscGrade;

GscGrade *gsc_grade_new(void);
void gsc_grade_free(GscGrade *self);
/* Takes over `reason`. */
void gsc_grade_set(GscGrade *self, GscGradeKind kind, char *reason);
void gsc_grade_add_line(GscGrade *self, guint line);

/* In percent of all weights, to one decimal. An answer that does not pass has 0. */
double gsc_grade_get_score(const GscGrade *self);
/* The failing run, or NULL. */
GscTrace *gsc_grade_get_trace(const GscGrade *self);
const char *gsc_grade_kind_get_name(GscGradeKind kind); /* as in JSON */
/* A few words: for a finding the first one's title, and for a pass any score. */
char *gsc_grade_make_title(const GscGrade *self);
/* The failing case's sizes, schedule and first input values, a line each; or NULL. */
char *gsc_grade_describe_case(const GscGrade *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(GscGrade, gsc_grade_free)
