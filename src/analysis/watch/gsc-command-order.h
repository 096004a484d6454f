/* Mistakes of the host, judged by what queues, events and waits put in order, never by timing. */
#pragma once

#include "model/gsc-capture.h"

/* Bytes that a command is known to use. */
typedef struct {
    GscSpan span;
    gboolean writes;
} GscUse;

typedef enum {
    GSC_MISTAKE_UNORDERED,    /* `command` and `other` */
    GSC_MISTAKE_WHILE_MAPPED, /* `command`, while `other` has the buffer mapped */
    GSC_MISTAKE_HOST_CHANGED, /* before the host knew that `command` was over */
    GSC_MISTAKE_HOST_FREED,
    GSC_MISTAKE_NEVER_AWAITED, /* a read */
} GscMistakeKind;

typedef struct {
    GscMistakeKind kind;
    guint command, other, buffer;
    gboolean writes, other_writes;
    const char *place; /* where the memory was freed, or NULL */
} GscMistake;

typedef struct {
    void (*list_uses)(guint command, GArray *uses, gpointer data); /* appends GscUse */
    void (*report)(const GscMistake *mistake, gpointer data);
    gpointer data;
} GscOrderJudge;

/* Returns how many commands it judged: fewer than all if too many were unordered at once. */
guint gsc_command_order_judge(const GscCapture *capture, const GscOrderJudge *judge);
