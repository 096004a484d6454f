#include "marking/gsc-criterion.h"

#include <glib/gi18n.h>

const char *const gsc_metric_names[] = {"steps",   "atomics",     "global-atomics",
                                        "sectors", "bank-rounds", NULL};

guint64 gsc_metric_read(GscMetric metric, const GscTrace *trace)
{
    guint64 totals[GSC_N_METRICS] = {[GSC_METRIC_STEPS] = trace->most_steps};
    for (guint i = 0; i < trace->costs->len; i++) {
        const GscLineCost *line = &g_array_index(trace->costs, GscLineCost, i);
        totals[GSC_METRIC_ATOMICS] += line->global_atomics + line->local_atomics;
        totals[GSC_METRIC_GLOBAL_ATOMICS] += line->global_atomics;
        totals[GSC_METRIC_SECTORS] += line->global_load_sectors + line->global_store_sectors;
        totals[GSC_METRIC_BANK_ROUNDS] += line->local_load_rounds + line->local_store_rounds;
    }
    return totals[metric];
}

const char *gsc_metric_get_title(GscMetric metric)
{
    static const char *const titles[] = {
        N_("Accesses by the busiest item"), N_("Atomic operations"),
        N_("Atomic operations on global memory"), N_("Sectors of global memory"),
        N_("Rounds of local memory’s banks")};
    return _(titles[metric]);
}

gboolean gsc_criterion_is_met(const GscCriterion *self)
{
    return self->measured && (double)self->value <= self->limit;
}

char *gsc_criterion_describe(const GscCriterion *self)
{
    /* Translators: a tick or a cross, what was counted, the count, and the most that is allowed. */
    return g_strdup_printf(_("%s %s: %zu, with a limit of %.0f"),
                           gsc_criterion_is_met(self) ? "✓" : "✗",
                           gsc_metric_get_title(self->metric), (gsize)self->value, self->limit);
}
