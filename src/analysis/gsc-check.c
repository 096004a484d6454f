#include "analysis/gsc-check.h"

#include "analysis/gsc-guess.h"
#include "base/gsc-error.h"
#include "model/gsc-source.h"

#include <glib/gi18n.h>

/* Past this many items, only the reverse order is tried: the others take turns item by item, which
 * is slow, and quadratic for a compare-and-swap loop. */
#define MAX_INTERLEAVED_ITEMS 4096
#define MAX_INTERLEAVED_STEPS 4000000
#define MANY_UNITS 64
#define MAX_ROTATIONS 16
#define MAX_ROTATED_STEPS 200000
#define MAX_ROTATED_VALUES 65536

typedef struct {
    GscSeries *series;
    GscRequest request;
    gboolean thorough;
    const GscListener *listener;
    GCancellable *cancellable;
} Check;

GscRequest gsc_check_request_new(GscExperiment *experiment)
{
    GscRequest request = gsc_request_new(experiment, GSC_SIMULATOR);
    request.check = GSC_CHECK_ALL;
    return request;
}

gboolean gsc_check_failed(const GscSeries *series)
{
    return series->first->findings->len > 0 || series->wrong_runs > 0 ||
           series->verdict.answer == GSC_ANSWER_WRONG;
}

static gboolean is_same_fault(gconstpointer a, gconstpointer b)
{
    const GscFinding *x = a, *y = b;
    return x->kind == y->kind && x->lines[0] == y->lines[0] && x->lines[1] == y->lines[1] &&
           g_strcmp0(x->buffer, y->buffer) == 0;
}

/* `when` is a sentence that says how the other run differed, or NULL. A `place` of -1 is the end.
 */
static void take_finding(const Check *self, const GscFinding *found, const char *when, int place)
{
    GPtrArray *findings = self->series->first->findings;
    if (g_ptr_array_find_with_equal_func(findings, found, is_same_fault, NULL))
        return;
    GscFinding *copy = gsc_finding_copy(found);
    g_free(copy->message);
    copy->message = g_strjoin(" ", found->message, when, NULL);
    g_ptr_array_insert(findings, place, copy);
    if (self->listener && self->listener->finding)
        self->listener->finding(copy, self->listener->data);
}

/* A line is unreached only if no run reached it. */
static void take_coverage(GArray *unreached, const GArray *others)
{
    guint kept = 0, o = 0;
    for (guint i = 0; i < unreached->len; i++) {
        guint32 line = g_array_index(unreached, guint32, i);
        while (o < others->len && g_array_index(others, guint32, o) < line)
            o++;
        if (o < others->len && g_array_index(others, guint32, o) == line)
            g_array_index(unreached, guint32, kept++) = line;
    }
    g_array_set_size(unreached, kept);
}

static void take_witness(Check *self, GscTrace *other)
{
    g_clear_pointer(&self->series->witness, gsc_trace_unref);
    self->series->witness = gsc_trace_ref(other);
}

/* Returns whether this run made the verdict wrong. */
static gboolean take_results(Check *self, GscTrace *other, const char *when)
{
    GscSeries *series = self->series;
    if (!self->thorough)
        return FALSE;
    for (guint i = 0; i < other->findings->len; i++)
        take_finding(self, g_ptr_array_index(other->findings, i), when, -1);
    if (other->unfinished || other->sampled)
        return FALSE;
    if (other->checked)
        take_coverage(series->first->unreached, other->unreached);
    GscVerdict verdict = gsc_verdict_judge(series->experiment, other);
    if (verdict.answer != GSC_ANSWER_WRONG || series->verdict.answer == GSC_ANSWER_WRONG)
        return FALSE;
    series->verdict = verdict;
    take_witness(self, other);
    return TRUE;
}

static void describe_order(const GscSeries *series)
{
    GscTrace *first = series->first;
    g_autofree char *one = gsc_schedule_describe(first->schedule);
    g_autofree char *other = gsc_schedule_describe(series->witness->schedule);
    if (first->order == GSC_ORDER_CHANGES)
        /* Translators: both %s are schedules, such as "Simulator · reverse". */
        gsc_trace_add_note(first,
                           _("Atomics prevent a race, but they do not fix an order: “%s” and “%s” "
                             "give different results."),
                           one, other);
    else if (first->order == GSC_ORDER_PERMUTES)
        gsc_trace_add_note(first, _("“%s” and “%s” give the same values in different places."), one,
                           other);
    else
        gsc_trace_add_note(first, _("“%s” and “%s” give results that differ only by rounding."),
                           one, other);
}

/* Without a race, only atomics let one item see what another has done so far. */
static gboolean try_orders(Check *self, GError **error)
{
    GscSeries *series = self->series;
    GscTrace *first = series->first;
    GscSchedule asked = first->schedule;
    const GscSchedule orders[] = {
        {GSC_SCHEDULE_IN_ORDER, asked.units, 1},
        {GSC_SCHEDULE_REVERSE, asked.units, 1},
        {GSC_SCHEDULE_LOCKSTEP, asked.units, 1},
        {GSC_SCHEDULE_RANDOM, asked.units, 1},
        {GSC_SCHEDULE_RANDOM, MAX(asked.units, MANY_UNITS), 2},
    };
    guint64 items = 0;
    for (guint i = 0; i < series->experiment->launches->len; i++)
        items += gsc_launch_count_items(gsc_experiment_get_launch(series->experiment, i));
    for (guint i = 0; i < G_N_ELEMENTS(orders) && first->findings->len == 0; i++) {
        GscRequest request = self->request;
        gboolean interleaves = orders[i].kind >= GSC_SCHEDULE_LOCKSTEP;
        if ((orders[i].kind == asked.kind && asked.kind != GSC_SCHEDULE_RANDOM) ||
            (interleaves && items > MAX_INTERLEAVED_ITEMS))
            continue;
        request.schedule = orders[i];
        request.schedule.sub_group_size = asked.sub_group_size;
        /* The first run has already heard the fixed orders where they matter. */
        gboolean heard = !self->thorough || orders[i].kind != GSC_SCHEDULE_RANDOM;
        request.check = heard ? GSC_CHECK_NONE : GSC_CHECK_SCHEDULE;
        if (interleaves && request.max_steps == 0)
            request.max_steps = MAX_INTERLEAVED_STEPS;
        g_autoptr(GError) failure = NULL;
        g_autoptr(GscTrace) other = gsc_engine_run(&request, NULL, self->cancellable, &failure);
        if (g_error_matches(failure, GSC_ERROR, GSC_ERROR_LIMIT) ||
            g_error_matches(failure, GSC_ERROR, GSC_ERROR_TIMEOUT))
            continue;
        if (!other) {
            g_propagate_error(error, g_steal_pointer(&failure));
            return FALSE;
        }
        gboolean was_wrong = series->witness && series->verdict.answer == GSC_ANSWER_WRONG;
        take_results(self, other, NULL);
        GscOrderEffect effect = other->unfinished
                                    ? GSC_ORDER_NO_EFFECT
                                    : gsc_soundness_compare(series->experiment, first, other);
        if (effect > first->order && !was_wrong)
            take_witness(self, other);
        first->order = MAX(first->order, effect);
    }
    if (first->findings->len > 0)
        first->order = GSC_ORDER_NO_EFFECT;
    if (first->order != GSC_ORDER_NO_EFFECT)
        describe_order(series);
    return TRUE;
}

/* The first run had sub-groups of 32. A kernel that requires a size keeps it, whatever is asked. */
static gboolean try_sub_groups(Check *self, GError **error)
{
    static const guint sizes[] = {8, 64};
    GscTrace *first = self->series->first;
    for (guint i = 0; i < G_N_ELEMENTS(sizes); i++) {
        GscRequest request = self->request;
        request.schedule.sub_group_size = sizes[i];
        g_autoptr(GscSeries) series = gsc_series_run(&request, NULL, self->cancellable, error);
        if (!series)
            return FALSE;
        GscTrace *other = series->first;
        g_autofree char *when = g_strdup_printf(_("This is with sub-groups of %u."), sizes[i]);
        first->checked &= other->checked;
        if (take_results(self, other, when))
            gsc_trace_add_note(first, _("The answer is wrong with sub-groups of %u."), sizes[i]);
        else if (first->findings->len == 0 && !other->unfinished && !other->sampled &&
                 gsc_soundness_compare(series->experiment, first, other) > GSC_ORDER_ROUNDS)
            gsc_trace_add_note(first,
                               _("Sub-groups of %u give another result than those of 32. Their "
                                 "size differs from one device to the next."),
                               sizes[i]);
    }
    return TRUE;
}

static gboolean knows_of_groups(const char *source)
{
    g_auto(GStrv) words = gsc_source_split(source);
    for (char **word = words; *word; word++) {
        if (strstr(*word, "local") || strstr(*word, "group") || strstr(*word, "barrier") ||
            g_str_equal(*word, "include"))
            return TRUE;
    }
    return FALSE;
}

/* Each buffer's values, one place further left. */
static void rotate_values(GscExperiment *experiment)
{
    for (guint i = 0; i < experiment->buffers->len; i++) {
        GscBuffer *buffer = gsc_experiment_get_buffer(experiment, i);
        if (buffer->fill.kind == GSC_FILL_UNSET || buffer->length > MAX_ROTATED_VALUES)
            continue;
        g_autoptr(GscArray) values = gsc_array_new(buffer->type, buffer->length);
        gsize rest = buffer->length - 1;
        gsc_fill_generate(&buffer->fill, buffer->type, 1, rest, values->data);
        gsc_fill_generate(&buffer->fill, buffer->type, 0, 1,
                          (char *)values->data + rest * gsc_type_get_size(buffer->type));
        gsc_fill_clear(&buffer->fill);
        buffer->fill = gsc_fill_values(values);
    }
}

static GscFinding *find_race_within_only(GPtrArray *findings)
{
    for (guint i = 0; i < findings->len; i++) {
        GscFinding *finding = g_ptr_array_index(findings, i);
        if (finding->kind == GSC_FINDING_RACE_WITHIN_GROUP &&
            !gsc_finding_find_crossing(finding, findings))
            return finding;
    }
    return NULL;
}

/* To a kernel that never asks about its group, it is luck where the borders between groups fall in
 * its data. A race that these keep within groups would invite a barrier, which cannot mend it. */
static void try_other_borders(const Check *self)
{
    GPtrArray *findings = self->series->first->findings;
    const GscExperiment *experiment = self->series->experiment;
    GscFinding *within = find_race_within_only(findings);
    if (!within || knows_of_groups(experiment->source))
        return;
    g_autoptr(GscExperiment) moved = gsc_experiment_copy(experiment);
    GscRequest request = self->request;
    request.experiment = moved;
    request.max_steps = MAX_ROTATED_STEPS;
    for (guint places = 1; places <= MAX_ROTATIONS; places++) {
        rotate_values(moved);
        g_autoptr(GscTrace) other = gsc_engine_run(&request, NULL, self->cancellable, NULL);
        if (!other || !other->checked)
            return;
        const GscFinding *crossing = gsc_finding_find_crossing(within, other->findings);
        if (!crossing)
            continue;
        g_autofree char *when = g_strdup_printf(
            ngettext("This is with the same values moved left by %u place: where they stand now, "
                     "the race happens not to cross a border.",
                     "This is with the same values moved left by %u places: where they stand now, "
                     "the race happens not to cross a border.",
                     places),
            places);
        take_finding(self, crossing, when, 0);
        g_free(within->repair);
        within->repair =
            g_strdup(_("The same accesses also race between groups, where no barrier "
                       "helps. Mend that race first: its repair may end this one too."));
        return;
    }
}

static void remark_on_guesses(const Check *self)
{
    const GscTrace *first = self->series->first;
    g_autoptr(GPtrArray) remarks =
        gsc_guess_remark(self->series->experiment, first, self->cancellable);
    for (guint i = 0; i < remarks->len; i++) {
        GscFinding *finding = g_ptr_array_index(first->findings, i);
        g_autofree char *message = finding->message;
        finding->message = g_strjoin(" ", message, g_ptr_array_index(remarks, i), NULL);
    }
}

GscSeries *gsc_check_run(const GscRequest *request, const GscListener *listener,
                         GCancellable *cancellable, GError **error)
{
    g_autoptr(GscSeries) series = gsc_series_run(request, listener, cancellable, error);
    if (!series || !series->first->checked || request->stop || request->moves)
        return g_steal_pointer(&series);
    const GscTrace *first = series->first;
    Check check = {series, *request, request->check == GSC_CHECK_ALL, listener, cancellable};
    check.request.record = GSC_RECORD_RESULT;
    check.request.runs = 1;
    check.request.cost = FALSE;
    if (check.thorough)
        try_other_borders(&check);
    if (check.thorough && first->has_sub_groups && request->schedule.sub_group_size == 0 &&
        !try_sub_groups(&check, error))
        return NULL;
    if (first->has_atomics && !first->sampled && !first->unfinished && !try_orders(&check, error))
        return NULL;
    if (check.thorough && first->findings->len > 0)
        remark_on_guesses(&check);
    return g_steal_pointer(&series);
}
