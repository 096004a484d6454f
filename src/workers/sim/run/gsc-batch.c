/* Threads try the next groups side by side, all on memory as it stands. Then one thread commits
 * their journals in the schedule's order. A group that read what an earlier one of its batch wrote
 * fails there, and is tried again as the first of the next batch. So batches grow while groups keep
 * to themselves, and shrink to one where they do not.
 *
 * When claims must be given up, the launch starts again. What the groups so far have found is
 * reported already, so nobody listens while they run for the second time. */
#include "workers/sim/run/gsc-batch.h"

#include "workers/sim/check/gsc-history-log.h"
#include "workers/sim/explain/gsc-finding-log.h"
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

    GscClaims *claims;
    GArray *claimants;               /* guint32: the groups that have run under claims */
    GscMachine before;               /* its counts, as the launch began */
    GscFindingLog *report, *unheard; /* the machine's, and what stands in for it, or NULL */
    guint32 heard;                   /* the groups before this place in the queue have been */

    Attempt attempts[MAX_GROUPS];
    guint wanted;      /* groups in the next batch */
    guint64 most_work; /* of a group so far */
    Pause narrow, single;
    guint32 spent; /* a group that used up the budget, plus 1 */

    /* While the threads run. */
    int count, taken, entries, work;
};

GscBatch *gsc_batch_new(GscMachine *machine)
{
    const GscRequest *request = machine->request;
    const GscRunningLaunch *launch = &machine->launch;
    if (request->narrow || machine->eager || machine->clocks || machine->tally ||
        launch->group_size < LEAST_GROUP_SIZE)
        return NULL;
    GscClaims *claims = gsc_claims_new(launch);
    GscWide *wide = gsc_wide_new(machine, claims);
    if (!wide) {
        gsc_claims_free(claims);
        return NULL;
    }
    /* The history must hear every store, to know who wrote a value. */
    if (machine->tracing)
        gsc_claims_give_up(claims, 0);
    GscBatch *self = g_new0(GscBatch, 1);
    self->machine = machine;
    self->backwards = request->schedule.kind == GSC_SCHEDULE_REVERSE;
    self->n_threads =
        MIN(request->threads ? request->threads : g_get_num_processors(), MAX_THREADS);
    self->wides[0] = wide;
    self->claims = claims;
    self->claimants = g_array_new(FALSE, FALSE, sizeof(guint32));
    self->before = *machine;
    self->report = machine->report;
    self->wanted = 1;
    return self;
}

static void listen_again(GscBatch *self)
{
    self->machine->report = self->report;
    g_clear_pointer(&self->unheard, gsc_finding_log_free);
}

void gsc_batch_free(GscBatch *self)
{
    listen_again(self);
    gsc_claims_free(self->claims);
    g_array_unref(self->claimants);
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
    if (self->spent == self->attempts[index].group + 1)
        return 0;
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
        g_atomic_int_add(&self->entries,
                         attempt->end == GSC_WIDE_DONE
                             ? (int)(attempt->journal->count + attempt->journal->claims->len)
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
            self->wides[i] = gsc_wide_new(self->machine, self->claims);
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
        if (count == 0 && place >= self->heard)
            listen_again(self);
        if (self->unheard && place >= self->heard)
            break;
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
    GscJournal *journal = attempt->journal;
    if (attempt->end != GSC_WIDE_DONE || journal->work > gsc_machine_count_work_left(machine) ||
        (journal->unclaimed = gsc_claims_find_clash(self->claims, journal)) != 0)
        return FALSE;
    gsc_claims_save(self->claims, journal);
    if (!gsc_journal_commit(journal, machine, gsc_group_open_spare(machine, attempt->group)))
        return FALSE;
    gsc_claims_grant(self->claims, journal);
    if (gsc_claims_cover_any(self->claims))
        g_array_append_val(self->claimants, attempt->group);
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

static void start_again(GscBatch *self, guint unclaimed)
{
    GscMachine *machine = self->machine;
    GscRunningLaunch *launch = &machine->launch;
    gsc_claims_give_up(self->claims, unclaimed);
    for (guint i = 0; i < self->claimants->len; i++)
        launch->admitted[g_array_index(self->claimants, guint32, i)] = FALSE;
    launch->n_admitted -= self->claimants->len;
    g_array_set_size(self->claimants, 0);
    self->heard = MAX(self->heard, launch->next_in_queue);
    if (!self->unheard)
        machine->report = self->unheard = gsc_finding_log_new(NULL);
    launch->next_in_queue = 0;
    launch->time = ++machine->clock;
    launch->restarted = g_get_monotonic_time();
    machine->steps = self->before.steps;
    machine->wide_steps = self->before.wide_steps;
    machine->branches = self->before.branches;
    machine->n_ended = self->before.n_ended;
    machine->work_at_end = self->before.work_at_end;
}

gboolean gsc_batch_run(GscBatch *self)
{
    choose_groups(self, is_paused(&self->single) ? 1 : self->wanted);
    if (is_paused(&self->narrow) || self->count == 0)
        return FALSE;
    attempt_all(self);
    int done = 0;
    while (done < self->count && commit(self, &self->attempts[done]))
        done++;

    if (done == 0 && self->attempts[0].end == GSC_WIDE_SPENT)
        self->spent = self->attempts[0].group + 1;
    if (done == 0 && gsc_claims_cover_any(self->claims)) {
        start_again(self, self->attempts[0].journal->unclaimed);
        return TRUE;
    }
    if (done == 0) {
        /* The items get a last share of the budget, in which to show where they are stuck. */
        if (self->spent == self->attempts[0].group + 1)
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
