#include "lessons/gsc-walkthrough.h"

#include "base/gsc-error.h"
#include "model/gsc-formula.h"
#include "model/gsc-verdict.h"

#include <glib/gi18n.h>

enum {
    WRONG,
    LAUNCHES,
    IN_ORDER,
    GLOBAL_LOADS,
    GLOBAL_STORES,
    LOCAL_LOADS,
    LOCAL_STORES,
    N_FACTS
};

static const char *const fact_names[N_FACTS] = {
    "wrong",
    "launches",
    "in_order",
    "global_load_sectors",
    "global_store_sectors",
    "local_load_rounds",
    "local_store_rounds",
};

/* What formulas may name. */
typedef struct {
    GscArray *result;
    double values[N_FACTS];
    gboolean unknown[N_FACTS];
} Facts;

/* Without `value`, it only checks the formula. */
static gboolean evaluate(const char *formula, const Facts *facts, double *value, GError **error)
{
    GscScope links[N_FACTS];
    const GscScope *scope = NULL;
    for (guint i = 0; i < N_FACTS; i++) {
        if (facts->unknown[i] && strstr(formula, fact_names[i]))
            return gsc_fail(error, GSC_ERROR_UNSUPPORTED, _("This run does not tell “%s”."),
                            fact_names[i]);
        links[i] = (GscScope){fact_names[i], facts->values[i], scope};
        scope = &links[i];
    }
    g_autoptr(GscExperiment) holder = gsc_experiment_new(NULL, NULL);
    gsc_experiment_add_buffer(holder, "result", facts->result->type, facts->result->length,
                              gsc_fill_values(facts->result));
    if (!value)
        return gsc_formula_check(formula, scope, holder->buffers, error);
    g_auto(GscFormulaResult) outcome = {0};
    if (!gsc_formula_evaluate_values(formula, scope, holder->buffers, GSC_TYPE_DOUBLE, 1, &outcome,
                                     error))
        return FALSE;
    *value = gsc_array_get(outcome.values, 0);
    return TRUE;
}

gboolean gsc_poll_check_formula(const char *formula, GError **error)
{
    g_autoptr(GscArray) result = gsc_array_new(GSC_TYPE_INT, 1);
    return evaluate(formula, &(Facts){result}, NULL, error);
}

gboolean gsc_poll_needs_costs(const GscPoll *self)
{
    for (guint i = 0; i < GSC_MAX_CHOICES; i++) {
        const char *formula = self->number ? self->number : self->conditions[i];
        for (guint fact = GLOBAL_LOADS; formula && fact <= LOCAL_STORES; fact++) {
            if (strstr(formula, fact_names[fact]))
                return TRUE;
        }
    }
    return FALSE;
}

/* Whether the groups of the first launch first touched memory in the order of their numbers. */
static gboolean started_in_order(const GscHistory *history)
{
    g_autoptr(GHashTable) started = g_hash_table_new(NULL, NULL);
    guint32 last = 0;
    for (guint i = 0; i < history->events->len; i++) {
        const GscEvent *event = &g_array_index(history->events, GscEvent, i);
        if (event->launch > 0 || !g_hash_table_add(started, GUINT_TO_POINTER(event->group)))
            continue;
        if (event->group < last)
            return FALSE;
        last = event->group;
    }
    return TRUE;
}

gboolean gsc_poll_read(const GscPoll *self, const GscExperiment *experiment, const GscTrace *trace,
                       const GArray *costs, double *outcome, GError **error)
{
    if (trace->unfinished || trace->outputs->len == 0)
        return gsc_fail(error, GSC_ERROR_UNSUPPORTED, _("The run gave no result."));
    Facts facts = {gsc_trace_get_output(trace, gsc_verdict_find_main_output(experiment))};
    facts.values[WRONG] = (double)gsc_verdict_judge(experiment, trace).n_wrong;
    facts.values[LAUNCHES] = experiment->launches->len;
    facts.unknown[IN_ORDER] = !trace->history;
    facts.values[IN_ORDER] = trace->history && started_in_order(trace->history);
    for (guint i = GLOBAL_LOADS; i <= LOCAL_STORES; i++)
        facts.unknown[i] = !costs || costs->len == 0;
    for (guint i = 0; costs && i < costs->len; i++) {
        const GscLineCost *cost = &g_array_index(costs, GscLineCost, i);
        facts.values[GLOBAL_LOADS] += (double)cost->global_load_sectors;
        facts.values[GLOBAL_STORES] += (double)cost->global_store_sectors;
        facts.values[LOCAL_LOADS] += (double)cost->local_load_rounds;
        facts.values[LOCAL_STORES] += (double)cost->local_store_rounds;
    }
    if (self->number)
        return evaluate(self->number, &facts, outcome, error);
    guint choice = 0;
    for (double holds = 0; self->conditions[choice]; choice++) {
        if (!evaluate(self->conditions[choice], &facts, &holds, error))
            return FALSE;
        if (holds != 0)
            break;
    }
    *outcome = choice;
    return TRUE;
}

char *gsc_poll_describe(const GscPoll *self, double outcome)
{
    if (!self->number)
        return g_strdup(_(self->choices[(int)outcome]));
    /* Most results are floats, whose digits as doubles would be noise. */
    gboolean narrow = (double)(float)outcome == outcome;
    return g_strdup(gsc_number_format(narrow ? GSC_TYPE_FLOAT : GSC_TYPE_DOUBLE, outcome).text);
}
