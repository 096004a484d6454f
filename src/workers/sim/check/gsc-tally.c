#include "workers/sim/check/gsc-tally.h"

#include "workers/sim/vm/gsc-builtins.h"
#include "workers/sim/vm/gsc-sim-limits.h"

typedef enum {
    USE_LINE, /* no access: the items only come by */
    USE_LOAD,
    USE_STORE,
} Use;

/* One sub-group at one instruction, once. */
typedef struct {
    const GscInstruction *at;
    guint64 turn; /* a hash of the loops' counters */
    guint32 sub_group;
    Use use;

    guint32 items; /* a bit for each */
    guint32 size;
    GscWord pointers[GSC_COST_WIDTH]; /* not allocated for a line */
} Issue;

typedef struct {
    GHashTable *open; /* a set of Issues that more items may join */
    guint64 steps[];  /* of each item */
} Team;

typedef struct {
    GscLineCost cost;
    guint64 slots, active; /* of a line without accesses */
} Line;

struct GscTally {
    GHashTable *teams; /* by group id */
    GArray *lines;     /* Line, by number */
    GArray *busiest;   /* guint64: for each launch, the most steps by one item */
    GArray *units;     /* guint64, the sectors or words of one issue */
};

static guint issue_hash(gconstpointer data)
{
    const Issue *issue = data;
    return (issue->at->a * 31 + issue->at->d + (guint)(issue->turn ^ issue->turn >> 32) * 8191) *
               131 +
           issue->sub_group;
}

static gboolean issue_equal(gconstpointer a, gconstpointer b)
{
    const Issue *x = a, *y = b;
    return x->at == y->at && x->turn == y->turn && x->sub_group == y->sub_group && x->use == y->use;
}

static void team_free(gpointer data)
{
    g_hash_table_unref(((Team *)data)->open);
    g_free(data);
}

GscTally *gsc_tally_new(void)
{
    GscTally *self = g_new(GscTally, 1);
    *self = (GscTally){
        g_hash_table_new_full(NULL, NULL, NULL, team_free), g_array_new(FALSE, TRUE, sizeof(Line)),
        g_array_new(FALSE, TRUE, sizeof(guint64)), g_array_new(FALSE, FALSE, sizeof(guint64))};
    return self;
}

static Line *get_line(GscTally *self, guint number)
{
    if (number >= self->lines->len)
        g_array_set_size(self->lines, number + 1);
    return &g_array_index(self->lines, Line, number);
}

void gsc_tally_finish(GscTally *self, GscTrace *trace)
{
    for (guint number = 1; number < self->lines->len; number++) {
        const Line *line = get_line(self, number);
        GscLineCost cost = line->cost;
        cost.line = number;
        if (cost.item_slots == 0) {
            cost.item_slots = line->slots;
            cost.active_items = line->active;
        }
        if (cost.item_slots > 0)
            g_array_append_val(trace->costs, cost);
    }
    for (guint i = 0; i < self->busiest->len; i++)
        trace->most_steps += g_array_index(self->busiest, guint64, i);
    g_hash_table_unref(self->teams);
    g_array_unref(self->lines);
    g_array_unref(self->busiest);
    g_array_unref(self->units);
    g_free(self);
}

static Team *find_team(const GscMachine *machine, const GscGroup *group)
{
    Team *team = g_hash_table_lookup(machine->tally->teams, GUINT_TO_POINTER(group->id));
    if (!team) {
        team = g_malloc0(sizeof *team + group->size * sizeof *team->steps);
        team->open = g_hash_table_new_full(issue_hash, issue_equal, g_free, NULL);
        g_hash_table_insert(machine->tally->teams, GUINT_TO_POINTER(group->id), team);
    }
    return team;
}

static const GscMemory *find_memory(const GscMachine *machine, const GscGroup *group,
                                    GscWord pointer)
{
    return gsc_group_find_memory(group, machine->launch.kernel->objects->len, pointer);
}

static int compare_units(gconstpointer a, gconstpointer b)
{
    return (*(const guint64 *)a > *(const guint64 *)b) -
           (*(const guint64 *)a < *(const guint64 *)b);
}

/* Each array starts on a sector and on the first bank. A pointer's high bits keep arrays apart. */
static guint32 price(GscTally *self, const Issue *issue, guint32 items, gboolean is_local)
{
    guint unit_bytes = is_local ? GSC_COST_BANK_BYTES : GSC_COST_SECTOR_BYTES;
    GArray *units = g_array_set_size(self->units, 0);
    for (guint i = 0; i < GSC_COST_WIDTH; i++) {
        GscWord last = (issue->pointers[i] + issue->size - 1) / unit_bytes;
        for (guint64 unit = issue->pointers[i] / unit_bytes; items >> i & 1 && unit <= last; unit++)
            g_array_append_val(units, unit);
    }
    g_array_sort(units, compare_units);
    guint32 distinct[GSC_COST_BANKS] = {0}, cost = 0;
    for (guint i = 0; i < units->len; i++) {
        guint64 unit = g_array_index(units, guint64, i);
        guint32 *count = &distinct[is_local ? unit % GSC_COST_BANKS : 0];
        *count += i == 0 || unit != g_array_index(units, guint64, i - 1);
        cost = MAX(cost, *count);
    }
    return cost;
}

/* A sample shows one array: that of the first item. */
static void keep_sample(GscCostSample *sample, const GscMachine *machine, const GscGroup *group,
                        const Issue *issue, guint32 items, guint32 cost)
{
    guint object = gsc_pointer_get_object(issue->pointers[__builtin_ctz(items)]);
    for (guint i = 0; i < GSC_COST_WIDTH; i++) {
        if (items >> i & 1 && gsc_pointer_get_object(issue->pointers[i]) != object)
            return;
    }
    *sample = (GscCostSample){cost,
                              items,
                              issue->size,
                              machine->launch.index,
                              group->id,
                              issue->sub_group,
                              issue->use == USE_STORE};
    const char *name = gsc_kernel_get_object(machine->launch.kernel, object)->name, *end = NULL;
    g_strlcpy(sample->name, name ? name : "", sizeof sample->name);
    g_utf8_validate(sample->name, -1, &end);
    sample->name[end - sample->name] = '\0';
    for (guint i = 0; i < GSC_COST_WIDTH; i++)
        sample->offsets[i] =
            items >> i & 1 ? (guint32)gsc_pointer_get_offset(issue->pointers[i]) : 0;
}

static guint count_slots(const GscGroup *group, const Issue *issue)
{
    return MIN(GSC_COST_WIDTH, group->size - issue->sub_group * GSC_COST_WIDTH);
}

/* Through a generic pointer, one access can lead into both kinds of memory. */
static void charge_access(const GscMachine *machine, const GscGroup *group, const Issue *issue,
                          gboolean is_local, GscLineCost *line)
{
    guint32 items = 0;
    for (guint i = 0; i < GSC_COST_WIDTH; i++) {
        if (issue->items >> i & 1 &&
            (find_memory(machine, group, issue->pointers[i])->kind == GSC_MEMORY_LOCAL) == is_local)
            items |= 1u << i;
    }
    if (items == 0)
        return;
    guint32 cost = price(machine->tally, issue, items, is_local);
    guint64 *totals[2][2] = {{&line->global_load_sectors, &line->global_store_sectors},
                             {&line->local_load_rounds, &line->local_store_rounds}};
    *totals[is_local][issue->use == USE_STORE] += cost;
    if (issue->at->op == GSC_OP_ATOMIC)
        *(is_local ? &line->local_atomics : &line->global_atomics) +=
            (guint)__builtin_popcount(items);
    GscCostSample *sample = is_local ? &line->local : &line->global;
    if (cost > sample->cost)
        keep_sample(sample, machine, group, issue, items, cost);
}

static void charge(const GscMachine *machine, const GscGroup *group, const Issue *issue,
                   guint slots)
{
    Line *line = get_line(machine->tally, issue->at->line);
    guint active = (guint)__builtin_popcount(issue->items);
    if (issue->use == USE_LINE) {
        line->slots += slots;
        line->active += active;
        return;
    }
    line->cost.item_slots += slots;
    line->cost.active_items += active;
    charge_access(machine, group, issue, FALSE, &line->cost);
    charge_access(machine, group, issue, TRUE, &line->cost);
}

static void join(const GscActor *actor, const GscInstruction *at, Use use, GscWord pointer,
                 guint32 size)
{
    GscMachine *machine = actor->machine;
    Team *team = find_team(machine, actor->group);
    guint lane = actor->item->id % GSC_COST_WIDTH;
    Issue key = {at, 0, actor->item->id / GSC_COST_WIDTH, use, .size = size};
    const guint32 *counters = gsc_kernel_get_extra(machine->launch.kernel, actor->at->d);
    for (guint i = 1; i <= counters[0]; i++)
        key.turn =
            key.turn * G_GUINT64_CONSTANT(0x9e3779b97f4a7c15) + actor->item->registers[counters[i]];
    Issue *issue = g_hash_table_lookup(team->open, &key);
    if (!issue) {
        issue = g_memdup2(&key, use == USE_LINE ? offsetof(Issue, pointers) : sizeof key);
        g_hash_table_add(team->open, issue);
    }
    /* A goto can make a loop that has no counter. */
    if (issue->items >> lane & 1) {
        charge(machine, actor->group, issue, count_slots(actor->group, issue));
        issue->items = 0;
    }
    issue->items |= 1u << lane;
    if (use != USE_LINE) {
        issue->pointers[lane] = pointer;
        team->steps[actor->item->id]++;
    }
    if ((guint)__builtin_popcount(issue->items) == count_slots(actor->group, issue)) {
        charge(machine, actor->group, issue, count_slots(actor->group, issue));
        g_hash_table_remove(team->open, issue);
    } else if (g_hash_table_size(team->open) * sizeof key * machine->launch.resident->len >
               GSC_SIM_MAX_SHADOW_BYTES) {
        gsc_machine_fail_memory(machine, GSC_SIM_MAX_SHADOW_BYTES);
    }
}

/* What is private costs nothing, and what is out of bounds is not made. */
static void join_access(const GscActor *actor, Use use, GscWord pointer, GscWord size)
{
    const GscMemory *memory = gsc_actor_find_memory(actor, pointer);
    gsize offset = (gsize)gsc_pointer_get_offset(pointer);
    if (memory->kind <= GSC_MEMORY_LOCAL && size > 0 && offset < memory->size &&
        size <= memory->size - offset)
        join(actor, actor->at + 1, use, pointer, (guint32)size);
}

void gsc_tally_hear(const GscActor *actor)
{
    const GscInstruction *at = actor->at + 1;
    const GscWord *registers = actor->item->registers;
    if (actor->at->mode == GSC_SERVICE_LINE) {
        join(actor, actor->at, USE_LINE, 0, 0);
    } else if (at->op == GSC_OP_ATOMIC) {
        join_access(actor, at->mode == GSC_OPERATION_LOAD ? USE_LOAD : USE_STORE, registers[at->b],
                    at->size);
    } else if (at->op == GSC_OP_COPY || at->op == GSC_OP_FILL) {
        if (at->op == GSC_OP_COPY)
            join_access(actor, USE_LOAD, registers[at->b], registers[at->c]);
        join_access(actor, USE_STORE, registers[at->a], registers[at->c]);
    } else {
        GscWord first = (guint)g_bit_nth_lsf(at->mask, -1), end = g_bit_storage(at->mask);
        join_access(actor, at->op == GSC_OP_LOAD4 || at->op == GSC_OP_LOAD ? USE_LOAD : USE_STORE,
                    registers[at->b] + registers[at->c] * at->d + first * at->size,
                    (end - first) * at->size);
    }
}

void gsc_tally_add_copy(const GscActor *actor, GscWord first, GscWord stride, guint64 count,
                        gboolean stores)
{
    guint width = MIN(GSC_COST_WIDTH, actor->group->size);
    for (guint64 done = 0; done < count;) {
        Issue issue = {actor->at, .use = stores ? USE_STORE : USE_LOAD, .size = actor->at->size};
        for (guint i = 0; i < width && done < count; i++) {
            issue.items |= 1u << i;
            issue.pointers[i] = first + done++ * stride;
        }
        charge(actor->machine, actor->group, &issue, width);
    }
}

void gsc_tally_settle(GscMachine *machine, const GscGroup *group)
{
    GHashTableIter issues;
    g_hash_table_iter_init(&issues, find_team(machine, group)->open);
    for (gpointer issue; g_hash_table_iter_next(&issues, &issue, NULL);
         g_hash_table_iter_remove(&issues))
        charge(machine, group, issue, count_slots(group, issue));
}

void gsc_tally_end_group(GscMachine *machine, const GscGroup *group)
{
    GscTally *self = machine->tally;
    const Team *team = find_team(machine, group);
    g_array_set_size(self->busiest, machine->launch.index + 1);
    guint64 *most = &g_array_index(self->busiest, guint64, machine->launch.index);
    for (guint i = 0; i < group->size; i++)
        *most = MAX(*most, team->steps[i]);
    g_hash_table_remove(self->teams, GUINT_TO_POINTER(group->id));
}
