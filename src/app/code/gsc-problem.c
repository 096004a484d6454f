#include "app/code/gsc-problem.h"

#include "base/gsc-error.h"

#include <glib/gi18n.h>

static void problem_free(gpointer data)
{
    GscProblem *self = data;
    g_free(self->title);
    g_free(self->message);
    g_free(self->repair);
    g_free(self);
}

GPtrArray *gsc_problems_new(void)
{
    return g_ptr_array_new_with_free_func(problem_free);
}

GscProblem *gsc_problems_add(GPtrArray *self, GscTone tone, const char *title, const char *message)
{
    GscProblem *problem = g_new(GscProblem, 1);
    *problem = (GscProblem){tone, .title = g_strdup(title), .message = g_strdup(message)};
    g_ptr_array_add(self, problem);
    return problem;
}

static guint fetch_number(const GMatchInfo *match, int group)
{
    g_autofree char *digits = g_match_info_fetch(match, group);
    return (guint)g_ascii_strtoull(digits, NULL, 10);
}

/* A name in capitals is usually a macro that the host program passes. */
static char *suggest_macro(const char *message)
{
    g_auto(GStrv) parts = g_regex_split_simple("undeclared identifier '(?!CL)([A-Z][A-Z0-9_]*)'$",
                                               message, G_REGEX_RAW, 0);
    return parts[0] && parts[1] ? g_strdup_printf("%s: -D %s=…", _("Build options"), parts[1])
                                : NULL;
}

/* An error in a header has no line in the editor, so it keeps its place in its text. */
static void add_log(GPtrArray *self, const char *log)
{
    g_autoptr(GRegex) regex = g_regex_new("^([^\\n:]+):(\\d{1,9}):(\\d{1,9}): error: (.*)$",
                                          G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(regex, log, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *file = g_match_info_fetch(match, 1);
        gboolean own = g_str_equal(file, "kernel.cl");
        g_autofree char *message = g_match_info_fetch(match, own ? 4 : 0);
        GscProblem *problem = gsc_problems_add(self, GSC_TONE_BAD, _("Compile error"), message);
        problem->lines[0] = own ? fetch_number(match, 2) : 0;
        problem->repair = suggest_macro(message);
        problem->column = own ? fetch_number(match, 3) : 0;
    }
}

void gsc_problems_add_error(GPtrArray *self, const GError *error)
{
    guint before = self->len;
    gboolean compiler = g_error_matches(error, GSC_ERROR, GSC_ERROR_COMPILE);
    if (compiler)
        add_log(self, error->message);
    if (self->len > before)
        return;
    if (compiler)
        gsc_problems_add(self, GSC_TONE_BAD, _("Compile error"), error->message);
    else if (g_error_matches(error, GSC_ERROR, GSC_ERROR_INPUT))
        gsc_problems_add(self, GSC_TONE_BAD, _("Cannot run"), error->message);
    else
        gsc_problems_add(self, GSC_TONE_DOUBTFUL, _("Not checked"), error->message);
}

void gsc_problems_add_check(GPtrArray *self, const GscTrace *checked)
{
    for (guint i = 0; i < checked->findings->len; i++) {
        const GscFinding *finding = g_ptr_array_index(checked->findings, i);
        GscProblem *problem = gsc_problems_add(
            self, GSC_TONE_BAD, gsc_finding_kind_get_title(finding->kind), finding->message);
        memcpy(problem->lines, finding->lines, sizeof problem->lines);
        problem->repair = g_strdup(finding->repair);
    }
    if (gsc_check_is_clean(checked))
        gsc_problems_add(self, GSC_TONE_GOOD, _("No race found"),
                         _("The simulator found no race and no other fault. That speaks of these "
                           "inputs and sizes only."));
    else if (checked->findings->len == 0)
        gsc_problems_add(self, GSC_TONE_DOUBTFUL, _("Not checked"), NULL);
    for (guint i = 0; i < checked->notes->len; i++)
        gsc_problems_add(self, GSC_TONE_NEUTRAL, NULL, g_ptr_array_index(checked->notes, i));
}
