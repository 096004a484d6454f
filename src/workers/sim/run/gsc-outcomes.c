/* Depth first, with all of a launch's groups resident. Steps that nobody contends for are taken at
 * once. Where only contended ones are left the way forks, and that state is hashed, so that it is
 * searched only once. What is contended shows only as the search goes on, so it is repeated until a
 * whole pass shows nothing new. */
#include "workers/sim/run/gsc-outcomes.h"

#include "workers/sim/check/gsc-contention.h"
#include "workers/sim/explain/gsc-finding-log.h"
#include "workers/sim/run/gsc-machine-run.h"
#include "workers/sim/run/gsc-schedule.h"

#define MAX_BYTES ((gsize)512 << 20)
#define MAX_RESULTS 1000u
#define MAX_UNITS 65536u
#define MAX_TAIL                                                                                   \
    4096u /* moves after the last fork, which make no difference and need not be kept */

typedef struct {
    GscMachine *machine;
    GArray *choices; /* GscMove, those that are left, the next one last */
    guint n_moves;   /* that lead here */
    gsize bytes;
} Fork;

typedef struct {
    const GscRequest *request;
    gint64 deadline;
    GscContention *contention;
    GHashTable *lifetimes; /* for each GscKernel */
    GHashTable *visited, *results;
    GArray *forks, *moves;
    guint last_fork; /* the number of moves up to the last choice */
    gsize bytes;
    guint64 n_states;
    gboolean stopped;
    GscOrderSearch found;
} Search;

static void clear_fork(gpointer data)
{
    Fork *fork = data;
    g_clear_pointer(&fork->machine, gsc_machine_free);
    g_array_unref(fork->choices);
}

static gboolean add_hash(GHashTable *set, guint64 hash)
{
    return !g_hash_table_contains(set, &hash) &&
           g_hash_table_add(set, g_memdup2(&hash, sizeof hash));
}

/* Sub-groups meet, and copies are made, at one moment of the many at which they could. And a wait
 * that counts its tries could count to any number. */
static gboolean hides_orders(const GscRunningLaunch *launch)
{
    return launch->kernel->has_sub_groups || gsc_kernel_uses(launch->kernel, GSC_OP_ASYNC_COPY) ||
           launch->tries->len > 0;
}

static const GscLifetime *get_lifetimes(Search *self, const GscRunningLaunch *launch)
{
    if (!g_hash_table_contains(self->lifetimes, launch->kernel))
        g_hash_table_insert(self->lifetimes, (gpointer)launch->kernel,
                            gsc_lifetimes_find(launch->kernel));
    return g_hash_table_lookup(self->lifetimes, launch->kernel);
}

static void make_move(Search *self, GscMachine *machine, GscMove move)
{
    g_array_append_val(self->moves, move);
    gsc_schedule_follow(machine, move);
}

static gboolean goes_on(Search *self, const GscMachine *machine)
{
    self->stopped |= machine->error || g_get_monotonic_time() > self->deadline ||
                     self->bytes + gsc_contention_measure(self->contention) +
                             self->moves->len * sizeof(GscMove) >
                         MAX_BYTES;
    return !self->stopped && !machine->finished;
}

static gboolean admit_all(Search *self, GscMachine *machine)
{
    const GscRunningLaunch *launch = &machine->launch;
    if (launch->n_admitted > 0)
        return FALSE;
    self->stopped |= launch->n_groups > MAX_UNITS;
    self->found.exhaustive &= !hides_orders(launch);
    for (guint32 id = 0, count = launch->n_groups; id < count && goes_on(self, machine); id++)
        make_move(self, machine, (GscMove){GSC_MOVE_ADMIT, id});
    return TRUE;
}

/* Lists each item's next step. Returns whether any are not contended, and then only those. */
static gboolean list_steps(Search *self, GscMachine *machine, GArray *steps)
{
    const GscRunningLaunch *launch = &machine->launch;
    const GscLifetime *lifetimes = get_lifetimes(self, launch);
    gboolean any_free = FALSE;
    g_array_set_size(steps, 0);
    for (guint g = launch->resident->len; g-- > 0;) {
        GscGroup *group = launch->resident->pdata[g];
        for (GscItem *item = group->items + group->size; item-- > group->items;) {
            GscActor actor = {machine, group, item,
                              gsc_kernel_get_instruction(launch->kernel, item->position)};
            if (item->state != GSC_ITEM_READY && item->state != GSC_ITEM_WAITING)
                continue;
            gboolean is_free = item->state == GSC_ITEM_READY &&
                               !gsc_contention_add(self->contention, &actor, lifetimes);
            if (is_free && !any_free)
                g_array_set_size(steps, 0);
            any_free |= is_free;
            if (is_free == any_free)
                g_array_append_vals(steps, &(GscMove){GSC_MOVE_ITEM_STEP, group->id, item->id}, 1);
        }
    }
    return any_free;
}

static void add_result(Search *self, const GscMachine *machine)
{
    const GscExperiment *experiment = self->request->experiment;
    guint64 hash = 0;
    for (guint i = 0; i < experiment->outputs->len; i++) {
        const GscOutput *output = gsc_experiment_get_output(experiment, i);
        gsize size = gsc_type_get_size(gsc_experiment_get_buffer(experiment, output->buffer)->type);
        const GscMemory *memory = machine->buffers->pdata[output->buffer];
        hash = gsc_bytes_mix(hash, memory->data + output->offset * size, output->length * size);
    }
    if (!add_hash(self->results, hash))
        return;
    self->stopped |= self->found.orders->len == MAX_RESULTS;
    if (self->stopped)
        return;
    GArray *order = g_array_new(FALSE, FALSE, sizeof(GscMove));
    g_ptr_array_add(self->found.orders,
                    g_array_append_vals(order, self->moves->data,
                                        MIN(self->moves->len, self->last_fork + MAX_TAIL)));
}

/* Takes over the machine, and moves it to its end or its next fork. */
static void explore(Search *self, GscMachine *machine)
{
    Fork fork = {machine, g_array_new(FALSE, FALSE, sizeof(GscMove))};
    while (goes_on(self, machine)) {
        if (admit_all(self, machine))
            continue;
        if (!list_steps(self, machine, fork.choices))
            break;
        for (guint i = fork.choices->len; i-- > 0;)
            make_move(self, machine, g_array_index(fork.choices, GscMove, i));
    }
    if (machine->finished)
        add_result(self, machine);
    if (machine->finished || self->stopped ||
        !add_hash(self->visited,
                  gsc_machine_hash(machine, get_lifetimes(self, &machine->launch)))) {
        clear_fork(&fork);
        return;
    }
    self->stopped |= ++self->n_states > self->request->max_states;
    fork.n_moves = self->moves->len;
    self->bytes += fork.bytes = gsc_machine_measure(machine);
    g_array_append_val(self->forks, fork);
}

static void take_next_choice(Search *self)
{
    Fork *fork = &g_array_index(self->forks, Fork, self->forks->len - 1);
    GscMove move = g_array_index(fork->choices, GscMove, fork->choices->len - 1);
    g_array_set_size(fork->choices, fork->choices->len - 1);
    g_array_set_size(self->moves, fork->n_moves);
    self->last_fork = fork->n_moves + 1;
    GscMachine *machine =
        fork->choices->len > 0 ? gsc_machine_copy(fork->machine) : g_steal_pointer(&fork->machine);
    if (fork->choices->len == 0) {
        self->bytes -= fork->bytes;
        g_array_set_size(self->forks, self->forks->len - 1);
    }
    make_move(self, machine, move);
    explore(self, machine);
}

/* Gives up as soon as it learns of more contention, which makes its visited states worthless. */
static gboolean make_pass(Search *self, const GscMachine *start)
{
    guint known = gsc_contention_count(self->contention);
    g_hash_table_remove_all(self->visited);
    g_array_set_size(self->forks, 0);
    g_array_set_size(self->moves, 0);
    self->bytes = self->last_fork = 0;
    guint64 least = 2 * self->n_states + 1;
    explore(self, gsc_machine_copy(start));
    while (self->forks->len > 0 && !self->stopped &&
           (known == gsc_contention_count(self->contention) || self->n_states < least))
        take_next_choice(self);
    return known == gsc_contention_count(self->contention);
}

static guint count_most_groups(const GscExperiment *experiment)
{
    guint64 most = 1;
    for (guint i = 0; i < experiment->launches->len; i++) {
        const GscLaunch *launch = gsc_experiment_get_launch(experiment, i);
        guint64 groups = 1;
        for (guint d = 0; d < 3; d++)
            groups *= gsc_divide_up(launch->global[d], launch->local[0] ? launch->local[d] : 1);
        most = MAX(most, groups);
    }
    return (guint)MIN(most, MAX_UNITS);
}

GscOrderSearch gsc_outcomes_search(GscProgram *program, const GscRequest *request, gint64 deadline)
{
    GscRequest plain = gsc_request_new(request->experiment, GSC_SIMULATOR);
    plain.schedule.units = count_most_groups(request->experiment);
    plain.schedule.sub_group_size = request->schedule.sub_group_size;
    plain.max_steps = request->max_steps;
    g_autoptr(GscTrace) trace = gsc_trace_new("");
    g_autoptr(GscFindingLog) report = gsc_finding_log_new(NULL);
    g_autoptr(GscMachine) start = gsc_machine_new(&plain, program, trace, report);
    gsc_machine_run_start(start);

    g_autoptr(GscContention) contention = gsc_contention_new();
    g_autoptr(GHashTable) lifetimes = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    g_autoptr(GHashTable) visited =
        g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    g_autoptr(GHashTable) results =
        g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    g_autoptr(GArray) forks = g_array_new(FALSE, FALSE, sizeof(Fork));
    g_autoptr(GArray) moves = g_array_new(FALSE, FALSE, sizeof(GscMove));
    g_array_set_clear_func(forks, clear_fork);
    Search search = {
        request,
        deadline,
        contention,
        lifetimes,
        visited,
        results,
        forks,
        moves,
        .stopped = start->error != NULL,
        .found = {plain.schedule, g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref),
                  TRUE},
    };
    while (!search.stopped && !make_pass(&search, start))
        continue;
    search.found.exhaustive &= !search.stopped;
    return search.found;
}
