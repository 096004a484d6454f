/* The benchmarks. A ladder is one problem, and its rungs are race-free ways to solve it, from the
 * plainest to the fastest. Texts are marked with N_(): translate to show. */
#pragma once

#include "base/gsc-error.h"
#include "lessons/gsc-lesson.h"

/* One size of a ladder's problem. */
typedef struct {
    const GscDevice *device;
    guint64 size;
} GscWorkload;

typedef struct GscRung GscRung;

struct GscRung {
    const char *name;
    const char *title;
    const char *explanation;
    /* Blocks for the serial reference. GSC_ERROR_UNSUPPORTED means that the size is past it. */
    GscExperiment *(*build)(const GscRung *self, GscWorkload *workload, GError **error);
};

typedef struct {
    const char *name;
    const char *title;
    const char *size_label; /* what the size counts */
    const char *unit;       /* of a rate, in which 1 is 10^9 units of work a second; a symbol */
    const GscRung *rungs;   /* ends with one that has no name */
    /* A sweep multiplies the size by `factor`. */
    guint64 first_size, last_size, factor;
    guint64 (*limit_sweep)(const GscDevice *device); /* an earlier end for it, or NULL */
    double (*count_work)(guint64 size);
    /* What a unit of work moves if every step goes through memory. A rung that keeps its data in
     * caches or registers can pass the ceiling that this gives. */
    double bytes_per_work;
} GscLadder;

const GscLadder *gsc_ladder_list(void); /* ends with one that has no name */
/* `name` is LADDER, which sets `rung` to NULL, or LADDER/RUNG. */
const GscLadder *gsc_ladder_find(const char *name, const GscRung **rung, GError **error);

/* An experiment that does little but read memory, `bytes` of it in all. */
GscExperiment *gsc_ladder_build_stream(const GscDevice *device, double *bytes);
