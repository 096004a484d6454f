#include "marking/gsc-grade.h"

#include <glib/gi18n.h>
#include <math.h>

static const struct {
    const char *name, *title;
} kinds[GSC_N_GRADE_KINDS] = {
    [GSC_GRADE_PASS] = {"pass", N_("Passed")},
    [GSC_GRADE_WRONG] = {"wrong-answer", N_("Wrong answer")},
    [GSC_GRADE_FINDING] = {"finding"},
    [GSC_GRADE_UNFINISHED] = {"unfinished", N_("Never finished")},
    [GSC_GRADE_COMPILE] = {"compile-error", N_("Does not compile")},
    [GSC_GRADE_SIGNATURE] = {"wrong-signature", N_("Wrong signature")},
    [GSC_GRADE_UNREADABLE] = {"unreadable", N_("Could not be read")},
};

GscGrade *gsc_grade_new(void)
{
    GscGrade *self = g_new0(GscGrade, 1);
    self->lines = g_array_new(FALSE, FALSE, sizeof(guint));
    self->notes = g_ptr_array_new_with_free_func(g_free);
    self->criteria = g_array_new(FALSE, FALSE, sizeof(GscCriterion));
    return self;
}

void gsc_grade_free(GscGrade *self)
{
    g_free(self->reason);
    g_free(self->log);
    g_array_unref(self->lines);
    g_ptr_array_unref(self->notes);
    g_clear_pointer(&self->failure, gsc_failure_free);
    g_array_unref(self->criteria);
    g_free(self);
}

void gsc_grade_set(GscGrade *self, GscGradeKind kind, char *reason)
{
    self->kind = kind;
    g_free(self->reason);
    self->reason = g_strdelimit(reason, "\n", ' ');
}

void gsc_grade_add_line(GscGrade *self, guint line)
{
    guint place = 0;
    while (place < self->lines->len && g_array_index(self->lines, guint, place) < line)
        place++;
    if (line > 0 && (place == self->lines->len || g_array_index(self->lines, guint, place) > line))
        g_array_insert_val(self->lines, place, line);
}

const char *gsc_grade_kind_get_name(GscGradeKind kind)
{
    return kinds[kind].name;
}

double gsc_grade_get_score(const GscGrade *self)
{
    double earned = self->weight, all = self->weight;
    for (guint i = 0; i < self->criteria->len; i++) {
        const GscCriterion *criterion = &g_array_index(self->criteria, GscCriterion, i);
        earned += gsc_criterion_is_met(criterion) ? criterion->weight : 0;
        all += criterion->weight;
    }
    return self->kind != GSC_GRADE_PASS ? 0 : all > 0 ? round(1000 * earned / all) / 10 : 100;
}

GscTrace *gsc_grade_get_trace(const GscGrade *self)
{
    return self->failure ? self->failure->trace : NULL;
}

char *gsc_grade_make_title(const GscGrade *self)
{
    if (self->kind == GSC_GRADE_PASS && self->criteria->len > 0)
        return g_strdup_printf(_("Passed, with %g of 100"), gsc_grade_get_score(self));
    if (self->kind != GSC_GRADE_FINDING)
        return g_strdup(_(kinds[self->kind].title));
    const GscFinding *first = g_ptr_array_index(self->failure->trace->findings, 0);
    return g_strdup(gsc_finding_kind_get_title(first->kind));
}

char *gsc_grade_describe_case(const GscGrade *self)
{
    const GscFailure *failure = self->failure;
    return failure ? gsc_case_describe(failure->at, failure->experiment, failure->schedule) : NULL;
}
