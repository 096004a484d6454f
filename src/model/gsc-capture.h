/* What a watched program asked of OpenCL, as plain data. Reference-counted. */
#pragma once

#include "model/gsc-capture-records.h"

#include <glib.h>

#define GSC_CAPTURE_SUFFIX ".groupscope-capture"
#define GSC_NONE G_MAXUINT
/* In a wait list, added to a user event's number. */
#define GSC_USER_EVENT (1u << 31)

typedef struct {
    char *device;
    gboolean out_of_order;
} GscCaptureQueue;

/* A whole buffer; a sub-buffer is a stretch of one. */
typedef struct {
    guint64 size;
    guint64 host; /* the address of the host memory that it uses, or 0 */
    gboolean has_values;
    char *name; /* of the first parameter that it was passed as, once that is known; or NULL */
} GscCaptureBuffer;

/* One text that was compiled. */
typedef struct {
    char *source, *options;
    GHashTable *headers; /* text by name, as it stands in the #include */
} GscCaptureUnit;

typedef struct {
    char *name;
    GPtrArray *units; /* GscCaptureUnit, borrowed; empty if a part of the program had no source */
} GscCaptureKernel;

typedef struct {
    GscArgumentKind kind;
    guint size;
    const void *value;
} GscCaptureArgument;

/* All launches that differ only in their buffers share one. */
typedef struct {
    const GscCaptureKernel *kernel;
    guint dims;
    gsize offset[3], global[3], local[3];
    GArray *arguments; /* GscCaptureArgument */
    guint shape;       /* the same for those that differ only in their scalars too */
} GscCaptureLaunch;

/* A launch's buffer argument. */
typedef struct {
    guint argument, buffer;
    guint64 origin, size;
    gboolean read_only;
    const guint8 *contents; /* of the whole buffer as the launch found it, or NULL */
    GArray *set; /* GscStretch: its bytes that had been written, once known; NULL for all */
} GscBinding;

typedef struct {
    guint64 start, end;
} GscStretch;

/* `buffer` is an index, or GSC_NONE. */
typedef GscSpanRecord GscSpan;

typedef struct {
    GscCommandKind kind;
    guint queue;
    gboolean blocking;
    const char *place; /* of the call in the program, or NULL */
    guint first_wait, n_waits;
    /* A launch. */
    const GscCaptureLaunch *launch;
    guint number; /* among the launches, from 0 */
    guint first_binding, n_bindings;
    /* Any other. An unmap has the spans of its map. */
    GscSpan from, to;
    guint64 host;
} GscCaptureCommand;

typedef enum {
    GSC_HOST_ENQUEUES,
    GSC_HOST_SETS_EVENT,  /* `index` is a user event's number */
    GSC_HOST_SEES_END,    /* of what `index` names, as in a wait list */
    GSC_HOST_SEES_QUEUE,  /* a queue that has finished */
    GSC_HOST_HAS_CHANGED, /* the host memory of a command */
    GSC_HOST_HAS_FREED,
} GscHostStepKind;

typedef struct {
    GscHostStepKind kind;
    guint index;
    const char *place;
} GscHostStep;

typedef struct {
    char *function;
    int code;
    const char *place;
    guint n_commands_before;
} GscFailedCall;

typedef struct {
    GBytes *file;
    char *command_line;
    int status, signal;
    gboolean loaded; /* some process loaded the layer */
    gboolean full;   /* later calls found no room */
    guint64 n_launches;
    GArray *queues;   /* GscCaptureQueue */
    GArray *buffers;  /* GscCaptureBuffer */
    GArray *commands; /* GscCaptureCommand, as they were enqueued */
    GArray *waits;    /* guint: a command, a user event, or GSC_NONE for an unknown event */
    GArray *bindings; /* GscBinding */
    GArray *steps;    /* GscHostStep: what the program's threads did, in order */
    GArray *failures; /* GscFailedCall */
    guint n_user_events;
    GPtrArray *units, *kernels, *launches, *places; /* own what the above point to */
} GscCapture;

GscCapture *gsc_capture_new(GBytes *file);
GscCapture *gsc_capture_ref(GscCapture *self);
void gsc_capture_unref(GscCapture *self);

/* Whether it is a launch with the contents of all its buffers. */
gboolean gsc_capture_has_contents(const GscCapture *self, guint command);
/* For people: "data", or "buffer 3" for one that no kernel has named. */
char *gsc_capture_name_buffer(const GscCapture *self, guint buffer);
/* Such as "launch 2 (sum)" or "read of total". */
char *gsc_capture_name_command(const GscCapture *self, guint command);

static inline GscCaptureCommand *gsc_capture_get_command(const GscCapture *self, guint index)
{
    return &g_array_index(self->commands, GscCaptureCommand, index);
}

static inline GscCaptureBuffer *gsc_capture_get_buffer(const GscCapture *self, guint64 index)
{
    return &g_array_index(self->buffers, GscCaptureBuffer, index);
}

static inline GscBinding *gsc_capture_get_binding(const GscCapture *self,
                                                  const GscCaptureCommand *command, guint index)
{
    return &g_array_index(self->bindings, GscBinding, command->first_binding + index);
}

static inline guint64 gsc_span_get_end(const GscSpan *self)
{
    return self->offset + (self->slices - 1) * self->slice_pitch +
           (self->rows - 1) * self->row_pitch + self->width;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(GscCapture, gsc_capture_unref)
