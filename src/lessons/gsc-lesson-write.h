/* Writing lessons: a working example to start from, and one more step. */
#pragma once

#include "lessons/gsc-lesson.h"
#include "model/gsc-request.h"

typedef enum {
    GSC_ASK_NOTHING,
    GSC_ASK_NUMBER, /* the result's first value */
    GSC_ASK_WHETHER_RIGHT,
} GscAsk;

/* What one pane shows. */
typedef struct {
    const char *title;
    const GscVariant *variant;       /* or NULL for a user's kernel */
    const GscExperiment *experiment; /* NULL if there is no such pane */
} GscNewSide;

typedef struct {
    const char *title; /* may be empty */
    const char *caption;
    GscAsk ask;
    const char *question; /* if it asks */
    GscNewSide sides[2];
    const GscSettings *settings; /* of the variants, or NULL */
    GscSchedule schedule;        /* with no units, the step leaves the engine open */
} GscNewStep;

/* Makes the folder. One that is there must not hold any of the example's files. */
gboolean gsc_lesson_write_example(const char *folder, GError **error);

/* Appends to the folder's lesson, or starts one there. What is not that lesson's own variant is
 * saved beside it as an experiment, and becomes one. After a failure the folder is as it was. */
gboolean gsc_lesson_add_step(const char *folder, const GscNewStep *step, GError **error);
