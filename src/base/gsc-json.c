#include "base/gsc-json.h"

#include "base/gsc-error.h"

#include <glib/gi18n.h>
#include <math.h>

#define VALUES_PER_LINE 16
#define MAX_DEPTH 32
#define MAX_NODES 4000000u
#define MAX_DIGITS 18

GscJson gsc_json_new(void)
{
    return (GscJson){g_string_new("{"), 1, 0, TRUE};
}

char *gsc_json_finish(GscJson *self)
{
    gsc_json_close(self, '}');
    return g_string_free(g_string_append_c(self->text, '\n'), FALSE);
}

static void break_line(GscJson *self)
{
    g_string_append_printf(self->text, "\n%*s", 2 * (int)self->depth, "");
}

static void append_string(GscJson *self, const char *value)
{
    g_autofree char *valid = g_utf8_make_valid(value, -1);
    g_string_append_c(self->text, '"');
    for (const char *c = valid; *c; c++) {
        if (*c == '"' || *c == '\\' || *c == '\t' || *c == '\n')
            g_string_append_printf(self->text, "\\%c", *c == '\t' ? 't' : *c == '\n' ? 'n' : *c);
        else if (g_ascii_iscntrl(*c))
            g_string_append_printf(self->text, "\\u%04x", (guint)*c);
        else
            g_string_append_c(self->text, *c);
    }
    g_string_append_c(self->text, '"');
}

static void put(GscJson *self, const char *key, const char *text, gboolean quoted)
{
    if (!self->is_first)
        g_string_append(self->text, self->flat_depth > 0 ? ", " : ",");
    if (self->flat_depth == 0)
        break_line(self);
    if (key) {
        append_string(self, key);
        g_string_append(self->text, ": ");
    }
    g_string_append(self->text, quoted ? "\"" : "");
    g_string_append(self->text, text);
    g_string_append(self->text, quoted ? "\"" : "");
    self->is_first = FALSE;
}

void gsc_json_open(GscJson *self, const char *key, char bracket)
{
    put(self, key, (char[]){bracket, '\0'}, FALSE);
    self->depth++;
    self->is_first = TRUE;
}

void gsc_json_open_flat(GscJson *self, const char *key, char bracket)
{
    gsc_json_open(self, key, bracket);
    self->flat_depth = self->flat_depth > 0 ? self->flat_depth : self->depth;
}

void gsc_json_close(GscJson *self, char bracket)
{
    self->depth--;
    if (self->flat_depth == 0 && !self->is_first)
        break_line(self);
    g_string_append_c(self->text, bracket);
    self->flat_depth = self->flat_depth > self->depth ? 0 : self->flat_depth;
    self->is_first = FALSE;
}

void gsc_json_string(GscJson *self, const char *key, const char *value)
{
    if (!value)
        return;
    put(self, key, "", FALSE);
    append_string(self, value);
}

void gsc_json_null(GscJson *self, const char *key)
{
    put(self, key, "null", FALSE);
}

void gsc_json_boolean(GscJson *self, const char *key, gboolean value)
{
    put(self, key, value ? "true" : "false", FALSE);
}

static gboolean needs_quotes(const GscJson *self, GscType type, double value)
{
    if (self->bare_numbers)
        return !isfinite(value);
    return !isfinite(value) || (value == 0 && signbit(value)) ||
           (!gsc_type_is_float(type) && fabs(value) >= 0x1p53);
}

void gsc_json_count(GscJson *self, const char *key, guint64 value)
{
    put(self, key, gsc_array_format(&(GscArray){GSC_TYPE_ULONG, 1, &value}, 0).text,
        needs_quotes(self, GSC_TYPE_ULONG, (double)value));
}

void gsc_json_number(GscJson *self, const char *key, GscType type, double value)
{
    put(self, key, gsc_number_format(type, value).text, needs_quotes(self, type, value));
}

void gsc_json_values(GscJson *self, const char *key, const GscArray *values)
{
    gsc_json_open_flat(self, key, '[');
    for (gsize i = 0; i < values->length; i++) {
        if (values->length > VALUES_PER_LINE && i % VALUES_PER_LINE == 0) {
            g_string_append(self->text, i > 0 ? "," : "");
            break_line(self);
            self->is_first = TRUE;
        }
        put(self, NULL, gsc_array_format(values, i).text,
            needs_quotes(self, values->type, gsc_array_get(values, i)));
    }
    gsc_json_close(self, ']');
}

void gsc_json_sizes(GscJson *self, const char *key, const gsize *sizes, guint count)
{
    gsc_json_open_flat(self, key, '[');
    for (guint i = 0; i < count; i++)
        gsc_json_count(self, NULL, sizes[i]);
    gsc_json_close(self, ']');
}

/* The UTF-16 unit of the \uXXXX at `at`, or 0. */
static guint read_unit(const char *at)
{
    guint unit = 0;
    if (at[0] != '\\' || at[1] != 'u')
        return 0;
    for (guint i = 2; i < 6; i++) {
        if (!g_ascii_isxdigit(at[i]))
            return 0;
        unit = unit * 16 + (guint)g_ascii_xdigit_value(at[i]);
    }
    return unit;
}

/* The closing quote of the string that opens at `at`, or what is wrong in it. */
static const char *skip_string(const char *at)
{
    for (at++; *at && *at != '"' && *at != '\n'; at++) {
        if (*at != '\\')
            continue;
        guint unit = read_unit(at);
        if (unit >> 10 == 0xD800 >> 10 && read_unit(at + 6) >> 10 == 0xDC00 >> 10)
            at += 11;
        else if ((unit != 0 && unit >> 11 != 0xD800 >> 11) ||
                 (at[1] && strchr("\"\\/bfnrt", at[1])))
            at++;
        else
            break;
    }
    return at;
}

/* json-glib takes more than JSON, wraps long integers, and aborts on deep nesting or half a
 * surrogate pair. So the text is looked over first. */
static gboolean screen(const char *text, GError **error)
{
    guint line = 1, nodes = 0;
    int depth = 0;
    for (const char *at = text; *at; at++) {
        line += *at == '\n';
        nodes += *at == ',';
        depth += (*at == '[' || *at == '{') - (*at == ']' || *at == '}');
        gsize length = strspn(at, "0123456789+-.eE");
        if (length > MAX_DIGITS && strspn(at, "-0123456789") == length)
            return gsc_fail(error, GSC_ERROR_INPUT, _("Line %u: %s"), line,
                            _("An integer this long must be written in quotes."));
        if (nodes > MAX_NODES)
            return gsc_fail(error, GSC_ERROR_INPUT,
                            _("There are more numbers than the limit of %zu."), (gsize)MAX_NODES);
        gboolean is_string = *at == '"';
        at = is_string ? skip_string(at) : at + MAX(length, 1) - 1;
        if (depth > MAX_DEPTH ||
            (is_string ? *at != '"' : length == 0 && !strchr("{}[],: \t\r\ntrufalsn", *at)))
            return gsc_fail(error, GSC_ERROR_INPUT, _("Line %u: %s"), line,
                            _("This is not valid JSON."));
    }
    return TRUE;
}

JsonNode *gsc_json_parse(const char *text, GError **error)
{
    if (!screen(text, error))
        return NULL;
    g_autoptr(JsonParser) parser = json_parser_new();
    g_autoptr(GError) cause = NULL;
    if (json_parser_load_from_data(parser, text, -1, &cause) && json_parser_get_root(parser))
        return json_node_ref(json_parser_get_root(parser));
    /* The parser's own message starts with "<data>:LINE:". */
    guint64 line =
        cause ? g_ascii_strtoull(cause->message + strcspn(cause->message, "0123456789"), NULL, 10)
              : 1;
    gsc_fail(error, GSC_ERROR_INPUT, _("Line %u: %s"), (guint)MAX(line, 1),
             _("This is not valid JSON."));
    return NULL;
}
