#include "analysis/recording/gsc-log-history.h"

#include "base/gsc-error.h"

#include <glib/gi18n.h>

/* What is known about a value, or about one item's use of it; found by the first five fields. */
typedef struct {
    guint32 launch, group, item, region, index;
    guint32 number; /* of an event */
    guint64 bits, known;
} Fact;

typedef struct {
    const GscRecorder *recorder;
    const GscReplay *replay;
    GscHistory *history;
    guint32 *events;   /* of each entry, or GSC_NO_EVENT */
    GHashTable *cells; /* a value's last store, its bits, and which of those are known */
    GHashTable *reads; /* an item's last load of a value since it stored it */
    guint8 *passed;    /* for each barrier of the replay, whether it is in the history */
    guint32 n_settled; /* the barriers of the launches that have ended */
} Filler;

static guint hash_fact(gconstpointer data)
{
    const Fact *fact = data;
    return (((fact->launch * 31 + fact->region) * 65599 + fact->group) * 65599 + fact->item) *
               2654435761u +
           fact->index;
}

static gboolean equal_facts(gconstpointer a, gconstpointer b)
{
    return memcmp(a, b, G_STRUCT_OFFSET(Fact, number)) == 0;
}

static GHashTable *new_facts(void)
{
    return g_hash_table_new_full(hash_fact, equal_facts, g_free, NULL);
}

static Fact *get_fact(GHashTable *facts, Fact key)
{
    Fact *fact = g_hash_table_lookup(facts, &key);
    if (!fact) {
        key.number = GSC_NO_EVENT;
        g_hash_table_add(facts, fact = g_memdup2(&key, sizeof key));
    }
    return fact;
}

static const GscEvent *get_barrier(const Filler *self, guint32 index)
{
    return &g_array_index(self->replay->barriers, GscEvent, index);
}

static void add_barrier(Filler *self, guint32 index)
{
    if (!self->passed[index])
        g_array_append_vals(self->history->events, get_barrier(self, index), 1);
    self->passed[index] = TRUE;
}

/* The first access after a barrier shows that the whole group has passed it. */
static gboolean add_barriers_before(Filler *self, const GscLogEntry *entry, const GscCauses *causes,
                                    GError **error)
{
    guint32 end = causes->first_barrier + causes->n_barriers, start = end;
    while (start > causes->first_barrier && !self->passed[start - 1])
        start--;
    while (start < end)
        add_barrier(self, start++);
    const GscEvent *next = end < self->replay->barriers->len ? get_barrier(self, end) : NULL;
    return !next || !self->passed[end] || next->launch != entry->launch ||
           next->group != entry->group ||
           gsc_fail(error, GSC_ERROR_UNSUPPORTED,
                    _("Only some items of a group reach the barrier on line %u."), next->line);
}

/* Adds the barriers that no access followed, in the launches before `launch`. */
static void settle(Filler *self, guint32 launch)
{
    while (self->n_settled < self->replay->barriers->len &&
           get_barrier(self, self->n_settled)->launch < launch)
        add_barrier(self, self->n_settled++);
}

static guint64 make_mask(gsize bytes)
{
    return bytes < sizeof(guint64) ? ((guint64)1 << 8 * bytes) - 1 : G_MAXUINT64;
}

static Fact *get_cell(Filler *self, const GscEvent *event, guint32 index)
{
    const GscRegion *region = self->history->regions->pdata[event->region];
    if (region->local)
        return get_fact(self->cells, (Fact){event->launch, event->group, 0, event->region, index});
    Fact *cell = get_fact(self->cells, (Fact){.region = event->region, .index = index});
    const GscBuffer *buffer = gsc_experiment_get_buffer(self->recorder->experiment, event->region);
    if (!cell->known && index < buffer->length) {
        gsc_fill_generate(&buffer->fill, buffer->type, index, 1, &cell->bits);
        cell->known = G_MAXUINT64;
    }
    return cell;
}

/* Follows the access in one of the values that it touches. FALSE if it met other bits than were
 * left there. */
static gboolean touch(Filler *self, const GscLogEntry *entry, gsize size, GscEvent *event,
                      guint32 index)
{
    GscType type = ((GscRegion *)self->history->regions->pdata[event->region])->type;
    gsize value_size = gsc_type_get_size(type), start = index * value_size;
    gsize from = MAX(start, entry->offset), to = MIN(start + value_size, entry->offset + size);
    gsize down = 8 * (from - entry->offset), up = 8 * (from - start);
    guint64 mask = make_mask(to - from) << up, before = entry->before >> down << up & mask;

    Fact *cell = get_cell(self, event, index);
    gboolean expected = ((cell->bits ^ before) & mask & cell->known) == 0;
    if (!expected)
        cell->number = GSC_NO_EVENT;
    cell->known |= mask;
    before |= cell->bits & ~mask;
    cell->bits = (entry->after >> down << up & mask) | (cell->bits & ~mask);
    if (index == event->index) {
        event->writer = cell->number;
        event->before = gsc_type_load(type, &before, 0);
        event->after = gsc_type_load(type, &cell->bits, 0);
    }

    guint32 number = self->history->events->len;
    Fact key = {event->launch, event->group, event->item, event->region, index};
    if (event->kind == GSC_EVENT_LOAD) {
        get_fact(self->reads, key)->number = number;
        return expected;
    }
    const Fact *read = g_hash_table_lookup(self->reads, &key);
    if (event->kind == GSC_EVENT_STORE && read && cell->number > read->number &&
        event->overwrites == GSC_NO_EVENT)
        event->overwrites = cell->number;
    g_hash_table_remove(self->reads, &key);
    cell->number = number;
    return expected;
}

static guint32 add_sources(Filler *self, guint32 first, guint32 count)
{
    GArray *sources = self->history->sources;
    guint32 start = sources->len;
    for (guint32 i = first; i < first + count; i++) {
        guint32 event = self->events[g_array_index(self->replay->sources, guint32, i)];
        if (event != GSC_NO_EVENT)
            g_array_append_val(sources, event);
    }
    return sources->len - start;
}

static gboolean add_access(Filler *self, const GscLogEntry *entry, const GscSite *site,
                           const GscCauses *causes, GError **error)
{
    const GscRegion *region = self->history->regions->pdata[entry->region];
    gsize size = gsc_type_get_size(site->type), value_size = gsc_type_get_size(region->type);
    GscEvent event = {site->kind,
                      entry->launch,
                      entry->group,
                      entry->item,
                      site->line,
                      entry->region,
                      .overwrites = GSC_NO_EVENT,
                      .turn = causes->turn};
    event.index = (guint32)(entry->offset / value_size);
    event.count = (guint32)gsc_divide_up(entry->offset + size, value_size) - event.index;
    event.first_source = self->history->sources->len;
    event.n_sources = add_sources(self, causes->first_value, causes->n_values);
    event.n_address_sources = add_sources(self, causes->first_address, causes->n_addresses);
    event.replaces = site->call && g_str_has_suffix(site->call, "_xchg");
    gboolean expected = TRUE;
    for (guint32 i = 0; i < event.count; i++)
        expected &= touch(self, entry, size, &event, event.index + i);
    g_array_append_val(self->history->events, event);
    return expected || (self->history->partial && !region->local) ||
           gsc_fail(
               error, GSC_ERROR_UNSUPPORTED,
               _("On line %u, the device met a value in “%s” that its log does not account for."),
               site->line, region->name);
}

gboolean gsc_log_history_fill(const GscRecorder *recorder, const GscLog *log,
                              const GscReplay *replay, GError **error)
{
    g_autoptr(GHashTable) cells = new_facts(), reads = new_facts();
    g_autofree guint8 *passed = g_malloc0(replay->barriers->len + 1);
    g_autofree guint32 *events = g_new(guint32, replay->n_entries);
    Filler self = {recorder, replay, recorder->history, events, cells, reads, passed};
    for (guint i = 0; i < replay->n_entries; i++)
        events[i] = GSC_NO_EVENT;
    gboolean ok = TRUE;
    for (guint i = 0; ok && i < replay->n_entries; i++) {
        const GscLogEntry *entry = &g_array_index(log->entries, GscLogEntry, i);
        const GscSite *site = &g_array_index(recorder->rewrite->sites, GscSite, entry->site);
        settle(&self, entry->launch);
        ok = add_barriers_before(&self, entry, &replay->causes[i], error);
        if (ok && entry->region < self.history->regions->len) {
            ok = add_access(&self, entry, site, &replay->causes[i], error);
            events[i] = self.history->events->len - 1;
        }
    }
    g_array_append_vals(self.history->turns, replay->turns->data, replay->turns->len);
    g_array_append_vals(self.history->losses, replay->losses->data, replay->losses->len);
    if (self.history->complete)
        settle(&self, G_MAXUINT32);
    return ok;
}
