#include "workers/sim/explain/gsc-finding-log.h"

#include "workers/sim/vm/gsc-sim-limits.h"

#include <glib/gi18n.h>

typedef enum {
    ROLE_FINDING,
    ROLE_NOTE,
    ROLE_UPDATE,
} Role;

typedef struct {
    GscFault fault;
    Role role;
    guint run;
    GscFinding *finding; /* borrowed */
} Entry;

struct GscFindingLog {
    GHashTable *entries;
    GPtrArray *findings, *notes; /* GscFinding */
    guint run;
    gboolean overflowed;
};

static guint entry_hash(gconstpointer data)
{
    const Entry *entry = data;
    return ((entry->fault.lines[0] * 8191 + entry->fault.lines[1]) * 31 + entry->fault.kind) * 3 +
           entry->role + g_direct_hash(entry->fault.buffer);
}

static gboolean entry_equal(gconstpointer a, gconstpointer b)
{
    const Entry *x = a, *y = b;
    return x->role == y->role && x->fault.kind == y->fault.kind &&
           x->fault.buffer == y->fault.buffer && x->fault.lines[0] == y->fault.lines[0] &&
           x->fault.lines[1] == y->fault.lines[1];
}

GscFindingLog *gsc_finding_log_new(void)
{
    GscFindingLog *self = g_new0(GscFindingLog, 1);
    self->entries = g_hash_table_new_full(entry_hash, entry_equal, g_free, NULL);
    self->findings = g_ptr_array_new_with_free_func((GDestroyNotify)gsc_finding_free);
    self->notes = g_ptr_array_new_with_free_func((GDestroyNotify)gsc_finding_free);
    return self;
}

void gsc_finding_log_free(GscFindingLog *self)
{
    g_hash_table_unref(self->entries);
    g_ptr_array_unref(self->findings);
    g_ptr_array_unref(self->notes);
    g_free(self);
}

void gsc_finding_log_begin_run(GscFindingLog *self)
{
    self->run++;
}

static Entry make_key(const GscFindingLog *self, GscFault fault, Role role)
{
    guint low = MIN(fault.lines[0], fault.lines[1]), high = MAX(fault.lines[0], fault.lines[1]);
    gboolean single = low == 0 || low == high;
    return (Entry){
        {fault.kind, {single ? high : low, single ? 0 : high}, fault.buffer}, role, self->run};
}

gboolean gsc_finding_log_has(GscFindingLog *self, GscFault fault)
{
    Entry key = make_key(self, fault, ROLE_FINDING);
    return g_hash_table_contains(self->entries, &key);
}

static GscFinding *add(GscFindingLog *self, GscFault fault, Role role, GPtrArray *list)
{
    Entry key = make_key(self, fault, role);
    Entry *known = g_hash_table_lookup(self->entries, &key);
    if (known) {
        known->finding->count += known->run == self->run;
        return NULL;
    }
    /* A run that cannot move must always say why. */
    if (list->len >= GSC_SIM_MAX_FINDINGS && fault.kind != GSC_FINDING_NO_PROGRESS) {
        self->overflowed |= role == ROLE_FINDING;
        return NULL;
    }
    key.finding = g_new(GscFinding, 1);
    *key.finding = (GscFinding){fault.kind,
                                {key.fault.lines[0], key.fault.lines[1]},
                                .buffer = g_strdup(fault.buffer),
                                .count = 1};
    g_ptr_array_add(list, key.finding);
    g_hash_table_add(self->entries, g_memdup2(&key, sizeof key));
    return key.finding;
}

GscFinding *gsc_finding_log_add(GscFindingLog *self, GscFault fault)
{
    return add(self, fault, ROLE_FINDING, self->findings);
}

GscFinding *gsc_finding_log_add_note(GscFindingLog *self, GscFault fault)
{
    return add(self, fault, ROLE_NOTE, self->notes);
}

void gsc_finding_log_mark_update(GscFindingLog *self, GscFault fault)
{
    Entry key = {fault, ROLE_UPDATE};
    if (!g_hash_table_contains(self->entries, &key))
        g_hash_table_add(self->entries, g_memdup2(&key, sizeof key));
}

static gboolean is_race(const GscFinding *finding)
{
    return finding->kind == GSC_FINDING_RACE_BETWEEN_GROUPS ||
           finding->kind == GSC_FINDING_RACE_WITHIN_GROUP;
}

static gboolean is_update(GscFindingLog *self, const GscFinding *finding)
{
    for (guint i = 0; i < G_N_ELEMENTS(finding->lines); i++) {
        Entry key = {{finding->kind, {finding->lines[i]}, g_intern_string(finding->buffer)},
                     ROLE_UPDATE};
        if (g_hash_table_contains(self->entries, &key))
            return TRUE;
    }
    return FALSE;
}

static gboolean is_raced(GscFindingLog *self, const GscFinding *read)
{
    for (guint i = 0; i < self->findings->len; i++) {
        const GscFinding *race = self->findings->pdata[i];
        if (is_race(race) && g_strcmp0(race->buffer, read->buffer) == 0 &&
            (race->lines[0] == read->lines[0] || race->lines[1] == read->lines[0]))
            return TRUE;
    }
    return FALSE;
}

/* What the whole run shows can suggest a better repair than the first occurrence did. */
static const char *find_better_repair(GscFindingLog *self, const GscFinding *finding)
{
    if (finding->kind == GSC_FINDING_UNINITIALIZED_READ && is_raced(self, finding))
        return _("Mend the race on this line first: the store may only have come too late. If the "
                 "value is still unset then, give it a starting value.");
    if (!is_update(self, finding))
        return NULL;
    if (finding->kind == GSC_FINDING_RACE_BETWEEN_GROUPS)
        return _("Update the cell with an atomic function, such as atomic_add() or a loop of "
                 "atomic_cmpxchg(). Or let each group write a result of its own, and combine those "
                 "in a second launch.");
    return _("Update the cell with an atomic function, such as atomic_add() or a loop of "
             "atomic_cmpxchg(). Or give each work-item a cell of its own, and combine those with a "
             "barrier between the steps.");
}

static gboolean is_like(const GscFinding *a, const GscFinding *b)
{
    return a != b && a->kind == b->kind && g_strcmp0(a->buffer, b->buffer) == 0;
}

/* Whether other races of its kind on its buffer lead from one of its lines to the other. Mending
 * those mends this one, or else it shows in the next check. */
static gboolean is_implied(GscFindingLog *self, const GscFinding *race)
{
    g_autoptr(GHashTable) reached = g_hash_table_new(NULL, NULL);
    g_hash_table_add(reached, GUINT_TO_POINTER(race->lines[0]));
    for (guint size = 0; size < g_hash_table_size(reached);) {
        size = g_hash_table_size(reached);
        for (guint i = 0; i < self->findings->len; i++) {
            const GscFinding *other = self->findings->pdata[i];
            for (guint end = 0; end < 2 && is_like(race, other) && other->lines[1]; end++) {
                if (g_hash_table_contains(reached, GUINT_TO_POINTER(other->lines[end])))
                    g_hash_table_add(reached, GUINT_TO_POINTER(other->lines[!end]));
            }
        }
    }
    return race->lines[1] ? g_hash_table_contains(reached, GUINT_TO_POINTER(race->lines[1]))
                          : g_hash_table_size(reached) > 1;
}

/* Causes come before what may be their effects: a wait before the races that it was meant to
 * prevent, and a race before an unset value. */
static int compare_findings(gconstpointer a, gconstpointer b)
{
    static const int ranks[GSC_N_FINDING_KINDS] = {
        [GSC_FINDING_NO_PROGRESS] = -2,       [GSC_FINDING_BARRIER_DIVERGENCE] = -1,
        [GSC_FINDING_RACE_WITHIN_GROUP] = 1,  [GSC_FINDING_OUT_OF_BOUNDS] = 2,
        [GSC_FINDING_UNINITIALIZED_READ] = 3, [GSC_FINDING_INVALID_ACCESS] = 4,
        [GSC_FINDING_INVALID_OPERATION] = 5,
    };
    const GscFinding *x = *(GscFinding *const *)a, *y = *(GscFinding *const *)b;
    return ranks[x->kind] - ranks[y->kind];
}

void gsc_finding_log_finish(GscFindingLog *self, GscTrace *trace)
{
    for (guint i = self->findings->len; i-- > 0;) {
        if (is_race(self->findings->pdata[i]) && is_implied(self, self->findings->pdata[i]))
            g_ptr_array_remove_index(self->findings, i);
    }
    for (guint i = 0; i < self->findings->len; i++) {
        GscFinding *finding = self->findings->pdata[i];
        const char *better = find_better_repair(self, finding);
        if (better) {
            g_free(finding->repair);
            finding->repair = g_strdup(better);
        }
    }
    /* What is harmless by itself is no comfort on a line that has a race. */
    for (guint i = 0; i < self->notes->len; i++) {
        const GscFinding *note = self->notes->pdata[i];
        if (!is_raced(self, note))
            gsc_trace_add_note(trace, "%s", note->message);
    }
    g_ptr_array_sort(self->findings, compare_findings);
    g_ptr_array_set_free_func(self->findings, NULL);
    g_ptr_array_extend(trace->findings, self->findings, NULL, NULL);
    if (self->overflowed)
        gsc_trace_add_note(trace, _("Only the first %u findings are listed."),
                           GSC_SIM_MAX_FINDINGS);
}
