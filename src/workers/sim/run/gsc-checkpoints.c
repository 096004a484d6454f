/* The moves are followed twice. First without a history, from the last checkpoint that they share
 * with the request before, leaving new ones on the way. Then with a history, from a checkpoint that
 * lies far enough before their end. */
#include "workers/sim/run/gsc-checkpoints.h"

#include "engine/gsc-wire.h"
#include "workers/sim/check/gsc-clocks.h"
#include "workers/sim/explain/gsc-finding-log.h"
#include "workers/sim/run/gsc-machine-run.h"
#include "workers/sim/run/gsc-schedule.h"

#define INTERVAL 16384     /* steps between checkpoints, and the least in a history */
#define BYTES_PER_STEP 512 /* a state is not copied before steps that take about as long */
#define MAX_BYTES ((gsize)256 << 20)
#define MAX_CHECKPOINTS 512
#define STRIDE 1024 /* repeats of a move between two chances for a checkpoint */

typedef struct {
    GscMachine *machine; /* with a report of its own */
    guint64 place;       /* in the moves, repeats counted */
} Checkpoint;

struct GscCheckpoints {
    GscProgram *program;
    GString *setting; /* the last request but for its moves, as it goes over the wire */
    GArray *moves;
    GArray *list; /* Checkpoint, by rising place */
};

static void free_machine(GscMachine *machine)
{
    gsc_machine_run_drop_listeners(machine);
    gsc_finding_log_free(machine->report);
    gsc_machine_free(machine);
}

static void clear_checkpoint(gpointer data)
{
    free_machine(((Checkpoint *)data)->machine);
}

GscCheckpoints *gsc_checkpoints_new(void)
{
    GscCheckpoints *self = g_new(GscCheckpoints, 1);
    *self = (GscCheckpoints){NULL, g_string_new(NULL), g_array_new(FALSE, FALSE, sizeof(GscMove)),
                             g_array_new(FALSE, FALSE, sizeof(Checkpoint))};
    g_array_set_clear_func(self->list, clear_checkpoint);
    return self;
}

void gsc_checkpoints_free(GscCheckpoints *self)
{
    g_string_free(self->setting, TRUE);
    g_array_unref(self->moves);
    g_array_unref(self->list);
    g_free(self);
}

void gsc_checkpoints_forget(GscCheckpoints *self, const GscProgram *program)
{
    if (program == self->program)
        g_array_set_size(self->list, 0);
}

static Checkpoint *get_checkpoint(const GscCheckpoints *self, guint index)
{
    return &g_array_index(self->list, Checkpoint, index);
}

static guint64 count_repeats(const GArray *moves, guint index)
{
    return MAX(g_array_index(moves, GscMove, index).repeats, 1);
}

static guint64 count_shared_moves(const GArray *a, const GArray *b)
{
    guint64 shared = 0, a_start = 0, b_start = 0;
    for (guint i = 0, j = 0; b && i < a->len && j < b->len;) {
        GscMove x = g_array_index(a, GscMove, i), y = g_array_index(b, GscMove, j);
        if (x.kind != y.kind || x.group != y.group || x.item != y.item)
            break;
        guint64 a_end = a_start + count_repeats(a, i), b_end = b_start + count_repeats(b, j);
        shared = MIN(a_end, b_end);
        if (a_end == shared)
            a_start = a_end, i++;
        if (b_end == shared)
            b_start = b_end, j++;
    }
    return shared;
}

/* Keeps the checkpoints that lie on the request's way. */
static void take_request(GscCheckpoints *self, GscProgram *program, const GscRequest *request)
{
    GscSchedule schedule = request->schedule;
    guint64 setting[] = {schedule.kind,           schedule.units, schedule.seed,
                         schedule.sub_group_size, request->check, request->max_steps};
    g_auto(GscWire) wire = gsc_wire_new_writer();
    GSC_WIRE(&wire, setting);
    gsc_wire_experiment(&wire, request->experiment);
    guint64 shared = program == self->program && g_string_equal(wire.bytes, self->setting)
                         ? count_shared_moves(self->moves, request->moves)
                         : 0;
    guint kept = 0;
    while (kept < self->list->len && get_checkpoint(self, kept)->place <= shared)
        kept++;
    g_array_set_size(self->list, kept);
    self->program = program;
    g_string_append_len(g_string_truncate(self->setting, 0), wire.bytes->str,
                        (gssize)wire.bytes->len);
    g_array_set_size(self->moves, 0);
    if (request->moves)
        g_array_append_vals(self->moves, request->moves->data, request->moves->len);
}

static GscMachine *copy_machine(const GscMachine *machine)
{
    GscMachine *copy = gsc_machine_copy(machine);
    copy->report = gsc_finding_log_copy(machine->report);
    copy->clocks = machine->clocks ? gsc_clocks_copy(machine, copy) : NULL;
    return copy;
}

/* Drops the one that leaves the smallest gap for its distance from the last. */
static void thin_out(GscCheckpoints *self)
{
    guint64 last = get_checkpoint(self, self->list->len - 1)->machine->steps, before = 0;
    guint chosen = 0;
    double least = G_MAXDOUBLE;
    for (guint i = 0; i + 1 < self->list->len; i++) {
        guint64 steps = get_checkpoint(self, i)->machine->steps;
        double gap =
            (double)(get_checkpoint(self, i + 1)->machine->steps - before) / (double)(last - steps);
        if (gap < least) {
            least = gap;
            chosen = i;
        }
        before = steps;
    }
    g_array_remove_index(self->list, chosen);
}

static void offer(GscCheckpoints *self, const GscMachine *machine, guint64 place)
{
    guint count = self->list->len;
    guint64 since =
        machine->steps - (count > 0 ? get_checkpoint(self, count - 1)->machine->steps : 0);
    if (since < INTERVAL || machine->error || machine->finished)
        return;
    gsize bytes =
        gsc_machine_measure(machine) + (machine->clocks ? gsc_clocks_measure(machine->clocks) : 0);
    if (since < bytes / BYTES_PER_STEP || bytes > MAX_BYTES / 4)
        return;
    Checkpoint checkpoint = {copy_machine(machine), place};
    g_array_append_val(self->list, checkpoint);
    while (self->list->len > MIN(MAX_CHECKPOINTS, MAX_BYTES / bytes))
        thin_out(self);
}

/* From the last of the first `count` checkpoints, or from the start. */
static GscMachine *walk(GscCheckpoints *self, guint count, const GscRequest *request,
                        GscTrace *trace, gboolean marks)
{
    guint64 place = count > 0 ? get_checkpoint(self, count - 1)->place : 0, end = 0;
    GscMachine *machine;
    if (count > 0) {
        machine = copy_machine(get_checkpoint(self, count - 1)->machine);
        machine->request = request;
        machine->trace = trace;
        gsc_machine_run_begin_history(machine);
    } else {
        machine = gsc_machine_new(request, self->program, trace, gsc_finding_log_new(NULL));
        gsc_machine_run_start(machine);
    }
    for (guint i = 0; i < self->moves->len; i++) {
        GscMove move = g_array_index(self->moves, GscMove, i);
        for (end += count_repeats(self->moves, i); place < end;) {
            move.repeats = (guint32)MIN(end - place, STRIDE);
            gboolean made = gsc_schedule_follow(machine, move);
            place = made ? place + move.repeats : end;
            if (marks && made)
                offer(self, machine, place);
        }
    }
    return machine;
}

GscMachine *gsc_checkpoints_follow(GscCheckpoints *self, GscProgram *program,
                                   const GscRequest *request, GscTrace *trace)
{
    take_request(self, program, request);
    GscRequest plain = *request;
    plain.record = GSC_RECORD_RESULT;
    g_autoptr(GscTrace) unwanted = gsc_trace_new("");
    GscMachine *scout = walk(self, self->list->len, &plain, unwanted, TRUE);
    guint count = self->list->len;
    while (count > 0 && get_checkpoint(self, count - 1)->machine->steps + INTERVAL > scout->steps)
        count--;
    free_machine(scout);
    return walk(self, count, request, trace, FALSE);
}
