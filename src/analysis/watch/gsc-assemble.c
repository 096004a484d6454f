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
        if (lines[i + 1] || *lines[i])
            g_string_append_printf(self->text, "%s\n", header || says_once ? "" : lines[i]);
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
static void append_unit(Assembler *self, const GscCaptureUnit *unit, GString *options, guint depth)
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
    if (self->text->len > length || depth > 0)
        number_next(self, 1, depth);
    self->headers = unit->headers;
    append_text(self, unit->source, depth);
}

const GscCaptureUnit *gsc_assemble_find_home(const GscCaptureKernel *kernel)
{
    g_autofree char *name = g_regex_escape_string(kernel->name, -1);
    g_autofree char *definition = g_strdup_printf("\\b%s\\s*\\([^;{]*\\{", name);
    for (guint i = 1; i < kernel->units->len; i++) {
        const GscCaptureUnit *unit = g_ptr_array_index(kernel->units, i);
        if (g_regex_match_simple(definition, unit->source, 0, 0))
            return unit;
    }
    return g_ptr_array_index(kernel->units, 0);
}

GscAssembly gsc_assemble(const GscCaptureKernel *kernel, gboolean keep_numbers)
{
    g_autoptr(GHashTable) barred = g_hash_table_new(g_str_hash, g_str_equal);
    Assembler assembler = {g_string_new(NULL), keep_numbers, NULL, barred};
    GString *options = g_string_new(NULL);
    const GscCaptureUnit *home = gsc_assemble_find_home(kernel);
    append_unit(&assembler, home, options, 0);
    for (guint i = 0; i < kernel->units->len; i++) {
        if (g_ptr_array_index(kernel->units, i) != home)
            append_unit(&assembler, g_ptr_array_index(kernel->units, i), options, 1);
    }
    return (GscAssembly){g_string_free(assembler.text, FALSE), g_string_free(options, FALSE)};
}
