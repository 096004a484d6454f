#include "marking/gsc-grade.h"

#include "base/gsc-numbers.h"

#include <glib/gi18n.h>

#define SHOWN_VALUES 10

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
    return self;
}

void gsc_grade_free(GscGrade *self)
{
    g_free(self->reason);
    g_free(self->log);
    g_array_unref(self->lines);
    g_ptr_array_unref(self->notes);
    gsc_case_clear(&self->failed);
    g_clear_pointer(&self->trace, gsc_trace_unref);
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

const char *gsc_grade_get_title(const GscGrade *self)
{
    if (self->kind != GSC_GRADE_FINDING)
        return _(kinds[self->kind].title);
    const GscFinding *first = g_ptr_array_index(self->trace->findings, 0);
    return gsc_finding_kind_get_title(first->kind);
}

char *gsc_grade_format_values(const GscArray *values)
{
    g_autofree char *front = gsc_numbers_format(values, 0, MIN(values->length, SHOWN_VALUES));
    return values->length > SHOWN_VALUES ? g_strdup_printf("%s … (%zu)", front, values->length)
                                         : g_steal_pointer(&front);
}

char *gsc_grade_describe_case(const GscGrade *self)
{
    const GscCase *failed = &self->failed;
    if (!failed->experiment)
        return NULL;
    GString *text = g_string_new(NULL);
    g_autofree char *schedule = gsc_schedule_describe(self->schedule);
    g_string_printf(text, _("Smallest failing case: n = %zu, in groups of %zu."), failed->sizes.n,
                    failed->sizes.group);
    g_string_append_printf(text, "\n%s", schedule);
    for (guint i = 0; i < failed->experiment->buffers->len; i++) {
        const GscBuffer *buffer = gsc_experiment_get_buffer(failed->experiment, i);
        if (gsc_buffer_is_input(buffer)) {
            g_autofree char *values = gsc_grade_format_values(buffer->fill.values);
            g_string_append_printf(text, "\n%s = %s", buffer->name, values);
        }
    }
    return g_string_free(text, FALSE);
}
