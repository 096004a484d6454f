#include "model/gsc-source.h"

#include "base/gsc-error.h"
#include "model/gsc-limits.h"

#include <glib/gi18n.h>

/* The end of the comment, string or character constant at `at`; `at` itself if none starts there.
 */
static const char *skip_free_text(const char *at)
{
    if (at[0] == '/' && at[1] == '*') {
        const char *end = strstr(at + 2, "*/");
        return end ? end + 2 : at + strlen(at);
    }
    gboolean comment = at[0] == '/' && at[1] == '/';
    if (!comment && *at != '"' && *at != '\'')
        return at;
    const char *c = at + 1;
    for (; *c && *c != '\n'; c++) {
        if (*c == '\\' && c[1])
            c++;
        else if (!comment && *c == *at)
            return c + 1;
    }
    return c;
}

/* What was typed before a web page or a word processor dressed it up, or NULL. */
static const char *get_plain_form(gunichar c)
{
    if (c >= 0x2018 && c <= 0x201B)
        return "'";
    if (c >= 0x201C && c <= 0x201F)
        return "\"";
    if ((c >= 0x2010 && c <= 0x2015) || c == 0x2212)
        return "-";
    return c == 0xD7 || c == 0x2217 ? "*" : c == 0x2264 ? "<=" : c == 0x2265 ? ">=" : NULL;
}

static gboolean refuse(const char *source, const char *name, const char *at, GError **error)
{
    guint line = 1;
    const char *start = source;
    for (const char *c = source; c < at; c++) {
        if (*c == '\n') {
            line++;
            start = c + 1;
        }
    }
    gunichar c = g_utf8_get_char(at);
    g_autofree char *shown = g_strndup(at, (gsize)(g_utf8_next_char(at) - at));
    const char *plain = get_plain_form(c);
    g_autofree char *message =
        g_unichar_isspace(c)
            ? g_strdup_printf(
                  _("This is a non-breaking or other special space (U+%04X), as web pages "
                    "use. Replace it with a plain space."),
                  c)
        : plain
            ? g_strdup_printf(_("The character %s (U+%04X) is not OpenCL C. Replace it with %s"),
                              shown, c, plain)
        : g_unichar_isgraph(c)
            ? g_strdup_printf(_("The character %s (U+%04X) is not OpenCL C."), shown, c)
            : g_strdup_printf(_("There is an invisible character here (U+%04X). Delete it."), c);
    return gsc_fail(error, GSC_ERROR_COMPILE, "%s:%u:%ld: error: %s", name ? name : "kernel.cl",
                    line, g_utf8_strlen(start, at - start) + 1, message);
}

gboolean gsc_source_check(const char *source, const char *name, GError **error)
{
    if (strlen(source) > GSC_MAX_SOURCE_BYTES)
        return gsc_fail(error, GSC_ERROR_INPUT, _("The source is longer than the limit of 1 MiB."));
    g_autofree char *text = g_utf8_make_valid(source, -1);
    for (const char *at = g_str_has_prefix(text, "\uFEFF") ? text + 3 : text; *at;) {
        const char *end = skip_free_text(at);
        if (end == at && (guchar)*at >= 0x80 && !g_unichar_isalnum(g_utf8_get_char(at)))
            return refuse(text, name, at, error);
        at = end == at ? g_utf8_next_char(at) : end;
    }
    return TRUE;
}

char *gsc_source_make_plain(const char *source)
{
    GString *plain = g_string_new(NULL);
    for (const char *at = source, *end; *at; at = end) {
        end = skip_free_text(at);
        const char *form = NULL;
        if (end == at) {
            gunichar c = g_utf8_get_char(at);
            end = g_utf8_next_char(at);
            form = c < 0x80                                ? NULL
                   : g_unichar_isspace(c)                  ? " "
                   : g_unichar_type(c) == G_UNICODE_FORMAT ? ""
                                                           : get_plain_form(c);
        }
        g_string_append_len(plain, form ? form : at, form ? -1 : end - at);
    }
    return g_string_free(plain, FALSE);
}

static gboolean is_line_mark(const char *at)
{
    if (*at != '#')
        return FALSE;
    at += 1 + strspn(at + 1, " \t");
    return g_ascii_isdigit(*at) || (g_str_has_prefix(at, "line") && g_ascii_isspace(at[4]));
}

char *gsc_source_blank_line_marks(const char *source)
{
    char *text = g_strdup(source);
    gboolean at_start = TRUE, in_mark = FALSE;
    for (const char *at = source + (g_str_has_prefix(source, "\uFEFF") ? 3 : 0), *end; *at;
         at = end) {
        end = at[0] == '\\' && at[1] == '\n' ? at + 2 : MAX(skip_free_text(at), at + 1);
        gboolean is_blank = *at == ' ' || *at == '\t' || (*at == '/' && end > at + 1);
        in_mark = *at != '\n' && (in_mark || (at_start && is_line_mark(at)));
        at_start = *at == '\n' || (at_start && is_blank);
        for (const char *c = at; in_mark && c < end; c++)
            text[c - source] = *c == '\n' ? '\n' : ' ';
    }
    return text;
}

static gboolean is_word_byte(char c)
{
    return g_ascii_isalnum(c) || c == '_' || (guchar)c >= 0x80;
}

static gsize measure_token(const char *at)
{
    static const char *const operators[] = {
        "<<=", ">>=", "<<", ">>", "<=", ">=", "==", "!=", "&&", "||",
        "++",  "--",  "+=", "-=", "*=", "/=", "|=", "&=", "^=", "->"};
    gsize length = 0;
    while (is_word_byte(at[length]) || (at[length] == '.' && g_ascii_isdigit(*at)))
        length++;
    for (guint i = 0; length == 0 && i < G_N_ELEMENTS(operators); i++) {
        if (strncmp(at, operators[i], strlen(operators[i])) == 0)
            length = strlen(operators[i]);
    }
    return MAX(length, 1);
}

GStrv gsc_source_split(const char *source)
{
    GPtrArray *tokens = g_ptr_array_new();
    gboolean in_directive = FALSE;
    for (const char *at = source; *at;) {
        const char *end = at[0] == '\\' && at[1] == '\n' ? at + 2 : skip_free_text(at);
        if (end == at) {
            end = at + measure_token(at);
            if (!g_ascii_isspace(*at) || (*at == '\n' && in_directive))
                g_ptr_array_add(tokens, g_strndup(at, (gsize)(end - at)));
            in_directive = *at == '#' || (in_directive && *at != '\n');
        }
        at = end;
    }
    g_ptr_array_add(tokens, NULL);
    return (GStrv)g_ptr_array_free(tokens, FALSE);
}

static gboolean is_one_of(const char *word, const char *a, const char *b)
{
    return g_str_equal(word, a) || g_str_equal(word, b);
}

/* Follows the declaration that starts at `at` to the sign that shows what it declares. */
static gboolean declares_variable(char **at)
{
    guint n_words = 0;
    for (int depth = 0; *at; at++) {
        if (depth == 0 && (is_one_of(*at, "constant", "__constant") ||
                           is_one_of(*at, "typedef", "sampler_t") || strchr("(#", **at)))
            return FALSE;
        if (depth == 0 && strchr(";=[,", **at))
            return n_words > 1 && is_word_byte(*at[-1]);
        depth += (**at == '{') - (**at == '}');
        n_words += depth == 0 && is_word_byte(**at) && !is_one_of(*at, "struct", "union");
    }
    return FALSE;
}

gboolean gsc_source_has_variables(const char *source)
{
    g_auto(GStrv) words = gsc_source_split(source);
    int depth = 0;
    gboolean in_directive = FALSE, at_start = TRUE, in_function = FALSE;
    for (char **at = words; *at; at++) {
        in_directive |= **at == '#';
        if (in_directive) {
            in_directive = **at != '\n';
            continue;
        }
        if ((at_start || (in_function && g_str_equal(*at, "static"))) && declares_variable(at))
            return TRUE;
        if (depth == 0 && **at == '{')
            in_function = at > words && *at[-1] == ')';
        depth += (**at == '{') - (**at == '}');
        at_start = depth == 0 && (**at == ';' || (in_function && **at == '}'));
        in_function &= depth > 0;
    }
    return FALSE;
}
