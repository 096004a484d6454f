#include "draw/gsc-lineage.h"

#include <glib/gi18n.h>

typedef enum {
    KEY_INPUT,   /* region, index: read as it started out */
    KEY_WRITTEN, /* region, index, launch */
    KEY_CELL,    /* region, index: touched in any launch */
    KEY_ITEM,    /* launch, group, item, barriers passed: it loaded or stored there */
    KEY_UPDATE,  /* launch, group, item: it stored to global memory */
} KeyKind;

typedef struct {
    guint32 parts[5];
} Key;

struct GscLineage {
    GHashTable *keys; /* GBytes of Key */
    GArray *lines;
    guint n_loads, n_stores;
};

static const GscEvent *get_event(const GscHistory *history, guint32 index)
{
    return &g_array_index(history->events, GscEvent, index);
}

static gboolean is_local(const GscHistory *history, const GscEvent *event)
{
    return ((GscRegion *)g_ptr_array_index(history->regions, event->region))->local;
}

static gboolean is_store(const GscEvent *event)
{
    return event->kind == GSC_EVENT_STORE || event->kind == GSC_EVENT_ATOMIC;
}

/* For each event, how many barriers its group had passed in that launch. Level n of a tree is
 * stored after n of them. */
static guint32 *count_barriers(const GscHistory *history)
{
    guint32 *passed = g_new(guint32, history->events->len + 1);
    g_autoptr(GHashTable) by_group = g_hash_table_new(NULL, NULL);
    for (guint32 i = 0; i < history->events->len; i++) {
        const GscEvent *event = get_event(history, i);
        if (i > 0 && event->launch != get_event(history, i - 1)->launch)
            g_hash_table_remove_all(by_group);
        gpointer group = GUINT_TO_POINTER(event->group);
        passed[i] = GPOINTER_TO_UINT(g_hash_table_lookup(by_group, group));
        if (event->kind == GSC_EVENT_BARRIER)
            g_hash_table_insert(by_group, group, GUINT_TO_POINTER(passed[i] + 1));
    }
    return passed;
}

static guint32 find_store(const GscHistory *history, const guint32 *barriers, const GscHit *hit)
{
    for (guint32 i = history->events->len; hit->pass != GSC_NONE && i-- > 0;) {
        const GscEvent *event = get_event(history, i);
        if (!is_store(event) || event->launch > (guint32)hit->pass)
            continue;
        if (hit->buffer != GSC_NONE) {
            if (event->region == (guint32)hit->buffer && hit->index >= event->index &&
                hit->index < (gint64)event->index + event->count)
                return i;
        } else if (event->launch == (guint32)hit->pass && event->group == hit->group &&
                   event->item == MAX(hit->item, 0)) {
            if (hit->role == GSC_ROLE_HELD ? barriers[i] <= (guint32)hit->level
                                           : !is_local(history, event))
                return i;
        }
    }
    return GSC_NO_EVENT;
}

static void add_key(GscLineage *self, Key key)
{
    g_hash_table_add(self->keys, g_bytes_new(&key, sizeof key));
}

static gboolean has_key(const GscLineage *self, Key key)
{
    g_autoptr(GBytes) bytes = g_bytes_new_static(&key, sizeof key);
    return g_hash_table_contains(self->keys, bytes);
}

static void add_event(GscLineage *self, const GscHistory *history, const GscEvent *event,
                      guint32 barriers)
{
    self->n_stores += is_store(event);
    self->n_loads += event->kind != GSC_EVENT_STORE;
    guint place = 0;
    while (place < self->lines->len && g_array_index(self->lines, guint, place) < event->line)
        place++;
    if (place == self->lines->len || g_array_index(self->lines, guint, place) != event->line)
        g_array_insert_val(self->lines, place, event->line);

    if (is_store(event) || !is_local(history, event))
        add_key(self, (Key){{KEY_ITEM, event->launch, event->group, event->item, barriers}});
    if (is_local(history, event))
        return;
    if (is_store(event))
        add_key(self, (Key){{KEY_UPDATE, event->launch, event->group, event->item}});
    for (guint32 i = event->index; i < event->index + event->count; i++) {
        add_key(self, (Key){{KEY_CELL, event->region, i}});
        if (is_store(event))
            add_key(self, (Key){{KEY_WRITTEN, event->region, i, event->launch}});
        if (event->kind != GSC_EVENT_STORE && event->writer == GSC_NO_EVENT)
            add_key(self, (Key){{KEY_INPUT, event->region, i}});
    }
}

GscLineage *gsc_lineage_new(const GscTrace *trace, const GscHit *hit)
{
    const GscHistory *history = trace->history;
    if (!history || !history->complete || hit->count > 1 || hit->role == GSC_ROLE_START)
        return NULL;
    g_autofree guint32 *barriers = count_barriers(history);
    guint32 store = find_store(history, barriers, hit);
    if (store == GSC_NO_EVENT)
        return NULL;
    GscLineage *self = g_new0(GscLineage, 1);
    self->keys =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    self->lines = g_array_new(FALSE, FALSE, sizeof(guint));
    g_autoptr(GArray) events = gsc_history_trace_back(history, store);
    for (guint i = 0; i < events->len; i++) {
        guint32 event = g_array_index(events, guint32, i);
        add_event(self, history, get_event(history, event), barriers[event]);
    }
    return self;
}

void gsc_lineage_free(GscLineage *self)
{
    g_hash_table_unref(self->keys);
    g_array_unref(self->lines);
    g_free(self);
}

gboolean gsc_lineage_includes(const GscLineage *self, const GscHit *hit)
{
    guint32 pass = (guint32)hit->pass, group = (guint32)hit->group,
            item = (guint32)MAX(hit->item, 0);
    guint32 buffer = (guint32)hit->buffer, index = (guint32)hit->index;
    if (hit->count > 1)
        return FALSE;
    if (hit->row != GSC_NONE)
        return has_key(self, (Key){{KEY_CELL, buffer, index}});
    switch (hit->role) {
    case GSC_ROLE_INPUT:
        return has_key(self, (Key){{KEY_INPUT, buffer, index}});
    case GSC_ROLE_WRITTEN:
        return has_key(self, (Key){{KEY_WRITTEN, buffer, index, pass}});
    case GSC_ROLE_HELD:
        return has_key(self, (Key){{KEY_ITEM, pass, group, item, (guint32)hit->level}});
    case GSC_ROLE_UPDATE:
        return has_key(self, (Key){{KEY_UPDATE, pass, group, item}});
    default:
        return FALSE;
    }
}

const GArray *gsc_lineage_get_lines(const GscLineage *self)
{
    return self->lines;
}

char *gsc_lineage_describe(const GscLineage *self)
{
    g_autoptr(GString) lines = g_string_new(NULL);
    for (guint i = 0; i < self->lines->len; i++)
        g_string_append_printf(lines, i > 0 ? ", %u" : "%u", g_array_index(self->lines, guint, i));
    return g_strdup_printf(_("The framed values made this one. Loads: %u. Stores: %u. Lines: %s."),
                           self->n_loads, self->n_stores, lines->str);
}
