#include "draw/gsc-levels.h"

#include "model/gsc-limits.h"

/* An edited kernel may report any slot at all, so the tables have bounds of their own. */
#define MAX_SLOTS 8192
#define MAX_CELLS (8 * GSC_TRACE_PROBES)
#define SKIPPED G_MAXUINT32

static gboolean is_held(const GscPass *pass, const GscProbe *probe)
{
    return probe->kind == GSC_PROBE_HELD && probe->slot < MAX_SLOTS &&
           probe->group < MIN(pass->groups, GSC_TRACE_HELD_ITEMS);
}

GscLevels gsc_levels_new(const GscPass *pass)
{
    const GscProbe *probes = (const GscProbe *)pass->probes->data;
    guint n_probes = pass->probes->len;
    GscLevels self = {0};
    gsize width = 1;
    for (guint i = 0; i < n_probes; i++) {
        if (is_held(pass, &probes[i])) {
            self.n_groups = MAX(self.n_groups, (gsize)probes[i].group + 1);
            width = MAX(width, (gsize)probes[i].slot + 1);
        }
    }
    self.n_groups = MIN(self.n_groups, MAX_CELLS / width);
    if (self.n_groups == 0)
        return self;

    g_autofree guint32 *reports = g_new0(guint32, self.n_groups * width);
    g_autofree guint32 *level_of = g_new(guint32, n_probes);
    gsize most_levels = MAX_CELLS / (self.n_groups * width);
    GArray *levels = g_array_new(FALSE, TRUE, sizeof(GscLevel));
    for (guint i = 0; i < n_probes; i++) {
        level_of[i] = SKIPPED;
        if (!is_held(pass, &probes[i]) || probes[i].group >= self.n_groups)
            continue;
        guint32 *count = &reports[probes[i].group * width + probes[i].slot];
        if (*count == most_levels)
            continue;
        level_of[i] = (*count)++;
        g_array_set_size(levels, MAX(levels->len, *count));
        GscLevel *level = &g_array_index(levels, GscLevel, level_of[i]);
        level->width = MAX(level->width, (gsize)probes[i].slot + 1);
    }
    self.count = levels->len;
    self.levels = (GscLevel *)g_array_free(levels, FALSE);
    for (guint l = 0; l < self.count; l++) {
        self.levels[l].values = g_new0(float, self.n_groups *self.levels[l].width);
        self.levels[l].present = g_malloc0(self.n_groups * self.levels[l].width);
    }
    for (guint i = 0; i < n_probes; i++) {
        if (level_of[i] == SKIPPED)
            continue;
        GscLevel *level = &self.levels[level_of[i]];
        gsize cell = probes[i].group * level->width + probes[i].slot;
        level->values[cell] = probes[i].value;
        level->present[cell] = TRUE;
    }
    return self;
}

void gsc_levels_clear(GscLevels *self)
{
    for (guint l = 0; l < self->count; l++) {
        g_free(self->levels[l].values);
        g_free(self->levels[l].present);
    }
    g_free(self->levels);
    *self = (GscLevels){0};
}

gboolean gsc_levels_get(const GscLevels *self, guint level, gsize group, gsize slot, double *value)
{
    if (level >= self->count || group >= self->n_groups || slot >= self->levels[level].width)
        return FALSE;
    gsize cell = group * self->levels[level].width + slot;
    *value = self->levels[level].values[cell];
    return self->levels[level].present[cell];
}
