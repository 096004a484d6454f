#include "analysis/watch/gsc-assemble.h"

#include "model/gsc-limits.h"

#define MAX_DEPTH 64

typedef struct {
    GString *text;
    gboolean keep_numbers;
    GHashTable *headers;
    GHashTable *barred; /* the texts that are being included, or may be only once */
} Assembler;

char *gsc_assemble_read_include(const char *line)
{
    const char *next = line + strspn(line, " \t");
    if (*next++ != '#' || !g_str_has_prefix(next += strspn(next, " \t"), "include"))
        return NULL;
    next += strlen("include");
    next += strspn(next, " \t");
    const char *end = *next == '"' || *next == '<' ? strpbrk(next + 1, "\">") : NULL;
    return end ? g_strndup(next + 1, (gsize)(end - next - 1)) : NULL;
}

GStrv gsc_assemble_split_options(const char *options)
{
    g_auto(GStrv) words = NULL;
    g_autoptr(GStrvBuilder) joined = g_strv_builder_new();
    g_shell_parse_argv(options, NULL, &words, NULL);
    for (char **word = words; word && *word; word++) {
        gboolean is_open =
            word[1] && g_strv_contains((const char *[]){"-D", "-U", "-I", NULL}, *word);
        g_autofree char *whole = g_strconcat(word[0], is_open ? word[1] : NULL, NULL);
        g_strv_builder_add(joined, whole);
        word += is_open;
    }
    return g_strv_builder_end(joined);
}

static void number_next(Assembler *self, guint line, guint depth)
{
    if (self->keep_numbers)
        g_string_append_printf(self->text, "#line %u \"%s\"\n", line,
                               depth == 0 ? "kernel.cl" : "header.h");
}

static void append_text(Assembler *self, const char *text, guint depth)
{
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    gboolean once = FALSE;
    g_hash_table_add(self->barred, (gpointer)text);
    for (guint i = 0; lines[i] && self->text->len <= GSC_MAX_SOURCE_BYTES; i++) {
        g_autofree char *name = gsc_assemble_read_include(lines[i]);
        const char *header = name ? g_hash_table_lookup(self->headers, name) : NULL;
        if (header && depth < MAX_DEPTH && !g_hash_table_contains(self->barred, header)) {
            number_next(self, 1, depth + 1);
            append_text(self, header, depth + 1);
            number_next(self, i + 2, depth);
            continue;
        }
        gboolean says_once = strstr(lines[i], "once") &&
                             g_regex_match_simple("^\\s*#\\s*pragma\\s+once", lines[i], 0, 0);
        once |= says_once;
        gboolean renumbers = strchr(lines[i], '#') &&
                             g_regex_match_simple("^\\s*#\\s*(line\\s|\\d)", lines[i], 0, 0);
        if (lines[i + 1] || *lines[i])
            g_string_append_printf(self->text, "%s\n",
                                   header || says_once || renumbers ? "" : lines[i]);
    }
    if (!once)
        g_hash_table_remove(self->barred, text);
}

static gboolean is_standard_option(const char *word)
{
    return g_regex_match_simple("^-cl-(std=CL[123]\\.[012]|single-precision-constant|"
                                "fast-relaxed-math|finite-math-only|uniform-work-group-size)$",
                                word, 0, 0);
}

/* A definition that only a shell's quotes hold together goes into the source. */
static void append_unit(Assembler *self, const GscCaptureUnit *unit, const char *start,
                        GString *options, guint depth)
{
    g_auto(GStrv) words = gsc_assemble_split_options(unit->options);
    gsize length = self->text->len;
    for (char **word = words; *word; word++) {
        gboolean defines = g_str_has_prefix(*word, "-D");
        if (defines && (depth > 0 || strpbrk(*word, " \t\"'\\"))) {
            int name = (int)strcspn(*word + 2, "="), bare = (int)strcspn(*word + 2, "=(");
            g_string_append_printf(self->text, "#undef %.*s\n#define %.*s %s\n", bare, *word + 2,
                                   name, *word + 2, (*word)[2 + name] ? *word + 3 + name : "1");
        } else if (depth == 0 &&
                   (defines || g_str_has_prefix(*word, "-U") || is_standard_option(*word))) {
            g_string_append_printf(options, "%s%s", options->len > 0 ? " " : "", *word);
        }
    }
    self->headers = unit->headers;
    if (start > unit->source) {
        g_autofree char *preamble = g_strndup(unit->source, (gsize)(start - unit->source));
        number_next(self, 1, depth + 1);
        append_text(self, preamble, depth + 1);
        g_hash_table_remove(self->barred, preamble);
    }
    if (self->text->len > length || depth > 0)
        number_next(self, 1, depth);
    append_text(self, start, depth);
}

static gboolean defines_kernel(const char *text, const GscCaptureKernel *kernel)
{
    g_autofree char *name = g_regex_escape_string(kernel->name, -1);
    g_autofree char *definition = g_strdup_printf("\\b%s\\s*\\([^;{]*\\{", name);
    return g_regex_match_simple(definition, text, 0, 0);
}

static const GscCaptureUnit *find_home(const GscCaptureKernel *kernel)
{
    for (guint i = 1; i < kernel->units->len; i++) {
        const GscCaptureUnit *unit = g_ptr_array_index(kernel->units, i);
        if (defines_kernel(unit->source, kernel))
            return unit;
    }
    return g_ptr_array_index(kernel->units, 0);
}

const char *gsc_assemble_find_numbered(const GscCaptureKernel *kernel)
{
    const char *source = find_home(kernel)->source, *start = source;
    g_autoptr(GRegex) restart =
        g_regex_new("^[ \t]*#[ \t]*line[ \t]+1\\b.*\n", G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    int end = 0;
    for (g_regex_match(restart, source, 0, &match);
         g_match_info_matches(match) && g_match_info_fetch_pos(match, 0, NULL, &end) &&
         defines_kernel(source + end, kernel);
         g_match_info_next(match, NULL))
        start = source + end;
    return start;
}

GscAssembly gsc_assemble(const GscCaptureKernel *kernel, gboolean keep_numbers)
{
    g_autoptr(GHashTable) barred = g_hash_table_new(g_str_hash, g_str_equal);
    Assembler assembler = {g_string_new(NULL), keep_numbers, NULL, barred};
    GString *options = g_string_new(NULL);
    const GscCaptureUnit *home = find_home(kernel);
    append_unit(&assembler, home, gsc_assemble_find_numbered(kernel), options, 0);
    for (guint i = 0; i < kernel->units->len; i++) {
        const GscCaptureUnit *unit = g_ptr_array_index(kernel->units, i);
        if (unit != home)
            append_unit(&assembler, unit, unit->source, options, 1);
    }
    return (GscAssembly){g_string_free(assembler.text, FALSE), g_string_free(options, FALSE)};
}
