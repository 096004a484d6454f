#include "draw/gsc-ledger.h"

#include "model/gsc-limits.h"

#include <glib/gi18n.h>

#define NAMED_AT_MOST 8

static gpointer key_of(float value)
{
    guint32 bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return GUINT_TO_POINTER(bits);
}

static void collect(GscLedger *self, const GscPass *pass)
{
    g_autoptr(GHashTable) rows = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < pass->probes->len; i++) {
        const GscProbe *probe = &g_array_index(pass->probes, GscProbe, i);
        gsize index = probe->group * self->per_group + (self->per_group > 1 ? probe->slot : 0);
        if (index >= self->count)
            continue;
        GscUpdate *update = &self->updates[index];
        if (probe->kind == GSC_PROBE_READ) {
            update->has_read = TRUE;
            update->read = probe->value;
            if (!g_hash_table_contains(rows, key_of(probe->value)))
                g_hash_table_insert(rows, key_of(probe->value), GUINT_TO_POINTER(self->n_rows++));
            update->row = GPOINTER_TO_UINT(g_hash_table_lookup(rows, key_of(probe->value)));
        } else if (probe->kind == GSC_PROBE_STORED) {
            self->n_updates += update->fate == GSC_FATE_ABSENT;
            update->stored = probe->value;
            update->fate = GSC_FATE_LOST;
            if (!update->has_read)
                update->row = self->n_rows++;
        }
    }
}

static gboolean changed_nothing(const GscUpdate *update)
{
    return update->has_read && key_of(update->read) == key_of(update->stored);
}

static gboolean read_alike(const GSList *updates)
{
    const GscUpdate *first = updates->data;
    for (const GSList *link = updates; link; link = link->next) {
        if (key_of(((GscUpdate *)link->data)->read) != key_of(first->read))
            return FALSE;
    }
    return TRUE;
}

/* Every update starts out lost. Returns FALSE where the chain forks. */
static gboolean follow_chain(GscLedger *self, GHashTable *by_stored, float value)
{
    for (;;) {
        const GSList *writers = g_hash_table_lookup(by_stored, key_of(value));
        if (!writers)
            return TRUE;
        const GscUpdate *first = writers->data;
        /* Meeting an update twice means that the cell came back to an earlier value. */
        if (!read_alike(writers) || first->fate != GSC_FATE_LOST)
            return FALSE;
        for (const GSList *link = writers; link; link = link->next) {
            ((GscUpdate *)link->data)->fate = writers->next ? GSC_FATE_TIED : GSC_FATE_KEPT;
            self->n_tied += writers->next != NULL;
            self->n_lost += link != writers;
        }
        if (!first->has_read)
            return TRUE;
        value = first->read;
    }
}

static void judge(GscLedger *self, float final)
{
    g_autoptr(GHashTable) by_stored =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_slist_free);
    for (gsize i = 0; i < self->count; i++) {
        GscUpdate *update = &self->updates[i];
        if (update->fate == GSC_FATE_ABSENT)
            continue;
        if (changed_nothing(update)) {
            update->fate = GSC_FATE_UNKNOWN;
            continue;
        }
        GSList *writers = g_hash_table_lookup(by_stored, key_of(update->stored));
        g_hash_table_steal(by_stored, key_of(update->stored));
        g_hash_table_insert(by_stored, key_of(update->stored), g_slist_prepend(writers, update));
    }
    self->decided = follow_chain(self, by_stored, final);
    if (!self->decided)
        self->n_lost = self->n_tied = 0;
    for (gsize i = 0; i < self->count; i++) {
        GscUpdate *update = &self->updates[i];
        if (!self->decided && update->fate != GSC_FATE_ABSENT)
            update->fate = GSC_FATE_UNKNOWN;
        self->n_lost += update->fate == GSC_FATE_LOST;
    }
}

GscLedger gsc_ledger_new(const GscPass *pass, gboolean by_item, float final)
{
    GscLedger self = {.per_group = by_item ? pass->local[0] * pass->local[1] * pass->local[2] : 1};
    self.count = pass->groups * self.per_group;
    if (pass->probes_cut || pass->probes->len == 0 || self.count > GSC_TRACE_PROBES)
        return (GscLedger){0};
    self.updates = g_new0(GscUpdate, self.count);
    collect(&self, pass);
    if (self.n_updates == 0)
        gsc_ledger_clear(&self);
    else
        judge(&self, final);
    return self;
}

void gsc_ledger_clear(GscLedger *self)
{
    g_free(self->updates);
    *self = (GscLedger){0};
}

static char *list_lost(const GscLedger *self)
{
    GString *list = g_string_new(NULL);
    gsize named = 0;
    for (gsize i = 0; i < self->count && named <= NAMED_AT_MOST; i++) {
        if (self->updates[i].fate != GSC_FATE_LOST)
            continue;
        if (named++ == NAMED_AT_MOST)
            g_string_append(list, ", …");
        else
            g_string_append_printf(list, list->len > 0 ? ", %zu" : "%zu", i);
    }
    return g_string_free(list, FALSE);
}

char *gsc_ledger_describe(const GscLedger *self)
{
    if (!self->decided)
        return g_strdup(_("Values repeat, so they do not tell which updates counted."));
    if (self->n_lost == 0)
        return g_strdup(_("No update was lost in this run."));
    g_autofree char *count = g_strdup_printf(
        ngettext("%zu of %zu updates was lost.", "%zu of %zu updates were lost.", self->n_lost),
        self->n_lost, self->n_updates);
    if (self->n_tied > 0)
        return g_strconcat(count, " ", _("Equal values hide which ones."), NULL);
    g_autofree char *list = list_lost(self);
    g_autofree char *who = g_strdup_printf(
        self->per_group > 1
            ? ngettext("Item %s was overwritten.", "Items %s were overwritten.", self->n_lost)
            : ngettext("Group %s was overwritten.", "Groups %s were overwritten.", self->n_lost),
        list);
    return g_strconcat(count, " ", who, NULL);
}
