/* A reason for a wrong answer. */
#pragma once

#include <glib.h>

typedef enum {
    GSC_CAUSE_UNKNOWN,
    GSC_CAUSE_LOST_UPDATE,
    GSC_CAUSE_EARLY_READ,
    GSC_CAUSE_DROPPED,
    GSC_CAUSE_REPEATED,
    GSC_CAUSE_IDENTITY,
    GSC_CAUSE_OVERFLOW,
    GSC_CAUSE_ROUNDING,
} GscCause;

typedef struct {
    GscCause cause;
    GArray *lines;    /* guint, the most telling first */
    GArray *elements; /* guint, ascending: indices into the input */
    guint buffer;     /* that input, if there are any */
    char *message;
    guint32 focus; /* the node of the flow that it is about */
} GscWhy;

/* The message gets a capital letter. `line` may be 0. */
GscWhy *gsc_why_make(GscCause cause, guint32 focus, guint line, const char *format, ...)
    G_GNUC_PRINTF(4, 5);
void gsc_why_free(GscWhy *self);
/* A line of 0, or one that it has, is not added. */
void gsc_why_add_line(GscWhy *self, guint line);
/* Takes over `sentence`. */
void gsc_why_add_sentence(GscWhy *self, char *sentence);

const char *gsc_cause_get_name(GscCause cause); /* as in JSON */

G_DEFINE_AUTOPTR_CLEANUP_FUNC(GscWhy, gsc_why_free)
