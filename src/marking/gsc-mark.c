#include "marking/gsc-mark.h"

#include "core/gsc-numbers.h"

#include <glib/gi18n.h>

#define SHOWN_VALUES 10

static const struct {
    const char *name, *title;
} kinds[GSC_N_MARK_KINDS] = {
    [GSC_MARK_PASS] = {"pass", N_("Passed")},
    [GSC_MARK_WRONG] = {"wrong-answer", N_("Wrong answer")},
    [GSC_MARK_FINDING] = {"finding"},
    [GSC_MARK_UNFINISHED] = {"unfinished", N_("Never finished")},
    [GSC_MARK_COMPILE] = {"compile-error", N_("Does not compile")},
    [GSC_MARK_SIGNATURE] = {"wrong-signature", N_("Wrong signature")},
    [GSC_MARK_UNREADABLE] = {"unreadable", N_("Could not be read")},
};

GscMark *gsc_mark_new(void)
{
    GscMark *self = g_new0(GscMark, 1);
    self->lines = g_array_new(FALSE, FALSE, sizeof(guint));
    self->notes = g_ptr_array_new_with_free_func(g_free);
    return self;
}

void gsc_mark_free(GscMark *self)
{
    g_free(self->reason);
    g_free(self->log);
    g_array_unref(self->lines);
    g_ptr_array_unref(self->notes);
    gsc_case_clear(&self->failed);
    g_clear_pointer(&self->trace, gsc_trace_unref);
    g_free(self);
}

void gsc_mark_set(GscMark *self, GscMarkKind kind, char *reason)
{
    self->kind = kind;
    g_free(self->reason);
    self->reason = g_strdelimit(reason, "\n", ' ');
}

void gsc_mark_add_line(GscMark *self, guint line)
{
    guint place = 0;
    while (place < self->lines->len && g_array_index(self->lines, guint, place) < line)
        place++;
    if (line > 0 && (place == self->lines->len || g_array_index(self->lines, guint, place) > line))
        g_array_insert_val(self->lines, place, line);
}

const char *gsc_mark_kind_get_name(GscMarkKind kind)
{
    return kinds[kind].name;
}

const char *gsc_mark_get_title(const GscMark *self)
{
    if (self->kind != GSC_MARK_FINDING)
        return _(kinds[self->kind].title);
    const GscFinding *first = g_ptr_array_index(self->trace->findings, 0);
    return gsc_finding_kind_get_title(first->kind);
}

char *gsc_mark_format_values(const GscArray *values)
{
    g_autofree char *front = gsc_numbers_format(values, 0, MIN(values->length, SHOWN_VALUES));
    return values->length > SHOWN_VALUES ? g_strdup_printf("%s … (%zu)", front, values->length)
                                         : g_steal_pointer(&front);
}

char *gsc_mark_describe_case(const GscMark *self)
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
            g_autofree char *values = gsc_mark_format_values(buffer->fill.values);
            g_string_append_printf(text, "\n%s = %s", buffer->name, values);
        }
    }
    return g_string_free(text, FALSE);
}
