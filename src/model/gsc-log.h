/* The buffer that a device is given for a recorded or widened run: a header, locks, then entries.
 * The OpenCL C in gsc-prelude.c and gsc-runtime.c fills it. */
#pragma once

#include <glib.h>

#define GSC_LOG_ENTRIES 262144 /* for all launches of a run together */
#define GSC_LOG_LOCKS 8192

/* The header's words. */
#define GSC_LOG_NEXT 0    /* the next entry; once the log has ended, at least its room */
#define GSC_LOG_SCRATCH 1 /* for a delay to read and write */
#define GSC_LOG_DELAYS 2  /* how often a delay was passed, while they are counted */
#define GSC_LOG_UNUSED 3  /* if an item gave up waiting for a lock, the room that was left */
#define GSC_LOG_HEADER 4

#define GSC_LOG_VOID 0xffff      /* the site of an entry that was taken back */
#define GSC_LOG_NO_REGION 0xffff /* outside every buffer and local variable */

/* One access to one scalar. Entries for the same bytes are in the order in which the accesses took
 * effect. */
typedef struct {
    guint16 site, region, launch, item;
    guint32 group, offset;
    guint64 before, after; /* the cell's bits */
} GscLogEntry;

typedef enum {
    GSC_LOG_WHOLE,
    GSC_LOG_FULL,
    GSC_LOG_JAMMED,
} GscLogEnd;

typedef struct {
    GArray *entries; /* GscLogEntry */
    GscLogEnd end;
} GscLog;

static inline void gsc_log_clear(GscLog *self)
{
    g_clear_pointer(&self->entries, g_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(GscLog, gsc_log_clear)
