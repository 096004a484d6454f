/* Something to tell about a user's kernel: a compile error, a finding, or why it cannot run. */
#pragma once

#include "draw/gsc-headline.h"
#include "model/gsc-trace.h"

typedef struct {
    GscTone tone;
    guint lines[2]; /* from 1; 0 where there is none */
    guint column;   /* of the first line, from 1; or 0 */
    char *title;    /* any of the three may be NULL */
    char *message, *repair;
} GscProblem;

GPtrArray *gsc_problems_new(void);
GscProblem *gsc_problems_add(GPtrArray *self, GscTone tone, const char *title, const char *message);
/* A compiler's log gives one problem for each error in it. */
void gsc_problems_add_error(GPtrArray *self, const GError *error);
/* The findings, or else that there are none. */
void gsc_problems_add_check(GPtrArray *self, const GscTrace *checked);
