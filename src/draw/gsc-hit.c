#include "draw/gsc-hit.h"

#include <glib/gi18n.h>

GscHit gsc_hit_new(GscRect rect, GscRole role, int pass)
{
    return (GscHit){.rect = rect,
                    .role = role,
                    .pass = pass,
                    .level = GSC_NONE,
                    .group = GSC_NONE,
                    .item = GSC_NONE,
                    .buffer = GSC_NONE,
                    .index = GSC_NONE,
                    .row = GSC_NONE,
                    .column = GSC_NONE,
                    .count = 1};
}

void gsc_hit_set_value(GscHit *self, GscType type, double value)
{
    self->type = type;
    self->value = value;
    self->has_value = TRUE;
}

void gsc_hit_set_expected(GscHit *self, double expected)
{
    self->expected = expected;
    self->has_expected = TRUE;
}

static void add_part(GString *text, const char *format, gint64 number)
{
    if (number == GSC_NONE)
        return;
    if (text->len > 0)
        g_string_append(text, " · ");
    g_string_append_printf(text, format, (long)number);
}

char *gsc_hit_describe_place(const GscHit *self)
{
    GString *text = g_string_new(NULL);
    if (self->name && self->row == GSC_NONE)
        g_string_printf(text, "%s[%ld]", self->name, (long)self->index);
    add_part(text, _("row %ld"), self->row);
    add_part(text, _("column %ld"), self->column);
    add_part(text, _("launch %ld"), self->pass == GSC_NONE ? GSC_NONE : self->pass + 1);
    add_part(text, _("group %ld"), self->group);
    add_part(text, _("item %ld"), self->item);
    add_part(text, _("level %ld"), self->level);
    if (self->count > 1)
        add_part(text, _("first of %ld drawn as one"), (gint64)self->count);
    return g_string_free(text, FALSE);
}

char *gsc_hit_describe_value(const GscHit *self)
{
    GscNumberText value = gsc_number_format(self->type, self->value);
    if (!self->has_value)
        return g_strdup(_("not recorded"));
    if (self->has_seen)
        return g_strdup_printf(_("read %s, stored %s"),
                               gsc_number_format(self->type, self->seen).text, value.text);
    if (self->role == GSC_ROLE_UPDATE)
        return g_strdup_printf(_("stored %s"), value.text);
    if (self->role == GSC_ROLE_START)
        return g_strdup_printf(_("started as number %s"), value.text);
    return g_strdup(value.text);
}

char *gsc_hit_describe_kind(const GscHit *self)
{
    const char *mark = "";
    switch (self->mark) {
    case GSC_HIT_WRONG:
        mark = _("wrong");
        break;
    case GSC_HIT_LOST:
        mark = _("lost");
        break;
    case GSC_HIT_TIED:
        mark = _("same update as another: only one of them counted");
        break;
    case GSC_HIT_GAVE_UP:
        mark = _("gave up waiting");
        break;
    case GSC_HIT_NONE:
        return g_strdup("");
    }
    if (self->count == 1)
        return g_strdup(mark);
    /* Translators: as in "3 of 16: lost". */
    return g_strdup_printf(_("%zu of %zu: %s"), self->n_marked, self->count, mark);
}

char *gsc_hit_describe(const GscHit *self)
{
    g_autofree char *place = gsc_hit_describe_place(self);
    g_autofree char *value = gsc_hit_describe_value(self);
    g_autofree char *mark = gsc_hit_describe_kind(self);
    GString *text = g_string_new(place);
    g_string_append_printf(text, "\n%s", value);
    if (self->has_expected) {
        g_string_append(text, " · ");
        g_string_append_printf(text, _("expected %s"),
                               gsc_number_format(self->type, self->expected).text);
    }
    if (*mark)
        g_string_append_printf(text, "\n%s", mark);
    return g_string_free(text, FALSE);
}
