/* A body does not compile, so it is read as tokens. The user sees the result and can mend it. */
#include "model/gsc-wrap.h"

#include "model/gsc-source.h"

#define MAX_TOKENS 20000
#define TYPES                                                                                      \
    "^((u?(char|short|int|long)|float|double|half)(2|3|4|8|16)?|bool|void|unsigned|\\w+_t)$"
#define KEYWORDS                                                                                   \
    "^(if|else|for|while|do|switch|case|default|break|continue|return|goto|sizeof|const|volatile|" \
    "restrict|signed|static|struct|typedef|true|false|(__)?(global|local|constant|private)|NULL|"  \
    "(CLK|FLT|DBL|M|memory)_\\w+|U?(CHAR|SHRT|INT|LONG)_M(AX|IN)|INFINITY|NAN|MAXFLOAT)$"

typedef struct {
    const char *name;
    gboolean is_pointer, is_written;
    gboolean is_read;    /* other than to be updated */
    gboolean is_integer; /* it is part of an index, or an atomic's cell */
    gboolean is_size;    /* of an array, so it must be a macro */
    gboolean is_global;  /* its index differs from group to group */
} FreeName;

typedef struct {
    GPtrArray *tokens;    /* borrowed strings, with "" at both ends */
    GHashTable *declared; /* names */
    GHashTable *spanning; /* those of them that differ from group to group */
    GArray *names;        /* FreeName */
} Body;

static const char *token(const Body *self, guint at)
{
    return self->tokens->pdata[MIN(at, self->tokens->len - 1)];
}

static gboolean is(const Body *self, guint at, const char *pattern)
{
    return g_regex_match_simple(pattern, token(self, at), G_REGEX_RAW, 0);
}

static gboolean is_name(const Body *self, guint at)
{
    return is(self, at, "^[A-Za-z_]") && !is(self, at, TYPES "|" KEYWORDS);
}

static int get_nesting(const Body *self, guint at)
{
    char c = *token(self, at);
    return (c == '(' || c == '[' || c == '{') - (c == ')' || c == ']' || c == '}');
}

/* The comma, semicolon or closing bracket that ends the expression at `at`. */
static guint find_end(const Body *self, guint at)
{
    for (int depth = 0; *token(self, at); at++) {
        depth += get_nesting(self, at);
        if (depth < 0 || (depth == 0 && strchr(",;", *token(self, at))))
            break;
    }
    return at;
}

static gboolean spans_groups(const Body *self, guint from, guint to)
{
    for (guint at = from; at < to; at++) {
        if (is(self, at, "^get_(global|group)_id$") ||
            g_hash_table_contains(self->spanning, token(self, at)))
            return TRUE;
    }
    return FALSE;
}

static FreeName *note_name(Body *self, guint at)
{
    if (!is_name(self, at) || g_hash_table_contains(self->declared, token(self, at)) ||
        is(self, at - 1, "^(\\.|->)$") || is(self, at + 1, "^\\($"))
        return NULL;
    for (guint i = 0; i < self->names->len; i++) {
        if (g_str_equal(g_array_index(self->names, FreeName, i).name, token(self, at)))
            return &g_array_index(self->names, FreeName, i);
    }
    g_array_append_vals(self->names, &(FreeName){token(self, at)}, 1);
    return &g_array_index(self->names, FreeName, self->names->len - 1);
}

/* `at` is just past a type. */
static void read_declarators(Body *self, guint at)
{
    for (;; at++) {
        while (is(self, at, "^(\\*|const|volatile|restrict)$"))
            at++;
        if (!is_name(self, at))
            return;
        guint end = find_end(self, at);
        g_hash_table_add(self->declared, (char *)token(self, at));
        if (spans_groups(self, at, end))
            g_hash_table_add(self->spanning, (char *)token(self, at));
        for (guint i = at + 1; is(self, at + 1, "^\\[$") && i < end && !is(self, i, "^=$"); i++) {
            FreeName *size = note_name(self, i);
            if (size)
                size->is_size = TRUE;
        }
        at = end;
        if (!is(self, at, "^,$"))
            return;
    }
}

static void read_use(Body *self, guint at, gboolean in_index)
{
    FreeName *name = note_name(self, at);
    if (!name)
        return;
    gboolean indexed = is(self, at + 1, "^\\[$");
    gboolean starred = is(self, at - 1, "^\\*$") && !is(self, at - 2, "^[\\w\\]]");
    guint before = at - 1 - is(self, at - 1, "^&$");
    gboolean atomic = is(self, before, "^\\($") && is(self, before - 1, "^atom(ic)?_");
    guint after = indexed ? find_end(self, at + 2) + 1 : at + 1;
    after += is(self, after, "^\\.$") ? 2 : 0;
    /* After a bracket, a star is a product unless a statement starts there. */
    gboolean assigned = is(self, after, "^(([-+*/|&^]|<<|>>)?=|\\+\\+|--)$");
    starred &= assigned || !is(self, at - 2, "^\\)$");
    name->is_pointer |= indexed || starred || atomic;
    name->is_read |= !assigned && !atomic;
    name->is_written |= assigned || atomic;
    name->is_integer |= in_index || atomic || is(self, at - 1, "^(<|<=|>=|%|<<|>>)$") > indexed;
    name->is_global |= !indexed || spans_groups(self, at, after);
}

/* Statements stand outside any function, or the text is one block. */
static gboolean read_body(Body *self)
{
    gboolean loose = FALSE;
    int depth = -is(self, 1, "^\\{$"), in_index = 0;
    for (guint at = 1; *token(self, at); at++) {
        if (is(self, at, "^(__)?kernel$"))
            return FALSE;
        loose |= depth == 0 && (is(self, at, "^(if|for|while|barrier|get_\\w+_id|atom\\w+)$") ||
                                (is(self, at, "^\\]$") && is(self, at + 1, "^.?=$")));
        depth += strchr("{}", *token(self, at)) ? get_nesting(self, at) : 0;
        in_index += strchr("[]", *token(self, at)) ? get_nesting(self, at) : 0;
        if (is(self, at, TYPES))
            read_declarators(self, at + 1);
        else
            read_use(self, at, in_index > 0);
    }
    return loose;
}

static gboolean has(const Body *self, const char *pattern)
{
    for (guint at = 1; *token(self, at); at++) {
        if (is(self, at, pattern))
            return TRUE;
    }
    return FALSE;
}

static char *write_opening(const Body *self)
{
    const char *usual = has(self, "^double$")                  ? "double"
                        : has(self, "^float$|^\\d+\\.\\d*f?$") ? "float"
                                                               : "int";
    gboolean has_local_fence = has(self, "^CLK_LOCAL_MEM_FENCE$");
    GString *text = g_string_new(NULL);
    g_autoptr(GString) list = g_string_new(NULL);
    for (guint i = 0; i < self->names->len; i++) {
        const FreeName *name = &g_array_index(self->names, FreeName, i);
        gboolean is_local =
            has_local_fence && name->is_written && name->is_read && !name->is_global;
        if (name->is_size)
            g_string_append_printf(text, "#define %s 16\n", name->name);
        else if (name->is_pointer)
            g_string_append_printf(list, ", %s %s%s *%s", is_local ? "local" : "global",
                                   name->is_written ? "" : "const ",
                                   name->is_integer ? "int" : usual, name->name);
        else
            g_string_append_printf(list, ", %s %s",
                                   name->is_integer || strlen(name->name) == 1 ? "int" : usual,
                                   name->name);
    }
    g_string_append_printf(text, "kernel void pasted(%s)", list->len > 0 ? list->str + 2 : "void");
    return g_string_free(text, FALSE);
}

char *gsc_wrap_body(const char *source, char **opening)
{
    g_auto(GStrv) words = gsc_source_split(source);
    if (g_strv_length(words) > MAX_TOKENS)
        return NULL;
    g_autoptr(GPtrArray) tokens = g_ptr_array_new();
    g_autoptr(GHashTable) declared = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) spanning = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GArray) names = g_array_new(FALSE, FALSE, sizeof(FreeName));
    Body body = {tokens, declared, spanning, names};
    g_ptr_array_add(tokens, (char *)"");
    gboolean in_directive = FALSE;
    for (guint i = 0; words[i]; i++) {
        in_directive |= *words[i] == '#';
        if (!in_directive)
            g_ptr_array_add(tokens, words[i]);
        else if (i > 0 && g_str_equal(words[i - 1], "define"))
            g_hash_table_add(declared, words[i]);
        in_directive &= *words[i] != '\n';
    }
    g_ptr_array_add(tokens, (char *)"");
    if (!read_body(&body))
        return NULL;

    *opening = write_opening(&body);
    if (is(&body, 1, "^\\{$"))
        return g_strconcat(*opening, "\n", source, NULL);
    g_autofree char *trimmed = g_strchomp(g_strdup(source));
    g_autoptr(GString) text = g_string_new(trimmed);
    g_string_prepend_c(text, '\n');
    if (!g_ascii_isspace(*source))
        g_string_replace(text, "\n", "\n    ", 0);
    g_string_replace(text, "\n    \n", "\n\n", 0);
    return g_strconcat(*opening, "\n{", text->str, "\n}\n", NULL);
}
