/* The replay is an ordinary run of the rewritten source, whose accesses all go to a tape. The
 * simulator's history of the tape is then read back in terms of the log's entries. */
#include "analysis/recording/gsc-replay.h"

#include "analysis/recording/gsc-runtime.h"
#include "base/gsc-error.h"
#include "engine/gsc-engine.h"

#include <glib/gi18n.h>
#include <math.h>

#define MAX_ITEMS (1u << 19) /* of all replayed launches */
#define UNCLAIMED G_MAXUINT64
/* A device may fuse a product with a sum, and its functions are not exact. */
#define FLOAT_TOLERANCE 1e-3

typedef struct {
    const GscRecorder *recorder;
    const GscLogEntry *entries;
    guint n_entries;
    GscExperiment *experiment;
    GArray *launches;  /* guint32: for each launch of the replay, the original */
    GArray *items;     /* guint32: for each entry, its item's place in the tape */
    guint32 n_table;   /* values before the first entry's */
    guint32 *places;   /* of each entry in the tape */
    guint32 *by_place; /* the entries in the tape's order */
} Tape;

static void tape_clear(Tape *self)
{
    g_clear_pointer(&self->experiment, gsc_experiment_unref);
    g_array_unref(self->launches);
    g_array_unref(self->items);
    g_free(self->places);
    g_free(self->by_place);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Tape, tape_clear)

static const GscSite *get_site(const Tape *self, guint entry)
{
    return &g_array_index(self->recorder->rewrite->sites, GscSite, self->entries[entry].site);
}

/* A stray store of the kernel can land in the log. */
static gboolean is_sound(const Tape *self, const GscTrace *trace, guint index)
{
    const GscLogEntry *entry = &self->entries[index];
    if (entry->launch >= trace->passes->len || (index > 0 && entry->launch < entry[-1].launch))
        return FALSE;
    const GscPass *pass = gsc_trace_get_pass(trace, entry->launch);
    return entry->site < self->recorder->rewrite->sites->len && entry->group < pass->groups &&
           entry->item < pass->local[0] * pass->local[1] * pass->local[2];
}

/* Adds the launch whose entries start at `first`, and returns their end; 0 if it is too big. */
static guint add_launch(Tape *self, const GscTrace *trace, guint first)
{
    guint32 launch = self->entries[first].launch, end = first;
    guint32 low = G_MAXUINT32, high = 0;
    for (; end < self->n_entries && self->entries[end].launch == launch; end++) {
        low = MIN(low, self->entries[end].group);
        high = MAX(high, self->entries[end].group);
    }
    const GscPass *pass = gsc_trace_get_pass(trace, launch);
    GscGroupRange groups = {low, high - low + 1};
    guint64 items = groups.count * pass->local[0] * pass->local[1] * pass->local[2];
    if (self->n_table + items > MAX_ITEMS)
        return 0;
    gsc_recorder_add_replayed(self->recorder, self->experiment, launch, pass, groups,
                              self->n_table);
    g_array_append_val(self->launches, launch);
    for (guint i = first; i < end; i++) {
        guint32 item =
            self->n_table + self->entries[i].item * groups.count + self->entries[i].group - low;
        g_array_append_val(self->items, item);
    }
    self->n_table += (guint32)items;
    return end;
}

/* Lays each item's entries side by side. */
static void add_tape(Tape *self)
{
    g_autoptr(GscArray) array =
        gsc_array_new(GSC_TYPE_ULONG, self->n_table + (gsize)self->n_entries * GSC_TAPE_STRIDE);
    guint64 *tape = array->data;
    const guint32 *items = (const guint32 *)self->items->data;
    for (guint i = 0; i < self->n_entries; i++)
        tape[items[i]] += GSC_TAPE_STRIDE;
    for (guint64 item = 1, start = self->n_table; item < self->n_table; item++) {
        guint64 length = tape[item];
        tape[item] = start | start << 32;
        start += length;
    }
    self->places = g_new0(guint32, self->n_entries);
    self->by_place = g_new(guint32, self->n_entries);
    for (guint i = 0; i < self->n_entries; i++) {
        guint32 place = self->places[i] = (guint32)(tape[items[i]] >> 32);
        tape[items[i]] += (guint64)GSC_TAPE_STRIDE << 32;
        tape[place + GSC_TAPE_CLAIM] = UNCLAIMED;
        tape[place + GSC_TAPE_LOADED] = self->entries[i].before;
        self->by_place[(place - self->n_table) / GSC_TAPE_STRIDE] = i;
    }
    guint buffer = gsc_experiment_add_buffer(self->experiment, "tape", GSC_TYPE_ULONG,
                                             array->length, gsc_fill_values(array));
    gsc_experiment_add_output(self->experiment, "tape", buffer, 0, array->length);
}

/* The entry that an event of the replay concerns, and which of its values; FALSE if none. */
static gboolean locate(const Tape *self, const GscEvent *event, guint32 *entry, guint *value)
{
    if (event->kind == GSC_EVENT_BARRIER || event->index < self->n_table ||
        event->region != self->experiment->buffers->len - 1)
        return FALSE;
    *entry = self->by_place[(event->index - self->n_table) / GSC_TAPE_STRIDE];
    *value = (event->index - self->n_table) % GSC_TAPE_STRIDE;
    return TRUE;
}

static guint32 add_sources(const Tape *self, const GscHistory *history, const GscEvent *event,
                           GArray *sources)
{
    guint32 first = sources->len;
    for (guint32 i = 0; i < event->n_sources; i++) {
        guint32 source = g_array_index(history->sources, guint32, event->first_source + i), entry;
        guint value;
        if (locate(self, &g_array_index(history->events, GscEvent, source), &entry, &value))
            g_array_append_val(sources, entry);
    }
    return sources->len - first;
}

/* Returns how many entries, from the first, the history tells all about. */
static guint read_causes(const Tape *self, const GscHistory *history, GscReplay *replay)
{
    g_autofree guint8 *heard = g_malloc0(self->n_entries);
    guint32 first_barrier = 0;
    for (guint i = 0; i < history->events->len; i++) {
        const GscEvent *event = &g_array_index(history->events, GscEvent, i);
        if (i > 0 && (event->launch != event[-1].launch || event->group != event[-1].group))
            first_barrier = replay->barriers->len;
        if (event->kind == GSC_EVENT_BARRIER) {
            GscEvent barrier = *event;
            barrier.launch = g_array_index(self->launches, guint32, event->launch);
            g_array_append_val(replay->barriers, barrier);
        }
        guint32 entry;
        guint value;
        if (!locate(self, event, &entry, &value))
            continue;
        GscCauses *causes = &replay->causes[entry];
        if (value == GSC_TAPE_CLAIM) {
            causes->first_barrier = first_barrier;
            causes->n_barriers = replay->barriers->len - first_barrier;
            causes->first_address = replay->sources->len;
            causes->n_addresses = add_sources(self, history, event, replay->sources);
        } else if (value == GSC_TAPE_STORED) {
            causes->turn = event->turn;
            causes->first_value = replay->sources->len;
            causes->n_values = add_sources(self, history, event, replay->sources);
        }
        heard[entry] |= value == GSC_TAPE_STORED || get_site(self, entry)->kind == GSC_EVENT_LOAD;
    }
    const guint8 *unheard = history->complete ? NULL : memchr(heard, 0, self->n_entries);
    return unheard ? (guint)(unheard - heard) : self->n_entries;
}

static gboolean is_close(const Tape *self, const GscReplay *replay, guint index, guint64 bits)
{
    GscType type = get_site(self, index)->type;
    if (!gsc_type_is_float(type))
        return FALSE;
    double ours = gsc_type_load(type, &bits, 0),
           theirs = gsc_type_load(type, &self->entries[index].after, 0);
    double scale = MAX(MAX(fabs(ours), fabs(theirs)), 1);
    const GscCauses *causes = &replay->causes[index];
    for (guint32 i = 0; i < causes->n_values; i++) {
        guint32 source = g_array_index(replay->sources, guint32, causes->first_value + i);
        scale = fmax(scale, fabs(gsc_type_load(get_site(self, source)->type,
                                               &self->entries[source].before, 0)));
    }
    return (isnan(ours) && isnan(theirs)) || fabs(ours - theirs) <= FLOAT_TOLERANCE * scale;
}

static gboolean agrees(const Tape *self, const GscReplay *replay, const guint64 *tape, guint index)
{
    const GscLogEntry *entry = &self->entries[index];
    const GscSite *site = get_site(self, index);
    guint64 stored = tape[self->places[index] + GSC_TAPE_STORED];
    if (tape[self->places[index] + GSC_TAPE_CLAIM] !=
        (entry->site | (guint64)entry->region << 16 | (guint64)entry->offset << 32))
        return FALSE;
    return site->kind != GSC_EVENT_STORE || site->padded || stored == entry->after ||
           is_close(self, replay, index, stored);
}

static gboolean check(const Tape *self, const GscReplay *replay, const GscTrace *replayed,
                      gboolean whole, GError **error)
{
    for (guint i = 0; whole && i < replayed->findings->len; i++) {
        const GscFinding *finding = replayed->findings->pdata[i];
        if (finding->kind == GSC_FINDING_BARRIER_DIVERGENCE)
            return gsc_fail(error, GSC_ERROR_UNSUPPORTED,
                            _("Only some items of a group reach the barrier on line %u."),
                            finding->lines[0]);
    }
    const guint64 *tape = gsc_trace_get_output(replayed, 0)->data;
    for (guint i = 0; i < MIN(replay->n_entries, self->n_entries); i++) {
        if (!agrees(self, replay, tape, i))
            return gsc_fail(error, GSC_ERROR_UNSUPPORTED,
                            _("The simulator does not repeat what item %u of group %u did on line "
                              "%u. An unset variable or an inexact function can cause that."),
                            self->entries[i].item, self->entries[i].group, get_site(self, i)->line);
    }
    return !whole || tape[0] == 0 ||
           gsc_fail(error, GSC_ERROR_UNSUPPORTED,
                    _("The simulator makes accesses that the device did not."));
}

static guint count_lines(const char *text)
{
    guint count = 1;
    for (; *text; text++)
        count += *text == '\n' || *text == '\r';
    return count;
}

GscReplay *gsc_replay_run(const GscRecorder *recorder, const GscLog *log, const GscTrace *trace,
                          double timeout, GCancellable *cancellable, GError **error)
{
    guint n_lines = count_lines(recorder->experiment->source);
    g_auto(Tape) self = {recorder,
                         (const GscLogEntry *)log->entries->data,
                         log->entries->len,
                         gsc_recorder_prepare_replay(recorder, n_lines + 1, error),
                         g_array_new(FALSE, FALSE, sizeof(guint32)),
                         g_array_new(FALSE, FALSE, sizeof(guint32)),
                         1};
    if (!self.experiment)
        return NULL;
    for (guint i = 0; i < self.n_entries; i++) {
        if (!is_sound(&self, trace, i)) {
            gsc_fail(error, GSC_ERROR_CRASH, _("The log is damaged."));
            return NULL;
        }
    }
    for (guint first = 0, end; first < self.n_entries; first = end) {
        if (!(end = add_launch(&self, trace, first)))
            self.n_entries = first;
    }
    g_autoptr(GscReplay) replay = g_new(GscReplay, 1);
    *replay = (GscReplay){0,
                          g_new0(GscCauses, self.n_entries),
                          g_array_new(FALSE, FALSE, sizeof(guint32)),
                          g_array_new(FALSE, FALSE, sizeof(GscEvent)),
                          g_array_new(FALSE, FALSE, sizeof(GscTurn)),
                          g_array_new(FALSE, TRUE, sizeof(GscLoss))};
    if (self.n_entries == 0)
        return g_steal_pointer(&replay);

    add_tape(&self);
    GscRequest request = gsc_request_new(self.experiment, GSC_SIMULATOR);
    request.schedule = (GscSchedule){GSC_SCHEDULE_IN_ORDER, 1};
    request.check = GSC_CHECK_SCHEDULE;
    request.record = GSC_RECORD_ACCESSES;
    request.timeout = timeout;
    g_autoptr(GscTrace) replayed = gsc_engine_run(&request, NULL, cancellable, error);
    if (!replayed)
        return NULL;
    replay->n_entries = read_causes(&self, replayed->history, replay);
    GArray *losses = replayed->history->losses, *turns = replayed->history->turns;
    g_array_append_vals(replay->turns, turns->data, turns->len);
    g_array_append_vals(replay->losses, losses->data, MIN(losses->len, n_lines + 1));
    return check(&self, replay, replayed, log->end == GSC_LOG_WHOLE, error)
               ? g_steal_pointer(&replay)
               : NULL;
}

void gsc_replay_free(GscReplay *self)
{
    g_free(self->causes);
    g_array_unref(self->sources);
    g_array_unref(self->barriers);
    g_array_unref(self->turns);
    g_array_unref(self->losses);
    g_free(self);
}
