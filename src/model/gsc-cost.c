#include "model/gsc-cost.h"

#include <glib/gi18n.h>
#include <math.h>

GscLineCost gsc_line_costs_add_up(const GArray *costs)
{
    GscLineCost total = {0};
    for (guint i = 0; i < costs->len; i++) {
        const GscLineCost *cost = &g_array_index(costs, GscLineCost, i);
        total.global_load_sectors += cost->global_load_sectors;
        total.global_store_sectors += cost->global_store_sectors;
        total.local_load_rounds += cost->local_load_rounds;
        total.local_store_rounds += cost->local_store_rounds;
        total.item_slots += cost->item_slots;
        total.active_items += cost->active_items;
    }
    return total;
}

double gsc_line_cost_get_idle_share(const GscLineCost *self)
{
    return self->item_slots ? 1 - (double)self->active_items / (double)self->item_slots : 0;
}

static void add_part(GString *text, const char *format, guint64 number)
{
    if (number == 0)
        return;
    g_string_append(text, text->len > 0 ? " · " : "");
    g_string_append_printf(text, format, (unsigned long long)number);
}

char *gsc_line_cost_describe(const GscLineCost *self)
{
    guint64 sectors = self->global_load_sectors + self->global_store_sectors;
    guint64 rounds = self->local_load_rounds + self->local_store_rounds;
    GString *text = g_string_new(NULL);
    add_part(text, ngettext("%llu sector", "%llu sectors", sectors), sectors);
    add_part(text, ngettext("%llu round", "%llu rounds", rounds), rounds);
    add_part(text, _("%llu%% idle"), (guint64)round(100 * gsc_line_cost_get_idle_share(self)));
    return g_string_free(text, FALSE);
}

static int compare_units(gconstpointer a, gconstpointer b)
{
    return (*(const guint32 *)a > *(const guint32 *)b) -
           (*(const guint32 *)a < *(const guint32 *)b);
}

static GArray *list_units(const GscCostSample *self, guint unit_bytes)
{
    GArray *units = g_array_new(FALSE, FALSE, sizeof(guint32));
    for (guint i = 0; i < GSC_COST_WIDTH; i++) {
        guint32 last = (self->offsets[i] + self->size - 1) / unit_bytes;
        for (guint32 unit = self->offsets[i] / unit_bytes; self->items >> i & 1 && unit <= last;
             unit++)
            g_array_append_val(units, unit);
    }
    g_array_sort(units, compare_units);
    guint32 *all = (guint32 *)units->data;
    guint count = 0;
    for (guint i = 0; i < units->len; i++) {
        if (count == 0 || all[i] != all[count - 1])
            all[count++] = all[i];
    }
    return g_array_set_size(units, count);
}

GArray *gsc_cost_sample_list_units(const GscCostSample *self, gboolean is_local)
{
    return list_units(self, is_local ? GSC_COST_BANK_BYTES : GSC_COST_SECTOR_BYTES);
}

char *gsc_cost_sample_get_title(const GscCostSample *self, gboolean is_local)
{
    guint cost = self->cost;
    const char *format = is_local
                             ? (self->stores ? ngettext("A store to “%s” takes %u round",
                                                        "A store to “%s” takes %u rounds", cost)
                                             : ngettext("A load from “%s” takes %u round",
                                                        "A load from “%s” takes %u rounds", cost))
                         : self->stores ? ngettext("A store to “%s” touches %u sector",
                                                   "A store to “%s” touches %u sectors", cost)
                                        : ngettext("A load from “%s” touches %u sector",
                                                   "A load from “%s” touches %u sectors", cost);
    return g_strdup_printf(format, self->name, cost);
}

char *gsc_cost_sample_explain(const GscCostSample *self, gboolean is_local)
{
    g_autoptr(GArray) units = list_units(self, is_local ? GSC_COST_BANK_BYTES : 1);
    if (!is_local)
        return g_strdup_printf(_("Memory moves in sectors of %u bytes: %u bytes move, and the "
                                 "work-items use %u of them."),
                               GSC_COST_SECTOR_BYTES, self->cost * GSC_COST_SECTOR_BYTES,
                               units->len);
    if (self->cost == 1)
        return g_strdup(_("No bank is asked for two different words, so all are served at once."));
    return g_strdup_printf(_("A bank serves one word a round, and the busiest is asked for %u "
                             "different ones."),
                           self->cost);
}
