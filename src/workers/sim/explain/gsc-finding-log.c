#include "workers/sim/explain/gsc-finding-log.h"

#include "workers/sim/vm/gsc-sim-limits.h"

#include <glib/gi18n.h>

typedef enum {
    ROLE_FINDING,
    ROLE_NOTE,
    ROLE_UPDATE,
    N_ROLES,
} Role;

typedef struct {
    GscFault fault; /* with its lines in order */
    Role role;
    guint run;
    guint64 count;
    char *message, *repair;
} Entry;

struct GscFindingLog {
    void (*listener)(const GscFinding *finding);
    GHashTable *known;           /* Entry, borrowed */
    GPtrArray *entries[N_ROLES]; /* in the order in which they came */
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

static void entry_free(gpointer data)
{
    Entry *entry = data;
    g_free(entry->message);
    g_free(entry->repair);
    g_free(entry);
}

GscFindingLog *gsc_finding_log_new(void (*listener)(const GscFinding *finding))
{
    GscFindingLog *self = g_new0(GscFindingLog, 1);
    self->listener = listener;
    self->known = g_hash_table_new(entry_hash, entry_equal);
    for (Role role = 0; role < N_ROLES; role++)
        self->entries[role] = g_ptr_array_new_with_free_func(entry_free);
    return self;
}

void gsc_finding_log_free(GscFindingLog *self)
{
    g_hash_table_unref(self->known);
    for (Role role = 0; role < N_ROLES; role++)
        g_ptr_array_unref(self->entries[role]);
    g_free(self);
}

void gsc_finding_log_begin_run(GscFindingLog *self)
{
    self->run++;
}

/* Two accesses on one line have one line number, and still two columns. */
static Entry make_key(GscFault fault)
{
    Entry key = {fault, fault.is_note ? ROLE_NOTE : ROLE_FINDING, .count = 1};
    gboolean one_line = fault.lines[0] == fault.lines[1];
    if (fault.lines[1] &&
        (one_line ? fault.columns[0] > fault.columns[1] : fault.lines[0] > fault.lines[1])) {
        for (guint i = 0; i < 2; i++) {
            key.fault.lines[i] = fault.lines[!i];
            key.fault.columns[i] = fault.columns[!i];
        }
    }
    if (one_line)
        key.fault.lines[1] = 0;
    return key;
}

/* It borrows the entry's texts. */
static GscFinding view(const Entry *entry)
{
    const GscFault *fault = &entry->fault;
    return (GscFinding){
        .kind = fault->kind,
        .lines = {fault->lines[0], fault->lines[1]},
        .columns = {fault->columns[0], fault->columns[1]},
        .launch = fault->launch,
        .buffer = (char *)fault->buffer,
        .count = entry->count,
        .message = entry->message,
        .repair = entry->repair,
    };
}

static gboolean count(GscFindingLog *self, const Entry *key, guint64 times)
{
    Entry *known = g_hash_table_lookup(self->known, key);
    if (known) {
        known->count += known->run == self->run ? times : 0;
        return FALSE;
    }
    /* A run that cannot move must always say why. */
    if (self->entries[key->role]->len < GSC_SIM_MAX_FINDINGS ||
        key->fault.kind == GSC_FINDING_NO_PROGRESS)
        return TRUE;
    self->overflowed |= key->role == ROLE_FINDING;
    return FALSE;
}

static void add(GscFindingLog *self, Entry key, char *message, char *repair)
{
    key.run = self->run;
    key.message = message;
    key.repair = repair;
    Entry *entry = g_memdup2(&key, sizeof key);
    g_ptr_array_add(self->entries[key.role], entry);
    g_hash_table_add(self->known, entry);
    GscFinding finding = view(entry);
    if (self->listener && key.role == ROLE_FINDING)
        self->listener(&finding);
}

gboolean gsc_finding_log_count(GscFindingLog *self, GscFault fault, guint64 times)
{
    Entry key = make_key(fault);
    return self && count(self, &key, times);
}

void gsc_finding_log_add(GscFindingLog *self, GscFault fault, char *message, char *repair)
{
    add(self, make_key(fault), message, repair);
}

void gsc_finding_log_mark_update(GscFindingLog *self, GscFault fault, const char *atomically,
                                 const char *otherwise)
{
    Entry key = {fault, ROLE_UPDATE};
    if (count(self, &key, 0))
        add(self, key, NULL, g_strjoin(" ", atomically, otherwise, NULL));
}

GscFindingLog *gsc_finding_log_copy(const GscFindingLog *self)
{
    GscFindingLog *copy = gsc_finding_log_new(NULL);
    for (Role role = 0; role < N_ROLES; role++) {
        for (guint i = 0; i < self->entries[role]->len; i++) {
            const Entry *entry = self->entries[role]->pdata[i];
            copy->run = entry->run;
            add(copy, *entry, g_strdup(entry->message), g_strdup(entry->repair));
        }
    }
    copy->listener = self->listener;
    copy->run = self->run;
    copy->overflowed = self->overflowed;
    return copy;
}

static gboolean is_race(const GscFault *fault)
{
    return fault->kind == GSC_FINDING_RACE_BETWEEN_GROUPS ||
           fault->kind == GSC_FINDING_RACE_WITHIN_GROUP;
}

static const GscFault *get_fault(const GPtrArray *entries, guint index)
{
    return &((const Entry *)entries->pdata[index])->fault;
}

/* Whether a race of this kind is on its buffer and its first line. */
static gboolean meets_race(const GPtrArray *entries, const GscFault *fault, GscFindingKind kind)
{
    for (guint i = 0; i < entries->len; i++) {
        const GscFault *race = get_fault(entries, i);
        if (race->kind == kind && race->buffer == fault->buffer &&
            (race->lines[0] == fault->lines[0] || race->lines[1] == fault->lines[0]))
            return TRUE;
    }
    return FALSE;
}

static gboolean is_raced(const GPtrArray *entries, const GscFault *fault)
{
    return meets_race(entries, fault, GSC_FINDING_RACE_BETWEEN_GROUPS) ||
           meets_race(entries, fault, GSC_FINDING_RACE_WITHIN_GROUP);
}

/* What the whole run shows can suggest a better repair than the first occurrence did. */
static const char *choose_repair(const GscFindingLog *self, const Entry *entry)
{
    const GscFault *fault = &entry->fault;
    if (fault->kind == GSC_FINDING_UNINITIALIZED_READ &&
        is_raced(self->entries[ROLE_FINDING], fault))
        return _("Mend the race on this line first: the store may only have come too late. If the "
                 "value is still unset then, give it a starting value.");
    for (guint i = 0; i < G_N_ELEMENTS(fault->lines); i++) {
        Entry key = {{fault->kind, {fault->lines[i]}, fault->buffer}, ROLE_UPDATE};
        const Entry *update = g_hash_table_lookup(self->known, &key);
        if (update)
            return update->repair;
    }
    Entry wider = {*fault, ROLE_FINDING};
    wider.fault.kind = GSC_FINDING_RACE_BETWEEN_GROUPS;
    if (fault->kind == GSC_FINDING_RACE_WITHIN_GROUP && g_hash_table_contains(self->known, &wider))
        return _("The same accesses also race between groups, where no barrier helps. Mend that "
                 "race first: its repair may end this one too.");
    return entry->repair;
}

/* Whether other races of its kind on its buffer lead from one of its lines to the other. Mending
 * those mends this one, or else it shows in the next check. */
static gboolean is_implied(const GPtrArray *entries, const GscFault *race)
{
    g_autoptr(GHashTable) reached = g_hash_table_new(NULL, NULL);
    g_hash_table_add(reached, GUINT_TO_POINTER(race->lines[0]));
    for (guint size = 0; size < g_hash_table_size(reached);) {
        size = g_hash_table_size(reached);
        for (guint i = 0; i < entries->len; i++) {
            const GscFault *other = get_fault(entries, i);
            gboolean links = other != race && other->kind == race->kind &&
                             other->buffer == race->buffer && other->lines[1];
            for (guint end = 0; links && end < 2; end++) {
                if (g_hash_table_contains(reached, GUINT_TO_POINTER(other->lines[end])))
                    g_hash_table_add(reached, GUINT_TO_POINTER(other->lines[!end]));
            }
        }
    }
    return race->lines[1] ? g_hash_table_contains(reached, GUINT_TO_POINTER(race->lines[1]))
                          : g_hash_table_size(reached) > 1;
}

/* Causes come before what may be their effects: a wait before the races that it was meant to
 * prevent, and a race before an unset value. The race that no barrier mends leads the other. */
static int compare_entries(gconstpointer a, gconstpointer b)
{
    static const int ranks[GSC_N_FINDING_KINDS] = {
        [GSC_FINDING_NO_PROGRESS] = -2,       [GSC_FINDING_BARRIER_DIVERGENCE] = -1,
        [GSC_FINDING_RACE_WITHIN_GROUP] = 1,  [GSC_FINDING_OUT_OF_BOUNDS] = 2,
        [GSC_FINDING_UNINITIALIZED_READ] = 3, [GSC_FINDING_INVALID_ACCESS] = 4,
        [GSC_FINDING_INVALID_OPERATION] = 5,
    };
    return ranks[(*(Entry *const *)a)->fault.kind] - ranks[(*(Entry *const *)b)->fault.kind];
}

/* A note is no comfort on a line that has a race, and no news on one that has its finding. */
static gboolean is_superseded(const GscFindingLog *self, const Entry *note)
{
    Entry finding = {note->fault, ROLE_FINDING};
    return is_race(&note->fault) ? is_raced(self->entries[ROLE_FINDING], &note->fault)
                                 : g_hash_table_contains(self->known, &finding);
}

void gsc_finding_log_finish(GscFindingLog *self, GscTrace *trace)
{
    g_autoptr(GPtrArray) kept = g_ptr_array_new();
    g_ptr_array_extend(kept, self->entries[ROLE_FINDING], NULL, NULL);
    for (guint i = kept->len; i-- > 0;) {
        if (is_race(get_fault(kept, i)) && is_implied(kept, get_fault(kept, i)))
            g_ptr_array_remove_index(kept, i);
    }
    g_ptr_array_sort(kept, compare_entries);
    for (guint i = 0; i < kept->len; i++) {
        GscFinding finding = view(kept->pdata[i]);
        finding.repair = (char *)choose_repair(self, kept->pdata[i]);
        g_ptr_array_add(trace->findings, gsc_finding_copy(&finding));
    }
    for (guint i = 0; i < self->entries[ROLE_NOTE]->len; i++) {
        const Entry *note = self->entries[ROLE_NOTE]->pdata[i];
        if (!is_superseded(self, note))
            gsc_trace_add_note(trace, "%s", note->message);
    }
    if (self->overflowed)
        gsc_trace_add_note(trace, _("Only the first %u findings are listed."),
                           GSC_SIM_MAX_FINDINGS);
}
