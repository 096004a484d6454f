/* One run of an experiment.
 *
 * Work-items are plain state, so any of them can move next: the schedule moves one, and the VM runs
 * it for some steps. A step is one access to global or local memory. The checkers and the history
 * listen to accesses and barriers. */
#pragma once

#include "model/gsc-trace-builder.h"
#include "workers/sim/check/gsc-shadow.h"
#include "workers/sim/compile/gsc-program.h"
#include "workers/sim/explain/gsc-finding-log.h"

typedef struct GscHistoryLog GscHistoryLog;
typedef struct GscWatch GscWatch;

typedef enum {
    GSC_MEMORY_GLOBAL,
    GSC_MEMORY_LOCAL,
    /* An access to these is no step. */
    GSC_MEMORY_PRIVATE,
    GSC_MEMORY_LITERAL, /* strings and initialisers */
} GscMemoryKind;

/* What stands behind an object in a run. */
typedef struct {
    GscMemoryKind kind;
    guint8 *data;  /* NULL for private memory, which each item has at `offset` of its own */
    guint8 *unset; /* TRUE for each byte that was never written; NULL if all were */
    gsize size, offset;
    GscBufferAccess access;
    gboolean tracked; /* races are looked for: it can be written in this launch */
    GscShadow shadow;

    /* For the history and snapshots. */
    guint region;
    GscType type;
    guint32 *writers; /* each value's last store, plus 1; NULL before the first */
} GscMemory;

typedef struct {
    GscWord *registers; /* then its private memory, then which bytes of that are unset */
    guint32 position;   /* of its next instruction */
    guint32 fuel;       /* branches until it is next suspected of waiting */
    guint32 id;         /* linear, in its group */
    GscItemState state;
    GscWatch *watch;       /* or NULL */
    guint32 *tags;         /* with a history: for each register, then each private byte */
    GHashTable *last_read; /* with a history: a value's address to the event that loaded it */
} GscItem;

/* Its memory is kept for the next group when it ends. */
typedef struct {
    guint32 id, unit;
    GscItem *items;
    guint8 *frames;
    GscMemory **memory; /* for each of the kernel's objects */
    GPtrArray *local;   /* GscMemory, owned */
    GscWatch *watch;    /* or NULL */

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
    guint32 copy_time;                  /* of its last wait for asynchronous copies */
    const GscInstruction *open_copy;    /* one that it has not waited for, or NULL */
    guint64 n_barriers;
} GscGroup;

typedef struct {
    guint index;
    const GscKernel *kernel;
    gsize local[3], groups[3];
    guint group_size;
    guint32 n_groups;
    guint32 time; /* at which it began */
    guint64 first_step;
    gint64 started;

    guint8 *frame; /* as an item starts */
    gsize frame_size, private_start;
    GscMemory **memory; /* for each object; for local ones, a pattern for the groups */
    GPtrArray *owned;   /* GscMemory */
    gsize group_bytes;

    GPtrArray *resident, *spare; /* GscGroup; the resident ones by rising id */
    guint8 *admitted;            /* for each group */
    guint32 *shuffled;           /* the random schedule's order of admission */
    guint32 n_admitted, next_in_queue;
    guint turn;     /* in a round of lockstep: whose it is among the resident groups */
    GArray *probes; /* GscProbe; NULL unless they are recorded */
    gsize n_probes;
} GscRunningLaunch;

typedef struct {
    /* Given by the caller, who keeps them. */
    const GscRequest *request;
    GscProgram *program;
    GscTrace *trace;
    GscFindingLog *report;
    guint64 max_work;
    guint64 lockstep_steps; /* if not 0: after these, a launch in lockstep goes on in order */
    void (*progress)(double fraction); /* or NULL */

    gboolean checking, stepping;
    gboolean eager;   /* items always stand just before a step */
    gboolean steered; /* some kernel was */
    gboolean finished, stuck;
    GError *error; /* once set, nothing moves */

    GscRunningLaunch launch;
    GPtrArray *buffers;  /* GscMemory */
    GHashTable *statics; /* a variable's symbol to its GscMemory */
    GscTraceBuilder *recorder;
    GscHistoryLog *flow; /* or NULL */
    gboolean tracing;    /* there is a history, and it has room */
    GString *printed;

    guint32 clock;
    guint64 steps, branches;
    guint64 changes; /* stores that changed something */
    guint64 n_random, next_progress;
    gsize shadow_bytes;
} GscMachine;

/* Who is doing what. The group's asynchronous copies are made by an item with no registers, whose
 * id is the group's size. */
typedef struct {
    GscMachine *machine;
    GscGroup *group;
    GscItem *item;
    const GscInstruction *at;
} GscActor;

/* Fills the trace, all but the findings. If a limit on steps or memory ends the run early, the
 * trace is filled all the same. */
gboolean gsc_machine_run(GscMachine *self, GError **error);

/* Stops the run if it has done too much, and tells of its progress. */
void gsc_machine_check_budget(GscMachine *self, const GscItem *running);
void gsc_machine_fail_memory(GscMachine *self, guint64 limit);
/* Ends the launch if all its groups have ended, and begins the next. */
void gsc_machine_advance(GscMachine *self);

static inline gboolean gsc_memory_can_be_unset(const GscMemory *self)
{
    return self->kind == GSC_MEMORY_PRIVATE || self->unset;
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

static inline gboolean gsc_actor_is_heard(const GscActor *self)
{
    return self->machine->checking && !(self->at->flags & GSC_INSTRUCTION_QUIET);
}
