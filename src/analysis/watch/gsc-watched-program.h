/* Runs a program with the layer in it. */
#pragma once

#include "model/gsc-capture.h"

#include <gio/gio.h>

#define GSC_WATCH_MAX_OUTPUT ((gsize)4 << 20)

typedef struct {
    const char *const *argv;
    const char *const *environment; /* or NULL for ours */
    const char *folder;             /* or NULL for ours */
    double time_limit;              /* seconds, or 0 for none */
    gboolean takes_stdout;          /* else the program keeps ours */
    gboolean takes_terminal;        /* its stdin is empty, and its stderr goes with its stdout */
    /* Set by the run. */
    char *output; /* if it was taken: valid UTF-8, and the caller's to free */
    gboolean timed_out;
} GscWatchedProgram;

/* Blocks. A cancel or the time limit stops the program, and what it did until then is returned. */
GscCapture *gsc_watched_program_run(GscWatchedProgram *self, GCancellable *cancellable,
                                    GError **error);
