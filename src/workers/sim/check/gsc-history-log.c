#include "workers/sim/check/gsc-history-log.h"

#include "workers/sim/vm/gsc-builtins.h"
#include "workers/sim/vm/gsc-sim-limits.h"

#include <glib/gi18n.h>
#include <math.h>

/* How deep a union is searched for a tag, so that a loop over the same values adds no nodes. */
#define SEARCH_DEPTH 3
#define MOST_TURNS 256

typedef struct {
    guint32 left, right; /* tags; or an event, and 0 */
    guint32 visitor;     /* the last search for sources that came here */
} Node;

struct GscHistoryLog {
    GscMachine *machine;
    GscHistory *history; /* the trace's */
    GArray *nodes, *pending;
    GHashTable *regions; /* a key to its region, plus 1 */
    guint64 visits;
    guint32 n_searches;
};

GscHistoryLog *gsc_history_log_new(GscMachine *machine)
{
    GscHistoryLog *self = g_new(GscHistoryLog, 1);
    machine->trace->history = gsc_history_new();
    machine->trace->history->complete = machine->tracing;
    *self =
        (GscHistoryLog){machine, machine->trace->history,
                        g_array_set_size(g_array_new(FALSE, TRUE, sizeof(Node)), 1),
                        g_array_new(FALSE, FALSE, sizeof(guint32)), g_hash_table_new(NULL, NULL)};
    return self;
}

void gsc_history_log_free(GscHistoryLog *self)
{
    g_array_unref(self->nodes);
    g_array_unref(self->pending);
    g_hash_table_unref(self->regions);
    g_free(self);
}

void gsc_history_log_add_region(GscHistoryLog *self, GscMemory *memory, gconstpointer key,
                                const char *name, GscType type)
{
    if (!self)
        return;
    guint number = GPOINTER_TO_UINT(g_hash_table_lookup(self->regions, key));
    if (!number) {
        GscRegion region = {g_strdup(name ? name : ""), type, memory->kind == GSC_MEMORY_LOCAL};
        g_ptr_array_add(self->history->regions, g_memdup2(&region, sizeof region));
        number = self->history->regions->len;
    }
    if (key)
        g_hash_table_insert(self->regions, (gpointer)key, GUINT_TO_POINTER(number));
    memory->region = number - 1;
    memory->type = type;
}

static gboolean has_room(GscHistoryLog *self)
{
    if (self->history->events->len < GSC_SIM_MAX_EVENTS &&
        self->history->sources->len < GSC_SIM_MAX_SOURCES &&
        self->nodes->len < 2 * GSC_SIM_MAX_SOURCES && self->visits < 16 * GSC_SIM_MAX_SOURCES)
        return TRUE;
    self->machine->tracing = self->history->complete = FALSE;
    gsc_trace_add_note(self->machine->trace,
                       _("The history is full: only the start of the run is in it."));
    return FALSE;
}

static Node *get_node(const GscHistoryLog *self, guint32 tag)
{
    return &g_array_index(self->nodes, Node, tag);
}

static guint32 add_node(GscHistoryLog *self, guint32 left, guint32 right)
{
    Node node = {left, right};
    return g_array_append_val(self->nodes, node)->len - 1;
}

static gboolean contains(const GscHistoryLog *self, guint32 whole, guint32 part, guint depth)
{
    const Node *node = get_node(self, whole);
    return whole == part || (depth > 0 && whole > part && node->right != 0 &&
                             (contains(self, node->right, part, depth - 1) ||
                              contains(self, node->left, part, depth - 1)));
}

guint32 gsc_history_log_join(GscHistoryLog *self, guint32 a, guint32 b)
{
    guint32 older = MIN(a, b), newer = MAX(a, b);
    if (older == 0 || contains(self, newer, older, SEARCH_DEPTH) || !has_room(self))
        return newer;
    return add_node(self, newer, older);
}

static GscLoss *get_loss(GscHistoryLog *self, guint line)
{
    GArray *losses = self->history->losses;
    if (line >= losses->len)
        g_array_set_size(losses, line + 1);
    return &g_array_index(losses, GscLoss, line);
}

/* `operation` counts from addition, in the order of the opcodes. */
static void weigh_real(GscLoss *loss, guint operation, double a, double b, gboolean single)
{
    double result = 0, error = 0;
    if (operation < 2) {
        b = operation == 0 ? b : -b;
        result = a + b;
        error = fabs(a) >= fabs(b) ? b - (result - a) : a - (result - b);
    } else {
        result = operation == 2 ? a * b : a / b;
        error = operation == 2 ? fma(a, b, -result) : fma(-result, b, a) / b;
    }
    double rounded = single ? (float)result : result;
    if (isfinite(rounded))
        loss->rounding += isfinite(error) ? fabs(result - rounded + error) : 0;
    else
        loss->infinities += isfinite(a) && isfinite(b) && b != 0;
}

#define OVERFLOWS(type, operation, a, b)                                                           \
    ((operation) == 0   ? __builtin_add_overflow((type)(a), (type)(b), &(type){0})                 \
     : (operation) == 1 ? __builtin_sub_overflow((type)(a), (type)(b), &(type){0})                 \
                        : __builtin_mul_overflow((type)(a), (type)(b), &(type){0}))

static void weigh(GscHistoryLog *self, const GscInstruction *at, const GscWord *registers)
{
    GscLoss *loss = get_loss(self, at->line);
    GscWord a = registers[at->b];
    if (at->op >= GSC_OP_FADD && at->op <= GSC_OP_FDIV) {
        weigh_real(loss, at->op - GSC_OP_FADD, gsc_word_to_float(a),
                   gsc_word_to_float(registers[at->c]), TRUE);
    } else if (at->op >= GSC_OP_DADD && at->op <= GSC_OP_DDIV) {
        weigh_real(loss, at->op - GSC_OP_DADD, gsc_word_to_double(a),
                   gsc_word_to_double(registers[at->c]), FALSE);
    } else if (at->op >= GSC_OP_ADD32 && at->op <= GSC_OP_MUL32) {
        loss->signed_overflows += OVERFLOWS(gint32, at->op - GSC_OP_ADD32, a, registers[at->c]);
        loss->unsigned_overflows += OVERFLOWS(guint32, at->op - GSC_OP_ADD32, a, registers[at->c]);
    } else if (at->op >= GSC_OP_ADD && at->op <= GSC_OP_MUL) {
        loss->signed_overflows += OVERFLOWS(gint64, at->op - GSC_OP_ADD, a, registers[at->c]);
        loss->unsigned_overflows += OVERFLOWS(guint64, at->op - GSC_OP_ADD, a, registers[at->c]);
    } else if (at->op == GSC_OP_WRAP && at->d < 64) {
        gint64 half = (gint64)1 << (at->d - 1);
        loss->signed_overflows += (gint64)a < -half || (gint64)a >= half;
        loss->unsigned_overflows += a >> at->d != 0;
    }
}

void gsc_history_log_follow(const GscActor *actor)
{
    const GscInstruction *at = actor->at;
    const char *format = gsc_opcode_get_format(at->op);
    const GscWord *registers = actor->item->registers;
    guint32 *tags = actor->item->tags;
    /* What comes from memory or from the group gets its tag there. */
    if (format[0] != 'w' || at->op >= GSC_OP_LOAD4 || !actor->machine->tracing)
        return;
    guint32 tag = 0;
    if (at->op == GSC_OP_SELECT) {
        tag = tags[registers[at->b] ? at->c : at->d];
    } else if (at->op == GSC_OP_PICK) {
        tag = registers[at->c] < at->lanes ? tags[at->b + registers[at->c]] : 0;
    } else {
        const guint32 operands[] = {at->b, at->c, at->d};
        for (guint i = 0; i < G_N_ELEMENTS(operands); i++) {
            if (format[1 + i] == 'r')
                tag = gsc_history_log_join(actor->machine->flow, tag, tags[operands[i]]);
        }
        if (tag != 0)
            weigh(actor->machine->flow, at, registers);
    }
    tags[at->a] = tag;
}

static int compare_events(gconstpointer a, gconstpointer b)
{
    return (*(const guint32 *)a > *(const guint32 *)b) -
           (*(const guint32 *)a < *(const guint32 *)b);
}

/* Appends the tag's events to the sources, and returns their number. */
static guint32 list_sources(GscHistoryLog *self, guint32 tag)
{
    GArray *sources = self->history->sources;
    guint32 visitor = ++self->n_searches, first = sources->len;
    g_array_append_vals(self->pending, &tag, tag != 0);
    while (self->pending->len > 0) {
        Node *node = get_node(self, g_array_index(self->pending, guint32, self->pending->len - 1));
        g_array_set_size(self->pending, self->pending->len - 1);
        if (node->visitor == visitor)
            continue;
        node->visitor = visitor;
        self->visits++;
        if (node->right == 0)
            g_array_append_val(sources, node->left);
        else
            g_array_append_vals(self->pending, ((guint32[]){node->left, node->right}), 2);
    }
    guint32 count = sources->len - first;
    if (count > 1)
        qsort(&g_array_index(sources, guint32, first), count, sizeof(guint32), compare_events);
    return count;
}

static guint32 find_address_tag(const GscActor *actor, GscAccessKind kind)
{
    const GscInstruction *at = actor->at;
    const guint32 *tags = actor->item->tags;
    if (!tags)
        return 0;
    if (at->op >= GSC_OP_LOAD4 && at->op <= GSC_OP_STORE)
        return gsc_history_log_join(actor->machine->flow, tags[at->b], tags[at->c]);
    return tags[kind == GSC_ACCESS_WRITE ? at->a : at->b];
}

gboolean gsc_history_log_keeps(const GscMachine *machine, guint32 group)
{
    guint64 groups = machine->launch.n_groups;
    return gsc_history_keeps_group(
        machine->request->first_group, machine->request->n_groups,
        machine->trace->passes->len > 0 ? gsc_trace_get_pass(machine->trace, 0)->groups : groups,
        groups, group);
}

static gboolean keeps(const GscActor *actor)
{
    const GscMachine *machine = actor->machine;
    gboolean kept = gsc_history_log_keeps(machine, actor->group->id);
    machine->trace->history->partial |= !kept;
    return kept;
}

static guint32 find_turn(GscHistoryLog *self, const GscActor *actor)
{
    const GArray *loops = actor->machine->launch.kernel->loops;
    GArray *turns = self->history->turns;
    GscTurn turn = {""};
    for (guint l = actor->at->scope; l > 0 && l < loops->len && actor->item->registers;) {
        const GscLoop *loop = &g_array_index(loops, GscLoop, l);
        GscWord word = actor->item->registers[loop->value];
        GscTurn wider = {""};
        if (g_snprintf(wider.text, sizeof wider.text, "%s=%" G_GINT64_FORMAT "%s%s", loop->name,
                       loop->bits == 32 ? (gint32)word : (gint64)word, *turn.text ? " " : "",
                       turn.text) >= (int)sizeof wider.text)
            break;
        turn = wider;
        l = loop->outer;
    }
    for (guint i = turns->len; *turn.text && i > 0; i--) {
        if (g_str_equal(turn.text, g_array_index(turns, GscTurn, i - 1).text))
            return i;
    }
    return *turn.text && turns->len < MOST_TURNS ? g_array_append_val(turns, turn)->len : 0;
}

static GscEvent begin_event(const GscActor *actor, GscEventKind kind)
{
    return (GscEvent){
        .kind = kind,
        .launch = actor->machine->launch.index,
        .group = actor->group->id,
        .item = kind == GSC_EVENT_BARRIER || !actor->item->registers ? 0 : actor->item->id,
        .line = actor->at->line,
        .writer = GSC_NO_EVENT,
        .overwrites = GSC_NO_EVENT,
    };
}

/* The first value that the access touches, which it may cover only in part. */
static void read_values(GscEvent *event, const GscAccess *access, gsize value_size)
{
    const GscMemory *memory = access->memory;
    gsize start = event->index * value_size, skipped = access->offset - start;
    union {
        guint8 bytes[sizeof(double)];
        double aligned;
    } value = {{0}};
    memcpy(value.bytes, memory->data + start, MIN(value_size, memory->size - start));
    event->before = gsc_type_load(memory->type, &value, 0);
    memcpy(value.bytes + skipped, access->after, MIN(value_size - skipped, access->size));
    event->after = gsc_type_load(memory->type, &value, 0);
}

static void keep_lanes(GscHistoryLog *self, GscEvent *event, const GscAccess *access,
                       gsize value_size)
{
    event->first_lane = self->history->lanes->len;
    if (event->kind != GSC_EVENT_STORE || event->count == 1 || event->count > GSC_MOST_LANES)
        return;
    double values[GSC_MOST_LANES] = {0};
    gsize start = event->index * value_size;
    memcpy(values, access->memory->data + start,
           MIN(event->count * value_size, access->memory->size - start));
    memcpy((guint8 *)values + access->offset - start, access->after, access->size);
    for (guint32 i = 0; i < event->count; i++)
        g_array_append_vals(self->history->lanes,
                            &(double){gsc_type_load(access->memory->type, values, i)}, 1);
}

/* Keeps each value's last writer, and each item's last load of it: a store loses an update if the
 * first came after the second. */
static void link_values(const GscActor *actor, GscEvent *event, GscMemory *memory, guint32 number)
{
    GHashTable *last_read = actor->item->last_read;
    for (guint32 *writer = memory->writers + event->index;
         writer < memory->writers + event->index + event->count; writer++) {
        if (last_read && event->kind == GSC_EVENT_LOAD) {
            g_hash_table_insert(last_read, writer, GUINT_TO_POINTER(number + 1));
        } else if (last_read) {
            guint32 read = GPOINTER_TO_UINT(g_hash_table_lookup(last_read, writer));
            if (event->kind == GSC_EVENT_STORE && read && *writer > read &&
                event->overwrites == GSC_NO_EVENT)
                event->overwrites = *writer - 1;
            g_hash_table_remove(last_read, writer);
        }
        if (event->kind != GSC_EVENT_LOAD)
            *writer = number + 1;
    }
}

guint32 gsc_history_log_add_access(const GscActor *actor, const GscAccess *access, guint32 tag)
{
    static const GscEventKind kinds[] = {
        [GSC_ACCESS_READ] = GSC_EVENT_LOAD,
        [GSC_ACCESS_WRITE] = GSC_EVENT_STORE,
        [GSC_ACCESS_ATOMIC] = GSC_EVENT_ATOMIC,
    };
    GscHistoryLog *self = actor->machine->flow;
    GscMemory *memory = access->memory;
    if (!keeps(actor) || !has_room(self))
        return 0;
    gsize value_size = gsc_type_get_size(memory->type);
    if (!memory->writers)
        memory->writers = g_new0(guint32, gsc_divide_up(memory->size, value_size));

    guint32 number = self->history->events->len;
    gboolean loads = access->failed && actor->at->mode == GSC_OPERATION_LOAD;
    GscEvent event = begin_event(actor, loads ? GSC_EVENT_LOAD : kinds[access->kind]);
    event.turn = event.kind == GSC_EVENT_LOAD ? 0 : find_turn(self, actor);
    event.region = memory->region;
    event.index = (guint32)(access->offset / value_size);
    event.count = (guint32)gsc_divide_up(access->offset + access->size, value_size) - event.index;
    event.writer = memory->writers[event.index] - 1;
    read_values(&event, access, value_size);
    keep_lanes(self, &event, access, value_size);
    link_values(actor, &event, memory, number);
    event.first_source = self->history->sources->len;
    event.n_sources = list_sources(self, tag);
    event.n_address_sources = list_sources(self, find_address_tag(actor, access->kind));
    event.replaces =
        access->kind == GSC_ACCESS_ATOMIC &&
        ((actor->at->mode == GSC_OPERATION_XCHG || actor->at->mode == GSC_OPERATION_CMPXCHG) ||
         actor->at->mode == GSC_OPERATION_STORE);
    g_array_append_val(self->history->events, event);
    return access->kind == GSC_ACCESS_WRITE ? 0 : add_node(self, number, 0);
}

void gsc_history_log_add_barrier(const GscActor *actor, guint count)
{
    GscEvent event = begin_event(actor, GSC_EVENT_BARRIER);
    event.item = count ? actor->item->id : 0;
    event.count = count;
    if (keeps(actor) && has_room(actor->machine->flow))
        g_array_append_val(actor->machine->flow->history->events, event);
}
