/* The cases go from the smallest up and the first failure ends the marking, so that is the smallest
 * failing case. Criteria are measured once, at the largest size. */
#include "marking/gsc-marker.h"

#include "analysis/gsc-reference.h"
#include "base/gsc-error.h"
#include "base/gsc-numbers.h"
#include "base/gsc-parallel.h"
#include "base/gsc-text.h"
#include "engine/gsc-engine.h"
#include "formats/gsc-moves-text.h"
#include "model/gsc-arguments.h"
#include "model/gsc-limits.h"
#include "model/gsc-plan-build.h"
#include "model/gsc-verdict.h"

#include <glib/gi18n.h>
#include <math.h>

#define MAX_MEBIBYTES 128u /* the buffers of all cases together */
#define LOG_PREFIX "kernel.cl:"

struct GscMarker {
    GscExercise *exercise;
    double timeout;
    GPtrArray *signatures; /* GscSignature: every kernel of the exercise's source */
    GscPlan *plan;         /* at the size where criteria are measured */
    GscResults results;
    guint measured;   /* the first case of that size */
    GArray *criteria; /* GscCriterion, with their limits */
    GscArray *target; /* the exercise's, in the result's type; or NULL */
};

static void marker_clear(gpointer data)
{
    GscMarker *self = data;
    gsc_exercise_unref(self->exercise);
    g_clear_pointer(&self->signatures, g_ptr_array_unref);
    g_clear_pointer(&self->plan, gsc_plan_free);
    g_ptr_array_unref(self->results.experiments);
    g_array_unref(self->criteria);
    gsc_array_unref(self->target);
}

GscMarker *gsc_marker_ref(GscMarker *self)
{
    return g_atomic_rc_box_acquire(self);
}

void gsc_marker_unref(GscMarker *self)
{
    g_atomic_rc_box_release_full(self, marker_clear);
}

const GscResults *gsc_marker_get_results(const GscMarker *self)
{
    return &self->results;
}

static GscExperiment *get_case(const GscMarker *self, guint index)
{
    return g_ptr_array_index(self->results.experiments, index);
}

static void set_sizes(GscPlan *plan, GscCase at)
{
    gsc_plan_set_parameter_number(plan, "n", (double)at.n);
    gsc_plan_set_parameter_number(plan, "group", (double)at.group);
}

/* With the options of the first case, so that its run need not compile again. */
static GPtrArray *describe(const GscMarker *self, const char *source, const char *file_name,
                           GCancellable *cancellable, GError **error)
{
    g_autoptr(GscPlan) plan = gsc_plan_copy(self->exercise->plan);
    set_sizes(plan, g_array_index(self->exercise->cases, GscCase, 0));
    gsc_plan_set_text(&plan->program->source, source);
    gsc_plan_set_text(&plan->program->file_name, file_name);
    g_autoptr(GscExperiment) program = gsc_plan_build_program(plan, error);
    return program ? gsc_engine_describe(program, GSC_SIMULATOR, cancellable, error) : NULL;
}

/* One run in order, heard by the checkers. */
static GscRequest new_request(const GscMarker *self, GscExperiment *experiment)
{
    GscRequest request = gsc_request_new(experiment, GSC_SIMULATOR);
    request.schedule = GSC_MOVES_SCHEDULE;
    request.check = GSC_CHECK_SCHEDULE;
    request.record = gsc_trial_choose_record(experiment);
    request.timeout = self->timeout;
    request.threads = 1;
    gsc_trial_limit_steps(&request);
    return request;
}

/* Marking source */

static void blame_compiler(GscGrade *grade, const char *log)
{
    g_auto(GStrv) lines = g_strsplit_set(log, "\n", -1);
    const char *first = NULL;
    for (char **line = lines; *line; line++) {
        if (g_str_has_prefix(*line, LOG_PREFIX) && strstr(*line, " error: ")) {
            gsc_grade_add_line(grade,
                               (guint)g_ascii_strtoull(*line + strlen(LOG_PREFIX), NULL, 10));
            first = first ? first : *line;
        }
    }
    gsc_grade_set(grade, GSC_GRADE_COMPILE, g_strdup(first ? first : log));
    grade->log = g_strdup(log);
}

static void blame_error(GscGrade *grade, const GError *error)
{
    if (g_error_matches(error, GSC_ERROR, GSC_ERROR_COMPILE))
        blame_compiler(grade, error->message);
    else /* A launch is refused where the kernel asks for something else, such as a group size. */
        gsc_grade_set(grade,
                      g_error_matches(error, GSC_ERROR, GSC_ERROR_INPUT) ? GSC_GRADE_SIGNATURE
                                                                         : GSC_GRADE_UNFINISHED,
                      g_strdup(error->message));
}

/* Names, qualifiers and the sign of a whole number that is passed by value are the student's own
 * affair: the host's calls are the same. */
static gboolean parameter_fits(const GscParameter *given, const GscParameter *wanted)
{
    gboolean counts = wanted->space == GSC_SPACE_PRIVATE && !gsc_type_is_float(given->type) &&
                      !gsc_type_is_float(wanted->type) &&
                      gsc_type_get_size(given->type) == gsc_type_get_size(wanted->type);
    return given->space == wanted->space && given->size == wanted->size &&
           (given->type == wanted->type || counts);
}

static gboolean signature_fits(const GscSignature *given, const GscSignature *wanted)
{
    gboolean fits = given && given->parameters->len == wanted->parameters->len;
    for (guint i = 0; fits && i < wanted->parameters->len; i++)
        fits = parameter_fits(given->parameters->pdata[i], wanted->parameters->pdata[i]);
    return fits;
}

static void blame_signature(GscGrade *grade, const GscSignature *wanted)
{
    static const char *const spaces[] = {"", "global ", "constant ", "local "};
    g_autoptr(GString) list = g_string_new(NULL);
    for (guint i = 0; i < wanted->parameters->len; i++) {
        const GscParameter *parameter = g_ptr_array_index(wanted->parameters, i);
        gboolean is_const = parameter->is_const && parameter->space == GSC_SPACE_GLOBAL;
        g_string_append_printf(list, "%s%s%s%s %s%s", i > 0 ? ", " : "", spaces[parameter->space],
                               is_const ? "const " : "", parameter->type_name,
                               parameter->space == GSC_SPACE_PRIVATE ? "" : "*", parameter->name);
    }
    g_autofree char *header = g_strdup_printf("kernel void %s(%s)", wanted->name, list->str);
    gsc_grade_set(grade, GSC_GRADE_SIGNATURE,
                  g_strdup_printf(_("The answer must define “%s”."), header));
}

static void copy_notes(GscGrade *grade, const GscTrace *trace)
{
    for (guint i = 0; trace && i < trace->notes->len; i++)
        g_ptr_array_add(grade->notes, g_strdup(g_ptr_array_index(trace->notes, i)));
}

/* Takes over `failure`. */
static void blame_case(GscGrade *grade, GscFailure *failure)
{
    grade->failure = failure;
    if (failure->error) {
        blame_error(grade, failure->error);
        return;
    }
    GPtrArray *findings = failure->trace->findings;
    for (guint i = 0; i < findings->len; i++) {
        const GscFinding *finding = g_ptr_array_index(findings, i);
        gsc_grade_add_line(grade, finding->lines[0]);
        gsc_grade_add_line(grade, finding->lines[1]);
    }
    gsc_grade_set(grade,
                  findings->len > 0 ? GSC_GRADE_FINDING
                  : failure->wrong  ? GSC_GRADE_WRONG
                                    : GSC_GRADE_UNFINISHED,
                  g_strdup(failure->reason));
    copy_notes(grade, failure->trace);
}

typedef struct {
    const GscMarker *marker;
    const char *source;
} Answer;

static GscExperiment *make_case(guint index, GscCase at, gpointer data)
{
    const Answer *answer = data;
    GscExperiment *experiment = gsc_experiment_copy(get_case(answer->marker, index));
    gsc_plan_set_text(&experiment->source, answer->source);
    return experiment;
}

static GscTrace *measure(Answer *answer, GCancellable *cancellable, GError **error)
{
    g_autoptr(GscExperiment) experiment = make_case(answer->marker->measured, (GscCase){0}, answer);
    GscRequest request = new_request(answer->marker, experiment);
    request.check = GSC_CHECK_NONE;
    request.cost = TRUE;
    return gsc_engine_run(&request, NULL, cancellable, error);
}

static void award(GscGrade *grade, Answer *answer, GCancellable *cancellable)
{
    grade->reason =
        g_strdup_printf(ngettext("Right, with no finding, in %u case.",
                                 "Right, with no finding, in all %u cases.", grade->n_cases),
                        grade->n_cases);
    g_autoptr(GError) error = NULL;
    g_autoptr(GscTrace) trace =
        grade->criteria->len > 0 ? measure(answer, cancellable, &error) : NULL;
    if (error)
        g_ptr_array_add(grade->notes, g_strdup(error->message));
    for (guint i = 0; trace && i < grade->criteria->len; i++) {
        GscCriterion *criterion = &g_array_index(grade->criteria, GscCriterion, i);
        criterion->measured = TRUE;
        criterion->value = gsc_metric_read(criterion->metric, trace);
    }
}

static void mark_source(const GscMarker *self, GscGrade *grade, const char *source, guint threads,
                        GCancellable *cancellable)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) signatures = describe(self, source, NULL, cancellable, &error);
    if (!signatures) {
        blame_error(grade, error);
        return;
    }
    for (guint i = 0; i < self->plan->launches->len; i++) {
        const char *kernel = gsc_plan_get_launch(self->plan, i)->kernel;
        const GscSignature *wanted = gsc_signatures_find(self->signatures, kernel);
        if (!signature_fits(gsc_signatures_find(signatures, kernel), wanted)) {
            blame_signature(grade, wanted);
            return;
        }
    }
    Answer answer = {self, source};
    g_auto(GscTrial) trial = {make_case, &answer, self->timeout, TRUE, threads, cancellable};
    GscFailure *failure = gsc_trial_run(&trial, self->results.cases);
    grade->n_cases = trial.n_tried;
    if (failure) {
        blame_case(grade, failure);
        return;
    }
    copy_notes(grade, trial.remark);
    award(grade, &answer, cancellable);
}

/* Marking a schedule */

static void judge_target(const GscMarker *self, GscGrade *grade, const GscOutput *result,
                         const GscTrace *trace)
{
    const GscArray *values = gsc_trace_get_output(trace, 0);
    gboolean hit = trace->unfinished == !self->target;
    for (gsize i = 0; hit && self->target && i < values->length; i++)
        hit = gsc_output_accepts(result, values, self->target, i);
    g_autofree char *got = gsc_case_format_values(values);
    g_autofree char *outcome =
        trace->unfinished
            ? g_strdup(_("Under this schedule the run never ends."))
            : g_strdup_printf(_("This schedule ends with %s = %s."), result->name, got);
    g_autofree char *wanted = self->target ? gsc_case_format_values(self->target) : NULL;
    g_autofree char *goal = wanted ? g_strdup_printf(_("The goal is %s."), wanted)
                                   : g_strdup(_("The goal is a run that never ends."));
    gsc_grade_set(grade, hit ? GSC_GRADE_PASS : GSC_GRADE_WRONG,
                  g_strjoin(" ", outcome, hit ? NULL : goal, NULL));
}

static void mark_moves(const GscMarker *self, GscGrade *grade, const char *text,
                       GCancellable *cancellable)
{
    g_autoptr(GError) error = NULL;
    g_auto(GscMoveList) list = {0};
    if (!gsc_moves_text_read(&list, text, &error)) {
        gsc_grade_set(grade, GSC_GRADE_UNREADABLE, g_strdup(error->message));
        return;
    }
    GscRequest request = new_request(self, get_case(self, 0));
    request.schedule = list.schedule;
    request.moves = list.moves;
    g_autoptr(GscTrace) trace = gsc_engine_run(&request, NULL, cancellable, &error);
    grade->n_cases = 1;
    if (trace)
        judge_target(self, grade, gsc_experiment_get_output(request.experiment, 0), trace);
    else
        blame_error(grade, error);
}

/* Marking any answer */

static GscGrade *new_grade(const GscMarker *self)
{
    GscGrade *grade = gsc_grade_new();
    grade->weight = self->exercise->weight;
    g_array_append_vals(grade->criteria, self->criteria->data, self->criteria->len);
    return grade;
}

static GscGrade *mark(const GscMarker *self, const char *answer, guint threads,
                      GCancellable *cancellable)
{
    g_autoptr(GscGrade) grade = new_grade(self);
    g_autofree char *text = gsc_text_clean(answer);
    if (self->exercise->sort == GSC_SORT_BREAK)
        mark_moves(self, grade, text, cancellable);
    else
        mark_source(self, grade, text, threads, cancellable);
    return g_cancellable_is_cancelled(cancellable) ? NULL : g_steal_pointer(&grade);
}

GscGrade *gsc_marker_mark(const GscMarker *self, const char *answer, GCancellable *cancellable)
{
    return mark(self, answer, 0, cancellable);
}

typedef struct {
    const GscMarker *marker;
    const char *const *paths;
    GPtrArray *grades;
    void (*progress)(double fraction);
    GMutex lock;
    guint done;
} Pile;

/* Each thread has a compiler of its own, so cases are shared out only where files are too few. */
static gboolean mark_file(guint index, gpointer data)
{
    Pile *pile = data;
    g_autoptr(GError) error = NULL;
    g_autofree char *answer = gsc_text_load(pile->paths[index], GSC_MAX_SOURCE_BYTES, &error);
    GscGrade *grade = answer ? mark(pile->marker, answer,
                                    MAX(g_get_num_processors() / pile->grades->len, 1), NULL)
                             : new_grade(pile->marker);
    if (!answer)
        gsc_grade_set(grade, GSC_GRADE_UNREADABLE, g_strdup(error->message));
    pile->grades->pdata[index] = grade;
    g_mutex_lock(&pile->lock);
    if (pile->progress)
        pile->progress((double)++pile->done / pile->grades->len);
    g_mutex_unlock(&pile->lock);
    return TRUE;
}

GPtrArray *gsc_marker_mark_files(const GscMarker *self, const char *const *paths,
                                 void (*progress)(double fraction))
{
    Pile pile = {self, paths, g_ptr_array_new_with_free_func((GDestroyNotify)gsc_grade_free),
                 progress};
    g_ptr_array_set_size(pile.grades, (int)g_strv_length((GStrv)paths));
    g_mutex_init(&pile.lock);
    gsc_parallel_for(pile.grades->len, 0, mark_file, &pile);
    g_mutex_clear(&pile.lock);
    return pile.grades;
}

/* Setting up */

static gboolean make_plan(GscMarker *self, GCancellable *cancellable, GError **error)
{
    self->signatures =
        describe(self, self->exercise->source, self->exercise->source_name, cancellable, error);
    if (self->signatures)
        self->plan = gsc_exercise_make_plan(self->exercise, self->signatures, error);
    for (guint i = 0; self->plan && i < self->plan->launches->len; i++) {
        const char *kernel = gsc_plan_get_launch(self->plan, i)->kernel;
        if (!gsc_signatures_find(self->signatures, kernel))
            return gsc_fail(error, GSC_ERROR_INPUT, _("The source has no kernel “%s”."), kernel);
    }
    return self->plan != NULL;
}

static gboolean build_cases(GscMarker *self, GError **error)
{
    const GArray *cases = self->results.cases;
    gsize bytes = 0;
    for (guint i = 0; i < cases->len; i++) {
        GscCase at = g_array_index(cases, GscCase, i);
        GscCase measured = g_array_index(cases, GscCase, self->measured);
        self->measured = at.n == measured.n && at.group == measured.group ? self->measured : i;
        set_sizes(self->plan, at);
        GscExperiment *experiment =
            gsc_case_fill(at, self->plan, error) ? gsc_plan_build(self->plan, error) : NULL;
        if (!experiment) {
            g_prefix_error(error, _("With n = %zu, in groups of %zu: "), at.n, at.group);
            return FALSE;
        }
        g_ptr_array_add(self->results.experiments, experiment);
        for (guint b = 0; b < experiment->buffers->len; b++)
            bytes += gsc_buffer_get_size(gsc_experiment_get_buffer(experiment, b));
        if (bytes >> 20 >= MAX_MEBIBYTES)
            return gsc_fail(error, GSC_ERROR_INPUT,
                            _("The cases need more than %u MiB. Use fewer or smaller sizes."),
                            MAX_MEBIBYTES);
    }
    return TRUE;
}

static gboolean refuse_model(const char *reason, GError **error)
{
    return gsc_fail(error, GSC_ERROR_INPUT, _("The model answer does not pass: %s"), reason);
}

typedef struct {
    GscMarker *marker;
    GCancellable *cancellable;
    GError **errors; /* one for each case */
} Study;

static gboolean learn_case(guint index, gpointer data)
{
    const Study *study = data;
    GError **error = &study->errors[index];
    GscRequest request = new_request(study->marker, get_case(study->marker, index));
    g_autoptr(GscTrace) trace = gsc_engine_run(&request, NULL, study->cancellable, error);
    if (!trace)
        return FALSE;
    if (trace->findings->len > 0)
        return refuse_model(((GscFinding *)trace->findings->pdata[0])->message, error);
    GscVerdict verdict = gsc_verdict_judge(request.experiment, trace);
    if (verdict.answer == GSC_ANSWER_WRONG) {
        g_autofree char *reason = gsc_verdict_describe_wrong(&verdict, request.experiment);
        return refuse_model(reason, error);
    }
    gsc_reference_expect(request.experiment, trace, study->marker->plan->tolerance);
    return TRUE;
}

static gboolean learn_from_model(GscMarker *self, GCancellable *cancellable, GError **error)
{
    guint count = self->results.cases->len;
    g_autofree GError **errors = g_new0(GError *, count);
    guint failed = gsc_parallel_for(count, 0, learn_case, &(Study){self, cancellable, errors});
    for (guint i = failed + 1; i < count; i++)
        g_clear_error(&errors[i]);
    if (failed < count) {
        GscCase at = g_array_index(self->results.cases, GscCase, failed);
        g_propagate_prefixed_error(error, errors[failed], _("With n = %zu, in groups of %zu: "),
                                   at.n, at.group);
        return FALSE;
    }
    if (self->exercise->demands->len == 0)
        return TRUE;
    g_autoptr(GscTrace) trace = measure(&(Answer){self, self->exercise->model}, cancellable, error);
    for (GscMetric metric = 0; trace && metric < GSC_N_METRICS; metric++)
        self->results.metrics[metric] = gsc_metric_read(metric, trace);
    return trace != NULL;
}

static gboolean learn_results(GscMarker *self, GCancellable *cancellable, GError **error)
{
    const GscExercise *exercise = self->exercise;
    if (exercise->model)
        return learn_from_model(self, cancellable, error);
    if (exercise->expected) {
        gboolean ok =
            gsc_results_read(&self->results, exercise->expected, self->plan->tolerance, error);
        if (!ok)
            g_prefix_error(error, "Expected: ");
        return ok;
    }
    for (guint i = 0; i < get_case(self, 0)->outputs->len; i++) {
        const GscOutput *output = gsc_experiment_get_output(get_case(self, 0), i);
        if (!gsc_output_is_judged(output))
            return gsc_fail(error, GSC_ERROR_INPUT,
                            _("Nothing says what “%s” should be. Add a Model, or an Expect."),
                            output->name);
    }
    return TRUE;
}

static gboolean set_limits(GscMarker *self, GError **error)
{
    for (guint i = 0; i < self->exercise->demands->len; i++) {
        const GscDemand *demand = &g_array_index(self->exercise->demands, GscDemand, i);
        GscCriterion criterion = {demand->metric, demand->weight};
        gsc_plan_set_parameter_number(self->plan, "model",
                                      (double)self->results.metrics[demand->metric]);
        if (!gsc_plan_evaluate(self->plan, demand->limit, &criterion.limit, error))
            return FALSE;
        criterion.limit = floor(criterion.limit);
        g_array_append_val(self->criteria, criterion);
    }
    return TRUE;
}

static gboolean learn_target(GscMarker *self, GCancellable *cancellable, GError **error)
{
    const GscExperiment *experiment = get_case(self, 0);
    const GscOutput *result = gsc_experiment_get_output(experiment, 0);
    GscType type = gsc_experiment_get_buffer(experiment, result->buffer)->type;
    const char *target = self->exercise->target;
    if (target && !(self->target = gsc_numbers_parse(target, type, error)))
        return FALSE;
    if (target && self->target->length != result->length)
        return gsc_fail(error, GSC_ERROR_INPUT, _("Buffer “%s” has length %zu, but %zu values."),
                        result->name, result->length, self->target->length);
    if (!self->exercise->model)
        return TRUE;
    g_autoptr(GscGrade) grade = gsc_marker_mark(self, self->exercise->model, cancellable);
    if (!grade)
        return !g_cancellable_set_error_if_cancelled(cancellable, error);
    return grade->kind == GSC_GRADE_PASS || refuse_model(grade->reason, error);
}

GscMarker *gsc_marker_new(GscExercise *exercise, double timeout, GCancellable *cancellable,
                          GError **error)
{
    g_autoptr(GscMarker) self = g_atomic_rc_box_new0(GscMarker);
    self->exercise = gsc_exercise_ref(exercise);
    self->timeout = timeout;
    self->results.cases = exercise->cases;
    self->results.experiments =
        g_ptr_array_new_with_free_func((GDestroyNotify)gsc_experiment_unref);
    self->criteria = g_array_new(FALSE, FALSE, sizeof(GscCriterion));
    if (make_plan(self, cancellable, error) && build_cases(self, error) &&
        (exercise->sort == GSC_SORT_BREAK
             ? learn_target(self, cancellable, error)
             : learn_results(self, cancellable, error) && set_limits(self, error)))
        return g_steal_pointer(&self);
    gsc_text_prefix_error(error, exercise->path ? exercise->path : exercise->name);
    return NULL;
}
