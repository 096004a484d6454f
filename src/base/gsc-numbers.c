/* Single numbers. Lists and tables of them are in gsc-number-table.c. */
#include "base/gsc-numbers.h"

#include "base/gsc-error.h"
#include "base/gsc-text.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <math.h>

static gboolean read_double(const char *text, double *value)
{
    char *end = NULL;
    *value = g_ascii_strtod(text, &end);
    return end != text && !g_ascii_isspace(*text) &&
           (*end == '\0' || (g_ascii_tolower(*end) == 'f' && end[1] == '\0' && isfinite(*value)));
}

gboolean gsc_number_is_valid(const char *text)
{
    double value = 0;
    return read_double(text, &value);
}

static gboolean store_integer(const char *text, double value, GscArray *values, gsize index)
{
    gboolean negative = *text == '-';
    const char *digits = text + (negative || *text == '+');
    char *end = NULL;
    errno = 0;
    guint64 magnitude =
        g_ascii_strtoull(digits, &end, g_ascii_strncasecmp(digits, "0x", 2) ? 10 : 16);
    if (errno != 0)
        return FALSE;
    if (*end == '.')
        end += 1 + strspn(end + 1, "0");
    if (*end != '\0') {
        /* Such as 1e6. Past 2^53 a spreadsheet has dropped digits to write it so. */
        if (value != trunc(value) || fabs(value) > 0x1p53)
            return FALSE;
        magnitude = (guint64)fabs(value);
    }
    gboolean is_signed = gsc_type_is_signed(values->type);
    guint64 largest = G_MAXUINT64 >> (64 - 8 * gsc_type_get_size(values->type) + is_signed);
    if (magnitude > (!negative ? largest : is_signed ? largest + 1 : 0))
        return FALSE;
    gsc_array_set_bits(values, index, negative ? 0 - magnitude : magnitude);
    return TRUE;
}

static gboolean store_float(const char *text, double value, GscArray *values, gsize index)
{
    gsc_array_set(values, index, value);
    return !isinf(gsc_array_get(values, index)) || !strpbrk(text, "0123456789");
}

gboolean gsc_number_parse(const char *text, GscArray *values, gsize index, GError **error)
{
    double value = 0;
    gboolean valid = read_double(text, &value);
    if (valid &&
        (gsc_type_is_float(values->type) ? store_float : store_integer)(text, value, values, index))
        return TRUE;
    g_autofree char *shown = gsc_text_excerpt(text);
    if (!valid)
        return gsc_fail(error, GSC_ERROR_INPUT, _("“%s” is not a number."), shown);
    return gsc_fail(error, GSC_ERROR_INPUT, _("The type %s cannot hold “%s”."),
                    gsc_type_get_name(values->type), shown);
}

char *gsc_numbers_format(const GscArray *values, gsize first, gsize count)
{
    GString *text = g_string_new(NULL);
    for (gsize i = 0; i < count; i++) {
        if (i > 0)
            g_string_append_c(text, ' ');
        g_string_append(text, gsc_array_format(values, first + i).text);
    }
    return g_string_free(text, FALSE);
}
