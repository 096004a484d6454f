/* A worker's main loop: read a message, call the engine, answer. */
#pragma once

#include "model/gsc-description.h"
#include "model/gsc-log.h"
#include "model/gsc-progress.h"
#include "model/gsc-syntax.h"
#include "model/gsc-trace.h"

typedef struct {
    /* GscDevice; NULL in the simulator's worker. */
    GPtrArray *(*list_devices)(gpointer data, GError **error);
    /* GscSignature, for the kernels of request->experiment, which may have no launches yet. */
    GPtrArray *(*describe)(const GscRequest *request, gpointer data, GError **error);
    /* Sends a trace for each run. Whatever was sent is void if this fails or the worker dies. */
    gboolean (*run)(const GscRequest *request, gpointer data, GError **error);
    /* A device's: the same, and it sends the log. */
    gboolean (*run_logged)(const GscRequest *request, gpointer data, GError **error);
    /* The simulator's. */
    GscSyntax *(*parse)(const GscExperiment *experiment, gboolean expand, GError **error);
} GscBackend;

/* Returns the exit status. The process also ends, whatever it is doing, when the front end goes. */
int gsc_serve(const GscBackend *backend, gpointer data);

void gsc_serve_send_progress(GscStage stage, double fraction);
/* The same while it runs; `line` is 0 if unknown. */
void gsc_serve_send_position(double fraction, guint line);
void gsc_serve_send_finding(const GscFinding *finding);
void gsc_serve_send_log(const GscLog *log);
void gsc_serve_send_trace(const GscTrace *trace);
