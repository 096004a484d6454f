/* What marking one answer came to. Plain data with one owner. */
#pragma once

#include "core/gsc-trace.h"
#include "marking/gsc-case.h"

typedef enum {
    GSC_MARK_PASS,
    GSC_MARK_WRONG,      /* a wrong value; for "break", not the one that was asked for */
    GSC_MARK_FINDING,    /* whatever the values were */
    GSC_MARK_UNFINISHED, /* past a limit, or beyond the simulator */
    GSC_MARK_COMPILE,
    GSC_MARK_SIGNATURE,
    GSC_MARK_UNREADABLE,
    GSC_N_MARK_KINDS,
} GscMarkKind;

typedef struct {
    GscMarkKind kind;
    char *reason;  /* a sentence or two, on one line */
    char *log;     /* the compiler's, or NULL */
    GArray *lines; /* guint: those of the answer that are at fault */
    guint n_runs;
    GPtrArray *notes; /* the simulator's, from one run */

    /* The smallest failing case, with the answer as its source; its experiment is NULL if none. */
    GscCase failed;
    GscSchedule schedule;
    GscTrace *trace; /* or NULL */
} GscMark;

GscMark *gsc_mark_new(void);
void gsc_mark_free(GscMark *self);
/* Takes over `reason`. */
void gsc_mark_set(GscMark *self, GscMarkKind kind, char *reason);
void gsc_mark_add_line(GscMark *self, guint line);

const char *gsc_mark_kind_get_name(GscMarkKind kind); /* as in JSON */
/* A few words; for a finding, the first one's title. */
const char *gsc_mark_get_title(const GscMark *self);
/* The failing case's sizes, schedule and first input values, a line each; or NULL. */
char *gsc_mark_describe_case(const GscMark *self);
/* The first few values, and how many there are if some are left out. */
char *gsc_mark_format_values(const GscArray *values);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(GscMark, gsc_mark_free)
