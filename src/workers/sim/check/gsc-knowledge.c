#include "workers/sim/check/gsc-knowledge.h"

typedef struct {
    GscUnit unit; /* 0 in a union */
    guint32 time; /* the latest in the whole clock */
    GscClock parts[2];
    guint32 search; /* the last that came by */
} Node;

struct GscKnowledge {
    GArray *nodes, *pending;
    guint32 n_searches;
    /* A clock that is asked again and again, like that of a last group, is written out. */
    GscClock written;
    GHashTable *entries;   /* its units, owned, to their times */
    guint64 long_searches; /* their visits since then */
};

GscKnowledge *gsc_knowledge_new(void)
{
    GscKnowledge *self = g_new0(GscKnowledge, 1);
    self->nodes = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(Node)), 1);
    self->pending = g_array_new(FALSE, FALSE, sizeof(GscClock));
    self->entries = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    return self;
}

GscKnowledge *gsc_knowledge_copy(const GscKnowledge *self)
{
    GscKnowledge *copy = gsc_knowledge_new();
    g_array_append_vals(g_array_set_size(copy->nodes, 0), self->nodes->data, self->nodes->len);
    copy->n_searches = self->n_searches;
    return copy;
}

void gsc_knowledge_free(GscKnowledge *self)
{
    g_array_unref(self->nodes);
    g_array_unref(self->pending);
    g_hash_table_unref(self->entries);
    g_free(self);
}

gsize gsc_knowledge_measure(const GscKnowledge *self)
{
    return self->nodes->len * sizeof(Node);
}

static Node *get_node(const GscKnowledge *self, GscClock clock)
{
    return &g_array_index(self->nodes, Node, clock);
}

GscClock gsc_knowledge_add(GscKnowledge *self, GscClock clock, GscUnit unit, guint32 time)
{
    const Node *last = get_node(self, clock);
    Node node = {unit, time, {last->unit == unit ? last->parts[0] : clock}};
    return g_array_append_val(self->nodes, node)->len - 1;
}

GscClock gsc_knowledge_join(GscKnowledge *self, GscClock a, GscClock b)
{
    GscClock older = MIN(a, b), newer = MAX(a, b);
    const Node *last = get_node(self, newer);
    if (older == 0 || older == newer || last->parts[0] == older || last->parts[1] == older)
        return newer;
    Node node = {0, MAX(last->time, get_node(self, older)->time), {older, newer}};
    return g_array_append_val(self->nodes, node)->len - 1;
}

static void begin_search(GscKnowledge *self, GscClock clock)
{
    self->n_searches++;
    g_array_append_val(g_array_set_size(self->pending, 0), clock);
}

/* The next node that is later than `time`, or 0. Its parts are left to the caller. */
static GscClock visit(GscKnowledge *self, guint32 time)
{
    while (self->pending->len > 0) {
        GscClock clock = g_array_index(self->pending, GscClock, --self->pending->len);
        Node *node = get_node(self, clock);
        if (node->time > time && node->search != self->n_searches) {
            node->search = self->n_searches;
            return clock;
        }
    }
    return 0;
}

static guint32 look_up(const GscKnowledge *self, GscUnit unit)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(self->entries, &unit));
}

static void write_out(GscKnowledge *self, GscClock whole)
{
    g_hash_table_remove_all(self->entries);
    begin_search(self, whole);
    for (GscClock clock; (clock = visit(self, 0));) {
        const Node *node = get_node(self, clock);
        if (node->unit && node->time > look_up(self, node->unit))
            g_hash_table_insert(self->entries, g_memdup2(&node->unit, sizeof node->unit),
                                GUINT_TO_POINTER(node->time));
        g_array_append_vals(self->pending, node->parts, 2);
    }
    self->written = whole;
    self->long_searches = 0;
}

gboolean gsc_knowledge_covers(GscKnowledge *self, GscClock clock,
                              const GscUnit units[GSC_UNITS_OF_AN_ITEM], guint32 time,
                              guint64 *work)
{
    const guint short_search = 32;
    gboolean found = FALSE;
    guint visits = 0;
    begin_search(self, clock);
    for (GscClock part; !found && (part = visit(self, time)); visits++) {
        const Node *node = get_node(self, part);
        for (guint i = 0; i < GSC_UNITS_OF_AN_ITEM; i++)
            found |=
                part == self->written ? look_up(self, units[i]) > time : node->unit == units[i];
        if (part != self->written)
            g_array_append_vals(self->pending, node->parts, 2);
    }
    *work += visits;
    self->long_searches += visits > short_search ? visits : 0;
    if (self->long_searches > self->nodes->len)
        write_out(self, clock);
    return found;
}
