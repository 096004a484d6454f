#include "workers/sim/run/gsc-journal.h"

#include "workers/sim/run/gsc-access.h"

#define MAX_ENTRIES (1u << 20)
#define MAX_POOL_BYTES (1u << 25)

GscJournal *gsc_journal_new(guint n_objects, gboolean backwards)
{
    GscJournal *self = g_new(GscJournal, 1);
    *self = (GscJournal){
        .pool = g_byte_array_new(),
        .claims = g_array_new(FALSE, FALSE, sizeof(GscClaim)),
        .backwards = backwards,
        .extents = g_new(GscExtent, n_objects),
        .reached = g_array_new(FALSE, FALSE, sizeof(guint32)),
    };
    return self;
}

void gsc_journal_free(GscJournal *self)
{
    g_byte_array_unref(self->pool);
    g_array_unref(self->reached);
    g_array_unref(self->claims);
    g_free(self->extents);
    g_free(self->entries);
    g_free(self);
}

void gsc_journal_reset(GscJournal *self, guint n_objects)
{
    self->count = self->since = self->unclaimed = 0;
    g_array_set_size(self->claims, 0);
    self->steps = self->work = 0;
    self->reads = FALSE;
    g_byte_array_set_size(self->pool, 0);
    g_array_set_size(self->reached, 0);
    for (guint i = 0; i < n_objects; i++)
        self->extents[i] = GSC_NO_EXTENT;
}

gboolean gsc_journal_reserve(GscJournal *self, guint count, gsize size)
{
    if (self->count + count > MAX_ENTRIES || size > G_MAXUINT8 || self->pool->len > MAX_POOL_BYTES)
        return FALSE;
    if (self->count + count > self->capacity) {
        self->capacity = 2 * (self->count + count);
        self->entries = g_renew(GscJournalEntry, self->entries, self->capacity);
    }
    return TRUE;
}

static gboolean is_ordered(const GscJournal *self)
{
    for (guint i = self->since + 1; i < self->count; i++) {
        guint earlier = self->entries[i - 1].item, later = self->entries[i].item;
        if (self->backwards ? earlier < later : earlier > later)
            return FALSE;
    }
    return TRUE;
}

void gsc_journal_order(GscJournal *self, guint n_items)
{
    if (is_ordered(self))
        return;
    guint count = self->count - self->since;
    g_autofree GscJournalEntry *old = g_memdup2(self->entries + self->since, count * sizeof *old);
    g_autofree guint *places = g_new0(guint, n_items);
    for (guint i = 0; i < count; i++)
        places[old[i].item]++;
    for (guint i = 0, next = self->since; i < n_items; i++) {
        guint *place = &places[self->backwards ? n_items - 1 - i : i];
        next += *place;
        *place = next - *place;
    }
    for (guint i = 0; i < count; i++)
        self->entries[places[old[i].item]++] = old[i];
}

/* With no access in between, a barrier does all that an earlier one with no more fences did. */
gboolean gsc_journal_add_barrier(GscJournal *self, guint n_items, guint32 position, GscWord fences)
{
    gsc_journal_order(self, n_items);
    while (self->count > 0 && self->entries[self->count - 1].size == 0 &&
           !(self->entries[self->count - 1].pointer & ~fences))
        self->count--;
    if (!gsc_journal_reserve(self, 1, 0))
        return FALSE;
    self->entries[self->count++] = (GscJournalEntry){fences, .position = position};
    self->since = self->count;
    return TRUE;
}

GSC_INLINE guint8 *get_bytes(const GscJournal *self, GscJournalEntry *entry)
{
    return entry->size <= sizeof entry->bytes && entry->kind != GSC_ACCESS_ATOMIC
               ? (guint8 *)&entry->bytes
               : self->pool->data + entry->bytes;
}

GSC_INLINE guint8 *get_memory(const GscGroup *group, const GscJournalEntry *entry)
{
    return group->memory[gsc_pointer_get_object(entry->pointer)]->data +
           gsc_pointer_get_offset(entry->pointer);
}

GSC_INLINE void exchange(guint8 *memory, guint8 *bytes, gsize size)
{
    gsize done = 0;
    for (guint32 word; done + sizeof word <= size; done += sizeof word) {
        memcpy(&word, memory + done, sizeof word);
        memcpy(memory + done, bytes + done, sizeof word);
        memcpy(bytes + done, &word, sizeof word);
    }
    for (; done < size; done++) {
        guint8 byte = memory[done];
        memory[done] = bytes[done];
        bytes[done] = byte;
    }
}

static gboolean try_atomic(const GscInstruction *at, guint8 *memory, guint8 *bytes)
{
    GscJournalAtomic atomic;
    memcpy(&atomic, bytes, sizeof atomic);
    GscWord found = gsc_word_load(memory, at->size);
    if (atomic.used && found != atomic.found)
        return FALSE;
    atomic.found = found;
    memcpy(bytes, &atomic, sizeof atomic);
    gsc_word_store(memory, at->size,
                   gsc_access_combine(at, found, atomic.operand, atomic.compared));
    return TRUE;
}

/* A store swaps its bytes with memory's, so doing it again undoes it. */
GSC_INLINE gboolean try_entry(GscJournal *self, const GscKernel *kernel, const GscGroup *group,
                              GscJournalEntry *entry)
{
    guint8 *memory = get_memory(group, entry), *bytes = get_bytes(self, entry);
    if (entry->kind == GSC_ACCESS_ATOMIC)
        return try_atomic(gsc_kernel_get_instruction(kernel, entry->position), memory, bytes);
    if (entry->kind == GSC_ACCESS_READ)
        return entry->size == 4 ? memcmp(memory, bytes, 4) == 0
                                : memcmp(memory, bytes, entry->size) == 0;
    exchange(memory, bytes, entry->size);
    return TRUE;
}

static gboolean holds(GscJournal *self, const GscKernel *kernel, const GscGroup *group)
{
    GscJournalEntry *entry = self->entries, *end = entry + self->count;
    while (entry < end && (entry->size == 0 || try_entry(self, kernel, group, entry)))
        entry++;
    gboolean held = entry == end;
    while (entry-- > self->entries) {
        if (entry->kind == GSC_ACCESS_WRITE)
            exchange(get_memory(group, entry), get_bytes(self, entry), entry->size);
        else if (entry->kind == GSC_ACCESS_ATOMIC)
            memcpy(get_memory(group, entry),
                   get_bytes(self, entry) + offsetof(GscJournalAtomic, found), entry->size);
    }
    return held;
}

static void replay(GscJournal *self, GscMachine *machine, GscGroup *group)
{
    GscItem item = {0};
    GscActor actor = {machine, group, &item};
    for (guint i = 0; i < self->count; i++) {
        GscJournalEntry *entry = &self->entries[i];
        item.id = entry->item;
        actor.at = gsc_kernel_get_instruction(machine->launch.kernel, entry->position);
        if (entry->size == 0) {
            group->now = ++machine->clock;
            gsc_group_fence(group, entry->pointer, actor.at);
        } else if (entry->kind == GSC_ACCESS_ATOMIC) {
            GscJournalAtomic atomic;
            memcpy(&atomic, get_bytes(self, entry), sizeof atomic);
            gsc_access_repeat_atomic(&actor, entry->pointer, atomic.operand, atomic.compared);
        } else {
            gsc_access_repeat(&actor, entry->kind, entry->pointer, get_bytes(self, entry),
                              entry->size);
        }
    }
}

gboolean gsc_journal_commit(GscJournal *self, GscMachine *machine, GscGroup *group)
{
    GscRunningLaunch *launch = &machine->launch;
    if (self->reads && !holds(self, launch->kernel, group))
        return FALSE;
    replay(self, machine, group);
    for (guint i = 0; i < launch->kernel->objects->len; i++) {
        GscExtent extent = self->extents[i];
        gint64 origin = (gint64)launch->memory[i]->offset;
        if (extent.low < extent.high)
            gsc_extent_add(&gsc_memory_get_whole(launch->memory[i])->extent,
                           (GscExtent){origin + extent.low, origin + extent.high, extent.read,
                                       extent.written});
    }
    for (guint i = 0; i < self->reached->len; i++)
        launch->reached[g_array_index(self->reached, guint32, i)] = TRUE;
    machine->steps += self->steps;
    machine->wide_steps += self->steps;
    machine->branches += self->work;
    return TRUE;
}
