#include "app/code/gsc-problem.h"

#include "analysis/gsc-fixes.h"
#include "base/gsc-error.h"
#include "model/gsc-paste.h"
#include "model/gsc-soundness.h"

#include <glib/gi18n.h>

static void offer_free(gpointer data)
{
    GscOffer *offer = data;
    g_free(offer->title);
    g_free(offer->source);
    g_free(offer->option);
    g_free(offer);
}

static void problem_free(gpointer data)
{
    GscProblem *self = data;
    g_free(self->title);
    g_free(self->message);
    g_free(self->repair);
    g_ptr_array_unref(self->offers);
    g_free(self);
}

GPtrArray *gsc_problems_new(void)
{
    return g_ptr_array_new_with_free_func(problem_free);
}

GscProblem *gsc_problems_add(GPtrArray *self, GscTone tone, const char *title, const char *message)
{
    GscProblem *problem = g_new(GscProblem, 1);
    *problem = (GscProblem){tone, .title = g_strdup(title), .message = g_strdup(message),
                            .offers = g_ptr_array_new_with_free_func(offer_free)};
    g_ptr_array_add(self, problem);
    return problem;
}

static void add_offer(GscProblem *self, const char *title, const char *source, const char *option,
                      gboolean proved)
{
    GscOffer offer = {g_strdup(title), g_strdup(source), g_strdup(option), proved};
    g_ptr_array_add(self->offers, g_memdup2(&offer, sizeof offer));
}

static guint fetch_number(const GMatchInfo *match, int group)
{
    g_autofree char *digits = g_match_info_fetch(match, group);
    return (guint)g_ascii_strtoull(digits, NULL, 10);
}

/* An error in a header has no line in the editor, so it keeps its place in its text. */
static void add_log(GPtrArray *self, const char *log, const char *file_name)
{
    g_autoptr(GRegex) regex = g_regex_new("^(.+?):(\\d{1,9}):(\\d{1,9}): (?:fatal )?error: (.*)$",
                                          G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(regex, log, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *file = g_match_info_fetch(match, 1);
        gboolean own = g_str_equal(file, file_name ? file_name : "kernel.cl");
        g_autofree char *message = g_match_info_fetch(match, own ? 4 : 0);
        GscProblem *problem = gsc_problems_add(self, GSC_TONE_BAD, _("Compile error"), message);
        problem->lines[0] = own ? fetch_number(match, 2) : 0;
        problem->columns[0] = own ? fetch_number(match, 3) : 0;
    }
}

static void add_bad_source(GPtrArray *self, const GscExperiment *program, const char *log)
{
    g_autoptr(GscPaste) paste = gsc_paste_diagnose(program->source, log);
    guint first = self->len;
    if (paste && paste->message && !paste->option)
        gsc_problems_add(self, GSC_TONE_DOUBTFUL, _("Not a kernel yet"), paste->message);
    else if (log)
        add_log(self, log, program->file_name);
    else
        gsc_problems_add(self, GSC_TONE_NEUTRAL, _("Paste or type an OpenCL C kernel"),
                         _("It is checked as you type, and gets arguments that fit."));
    if (self->len == first)
        gsc_problems_add(self, GSC_TONE_BAD, _("Compile error"), log);
    GscProblem *problem = g_ptr_array_index(self, first);
    if (paste && paste->option)
        problem->repair = g_strdup(paste->message);
    if (paste && paste->action)
        add_offer(problem, paste->action, paste->source, paste->option, FALSE);
}

void gsc_problems_add_failure(GPtrArray *self, const GscExperiment *program, const GError *error)
{
    if (!error || g_error_matches(error, GSC_ERROR, GSC_ERROR_COMPILE))
        add_bad_source(self, program, error ? error->message : NULL);
    else if (g_error_matches(error, GSC_ERROR, GSC_ERROR_INPUT))
        gsc_problems_add(self, GSC_TONE_BAD, _("Cannot run"), error->message);
    else
        gsc_problems_add(self, GSC_TONE_DOUBTFUL, _("Not checked"),
                         error->domain == GSC_ERROR ? error->message : _("The check was stopped."));
}

void gsc_problems_add_finding(GPtrArray *self, const GscFinding *finding)
{
    GscProblem *problem = gsc_problems_add(
        self, GSC_TONE_BAD, gsc_finding_kind_get_title(finding->kind), finding->message);
    memcpy(problem->lines, finding->lines, sizeof problem->lines);
    memcpy(problem->columns, finding->columns, sizeof problem->columns);
    problem->repair = g_strdup(finding->repair);
}

static void add_wrong_answer(GPtrArray *self, const GscSeries *series)
{
    const GscTrace *trace = series->witness ? series->witness : series->first;
    g_auto(GscHeadline) headline = gsc_headline_new(series->experiment, trace);
    g_autofree char *engine = gsc_trace_describe_engine(trace);
    g_autofree char *message =
        g_strdup_printf("%s: %s, %s.", engine, headline.figure, headline.detail);
    gsc_problems_add(self, GSC_TONE_BAD, _("Wrong answer"), message);
}

static void add_notes(GPtrArray *self, char **notes, guint count)
{
    for (guint i = 0; i < count; i++)
        gsc_problems_add(self, GSC_TONE_NEUTRAL, NULL, notes[i]);
}

void gsc_problems_add_check(GPtrArray *self, const GscSeries *series)
{
    const GscTrace *checked = series->first;
    for (guint i = 0; i < checked->findings->len; i++)
        gsc_problems_add_finding(self, g_ptr_array_index(checked->findings, i));
    if (series->verdict.answer == GSC_ANSWER_WRONG)
        add_wrong_answer(self, series);
    GscSoundness soundness = gsc_soundness_judge(checked);
    g_autofree char *unreached = gsc_soundness_describe_unreached(checked);
    if (soundness == GSC_SOUNDNESS_CLEAN)
        gsc_problems_add(self, self->len > 0 ? GSC_TONE_NEUTRAL : GSC_TONE_GOOD,
                         gsc_soundness_get_title(checked),
                         _("That speaks of these inputs and sizes only."));
    else if (soundness == GSC_SOUNDNESS_OPEN)
        gsc_problems_add(self, GSC_TONE_DOUBTFUL, gsc_soundness_get_title(checked), unreached);
    else
        add_notes(self, &unreached, unreached != NULL);
    if (series->experiment->notes)
        add_notes(self, series->experiment->notes, g_strv_length(series->experiment->notes));
    add_notes(self, (char **)checked->notes->pdata, checked->notes->len);
}

void gsc_problems_explain(GPtrArray *self, const GscWhy *why)
{
    for (guint i = 0; i < self->len; i++) {
        GscProblem *problem = g_ptr_array_index(self, i);
        if (g_strcmp0(problem->title, _("Wrong answer")) != 0)
            continue;
        g_autofree char *before = problem->message;
        problem->message = g_strjoin(" ", before, why->message, NULL);
        for (guint l = 0; l < MIN(why->lines->len, G_N_ELEMENTS(problem->lines)); l++)
            problem->lines[l] = g_array_index(why->lines, guint, l);
    }
}

/* One edit that mends several findings is shown under the first. */
void gsc_problems_add_fixes(GPtrArray *self, GPtrArray *fixes)
{
    g_autoptr(GHashTable) shown = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < fixes->len; i++) {
        const GscFix *fix = g_ptr_array_index(fixes, i);
        if (g_hash_table_add(shown, fix->source))
            add_offer(g_ptr_array_index(self, fix->finding), fix->title, fix->source, NULL, TRUE);
    }
}
