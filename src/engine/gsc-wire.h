/* Messages between a front end and its workers.
 *
 * Both ends come from one build on one machine, so values travel as their bytes. Each structure
 * has a single function that writes it or reads it, as the wire's direction says, so the two can
 * never disagree. A reader never runs past its bytes: it yields zeros and sets `damaged`. */
#pragma once

#include "model/gsc-description.h"
#include "model/gsc-syntax.h"
#include "model/gsc-trace.h"

typedef enum {
    /* To a worker. */
    GSC_MESSAGE_LIST_DEVICES,
    GSC_MESSAGE_DESCRIBE,
    GSC_MESSAGE_PARSE,
    GSC_MESSAGE_PARSE_EXPANDED,
    GSC_MESSAGE_RUN,
    GSC_MESSAGE_RUN_LOGGED,
    /* From it: any number of these, then DONE or ERROR. */
    GSC_MESSAGE_DEVICE,
    GSC_MESSAGE_SIGNATURE,
    GSC_MESSAGE_SYNTAX,
    GSC_MESSAGE_LOG,
    GSC_MESSAGE_PROGRESS,
    GSC_MESSAGE_FINDING,
    GSC_MESSAGE_TRACE,
    GSC_MESSAGE_DONE,
    GSC_MESSAGE_ERROR,
} GscMessageKind;

typedef struct {
    guint64 kind; /* GscMessageKind */
    guint64 size; /* of the bytes that follow */
} GscMessageHeader;

/* The worker's end of its socket. */
#define GSC_WORKER_FD 3

typedef struct {
    GString *bytes;
    gsize position;
    gboolean reading, damaged;
} GscWire;

GscWire gsc_wire_new_writer(void);
GscWire gsc_wire_new_reader(gsize size); /* with room for the caller to fill */
void gsc_wire_rewind(GscWire *self);     /* turns a writer into a reader of what it wrote */
void gsc_wire_clear(GscWire *self);

void gsc_wire_bytes(GscWire *self, void *data, gsize size);
#define GSC_WIRE(self, field) gsc_wire_bytes((self), &(field), sizeof(field))
void gsc_wire_string(GscWire *self, char **text);
void gsc_wire_array(GscWire *self, GscArray **array);
void gsc_wire_records(GscWire *self, GArray *records); /* elements without pointers */
/* Sends `count` or returns the one received. */
guint gsc_wire_count(GscWire *self, guint count);
/* Element `index` of a list; a reader first adds it, zeroed. */
gpointer gsc_wire_element(GscWire *self, GPtrArray *list, guint index, gsize size);

/* A reader fills a new, empty structure. A request that is read owns its experiment and moves. */
void gsc_wire_experiment(GscWire *self, GscExperiment *experiment);
void gsc_wire_request(GscWire *self, GscRequest *request);
void gsc_wire_trace(GscWire *self, GscTrace *trace);
void gsc_wire_finding(GscWire *self, GscFinding *finding);
void gsc_wire_history(GscWire *self, GscHistory *history);
void gsc_wire_snapshot(GscWire *self, GscSnapshot *snapshot);
void gsc_wire_device(GscWire *self, GscDevice *device);
void gsc_wire_signature(GscWire *self, GscSignature *signature);
void gsc_wire_syntax(GscWire *self, GscSyntax *syntax);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(GscWire, gsc_wire_clear)
