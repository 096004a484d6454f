#include "workers/sim/run/gsc-claims.h"

/* A bit for each byte of a line. */
typedef struct {
    guint64 touched, written;
} Line;

typedef struct {
    GscMemory *memory;
    gsize offset;
    guint64 unset;
    guint8 bytes[GSC_LINE];
} SavedLine;

typedef struct {
    gboolean covered;
    Line *lines; /* of written global memory, at its first object; else NULL */
    guint first; /* the first object with the same memory */
} Object;

struct GscClaims {
    GscMemory **memory;
    guint n_objects, n_covered;
    Object *objects;
    GArray *saved; /* SavedLine */
};

static Line *new_lines(const GscMemory *memory)
{
    return g_new0(Line, memory->size / GSC_LINE + 1);
}

GscClaims *gsc_claims_new(const GscRunningLaunch *launch)
{
    GscClaims *self = g_new(GscClaims, 1);
    guint count = launch->kernel->objects->len;
    *self = (GscClaims){launch->memory, count, 0, g_new0(Object, count),
                        g_array_new(FALSE, FALSE, sizeof(SavedLine))};
    for (guint i = 0; i < count; i++) {
        GscMemory *whole = gsc_memory_get_whole(self->memory[i]);
        Object *object = &self->objects[i];
        if (whole->kind != GSC_MEMORY_GLOBAL || !whole->written || whole->size == 0)
            continue;
        object->first = gsc_launch_find_object(launch, whole);
        if (object->first == i)
            *object = (Object){TRUE, new_lines(whole), i};
        self->objects[object->first].covered &= !self->memory[i]->whole;
    }
    for (guint i = 0; i < count; i++)
        self->n_covered += self->objects[i].covered;
    return self;
}

void gsc_claims_free(GscClaims *self)
{
    for (guint i = 0; i < self->n_objects; i++)
        g_free(self->objects[i].lines);
    g_array_unref(self->saved);
    g_free(self->objects);
    g_free(self);
}

gboolean gsc_claims_cover(const GscClaims *self, guint object)
{
    return self->objects[object].covered;
}

gboolean gsc_claims_cover_any(const GscClaims *self)
{
    return self->n_covered > 0;
}

guint gsc_claims_find_clash(const GscClaims *self, const GscJournal *journal)
{
    for (guint i = 0; i < journal->claims->len; i++) {
        const GscClaim *claim = &g_array_index(journal->claims, GscClaim, i);
        const Line *line = &self->objects[claim->object].lines[claim->line];
        if ((claim->written & line->touched) | (claim->touched & line->written))
            return claim->object;
    }
    return 0;
}

static gsize measure_line(const GscMemory *memory, gsize offset)
{
    return MIN(GSC_LINE, memory->size - offset);
}

static void save_line(GscClaims *self, GscMemory *memory, gsize line)
{
    SavedLine saved = {memory, line * GSC_LINE};
    gsize size = measure_line(memory, saved.offset);
    memcpy(saved.bytes, memory->data + saved.offset, size);
    for (gsize i = 0; memory->unset && i < size; i++)
        saved.unset |= (guint64)memory->unset[saved.offset + i] << i;
    g_array_append_val(self->saved, saved);
}

void gsc_claims_save(GscClaims *self, const GscJournal *journal)
{
    for (guint i = 0; self->n_covered > 0 && i < journal->count; i++) {
        const GscJournalEntry *entry = &journal->entries[i];
        if (entry->size == 0 || entry->kind == GSC_ACCESS_READ)
            continue;
        guint object = gsc_pointer_get_object(entry->pointer);
        GscMemory *memory = self->memory[object];
        if (memory->kind != GSC_MEMORY_GLOBAL)
            continue;
        Line *lines = self->objects[self->objects[object].first].lines;
        gsize offset = memory->offset + (gsize)gsc_pointer_get_offset(entry->pointer);
        for (gsize line = offset / GSC_LINE; line * GSC_LINE < offset + entry->size; line++) {
            if (!lines[line].written)
                save_line(self, gsc_memory_get_whole(memory), line);
            lines[line].written = TRUE;
        }
    }
}

void gsc_claims_grant(GscClaims *self, const GscJournal *journal)
{
    for (guint i = 0; i < journal->claims->len; i++) {
        const GscClaim *claim = &g_array_index(journal->claims, GscClaim, i);
        Line *line = &self->objects[claim->object].lines[claim->line];
        GscMemory *memory = self->memory[claim->object];
        if (claim->written && !line->written)
            save_line(self, memory, claim->line);
        line->touched |= claim->touched;
        line->written |= claim->written;
        for (guint64 left = claim->written; left;) {
            guint first = (guint)__builtin_ctzll(left);
            guint64 rest = left & (left + (left & -left));
            gsize size = (gsize)__builtin_popcountll(left ^ rest),
                  offset = (gsize)claim->line * GSC_LINE + first;
            memcpy(memory->data + offset, claim->bytes + first, size);
            if (memory->unset)
                memset(memory->unset + offset, FALSE, size);
            left = rest;
        }
    }
}

void gsc_claims_give_up(GscClaims *self, guint object)
{
    for (guint i = 0; i < self->saved->len; i++) {
        const SavedLine *saved = &g_array_index(self->saved, SavedLine, i);
        gsize size = measure_line(saved->memory, saved->offset);
        memcpy(saved->memory->data + saved->offset, saved->bytes, size);
        for (gsize b = 0; saved->memory->unset && b < size; b++)
            saved->memory->unset[saved->offset + b] = saved->unset >> b & 1;
    }
    g_array_set_size(self->saved, 0);
    self->n_covered = 0;
    for (guint i = 0; i < self->n_objects; i++) {
        Object *each = &self->objects[i];
        each->covered &= object != 0 && object != i;
        self->n_covered += each->covered;
        if (each->lines) {
            g_free(each->lines);
            each->lines = new_lines(gsc_memory_get_whole(self->memory[i]));
        }
    }
}
