/* Threads try the next groups side by side, all on memory as it stands. Then one thread commits
 * their journals in the schedule's order. A group that read what an earlier one of its batch wrote
 * fails there, and is tried again as the first of the next batch. So batches grow while groups keep
 * to themselves, and shrink to one where they do not. */
#include "workers/sim/run/gsc-batch.h"

#include "workers/sim/check/gsc-history-log.h"
#include "workers/sim/run/gsc-group.h"
#include "workers/sim/run/gsc-interpreter.h"

#define LEAST_GROUP_SIZE 8
#define MAX_THREADS 64u
#define MAX_GROUPS 1024u
#define MAX_ENTRIES (1 << 16)  /* once a batch's journals hold these, it takes no more groups */
#define MAX_WORK (1 << 20)     /* the same, for each thread */
#define LEAST_SHARED_WORK 8192 /* less is done before another thread wakes */
#define MAX_PAUSE 64u

typedef struct {
    guint32 group;
    GscJournal *journal;
    GscWideEnd end;
} Attempt;

/* After each failure in a row, something is left alone for twice as long. */
typedef struct {
    guint left, length;
} Pause;

struct GscBatch {
    GscMachine *machine;
    gboolean backwards;
    guint n_threads;
    GscWide *wides[MAX_THREADS];
    GThreadPool *pool; /* or NULL */
    GAsyncQueue *returned;

    Attempt attempts[MAX_GROUPS];
    guint wanted;      /* groups in the next batch */
    guint64 most_work; /* of a group so far */
    Pause narrow, single;

    /* While the threads run. */
    int count, taken, entries, work;
};

GscBatch *gsc_batch_new(GscMachine *machine)
{
    const GscRequest *request = machine->request;
    const GscRunningLaunch *launch = &machine->launch;
    if (request->narrow || machine->eager || machine->clocks || machine->tally || launch->probes ||
        launch->group_size < LEAST_GROUP_SIZE)
        return NULL;
    GscWide *wide = gsc_wide_new(machine);
    if (!wide)
        return NULL;
    GscBatch *self = g_new0(GscBatch, 1);
    self->machine = machine;
    self->backwards = request->schedule.kind == GSC_SCHEDULE_REVERSE;
    self->n_threads =
        MIN(request->threads ? request->threads : g_get_num_processors(), MAX_THREADS);
    self->wides[0] = wide;
    self->wanted = 1;
    return self;
}

void gsc_batch_free(GscBatch *self)
{
    if (self->pool) {
        g_thread_pool_free(self->pool, FALSE, TRUE);
        g_async_queue_unref(self->returned);
    }
    for (guint i = 0; i < MAX_THREADS && self->wides[i]; i++)
        gsc_wide_free(self->wides[i]);
    for (guint i = 0; i < MAX_GROUPS && self->attempts[i].journal; i++)
        gsc_journal_free(self->attempts[i].journal);
    g_free(self);
}

static void pause_longer(Pause *self)
{
    self->left = self->length;
    self->length = MIN(2 * self->length + 1, MAX_PAUSE);
}

static gboolean is_paused(Pause *self)
{
    return self->left > 0 && self->left-- > 0;
}

/* A group that may have read stale values must not run on for long. */
static guint64 allow_work(const GscBatch *self, int index)
{
    guint64 left = gsc_machine_count_work_left(self->machine);
    return index == 0 ? left : MIN(left, MAX_WORK + 8 * self->most_work);
}

/* The attempts are taken in order, so those that are made have no gaps between them. */
static void make_attempts(GscBatch *self, GscWide *wide)
{
    while (g_atomic_int_get(&self->entries) < MAX_ENTRIES &&
           g_atomic_int_get(&self->work) < MAX_WORK * (int)self->n_threads) {
        int index = g_atomic_int_add(&self->taken, 1);
        if (index >= self->count)
            return;
        Attempt *attempt = &self->attempts[index];
        do
            attempt->end = gsc_interpret_wide(self->machine, wide, attempt->group, attempt->journal,
                                              allow_work(self, index));
        while (attempt->end == GSC_WIDE_AGAIN);
        g_atomic_int_add(&self->entries, attempt->end == GSC_WIDE_DONE
                                             ? (int)attempt->journal->count
                                             : MAX_ENTRIES);
        g_atomic_int_add(&self->work, (int)MIN(attempt->journal->work, MAX_WORK / 4));
    }
}

static void help(gpointer wide, gpointer data)
{
    GscBatch *self = data;
    make_attempts(self, wide);
    g_async_queue_push(self->returned, wide);
}

static void attempt_all(GscBatch *self)
{
    guint64 worth = (guint64)self->count * self->most_work / LEAST_SHARED_WORK;
    guint n_threads = (guint)MIN(MIN(self->n_threads, (guint)self->count), worth);
    if (n_threads > 1 && !self->pool) {
        self->pool = g_thread_pool_new(help, self, (int)self->n_threads - 1, FALSE, NULL);
        self->returned = g_async_queue_new();
    }
    self->taken = self->entries = self->work = 0;
    for (guint i = 1; i < n_threads; i++) {
        if (!self->wides[i])
            self->wides[i] = gsc_wide_new(self->machine);
        g_thread_pool_push(self->pool, self->wides[i], NULL);
    }
    make_attempts(self, self->wides[0]);
    for (guint i = 1; i < n_threads; i++)
        g_async_queue_pop(self->returned);
    self->count = MIN(self->count, self->taken);
}

/* A group that the history keeps must be heard item by item. */
static void choose_groups(GscBatch *self, guint wanted)
{
    const GscMachine *machine = self->machine;
    const GscRunningLaunch *launch = &machine->launch;
    guint count = 0;
    for (guint32 place = launch->next_in_queue; place < launch->n_groups && count < wanted;
         place++) {
        guint32 group = self->backwards ? launch->n_groups - 1 - place : place;
        if (launch->admitted[group])
            continue;
        if (machine->tracing && gsc_history_log_keeps(machine, group))
            break;
        Attempt *attempt = &self->attempts[count++];
        attempt->group = group;
        if (!attempt->journal)
            attempt->journal = gsc_journal_new(launch->kernel->objects->len, self->backwards);
    }
    self->count = (int)count;
}

static gboolean commit(GscBatch *self, const Attempt *attempt)
{
    GscMachine *machine = self->machine;
    GscRunningLaunch *launch = &machine->launch;
    if (attempt->end != GSC_WIDE_DONE ||
        attempt->journal->work > gsc_machine_count_work_left(machine) ||
        !gsc_journal_commit(attempt->journal, machine,
                            gsc_group_open_spare(machine, attempt->group)))
        return FALSE;
    launch->admitted[attempt->group] = TRUE;
    launch->n_admitted++;
    launch->next_in_queue =
        self->backwards ? launch->n_groups - attempt->group : attempt->group + 1;
    if (machine->tracing)
        machine->trace->history->partial = TRUE;
    self->most_work = MAX(self->most_work, attempt->journal->work);
    gsc_machine_note_end(machine);
    return TRUE;
}

gboolean gsc_batch_run(GscBatch *self)
{
    if (is_paused(&self->narrow))
        return FALSE;
    choose_groups(self, is_paused(&self->single) ? 1 : self->wanted);
    if (self->count == 0)
        return FALSE;
    attempt_all(self);
    int done = 0;
    while (done < self->count && commit(self, &self->attempts[done]))
        done++;

    if (done == 0) {
        /* The items get a last share of the budget, in which to show where they are stuck. */
        if (self->attempts[0].end == GSC_WIDE_SPENT)
            self->machine->branches += gsc_machine_count_work_left(self->machine) / 8 * 7;
        pause_longer(&self->narrow);
        return FALSE;
    }
    self->narrow.length = 0;
    if (done == 1 && self->count > 1)
        pause_longer(&self->single);
    else if (done > 1)
        self->single.length = 0;
    /* Without helpers, trying ahead gains nothing. */
    guint most = self->n_threads > 1 ? MAX_GROUPS : 1;
    self->wanted =
        MIN(done < self->count ? (guint)done : MAX(2 * (guint)done, self->n_threads), most);
    return TRUE;
}
