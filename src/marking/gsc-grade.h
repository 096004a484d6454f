/* What marking one answer came to. Plain data with one owner. */
#pragma once

#include "marking/gsc-case.h"
#include "model/gsc-trace.h"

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
    guint n_runs;
    GPtrArray *notes; /* the simulator's, from one run */

    /* The smallest failing case, with the answer as its source; its experiment is NULL if none. */
    GscCase failed;
    GscSchedule schedule;
    GscTrace *trace; /* or NULL */
} GscGrade;

GscGrade *gsc_grade_new(void);
void gsc_grade_free(GscGrade *self);
/* Takes over `reason`. */
void gsc_grade_set(GscGrade *self, GscGradeKind kind, char *reason);
void gsc_grade_add_line(GscGrade *self, guint line);

const char *gsc_grade_kind_get_name(GscGradeKind kind); /* as in JSON */
/* A few words; for a finding, the first one's title. */
const char *gsc_grade_get_title(const GscGrade *self);
/* The failing case's sizes, schedule and first input values, a line each; or NULL. */
char *gsc_grade_describe_case(const GscGrade *self);
/* The first few values, and how many there are if some are left out. */
char *gsc_grade_format_values(const GscArray *values);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(GscGrade, gsc_grade_free)
