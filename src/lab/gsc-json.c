#include "lab/gsc-json.h"

#include <math.h>

static void append_quoted(GString *json, const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_string_append_c(json, '"');
    for (const char *c = valid; *c; c++) {
        if (*c == '"' || *c == '\\')
            g_string_append_c(g_string_append_c(json, '\\'), *c);
        else if (*c == '\n')
            g_string_append(json, "\\n");
        else if (g_ascii_iscntrl(*c))
            g_string_append_printf(json, "\\u%04x", *c);
        else
            g_string_append_c(json, *c);
    }
    g_string_append_c(json, '"');
}

static GString *begin_value(GString *json, const char *key)
{
    char last = json->str[json->len - 1];
    if (last != '{' && last != '[')
        g_string_append(json, ", ");
    if (key) {
        append_quoted(json, key);
        g_string_append(json, ": ");
    }
    return json;
}

GString *gsc_json_new(void)
{
    return g_string_new("{");
}

char *gsc_json_finish(GString *json)
{
    return g_string_free(g_string_append(json, "}\n"), FALSE);
}

void gsc_json_begin_object(GString *json, const char *key)
{
    g_string_append(begin_value(json, key), "{");
}

void gsc_json_end_object(GString *json)
{
    g_string_append_c(json, '}');
}

void gsc_json_begin_list(GString *json, const char *key)
{
    g_string_append(begin_value(json, key), "[");
}

void gsc_json_end_list(GString *json)
{
    g_string_append_c(json, ']');
}

void gsc_json_add_string(GString *json, const char *key, const char *text)
{
    if (text)
        append_quoted(begin_value(json, key), text);
    else
        g_string_append(begin_value(json, key), "null");
}

void gsc_json_add_boolean(GString *json, const char *key, gboolean value)
{
    g_string_append(begin_value(json, key), value ? "true" : "false");
}

static void add_digits(GString *json, const char *key, double value, GscNumberText number)
{
    if (isfinite(value))
        g_string_append(begin_value(json, key), number.text);
    else
        gsc_json_add_string(json, key, number.text);
}

void gsc_json_add_number(GString *json, const char *key, double value)
{
    add_digits(json, key, value, gsc_number_format(GSC_TYPE_DOUBLE, value));
}

void gsc_json_add_unsigned(GString *json, const char *key, guint64 value)
{
    g_string_append_printf(begin_value(json, key), "%" G_GUINT64_FORMAT, value);
}

void gsc_json_add_array(GString *json, const char *key, const GscArray *values)
{
    gsc_json_begin_list(json, key);
    for (gsize i = 0; values && i < values->length; i++)
        add_digits(json, NULL, gsc_array_get(values, i), gsc_array_format(values, i));
    gsc_json_end_list(json);
}

void gsc_json_add_strings(GString *json, const char *key, const char *const *texts)
{
    gsc_json_begin_list(json, key);
    for (; texts && *texts; texts++)
        gsc_json_add_string(json, NULL, *texts);
    gsc_json_end_list(json);
}
