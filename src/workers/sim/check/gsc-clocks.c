#include "workers/sim/check/gsc-clocks.h"

#include "workers/sim/check/gsc-knowledge.h"
#include "workers/sim/explain/gsc-explain-race.h"
#include "workers/sim/explain/gsc-explain.h"
#include "workers/sim/vm/gsc-builtins.h"
#include "workers/sim/vm/gsc-sim-limits.h"

#define CELL_BYTES 4
#define N_SPACES 2        /* global and local */
#define ENOUGH_CLASHES 16 /* in one list, for one access */

/* The scopes, by their width. */
typedef enum {
    LEVEL_ITEM,
    LEVEL_SUB_GROUP,
    LEVEL_GROUP,
    LEVEL_DEVICE,
    N_LEVELS,
} Level;

typedef struct {
    guint32 next; /* in its list; 0 ends it */
    guint32 group, position;
    guint32 time; /* for an asynchronous copy, its number instead */
    guint16 item;
    guint8 bytes;      /* a bit for each of the cell's */
    guint8 level : 2;  /* of an atomic */
    guint8 glance : 1; /* an atomic that only reads, or a load that a swap will verify */
} Mark;

typedef struct {
    guint32 marks[3];      /* for each GscAccessKind, the newest first */
    guint32 replaced : 31; /* when a store last ended all that was released here */
    guint32 narrow : 1;    /* it has met an atomic whose scope leaves someone out, or two widths */
} Cell;

/* What a cell's releases hand to the items of one unit. */
typedef struct {
    const Cell *cell;
    GscUnit unit;
    guint32 time;
    GscClock clocks[N_SPACES];
} Release;

typedef struct {
    GscClock known[N_SPACES];
    GscClock fenced[N_LEVELS][N_SPACES]; /* by release fences, for its next atomic stores */
    GscClock seen[N_LEVELS][N_SPACES];   /* by atomic loads, for its next acquire fence */
    GscMemoryOrder order, failure;       /* of its next atomic */
    Level level;
    guint32 barrier_time, barrier_line; /* of its sub-group's last barrier */
} Member;

typedef struct {
    GscWord event;
    const GscInstruction *at;
    guint32 ended; /* 0 while it is under way */
} Copy;

/* A resident group. Its last member makes its asynchronous copies. */
typedef struct {
    GArray *open; /* guint32, the numbers of its copies that are under way */
    GscWord n_events;
    guint32 barrier_time, barrier_line;
    Member members[];
} Team;

struct GscClocks {
    GscKnowledge *knowledge;
    GHashTable *cells;    /* GscMemory to its Cells */
    GHashTable *releases; /* a set */
    GHashTable *teams;    /* by group id */
    GArray *marks, *copies;
    guint32 spare_marks;
    guint32 time;
    gsize cell_bytes;
    gboolean has_fences;
};

/* One access, on its way through its cells. */
typedef struct {
    GscClocks *clocks;
    const GscActor *actor;
    const GscAccess *access;
    Team *team;
    Member *member;
    Mark mark;
    gboolean same_bytes;
    Cell *cell;
    gsize offset;  /* of the cell */
    guint counted; /* a bit for each kind of race that it has been counted for */
} Check;

static guint release_hash(gconstpointer data)
{
    const Release *release = data;
    return g_direct_hash(release->cell) +
           (guint)(release->unit * G_GUINT64_CONSTANT(0x9e3779b97f4a7c15) >> 32);
}

static gboolean release_equal(gconstpointer a, gconstpointer b)
{
    const Release *x = a, *y = b;
    return x->cell == y->cell && x->unit == y->unit;
}

static void team_free(gpointer data)
{
    g_array_unref(((Team *)data)->open);
    g_free(data);
}

GscClocks *gsc_clocks_new(const GscKernel *kernel)
{
    GscClocks *self = g_new(GscClocks, 1);
    *self = (GscClocks){
        .knowledge = gsc_knowledge_new(),
        .cells = g_hash_table_new_full(NULL, NULL, NULL, g_free),
        .releases = g_hash_table_new_full(release_hash, release_equal, g_free, NULL),
        .teams = g_hash_table_new_full(NULL, NULL, NULL, team_free),
        .marks = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(Mark)), 1),
        .copies = g_array_new(FALSE, FALSE, sizeof(Copy)),
    };
    for (guint i = 0; i < kernel->code->len; i++) {
        const GscInstruction *at = gsc_kernel_get_instruction(kernel, i);
        self->has_fences |= at->op == GSC_OP_SERVICE && at->mode == GSC_SERVICE_FENCE;
    }
    return self;
}

void gsc_clocks_free(GscClocks *self)
{
    gsc_knowledge_free(self->knowledge);
    g_hash_table_unref(self->cells);
    g_hash_table_unref(self->releases);
    g_hash_table_unref(self->teams);
    g_array_unref(self->marks);
    g_array_unref(self->copies);
    g_free(self);
}

static void copy_cells(const GscClocks *self, GscClocks *copy, GscMemory *from, GscMemory *to)
{
    const Cell *old = g_hash_table_lookup(self->cells, from);
    if (!old || g_hash_table_contains(copy->cells, to))
        return;
    gsize bytes = gsc_divide_up(from->size, CELL_BYTES) * sizeof *old;
    Cell *cells = g_memdup2(old, bytes);
    g_hash_table_insert(copy->cells, to, cells);
    GHashTableIter releases;
    g_hash_table_iter_init(&releases, self->releases);
    for (gpointer each; g_hash_table_iter_next(&releases, &each, NULL);) {
        Release release = *(Release *)each;
        if ((guintptr)release.cell - (guintptr)old >= bytes)
            continue;
        release.cell = cells + (release.cell - old);
        g_hash_table_add(copy->releases, g_memdup2(&release, sizeof release));
    }
}

static gsize measure_team(const GscMachine *machine)
{
    return sizeof(Team) + (machine->launch.group_size + 1) * sizeof(Member);
}

static void copy_groups(const GscMachine *machine, GscClocks *copy, const GPtrArray *groups,
                        const GPtrArray *copies)
{
    for (guint g = 0; g < groups->len; g++) {
        const GscGroup *from = groups->pdata[g], *to = copies->pdata[g];
        for (guint i = 0; i < machine->launch.kernel->objects->len; i++)
            copy_cells(machine->clocks, copy, gsc_memory_get_whole(from->memory[i]),
                       gsc_memory_get_whole(to->memory[i]));
        Team *team = g_hash_table_lookup(machine->clocks->teams, GUINT_TO_POINTER(from->id));
        if (!team)
            continue;
        team = g_memdup2(team, measure_team(machine));
        team->open = g_array_copy(team->open);
        g_hash_table_insert(copy->teams, GUINT_TO_POINTER(from->id), team);
    }
}

GscClocks *gsc_clocks_copy(const GscMachine *machine, const GscMachine *copy)
{
    const GscClocks *old = machine->clocks;
    GscClocks *self = gsc_clocks_new(machine->launch.kernel);
    gsc_knowledge_free(self->knowledge);
    self->knowledge = gsc_knowledge_copy(old->knowledge);
    g_array_append_vals(g_array_set_size(self->marks, 0), old->marks->data, old->marks->len);
    g_array_append_vals(self->copies, old->copies->data, old->copies->len);
    self->spare_marks = old->spare_marks;
    self->time = old->time;
    self->cell_bytes = old->cell_bytes;
    copy_groups(machine, self, machine->launch.resident, copy->launch.resident);
    copy_groups(machine, self, machine->launch.spare, copy->launch.spare);
    return self;
}

gsize gsc_clocks_measure(const GscClocks *self)
{
    return self->cell_bytes + self->marks->len * sizeof(Mark) +
           g_hash_table_size(self->releases) * 2 * sizeof(Release) +
           gsc_knowledge_measure(self->knowledge);
}

static gboolean has_room(GscMachine *machine)
{
    machine->shadow_full |= gsc_clocks_measure(machine->clocks) > GSC_SIM_MAX_SHADOW_BYTES;
    return !machine->shadow_full;
}

static Team *find_team(const GscMachine *machine, const GscGroup *group)
{
    Team *team = g_hash_table_lookup(machine->clocks->teams, GUINT_TO_POINTER(group->id));
    if (team)
        return team;
    team = g_malloc0(measure_team(machine));
    for (guint i = 0; i < machine->launch.group_size; i++)
        team->members[i].level = LEVEL_DEVICE;
    team->open = g_array_new(FALSE, FALSE, sizeof(guint32));
    g_hash_table_insert(machine->clocks->teams, GUINT_TO_POINTER(group->id), team);
    return team;
}

static Member *find_member(const GscActor *actor)
{
    return &find_team(actor->machine, actor->group)->members[actor->item->id];
}

static GscUnit get_unit(const GscMachine *machine, Level level, guint32 group, guint item)
{
    guint index = level == LEVEL_ITEM        ? item
                  : level == LEVEL_SUB_GROUP ? item / machine->launch.sub_group_size
                                             : 0;
    GscUnit place = level == LEVEL_DEVICE ? 0 : (GscUnit)group * machine->launch.group_size + index;
    return place * N_LEVELS + level + 1;
}

static GscUnit get_own_unit(const GscActor *actor, Level level)
{
    return get_unit(actor->machine, level, actor->group->id, actor->item->id);
}

static Level get_level(GscWord scope)
{
    return scope == GSC_SCOPE_WORK_ITEM    ? LEVEL_ITEM
           : scope == GSC_SCOPE_SUB_GROUP  ? LEVEL_SUB_GROUP
           : scope == GSC_SCOPE_WORK_GROUP ? LEVEL_GROUP
                                           : LEVEL_DEVICE;
}

static gboolean acquires(GscWord order)
{
    return order != GSC_MEMORY_ORDER_RELAXED && order != GSC_MEMORY_ORDER_RELEASE;
}

static gboolean releases(GscWord order)
{
    return order >= GSC_MEMORY_ORDER_RELEASE;
}

static gboolean names_space(GscWord fences, guint space)
{
    return (fences & (space == GSC_MEMORY_GLOBAL ? GSC_FENCE_GLOBAL : GSC_FENCE_LOCAL)) != 0;
}

static void learn(GscClocks *self, GscClock *clock, GscClock other)
{
    *clock = gsc_knowledge_join(self->knowledge, *clock, other);
}

/* All that the item knows, and all that it has done. */
static GscClock publish(const GscActor *actor, const Member *member, guint space)
{
    GscClocks *self = actor->machine->clocks;
    return gsc_knowledge_add(self->knowledge, member->known[space], get_own_unit(actor, LEVEL_ITEM),
                             ++self->time);
}

void gsc_clocks_expect(const GscActor *actor, GscWord order, GscWord failure, GscWord scope)
{
    const GscInstruction *atomic = actor->at;
    while (atomic->op != GSC_OP_ATOMIC)
        atomic++;
    gboolean loads = atomic->mode == GSC_OPERATION_LOAD;
    if (order != GSC_MEMORY_ORDER_SEQ_CST &&
        (loads ? releases(order) : atomic->mode == GSC_OPERATION_STORE && acquires(order)))
        gsc_explain_order(actor, loads);
    Member *member = find_member(actor);
    member->order = (GscMemoryOrder)order;
    member->failure = (GscMemoryOrder)failure;
    member->level = get_level(scope);
}

void gsc_clocks_fence(const GscActor *actor, GscWord fences, GscWord order, GscWord scope)
{
    Member *member = find_member(actor);
    for (guint space = 0; space < N_SPACES && has_room(actor->machine); space++) {
        if (!names_space(fences, space))
            continue;
        for (Level level = LEVEL_SUB_GROUP; acquires(order) && level <= get_level(scope); level++) {
            learn(actor->machine->clocks, &member->known[space], member->seen[level][space]);
            member->seen[level][space] = 0;
        }
        GscClock all = releases(order) ? publish(actor, member, space) : 0;
        for (Level level = LEVEL_SUB_GROUP; all && level <= get_level(scope); level++)
            member->fenced[level][space] = all;
    }
}

void gsc_clocks_pass_barrier(const GscActor *actor, GscWord fences, guint first, guint count)
{
    GscClocks *self = actor->machine->clocks;
    Team *team = find_team(actor->machine, actor->group);
    Member *members = team->members + first;
    gboolean whole = !(actor->at->flags & GSC_INSTRUCTION_SUB_GROUP);
    self->time++;
    for (guint space = 0; space < N_SPACES && has_room(actor->machine); space++) {
        if (!names_space(fences, space))
            continue;
        GscClock all = 0;
        for (guint i = 0; i < count; i++) {
            if (i == 0 || members[i].known[space] != members[i - 1].known[space])
                learn(self, &all, members[i].known[space]);
        }
        all = gsc_knowledge_add(self->knowledge, all,
                                get_own_unit(actor, whole ? LEVEL_GROUP : LEVEL_SUB_GROUP),
                                self->time);
        for (guint i = 0; i < count; i++)
            members[i].known[space] = all;
        if (whole)
            team->members[actor->machine->launch.group_size].known[space] = all;
    }
    for (guint i = 0; !whole && i < count; i++) {
        members[i].barrier_time = self->time;
        members[i].barrier_line = actor->at->line;
    }
    if (whole) {
        team->barrier_time = self->time;
        team->barrier_line = actor->at->line;
    }
}

static Copy *get_copy(const GscClocks *self, guint32 number)
{
    return &g_array_index(self->copies, Copy, number);
}

GscWord gsc_clocks_begin_copy(const GscActor *actor, GscWord event)
{
    GArray *copies = actor->machine->clocks->copies;
    Team *team = find_team(actor->machine, actor->group);
    Copy copy = {event ? event : ++team->n_events, actor->at};
    g_array_append_val(team->open, copies->len);
    g_array_append_val(copies, copy);
    return copy.event;
}

/* An event that is 0 was never given to a copy, and asks for nothing. */
gboolean gsc_clocks_end_copies(const GscActor *actor, const guint8 *events, gsize count)
{
    GscClocks *self = actor->machine->clocks;
    GArray *open = find_team(actor->machine, actor->group)->open;
    gboolean known = TRUE;
    self->time++;
    for (gsize e = 0; e < count; e++) {
        GscWord event = gsc_word_load(events + e * sizeof event, sizeof event);
        gboolean found = event == 0;
        for (guint i = 0; i < open->len; i++) {
            Copy *copy = get_copy(self, g_array_index(open, guint32, i));
            found |= copy->event == event;
            copy->ended = copy->event == event ? self->time : copy->ended;
        }
        known &= found;
    }
    for (guint i = open->len; i-- > 0;) {
        if (get_copy(self, g_array_index(open, guint32, i))->ended)
            g_array_remove_index(open, i);
    }
    return known;
}

void gsc_clocks_end_group(GscMachine *machine, GscGroup *group)
{
    const GArray *open = find_team(machine, group)->open;
    for (guint i = 0; i < open->len; i++)
        gsc_explain_open_copy(
            &(GscActor){machine, group, group->items,
                        get_copy(machine->clocks, g_array_index(open, guint32, i))->at});
    g_hash_table_remove(machine->clocks->teams, GUINT_TO_POINTER(group->id));
}

static Mark *get_mark(const GscClocks *self, guint32 number)
{
    return &g_array_index(self->marks, Mark, number);
}

static gboolean is_copy(const Check *check, const Mark *mark)
{
    return mark->item == check->actor->machine->launch.group_size;
}

/* Local memory passes from one group to the next with its marks. */
static gboolean is_stale(const Check *check, const Mark *mark)
{
    return mark->group != check->mark.group && check->access->memory->kind == GSC_MEMORY_LOCAL;
}

/* A copy ends for its whole group at once, and others learn of that as from its first item. */
static gboolean happened_before(const Check *check, const Mark *mark)
{
    GscMachine *machine = check->actor->machine;
    gboolean copied = is_copy(check, mark), near = mark->group == check->mark.group;
    guint32 time = copied ? get_copy(check->clocks, mark->time)->ended : mark->time;
    if (copied && (near || time == 0))
        return time != 0 || (is_copy(check, &check->mark) && mark->time == check->mark.time);
    if (near && mark->item == check->mark.item)
        return TRUE;
    GscUnit units[GSC_UNITS_OF_AN_ITEM];
    for (Level level = 0; level < GSC_UNITS_OF_AN_ITEM; level++)
        units[level] = get_unit(machine, level, mark->group, copied ? 0 : mark->item);
    return gsc_knowledge_covers(check->clocks->knowledge,
                                check->member->known[check->access->memory->kind], units, time,
                                &machine->branches);
}

/* Whether the access is an atomic, and of another width than the one that left the mark. */
static gboolean is_other_width(const Check *check, const Mark *mark)
{
    const GscInstruction *at =
        gsc_kernel_get_instruction(check->actor->machine->launch.kernel, mark->position);
    return check->access->kind == GSC_ACCESS_ATOMIC && at->size != check->access->size;
}

/* Two atomics are safe if they have one width, and each is within the other's scope. */
static gboolean can_clash(const Check *check, const Mark *mark, GscAccessKind kind)
{
    const GscMachine *machine = check->actor->machine;
    const Mark *own = &check->mark;
    if (kind == GSC_ACCESS_WRITE || check->access->kind == GSC_ACCESS_WRITE)
        return TRUE;
    if (kind == GSC_ACCESS_READ || check->access->kind == GSC_ACCESS_READ)
        return !mark->glance;
    Level level = MIN(mark->level, own->level);
    return !(mark->glance && own->glance) &&
           (is_other_width(check, mark) || get_unit(machine, level, mark->group, mark->item) !=
                                               get_unit(machine, level, own->group, own->item));
}

static GscRace describe(const Check *check, const Mark *mark, GscAccessKind kind)
{
    const GscAccess *access = check->access;
    const GscRunningLaunch *launch = &check->actor->machine->launch;
    GscWitness now = gsc_witness_of(check->actor), earlier = now;
    earlier.group = mark->group;
    earlier.item = mark->item;
    earlier.at = gsc_kernel_get_instruction(launch->kernel, mark->position);
    guint shared = mark->bytes & check->mark.bytes;
    GscRace race = {
        .sides = {earlier, now},
        .kinds = {kind, access->kind},
        .pointer = access->pointer - access->offset + check->offset + (guint)__builtin_ctz(shared),
        .size = (gsize)__builtin_popcount(shared),
        .is_local = access->memory->kind == GSC_MEMORY_LOCAL,
    };
    if (earlier.group != now.group || is_copy(check, mark))
        return race;
    if (mark->time < check->team->barrier_time) {
        race.barrier_line = check->team->barrier_line;
    } else if (mark->time < check->member->barrier_time) {
        race.barrier_line = check->member->barrier_line;
        race.other_sub_group =
            earlier.item / launch->sub_group_size != now.item / launch->sub_group_size;
    }
    return race;
}

static void report(Check *check, const Mark *mark, GscAccessKind kind)
{
    GscRace race = describe(check, mark, kind);
    gboolean both_store = kind == GSC_ACCESS_WRITE && check->access->kind == GSC_ACCESS_WRITE;
    guint bit = 1u << (mark->group != check->mark.group);
    if (both_store && mark->position == check->mark.position && !race.barrier_line &&
        check->cell->marks[GSC_ACCESS_READ])
        gsc_explain_update(&race);
    if (both_store && check->same_bytes) {
        gsc_explain_equal_stores(&race);
    } else if (kind == GSC_ACCESS_ATOMIC && check->access->kind == GSC_ACCESS_READ &&
               check->mark.glance) {
        gsc_explain_guess(&race);
    } else {
        gsc_explain_race(&race, !(check->counted & bit));
        check->counted |= bit;
    }
}

static void drop(GscClocks *self, guint32 *link)
{
    guint32 number = *link;
    *link = get_mark(self, number)->next;
    get_mark(self, number)->next = self->spare_marks;
    self->spare_marks = number;
}

/* A store stands in for all that it comes after. Of what it races with, one access from its own
 * group and one from another stay. */
static void compare(Check *check, GscAccessKind kind)
{
    gboolean stores = check->access->kind == GSC_ACCESS_WRITE;
    guint found[2] = {0};
    for (guint32 *link = &check->cell->marks[kind]; *link;) {
        Mark *mark = get_mark(check->clocks, *link);
        gboolean far = mark->group != check->mark.group;
        gboolean stale = is_stale(check, mark);
        gboolean clashes = !stale && mark->bytes & check->mark.bytes &&
                           can_clash(check, mark, kind) && !happened_before(check, mark);
        check->actor->machine->branches++;
        found[far] += clashes;
        if (clashes)
            report(check, mark, kind);
        if (stale ||
            (stores && !(mark->bytes & ~check->mark.bytes) && (!clashes || found[far] > 1)))
            drop(check->clocks, link);
        else if (!stores && found[0] + found[1] >= ENOUGH_CLASHES)
            return;
        else
            link = &mark->next;
    }
}

/* It stands in for the newest marks of its kind and group, as far as it comes after them. */
static void remember(const Check *check)
{
    GscClocks *self = check->clocks;
    guint32 *first = &check->cell->marks[check->access->kind];
    for (const Mark *last; *first; drop(self, first)) {
        last = get_mark(self, *first);
        if (last->group != check->mark.group || last->bytes & ~check->mark.bytes ||
            last->glance < check->mark.glance || last->level < check->mark.level ||
            is_other_width(check, last) || !happened_before(check, last))
            break;
    }
    guint32 number = self->spare_marks ? self->spare_marks : self->marks->len;
    if (self->spare_marks)
        self->spare_marks = get_mark(self, number)->next;
    else
        g_array_set_size(self->marks, number + 1);
    *get_mark(self, number) = check->mark;
    get_mark(self, number)->next = *first;
    *first = number;
}

/* At the first cell of these bytes. */
static void aim(Check *check, Cell *cells, gsize start, gsize end)
{
    check->cell = cells + start / CELL_BYTES;
    check->offset = start - start % CELL_BYTES;
    check->mark.bytes =
        (guint8)((1u << MIN(end - check->offset, CELL_BYTES)) - (1u << start % CELL_BYTES));
}

static void check_cell(Check *check)
{
    GscAccessKind kind = check->access->kind;
    Level widest = check->access->memory->kind == GSC_MEMORY_LOCAL ? LEVEL_GROUP : LEVEL_DEVICE;
    check->cell->narrow |= kind == GSC_ACCESS_ATOMIC && check->mark.level < widest;
    guint32 last = check->cell->marks[GSC_ACCESS_ATOMIC];
    check->cell->narrow |= last && is_other_width(check, get_mark(check->clocks, last));
    compare(check, GSC_ACCESS_WRITE);
    if (kind == GSC_ACCESS_WRITE || (kind == GSC_ACCESS_ATOMIC && !check->mark.glance))
        compare(check, GSC_ACCESS_READ);
    if (kind != GSC_ACCESS_ATOMIC || check->cell->narrow)
        compare(check, GSC_ACCESS_ATOMIC);
    if (kind == GSC_ACCESS_WRITE)
        check->cell->replaced = check->clocks->time;
    remember(check);
}

/* To store some lanes, a compiler may read the whole vector and write it back. */
static void check_other_lanes(Check *check, Cell *cells)
{
    const GscInstruction *at = check->actor->at;
    const GscAccess *access = check->access;
    gsize size = (gsize)at->align + 1, first = access->offset - (access->pointer & at->align);
    if (size < (gsize)at->lanes * at->size || first + size > access->memory->size)
        return;
    for (guint lane = 0; lane < at->lanes; lane++) {
        aim(check, cells, first + (gsize)lane * at->size, first + (gsize)(lane + 1) * at->size);
        const Mark *mark = get_mark(check->clocks, check->cell->marks[GSC_ACCESS_WRITE]);
        while (mark->bytes && !(mark->bytes & check->mark.bytes))
            mark = get_mark(check->clocks, mark->next);
        if (at->mask >> lane & 1 || !mark->bytes || is_stale(check, mark) ||
            happened_before(check, mark))
            continue;
        GscRace race = describe(check, mark, GSC_ACCESS_WRITE);
        race.pointer = access->pointer & ~(GscWord)at->align;
        race.size = size;
        gsc_explain_lanes(&race);
        return;
    }
}

/* With `adding`, it is made if there is none; else it may be NULL. */
static Release *find_release(const Check *check, const Cell *cell, Level level, gboolean adding)
{
    Release key = {cell, get_own_unit(check->actor, level), check->clocks->time};
    Release *release = g_hash_table_lookup(check->clocks->releases, &key);
    if (release && release->time < cell->replaced)
        *release = key;
    if (!release && adding)
        g_hash_table_add(check->clocks->releases, release = g_memdup2(&key, sizeof key));
    return release;
}

/* An order speaks of the atomic's own memory; only the strongest speaks of both. */
static gboolean orders_space(const Check *check, GscMemoryOrder order, guint space)
{
    return space == check->access->memory->kind || order == GSC_MEMORY_ORDER_SEQ_CST;
}

static void acquire(const Check *check, const Cell *cell)
{
    Member *member = check->member;
    GscMemoryOrder order = check->access->failed ? member->failure : member->order;
    if (!acquires(order) && !check->clocks->has_fences)
        return;
    for (Level level = LEVEL_SUB_GROUP; level <= check->mark.level; level++) {
        const Release *release = find_release(check, cell, level, FALSE);
        for (guint space = 0; release && space < N_SPACES; space++) {
            if (acquires(order) && orders_space(check, order, space))
                learn(check->clocks, &member->known[space], release->clocks[space]);
            else if (check->clocks->has_fences)
                learn(check->clocks, &member->seen[level][space], release->clocks[space]);
        }
    }
}

/* An update carries on what was released before it. */
static void release(const Check *check, const Cell *cell)
{
    const Member *member = check->member;
    for (guint space = 0; space < N_SPACES; space++) {
        GscClock all = releases(member->order) && orders_space(check, member->order, space)
                           ? publish(check->actor, member, space)
                           : 0;
        for (Level level = LEVEL_SUB_GROUP; level <= check->mark.level; level++) {
            GscClock given = all ? all : member->fenced[level][space];
            if (given)
                learn(check->clocks, &find_release(check, cell, level, TRUE)->clocks[space], given);
        }
    }
}

/* A store ends what others released, since a load can no longer read from them. */
static void begin_atomic(Check *check, Cell *cell)
{
    const Mark *last = get_mark(check->clocks, cell->marks[GSC_ACCESS_ATOMIC]);
    check->mark.level =
        MIN(check->member->level,
            check->access->memory->kind == GSC_MEMORY_LOCAL ? LEVEL_GROUP : LEVEL_DEVICE);
    if (check->actor->at->mode != GSC_OPERATION_STORE)
        acquire(check, cell);
    else if (last->group != check->mark.group || last->item != check->mark.item || last->glance)
        cell->replaced = check->clocks->time;
}

static Cell *find_cells(GscClocks *self, GscMemory *memory)
{
    Cell *cells = g_hash_table_lookup(self->cells, memory);
    if (!cells) {
        gsize count = gsc_divide_up(memory->size, CELL_BYTES);
        g_hash_table_insert(self->cells, memory, cells = g_new0(Cell, count));
        self->cell_bytes += count * sizeof *cells;
    }
    return cells;
}

void gsc_clocks_check(const GscActor *actor, const GscAccess *access, gboolean same_bytes)
{
    GscClocks *self = actor->machine->clocks;
    if (!has_room(actor->machine))
        return;
    Team *team = find_team(actor->machine, actor->group);
    Check check = {
        self, actor, access, team, &team->members[actor->item->id], .same_bytes = same_bytes};
    check.mark = (Mark){
        .group = actor->group->id,
        .position = gsc_actor_get_position(actor),
        .time = ++self->time,
        .item = (guint16)actor->item->id,
        .glance = access->failed ||
                  (access->kind == GSC_ACCESS_READ && actor->at->flags & GSC_INSTRUCTION_GUESS),
    };
    if (is_copy(&check, &check.mark))
        check.mark.time = self->copies->len - 1;
    Cell *cells = find_cells(self, access->memory), *first = cells + access->offset / CELL_BYTES;
    if (access->kind == GSC_ACCESS_ATOMIC)
        begin_atomic(&check, first);

    gsize end = access->offset + access->size;
    for (gsize at = access->offset; at < end; at = check.offset + CELL_BYTES) {
        aim(&check, cells, at, end);
        check_cell(&check);
    }
    if (gsc_instruction_stores_part(actor->at))
        check_other_lanes(&check, cells);
    if (access->kind != GSC_ACCESS_ATOMIC)
        return;
    if (!access->failed)
        release(&check, first);
    check.member->order = check.member->failure = GSC_MEMORY_ORDER_RELAXED;
    check.member->level = LEVEL_DEVICE;
}
