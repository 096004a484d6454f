#include "model/gsc-contents.h"

#include "base/gsc-error.h"
#include "base/gsc-numbers.h"

#include <glib/gi18n.h>
#include <math.h>

static gboolean parse_generator(GscPlanBuffer *buffer, const char *text, GError **error)
{
    gboolean is_ramp = g_str_has_prefix(text, "ramp");
    g_autoptr(GscArray) settings =
        gsc_numbers_parse(text + strcspn(text, " "), GSC_TYPE_DOUBLE, NULL);
    const double *number = settings ? settings->data : NULL;
    gboolean has_seed = number && !is_ramp && settings->length == 3;
    if (!number || settings->length != 2u + has_seed || !isfinite(number[0] + number[1]) ||
        (has_seed && !(number[2] >= 0 && number[2] <= 0x1p53)))
        return gsc_fail(error, GSC_ERROR_INPUT,
                        _("Write “ramp START STEP” or “random LOW HIGH”, with numbers."));
    gsc_plan_buffer_set_fill(
        buffer, is_ramp ? gsc_fill_ramp(number[0], number[1])
                        : gsc_fill_random(number[0], number[1], has_seed ? (guint64)number[2] : 1));
    return TRUE;
}

gboolean gsc_contents_parse(GscPlanBuffer *buffer, const char *text, GError **error)
{
    if (g_regex_match_simple("^(ramp|random)( +[^( ]|$)", text, G_REGEX_RAW, 0))
        return parse_generator(buffer, text, error);
    g_autoptr(GscArray) numbers = gsc_numbers_parse(text, GSC_TYPE_DOUBLE, NULL);
    /* No formula has a comma outside its brackets. */
    gboolean is_list = numbers || (strpbrk(text, ",;") && !strchr(text, '('));
    g_autoptr(GscArray) values = is_list ? gsc_numbers_parse(text, buffer->type, error) : NULL;
    if (is_list && !values)
        return FALSE;
    gsc_plan_buffer_set_fill(buffer, values ? gsc_fill_values(values) : gsc_fill_unset());
    if (!is_list && !g_str_equal(text, "unset"))
        buffer->contents = g_strdup(text);
    return TRUE;
}

char *gsc_contents_format(const GscPlanBuffer *buffer)
{
    const GscFill *fill = &buffer->fill;
    if (buffer->contents || fill->kind == GSC_FILL_UNSET)
        return g_strdup(buffer->contents ? buffer->contents : "unset");
    if (fill->kind == GSC_FILL_VALUES)
        return gsc_numbers_format(fill->values, 0, fill->values->length);
    if (fill->kind == GSC_FILL_RAMP)
        return g_strdup_printf("ramp %s %s", gsc_number_format(GSC_TYPE_DOUBLE, fill->start).text,
                               gsc_number_format(GSC_TYPE_DOUBLE, fill->step).text);
    return g_strdup_printf("random %s %s %" G_GUINT64_FORMAT,
                           gsc_number_format(GSC_TYPE_DOUBLE, fill->low).text,
                           gsc_number_format(GSC_TYPE_DOUBLE, fill->high).text, fill->seed);
}
