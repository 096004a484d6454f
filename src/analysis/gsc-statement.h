/* What a user states about a target, as on the command line. */
#pragma once

#include "lessons/gsc-lesson.h"
#include "model/gsc-plan.h"

#include <gio/gio.h>

/* Any member may be NULL. */
typedef struct {
    char *preset;   /* for lessons only */
    GStrv values;   /* NAME=VALUE */
    GStrv inputs;   /* NAME=FILE */
    GStrv lengths;  /* NAME=N; this and the rest are for files only */
    GStrv expected; /* LEFT=RIGHT */
    char *kernel, *global, *local, *options;
    char *like; /* a path */
} GscStatement;

void gsc_statement_clear(GscStatement *self);

/* The preset, then the values, then the inputs. */
gboolean gsc_statement_apply(const GscStatement *self, GscSettings *settings, GError **error);
/* The file's plan, with what is stated in place of what it says, and the rest guessed. It blocks on
 * the compiler and the simulator. */
GscPlan *gsc_statement_open(const GscStatement *self, const char *path, GCancellable *cancellable,
                            GError **error);
