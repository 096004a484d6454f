/* Groups of a power of two come first, since many kernels are meant for no others: a fault that
 * they show is the kernel's beyond doubt. */
#include "analysis/gsc-sweep.h"

#include "analysis/gsc-reference.h"
#include "analysis/gsc-resize.h"

#include <glib/gi18n.h>

/* By the number of dimensions that grow. */
static const gsize max_n[] = {0, 1100, 50, 14};
#define MAX_LESSON_GROUP 64
#define MAX_SHRINKING 64
/* Past this size, one set of values is tried. */
#define MAX_N_FOR_ALL_VALUES 256

typedef struct {
    const GscTarget *target;
    GscResizer *resizer; /* NULL for a lesson */
    GscFreedom freedom;
    GCancellable *cancellable;
} Subject;

void gsc_sweep_free(GscSweep *self)
{
    g_clear_pointer(&self->failure, gsc_failure_free);
    g_clear_pointer(&self->plan, gsc_plan_free);
    g_ptr_array_unref(self->notes);
    g_free(self);
}

static gboolean has_knob(const GscLesson *lesson, const char *name)
{
    for (const GscKnob *knob = lesson->knobs; knob->name; knob++) {
        if (g_str_equal(knob->name, name))
            return TRUE;
    }
    return FALSE;
}

static GscFreedom get_lesson_freedom(const GscSettings *settings)
{
    const GscLesson *lesson = gsc_settings_get_lesson(settings);
    gboolean sized = has_knob(lesson, GSC_SIZE_KNOB), grouped = has_knob(lesson, "local");
    return (GscFreedom){
        {sized ? gsc_settings_get(settings, GSC_SIZE_KNOB) : 1,
         grouped ? gsc_settings_get(settings, "local") : 1, GSC_PATTERN_GIVEN},
        .sizes = sized,
        .dims = lesson->square_inputs ? 2 : 1,
        .max_group = !grouped                ? 0
                     : lesson->square_inputs ? 8
                                             : MAX_LESSON_GROUP,
        .values = sized && lesson->inputs[0] && !lesson->square_inputs,
    };
}

static gboolean set_knob(GscSettings *settings, const char *knob, gsize value)
{
    return !has_knob(gsc_settings_get_lesson(settings), knob) ||
           gsc_settings_parse(settings, knob,
                              gsc_number_format(GSC_TYPE_DOUBLE, (double)value).text, NULL);
}

/* A lesson refuses what it is not meant for. */
static GscExperiment *make_lesson(const GscTarget *target, GscCase at)
{
    g_autoptr(GscSettings) settings = gsc_settings_copy(gsc_target_get_settings(target));
    const char *const *inputs = gsc_target_get_lesson(target)->inputs;
    gboolean ok = set_knob(settings, GSC_SIZE_KNOB, at.n) && set_knob(settings, "local", at.group);
    for (guint i = 0; ok && at.pattern != GSC_PATTERN_GIVEN && inputs[i]; i++) {
        g_autoptr(GscArray) values = gsc_case_make_values(at, GSC_TYPE_INT, at.n, i, NULL);
        ok = gsc_settings_set_input(settings, inputs[i], values, NULL);
    }
    g_autoptr(GscDevice) simulator = gsc_device_new_simulator();
    return ok ? gsc_lesson_build(gsc_target_get_variant(target), settings, simulator, NULL) : NULL;
}

static GscExperiment *make(guint index, GscCase at, gpointer data)
{
    const Subject *subject = data;
    if (!subject->resizer)
        return make_lesson(subject->target, at);
    g_autoptr(GscPlan) plan = gsc_resizer_make_plan(subject->resizer, at);
    return plan ? gsc_reference_build(plan, GSC_SIMULATOR, subject->cancellable, NULL) : NULL;
}

static void add_size(GArray *cases, const GscFreedom *freedom, gsize n, gsize group)
{
    static const GscPattern patterns[] = {GSC_PATTERN_GIVEN, GSC_PATTERN_MIXED,
                                          GSC_PATTERN_NEGATIVE, GSC_PATTERN_EQUAL};
    gboolean own = n == freedom->own.n && group == freedom->own.group;
    if (!own &&
        (n == 0 || n > MAX(max_n[freedom->dims], 2 * group) ||
         (freedom->whole_groups && n % group != 0) || (!freedom->sizes && n != freedom->own.n)))
        return;
    guint count =
        freedom->values && (own || n <= MAX_N_FOR_ALL_VALUES) ? G_N_ELEMENTS(patterns) : 1;
    for (guint i = 0; i < count; i++)
        gsc_cases_insert(cases, (GscCase){n, group, patterns[i]});
}

/* `like_own` asks for the plan's own group size and the powers of two, or else for the rest. */
static GArray *list_cases(const GscFreedom *freedom, gboolean like_own)
{
    const gsize groups[] = {freedom->own.group, 2, 3, 4, 6, 7, 8, 24, 32, 64, 100, 256};
    GArray *cases = g_array_new(FALSE, FALSE, sizeof(GscCase));
    for (guint g = 0; g < G_N_ELEMENTS(groups); g++) {
        gsize group = groups[g];
        gboolean usual = group == freedom->own.group || (group & (group - 1)) == 0;
        if (usual != like_own ||
            (g > 0 && (group < freedom->min_group || group > freedom->max_group)))
            continue;
        const gsize sizes[] = {
            1, 2, 3, 5, group - 1, group, group + 1, 2 * group, 3 * group, 3 * group + 2, 211};
        for (guint i = 0; group > 0 && i < G_N_ELEMENTS(sizes); i++)
            add_size(cases, freedom, sizes[i], group);
        if (g == 0 || !freedom->sizes)
            add_size(cases, freedom, freedom->own.n, group);
    }
    return cases;
}

/* The list has gaps, in which a smaller case may hide. */
static void shrink(GscSweep *self, GscTrial *trial, const GscFreedom *freedom)
{
    GscCase at = self->failure->at;
    gsize step = freedom->whole_groups ? at.group : 1;
    g_autoptr(GArray) cases = g_array_new(FALSE, FALSE, sizeof(GscCase));
    for (gsize n = step; freedom->sizes && n < at.n && cases->len < MAX_SHRINKING; n += step)
        gsc_cases_insert(cases, (GscCase){n, at.group, at.pattern});
    GscFailure *smaller = gsc_trial_run(trial, cases);
    if (smaller) {
        gsc_failure_free(self->failure);
        self->failure = smaller;
    }
}

/* Whether the failing case has a short group, and it and all `cases` pass once that is filled. */
static gboolean needs_full_groups(const GscResizer *resizer, GscTrial *trial, const GArray *cases,
                                  GscCase failed)
{
    GscCase filled = gsc_resizer_fill_groups(resizer, failed);
    if (filled.n == failed.n)
        return FALSE;
    g_autoptr(GArray) full = g_array_new(FALSE, FALSE, sizeof(GscCase));
    gsc_cases_insert(full, filled);
    for (guint i = 0; i < cases->len; i++)
        gsc_cases_insert(full, gsc_resizer_fill_groups(resizer, g_array_index(cases, GscCase, i)));
    g_autoptr(GscFailure) failure = gsc_trial_run(trial, full);
    return !failure;
}

static GscPlan *get_plan(const GscTarget *target, GError **error)
{
    if (gsc_target_get_plan(target))
        return gsc_plan_copy(gsc_target_get_plan(target));
    g_autoptr(GscDevice) simulator = gsc_device_new_simulator();
    g_autoptr(GscExperiment) experiment = gsc_target_build(target, simulator, NULL, error);
    return experiment ? gsc_plan_new_from_experiment(experiment) : NULL;
}

GscSweep *gsc_sweep_run(const GscTarget *target, double timeout, GCancellable *cancellable,
                        GError **error)
{
    g_autoptr(GscSweep) self = g_new0(GscSweep, 1);
    self->notes = g_ptr_array_new_with_free_func(g_free);
    const GscSettings *settings = gsc_target_get_settings(target);
    g_autoptr(GscPlan) plan = settings ? NULL : get_plan(target, error);
    g_autoptr(GscResizer) resizer =
        plan ? gsc_resizer_new(plan, timeout, self->notes, cancellable, error) : NULL;
    if (!settings && !resizer)
        return NULL;
    Subject subject = {target, resizer,
                       resizer ? gsc_resizer_get_freedom(resizer) : get_lesson_freedom(settings),
                       cancellable};
    g_auto(GscTrial) trial = {make, &subject, timeout, .cancellable = cancellable};
    g_autoptr(GArray) usual = list_cases(&subject.freedom, TRUE);
    g_autoptr(GArray) odd = list_cases(&subject.freedom, FALSE);
    self->failure = gsc_trial_run(&trial, usual);
    if (!self->failure && (self->failure = gsc_trial_run(&trial, odd)))
        g_ptr_array_add(self->notes,
                        g_strdup(_("Every case passed in which the group size is a power of two. "
                                   "If the kernel is meant for one size only, say so with "
                                   "reqd_work_group_size.")));
    if (self->failure)
        shrink(self, &trial, &subject.freedom);
    if (self->failure && resizer)
        self->plan = gsc_resizer_make_plan(resizer, self->failure->at);
    if (self->failure && resizer && needs_full_groups(resizer, &trial, usual, self->failure->at))
        g_ptr_array_add(self->notes,
                        g_strdup(_("It passed whenever the count filled whole groups. If the host "
                                   "makes sure of that, this case cannot arise.")));
    if (subject.freedom.whole_groups && subject.freedom.sizes)
        g_ptr_array_add(self->notes,
                        g_strdup(_("Only full groups were tried, as the kernel tests no count.")));
    self->n_cases = trial.n_tried;
    return g_cancellable_set_error_if_cancelled(cancellable, error) ? NULL : g_steal_pointer(&self);
}

char *gsc_sweep_describe(const GscSweep *self)
{
    const GscFailure *failure = self->failure;
    GString *text = g_string_new(NULL);
    if (failure) {
        g_autofree char *at =
            gsc_case_describe(failure->at, failure->experiment, failure->schedule);
        const GPtrArray *findings =
            failure->trace && !failure->wrong ? failure->trace->findings : NULL;
        const GscFinding *first = findings && findings->len > 0 ? findings->pdata[0] : NULL;
        g_string_printf(text, "%s\n%s", at, first ? first->message : failure->reason);
    } else {
        g_string_printf(text,
                        ngettext("The sweep tried %u case, which did not fail.",
                                 "The sweep tried %u cases, and none failed.", self->n_cases),
                        self->n_cases);
    }
    for (guint i = 0; i < self->notes->len; i++)
        g_string_append_printf(text, "\n%s", (char *)g_ptr_array_index(self->notes, i));
    return g_string_free(text, FALSE);
}

void gsc_sweep_add_json(GscJson *json, const GscSweep *self)
{
    const GscFailure *failure = self->failure;
    gsc_json_open(json, "sweep", '{');
    gsc_json_count(json, "cases", self->n_cases);
    gsc_json_string(json, "reason", failure ? failure->reason : NULL);
    gsc_json_open(json, "notes", '[');
    for (guint i = 0; i < self->notes->len; i++)
        gsc_json_string(json, NULL, g_ptr_array_index(self->notes, i));
    gsc_json_close(json, ']');
    gsc_json_close(json, '}');
    if (failure)
        gsc_case_add_json(json, failure->at, failure->experiment, failure->schedule);
}
