/* The state of one run of an experiment. It can be copied and hashed; run/ moves it.
 *
 * Work-items are plain data, so any of them can move next: the schedule picks one, and the
 * interpreter runs it for some steps. A step is one access to global or local memory. */
#pragma once

#include "model/gsc-trace-builder.h"
#include "workers/sim/vm/gsc-lifetime.h"
#include "workers/sim/vm/gsc-shadow.h"

#define GSC_FUEL 4096 /* branches between two looks at an ordinary loop */
#define GSC_WATCHED_CELLS 32
#define GSC_SLACK 64 /* bytes after a memory's own, which a wide load may read and drop */
#define GSC_NO_EXTENT ((GscExtent){G_MAXINT64, G_MININT64})

typedef struct GscProgram GscProgram;
typedef struct GscFindingLog GscFindingLog;
typedef struct GscHistoryLog GscHistoryLog;
typedef struct GscClocks GscClocks;
typedef struct GscTally GscTally;

typedef enum {
    GSC_MEMORY_GLOBAL,
    GSC_MEMORY_LOCAL,
    /* An access to these is no step. */
    GSC_MEMORY_PRIVATE,
    GSC_MEMORY_LITERAL, /* strings and initialisers */
} GscMemoryKind;

/* What stands behind an object in a run. */
typedef struct GscMemory GscMemory;
struct GscMemory {
    GscMemoryKind kind;
    guint8 *data;     /* NULL for private memory, which each item has at `offset` of its own */
    guint8 *unset;    /* TRUE for each byte that was never written; NULL if all were */
    GscMemory *whole; /* a sub-buffer lies at `offset` of this, and borrows its bytes */
    gsize size, offset;
    GscBufferAccess access;
    gboolean written; /* this launch may store into it */
    gboolean tracked; /* races are looked for */
    GscShadow shadow;
    GscExtent extent;

    /* For the history and snapshots. */
    guint region;
    GscType type;
    guint32 *writers; /* each value's last store, plus 1; NULL before the first */
};

typedef struct {
    GscWord pointer;
    gsize size;
    GscWord first, latest;
    const GscInstruction *at;
    guint rank;            /* how likely it is to be what is waited for; 0 for a store */
    gboolean only_counted; /* so its value cannot end the loop */
} GscWatchedCell;

/* An earlier state of an item or a group, by which check/gsc-waiting.h tells a wait from work. */
typedef struct {
    gboolean listening; /* for the cells that are touched */
    gboolean armed;
    gboolean overflowed; /* there were too many cells: any change anywhere counts */
    gboolean disturbed;  /* someone else changed one */
    guint64 age, period;
    guint64 changes;
    guint32 position;
    guint n_cells;
    GscWatchedCell cells[GSC_WATCHED_CELLS];
    gsize size;
    guint8 state[];
} GscLoopWatch;

/* Signed arithmetic whose result did not fit. */
typedef struct {
    const GscInstruction *at; /* NULL if there was none */
    gint64 x, y;
} GscOverflow;

typedef struct {
    GscWord *registers; /* then its private memory, then which bytes of that are unset */
    guint32 position;   /* of its next instruction */
    guint32 fuel;       /* branches until it is next suspected of waiting */
    guint32 id;         /* linear, in its group */
    GscItemState state;
    GscOverflow overflow;  /* its last one that may yet be widened */
    GscLoopWatch *watch;   /* or NULL */
    guint32 *tags;         /* with a history: for each register, then each private byte */
    GHashTable *last_read; /* with a history: a value's address to the event that loaded it */
} GscItem;

/* Its memory is kept for the next group when it ends. */
typedef struct {
    guint32 id, unit;
    guint size;     /* less than the launch's group size at the edge of an uneven range */
    gsize shape[3]; /* the same for each dimension */
    GscItem *items;
    guint8 *frames;
    GscMemory **memory;  /* for each of the kernel's objects */
    GPtrArray *local;    /* GscMemory, owned */
    GscLoopWatch *watch; /* or NULL */

    /* The items that could move when the list was made, in the schedule's order. */
    guint32 *listed;
    guint n_listed, cursor;
    guint n_ready, n_waiting;
    gboolean fresh;   /* its items have yet to run up to their next step */
    gboolean stalled; /* it waits as a whole, in a loop with barriers */
    guint64 changes_seen;

    GscOrder order[2]; /* for global and local memory */
    guint32 now;
    guint32 barrier_time, barrier_line; /* of its last barrier */
    guint64 n_barriers;
} GscGroup;

typedef struct {
    guint index;
    const GscKernel *kernel;
    gsize global[3], local[3], groups[3];
    guint group_size, sub_group_size;
    guint32 n_groups;
    guint32 time; /* at which it began */
    guint64 first_step;
    gint64 started, restarted; /* the second is 0 unless its groups had to begin again */

    guint8 *frame; /* as an item starts */
    gsize frame_size, private_start;
    GscMemory **memory; /* for each object; for local ones, a pattern for the groups */
    GPtrArray *owned;   /* GscMemory, without bytes of their own */
    gsize group_bytes;
    GArray *tries;   /* a reference; the registers in which its waits count their tries */
    guint8 *reached; /* borrowed; which accesses and meetings have run, and which sums overflowed */

    GPtrArray *resident, *spare; /* GscGroup; the resident ones by rising id */
    guint8 *admitted;            /* for each group */
    guint32 *shuffled;           /* the random schedule's order of admission */
    guint32 n_admitted, next_in_queue;
    guint turn; /* in a round of lockstep: whose it is among the resident groups */
} GscRunningLaunch;

typedef struct {
    /* Borrowed. A copy shares them until it is given others. */
    const GscRequest *request;
    GscProgram *program;
    GscTrace *trace;
    GscFindingLog *report;
    void (*progress)(double fraction, guint line); /* or NULL; the line may be 0 */

    GHashTable *reached;    /* a reference; each launched GscKernel to its launches' `reached` */
    guint64 max_work;       /* in all; GSC_SIM_MAX_STEPS holds from one group's end to the next */
    gint64 deadline;        /* if not 0: a launch that would end later is sampled */
    guint64 lockstep_steps; /* if not 0: after these, a launch in lockstep goes on in order */
    gboolean checking, stepping;
    gboolean eager; /* items always stand just before a step */

    /* Those who listen. A copy has none. */
    GscTraceBuilder *recorder; /* or NULL */
    GscHistoryLog *flow;       /* or NULL */
    GscClocks *clocks;         /* while an `ordered` kernel is checked, in place of the shadows */
    GscTally *tally;           /* or NULL */
    gboolean tracing;          /* there is a history, and it has room */

    gboolean steered; /* some kernel was */
    gboolean finished, stuck;
    gboolean shadow_full;
    GError *error; /* once set, nothing moves */

    GscRunningLaunch launch;
    GPtrArray *buffers;  /* GscMemory */
    GHashTable *statics; /* a variable's symbol to its GscMemory */
    GString *printed;

    guint32 clock;
    guint64 steps, branches;
    guint64 wide_steps;       /* count as no work: a wide group adds what it took to the branches */
    guint64 work_at_end;      /* of the last group */
    guint64 n_ended, skipped; /* groups */
    guint64 moves;            /* of the request's that were made */
    guint64 changes;          /* stores that changed something */
    guint64 n_random, next_progress;
    gsize shadow_bytes;
} GscMachine;

/* Who is doing what. The group's asynchronous copies are made by an item with no registers, whose
 * id is the launch's group size. */
typedef struct {
    GscMachine *machine;
    GscGroup *group;
    GscItem *item;
    const GscInstruction *at;
} GscActor;

typedef enum {
    GSC_ACCESS_READ,
    GSC_ACCESS_WRITE,
    GSC_ACCESS_ATOMIC,
} GscAccessKind;

/* An access to bytes that lie together. If it is valid, `memory` is never a sub-buffer. */
typedef struct {
    GscAccessKind kind;
    GscWord pointer;
    GscMemory *memory;
    gsize offset, size;
    const guint8 *after; /* what the bytes will be; the access has not happened yet */
    gboolean failed;     /* an atomic that only reads */
} GscAccess;

/* Zeroed; with `unset`, also marked as never written. */
GscMemory *gsc_memory_new(GscMemoryKind kind, gsize size, gboolean unset);
void gsc_memory_free(GscMemory *self);

/* With room for a whole group of the launch. Its items have their frames, and have not started. */
GscGroup *gsc_group_new(const GscMachine *machine);

/* The first object that is this memory or a part of it. There must be one. */
guint gsc_launch_find_object(const GscRunningLaunch *self, const GscMemory *whole);
/* The local size of one group. Returns its number of items. */
guint gsc_launch_get_group_shape(const GscRunningLaunch *self, guint32 id, gsize shape[3]);

GscMachine *gsc_machine_new(const GscRequest *request, GscProgram *program, GscTrace *trace,
                            GscFindingLog *report);
GscMachine *gsc_machine_copy(const GscMachine *self);
void gsc_machine_free(GscMachine *self);
void gsc_machine_clear_launch(GscMachine *self);
/* Roughly what a copy takes. */
gsize gsc_machine_measure(const GscMachine *self);

/* Equal for machines that can give the same results, and else almost never. */
guint64 gsc_machine_hash(const GscMachine *self, const GscLifetime *lifetimes);

guint64 gsc_machine_count_work_left(const GscMachine *self);
/* Tells how far the run has come, and on which line it is, if that is not 0. */
void gsc_machine_tell_position(const GscMachine *self, guint line);
/* Call when a group has ended. */
void gsc_machine_note_end(GscMachine *self);
/* Stops the run if it has done too much, and tells of its progress. */
void gsc_machine_check_budget(GscMachine *self, const GscItem *running);
void gsc_machine_fail_memory(GscMachine *self, guint64 limit);

static inline guint64 gsc_machine_count_work(const GscMachine *self)
{
    return self->steps - self->wide_steps + self->branches;
}

static inline void gsc_extent_add(GscExtent *self, GscExtent other)
{
    if (other.low < self->low)
        self->low = other.low;
    if (other.high > self->high)
        self->high = other.high;
    if (other.read)
        self->read = TRUE;
    if (other.written)
        self->written = TRUE;
}

static inline gboolean gsc_memory_allows(const GscMemory *self, GscAccessKind kind)
{
    return self->access == GSC_BUFFER_READ_WRITE ||
           kind == (self->access == GSC_BUFFER_READ_ONLY ? GSC_ACCESS_READ : GSC_ACCESS_WRITE);
}

/* The whole group passes a barrier, at its time `now`. */
static inline void gsc_group_fence(GscGroup *self, GscWord fences, const GscInstruction *at)
{
    if (fences & GSC_FENCE_LOCAL)
        self->order[GSC_MEMORY_LOCAL].since = self->order[GSC_MEMORY_LOCAL].horizon = self->now;
    if (fences & GSC_FENCE_GLOBAL)
        self->order[GSC_MEMORY_GLOBAL].since = self->now;
    self->barrier_time = self->now;
    self->barrier_line = at->line;
}

static inline gboolean gsc_memory_can_be_unset(const GscMemory *self)
{
    return self->kind == GSC_MEMORY_PRIVATE || self->unset;
}

static inline GscMemory *gsc_memory_get_whole(GscMemory *self)
{
    return self->whole ? self->whole : self;
}

static inline gboolean gsc_loop_watch_is_listening(const GscLoopWatch *self)
{
    return self && self->listening;
}

static inline void gsc_loop_watch_reset(GscLoopWatch *self)
{
    self->armed = self->listening = FALSE;
    self->period = 1;
}

static inline GscMemory *gsc_group_find_memory(const GscGroup *self, guint n_objects,
                                               GscWord pointer)
{
    guint object = gsc_pointer_get_object(pointer);
    return self->memory[object < n_objects ? object : 0];
}

static inline guint8 *gsc_item_get_private(const GscItem *self, const GscRunningLaunch *launch)
{
    return (guint8 *)self->registers + launch->private_start;
}

static inline void gsc_item_resume(GscItem *self, guint32 position)
{
    self->state = GSC_ITEM_READY;
    self->position = position;
    self->fuel = GSC_FUEL;
    if (self->watch)
        gsc_loop_watch_reset(self->watch);
}

static inline guint32 gsc_actor_get_position(const GscActor *self)
{
    return (guint32)(self->at - gsc_kernel_get_instruction(self->machine->launch.kernel, 0));
}

static inline const GscObject *gsc_actor_get_object(const GscActor *self, GscWord pointer)
{
    return gsc_kernel_get_object(self->machine->launch.kernel, gsc_pointer_get_object(pointer));
}

static inline GscMemory *gsc_actor_find_memory(const GscActor *self, GscWord pointer)
{
    return gsc_group_find_memory(self->group, self->machine->launch.kernel->objects->len, pointer);
}

/* The bytes from `pointer` to the end of its memory, or NULL. This is no access: nobody hears. */
static inline const guint8 *gsc_actor_peek(const GscActor *self, GscWord pointer, gsize *size)
{
    const GscMemory *memory = gsc_actor_find_memory(self, pointer);
    gsize offset = (gsize)gsc_pointer_get_offset(pointer);
    if (offset >= memory->size)
        return NULL;
    *size = memory->size - offset;
    return memory->kind == GSC_MEMORY_PRIVATE
               ? gsc_item_get_private(self->item, &self->machine->launch) + memory->offset + offset
               : memory->data + offset;
}

static inline gboolean gsc_actor_is_heard(const GscActor *self)
{
    return self->machine->checking && !(self->at->flags & GSC_INSTRUCTION_QUIET);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(GscMachine, gsc_machine_free)
