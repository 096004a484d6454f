#include "analysis/flow/gsc-cause.h"

static char *capitalise(const char *text)
{
    char first[8] = "";
    g_unichar_to_utf8(g_unichar_totitle(g_utf8_get_char(text)), first);
    return g_strconcat(first, g_utf8_next_char(text), NULL);
}

GscWhy *gsc_why_make(GscCause cause, guint32 focus, guint line, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    GscWhy *self = g_new(GscWhy, 1);
    *self = (GscWhy){cause,
                     g_array_new(FALSE, FALSE, sizeof(guint)),
                     g_array_new(FALSE, FALSE, sizeof(guint)),
                     0,
                     capitalise(message),
                     focus};
    gsc_why_add_line(self, line);
    return self;
}

void gsc_why_free(GscWhy *self)
{
    g_array_unref(self->lines);
    g_array_unref(self->elements);
    g_free(self->message);
    g_free(self);
}

void gsc_why_add_line(GscWhy *self, guint line)
{
    for (guint i = 0; i < self->lines->len; i++) {
        if (g_array_index(self->lines, guint, i) == line)
            return;
    }
    g_array_append_vals(self->lines, &line, line > 0);
}

void gsc_why_add_sentence(GscWhy *self, char *sentence)
{
    g_autofree char *before = self->message;
    g_autofree char *after = capitalise(sentence);
    self->message = g_strjoin(" ", before, after, NULL);
    g_free(sentence);
}

const char *gsc_cause_get_name(GscCause cause)
{
    static const char *const names[] = {
        [GSC_CAUSE_UNKNOWN] = "unknown",       [GSC_CAUSE_LOST_UPDATE] = "lost-update",
        [GSC_CAUSE_EARLY_READ] = "early-read", [GSC_CAUSE_DROPPED] = "dropped",
        [GSC_CAUSE_REPEATED] = "repeated",     [GSC_CAUSE_IDENTITY] = "identity",
        [GSC_CAUSE_OVERFLOW] = "overflow",     [GSC_CAUSE_ROUNDING] = "rounding",
    };
    return names[cause];
}
