/* A search: propose edits for one finding, check each, and go on from any that leaves fewer.
 * Nothing can be proved of a kernel that still races, so one fix may take several steps. */
#include "analysis/gsc-fixes.h"

#include "analysis/fixes/gsc-doubts.h"
#include "analysis/fixes/gsc-propose-atomics.h"
#include "analysis/fixes/gsc-propose-barriers.h"
#include "analysis/fixes/gsc-propose-staying.h"
#include "analysis/fixes/gsc-propose-values.h"
#include "analysis/gsc-check.h"

#include <glib/gi18n.h>

#define MAX_STEPS 8

typedef struct {
    GscRequest request;
    GCancellable *cancellable;
    gint64 deadline;
    gboolean expects; /* some result is known */
    const GscSeries *original;
    const GscFinding *target;
} Search;

/* A proved source, and how it was reached. */
typedef struct {
    GscSeries *series;
    char *title; /* of the first step */
    guint steps;
} Solution;

static void fix_free(gpointer data)
{
    GscFix *fix = data;
    g_free(fix->title);
    g_free(fix->source);
    g_free(fix);
}

static double count_seconds_left(const Search *self)
{
    return g_cancellable_is_cancelled(self->cancellable)
               ? 0
               : (double)(self->deadline - g_get_monotonic_time()) / G_USEC_PER_SEC;
}

static GscChecked describe(const Search *self, GscExperiment *experiment, const GscTrace *checked)
{
    GscChecked kernel = {self->request, checked};
    kernel.request.experiment = experiment;
    kernel.request.timeout = MIN(self->request.timeout, count_seconds_left(self));
    return kernel;
}

/* A check leaves out the orders that it has no time for, so a late one counts for nothing. */
static GscSeries *check(const Search *self, const char *source)
{
    if (count_seconds_left(self) <= 0)
        return NULL;
    g_autoptr(GscExperiment) experiment = gsc_experiment_copy(self->request.experiment);
    g_free(experiment->source);
    experiment->source = g_strdup(source);
    GscRequest request = describe(self, experiment, NULL).request;
    g_autoptr(GscSeries) series = gsc_check_run(&request, NULL, self->cancellable, NULL);
    return series && series->first->checked && count_seconds_left(self) > 0
               ? g_steal_pointer(&series)
               : NULL;
}

/* Edits move lines, so findings are told apart by the rest. */
static gboolean is_alike(gconstpointer a, gconstpointer b)
{
    const GscFinding *x = a, *y = b;
    return x->kind == y->kind && g_strcmp0(x->buffer, y->buffer) == 0;
}

static gboolean has_alike(const GscSeries *series, const GscFinding *finding)
{
    return g_ptr_array_find_with_equal_func(series->first->findings, finding, is_alike, NULL);
}

static gboolean is_about_order(const GscFinding *finding)
{
    return finding->kind == GSC_FINDING_RACE_BETWEEN_GROUPS ||
           finding->kind == GSC_FINDING_RACE_WITHIN_GROUP ||
           finding->kind == GSC_FINDING_BARRIER_DIVERGENCE ||
           finding->kind == GSC_FINDING_NO_PROGRESS;
}

/* Another finding on the same memory may be the cause of the one that is mended. */
static gboolean must_go(const Search *self, const GscFinding *finding)
{
    const GPtrArray *all = self->original->first->findings;
    for (guint i = 0; i < all->len; i++) {
        const GscFinding *mended = all->pdata[i];
        if ((is_about_order(mended) || is_alike(mended, self->target)) &&
            (is_alike(finding, mended) ||
             (finding->buffer && g_strcmp0(finding->buffer, mended->buffer) == 0)))
            return TRUE;
    }
    return FALSE;
}

/* A race within one line counts for more: an atomic that ends it may uncover one with another line,
 * which its plain stores hid. */
static guint weigh(const GPtrArray *findings)
{
    guint weight = 0;
    for (guint i = 0; i < findings->len; i++)
        weight += ((GscFinding *)findings->pdata[i])->lines[1] == 0;
    return findings->len * G_MAXUINT16 + weight;
}

static gboolean is_progress(const Search *self, const GscSeries *before, const GscSeries *after)
{
    const GPtrArray *findings = after->first->findings;
    for (guint i = 0; i < findings->len; i++) {
        if (!has_alike(self->original, findings->pdata[i]))
            return FALSE;
    }
    return weigh(findings) < weigh(before->first->findings);
}

static gboolean is_proved(const Search *self, const GscSeries *series)
{
    const GscTrace *trace = series->first;
    for (guint i = 0; i < trace->findings->len; i++) {
        if (must_go(self, trace->findings->pdata[i]))
            return FALSE;
    }
    GscChecked kernel = describe(self, series->experiment, trace);
    return !trace->unfinished && trace->order <= GSC_ORDER_ROUNDS &&
           trace->unreached->len <= self->original->first->unreached->len &&
           (self->expects ? series->verdict.answer == GSC_ANSWER_RIGHT
                          : gsc_doubts_keep_updates(&kernel, self->cancellable)) &&
           (trace->findings->len == 0 || gsc_doubts_agree_on_result(&kernel, self->cancellable));
}

static void propose(GscProposer *proposer, const GPtrArray *findings)
{
    GscFindingKind kind = proposer->finding->kind;
    if (kind == GSC_FINDING_RACE_BETWEEN_GROUPS || kind == GSC_FINDING_RACE_WITHIN_GROUP) {
        gsc_propose_atomics(proposer);
        gsc_propose_memory_orders(proposer);
    }
    if (kind == GSC_FINDING_RACE_WITHIN_GROUP &&
        !gsc_finding_find_crossing(proposer->finding, findings))
        gsc_propose_barriers(proposer);
    if (kind == GSC_FINDING_RACE_WITHIN_GROUP)
        gsc_propose_private(proposer);
    if (kind == GSC_FINDING_BARRIER_DIVERGENCE) {
        gsc_propose_moving_barrier(proposer);
        gsc_propose_staying(proposer);
    }
    if (kind == GSC_FINDING_OUT_OF_BOUNDS)
        gsc_propose_guards(proposer);
    if (kind == GSC_FINDING_UNINITIALIZED_READ)
        gsc_propose_starting_values(proposer);
}

static gboolean solve(const Search *self, const GscSeries *from, guint steps, Solution *solution);

static gboolean try_proposal(const Search *self, const GscSeries *from, const GscProposal *proposal,
                             guint steps, Solution *solution)
{
    g_autoptr(GscSeries) series = check(self, proposal->source);
    if (!series || !is_progress(self, from, series))
        return FALSE;
    GscChecked before = describe(self, from->experiment, from->first);
    GscChecked after = describe(self, series->experiment, series->first);
    if (!self->expects && !gsc_doubts_clear(proposal, &before, &after, self->cancellable))
        return FALSE;
    if (is_proved(self, series))
        *solution = (Solution){g_steal_pointer(&series), NULL, steps};
    else if (steps == MAX_STEPS || !solve(self, series, steps + 1, solution))
        return FALSE;
    if (steps == 1)
        solution->title = g_strdup(proposal->title);
    return TRUE;
}

/* One fault can show as findings of several kinds, as when the items past the end race. So each
 * kind gets a turn, with its first finding; those that must go come first. */
static gboolean solve(const Search *self, const GscSeries *from, guint steps, Solution *solution)
{
    const GPtrArray *findings = from->first->findings;
    g_autoptr(GscSyntax) syntax =
        findings->len > 0 ? gsc_engine_parse(from->experiment, FALSE, self->cancellable, NULL)
                          : NULL;
    g_autoptr(GHashTable) tried = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    gboolean had_turn[GSC_N_FINDING_KINDS] = {FALSE};
    for (guint i = 0; syntax && i < 2 * findings->len; i++) {
        const GscFinding *finding = findings->pdata[i % findings->len];
        if (must_go(self, finding) != (i < findings->len) || had_turn[finding->kind])
            continue;
        g_auto(GscProposer) proposer;
        if (gsc_proposer_init(&proposer, from->experiment, syntax, finding))
            propose(&proposer, findings);
        had_turn[finding->kind] = proposer.proposals->len > 0;
        for (guint p = 0; p < proposer.proposals->len; p++) {
            const GscProposal *proposal = proposer.proposals->pdata[p];
            if ((self->expects || !(proposal->doubts & GSC_DOUBT_INTENT)) &&
                g_hash_table_add(tried, g_strdup(proposal->source)) &&
                try_proposal(self, from, proposal, steps, solution))
                return TRUE;
        }
    }
    return FALSE;
}

static int compare_fixes(gconstpointer a, gconstpointer b)
{
    return (int)(*(GscFix *const *)a)->finding - (int)(*(GscFix *const *)b)->finding;
}

/* Offers the solution for each finding that it takes away, and that has no fix yet. */
static void offer(GPtrArray *fixes, const GPtrArray *findings, gboolean *settled,
                  const Solution *solution)
{
    guint more = solution->steps - 1;
    for (guint i = 0; i < findings->len; i++) {
        if (settled[i] || has_alike(solution->series, findings->pdata[i]))
            continue;
        /* Translators: %s is a fix, such as "Add a barrier after line 3". */
        char *title = more ? g_strdup_printf(ngettext("%s, with %u more change",
                                                      "%s, with %u more changes", more),
                                             solution->title, more)
                           : g_strdup(solution->title);
        GscFix fix = {i, title, g_strdup(solution->series->experiment->source)};
        g_ptr_array_add(fixes, g_memdup2(&fix, sizeof fix));
        settled[i] = TRUE;
    }
}

GPtrArray *gsc_fixes_find(const GscRequest *request, const GscSeries *series, double seconds,
                          GCancellable *cancellable)
{
    GPtrArray *fixes = g_ptr_array_new_with_free_func(fix_free);
    Search self = {gsc_check_request_new(request->experiment), cancellable,
                   g_get_monotonic_time() + (gint64)(seconds * G_USEC_PER_SEC)};
    self.request.schedule = request->schedule;
    self.request.timeout = request->timeout;
    for (guint i = 0; i < request->experiment->outputs->len; i++)
        self.expects |= gsc_output_is_judged(gsc_experiment_get_output(request->experiment, i));
    const GPtrArray *findings = series->first->findings;
    gboolean is_thorough =
        request->check == GSC_CHECK_ALL && !request->moves && series->first->checked;
    g_autoptr(GscSeries) again =
        findings->len > 0 && !is_thorough ? check(&self, request->experiment->source) : NULL;
    const GscSeries *original = self.original = is_thorough ? series : again;
    g_autofree gboolean *settled = g_new0(gboolean, findings->len);
    for (guint i = 0; original && i < findings->len; i++) {
        Solution solution = {0};
        self.target = findings->pdata[i];
        if (settled[i])
            continue;
        if (solve(&self, original, 1, &solution)) {
            offer(fixes, findings, settled, &solution);
            gsc_series_free(solution.series);
            g_free(solution.title);
        } else if (is_about_order(self.target)) {
            break;
        }
        for (guint later = i; later < findings->len; later++)
            settled[later] |= is_alike(findings->pdata[later], self.target);
    }
    g_ptr_array_sort(fixes, compare_fixes);
    return fixes;
}
