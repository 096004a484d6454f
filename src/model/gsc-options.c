#include "model/gsc-options.h"

#include "base/gsc-error.h"
#include "base/gsc-text.h"
#include "model/gsc-source.h"

#include <glib/gi18n.h>
#include <stdlib.h>

#define SPACES " \t\r\n\v\f"

/* Names that OpenCL C 1.2 lacks: types and constants, and functions. */
#define NEWER_WORDS                                                                                \
    "^(atomic_(u?int|u?long|float|double|flag)|memory_(order|scope)_\\w+|__generic)$"
#define NEWER_CALLS                                                                                \
    "^(work_group_(barrier|all|any|broadcast|(reduce|scan_..clusive)_(add|min|max))|"              \
    "(get_\\w*)?sub_group\\w*|atomic_(init|load|store|exchange|fetch|compare_exchange)\\w*|"       \
    "atomic_work_item_fence|get_(global|local)_linear_id|get_enqueued_local_size|"                 \
    "to_(global|local|private)|ctz)$"

static gboolean is_allowed(const char *word)
{
    return g_regex_match_simple("^(-D[A-Za-z_][^\"'\\\\\\s]*|-U[A-Za-z_][A-Za-z0-9_]*|-I[^\"]+|"
                                "-cl-[a-z0-9-]+|-cl-std=CL[0-9]\\.[0-9]|-w|-Werror)$",
                                word, G_REGEX_RAW | G_REGEX_DOLLAR_ENDONLY, 0);
}

static char *take_option(const char **at)
{
    const char *flag = *at, *rest = flag;
    if (flag[0] == '-' && flag[1] && strchr("DUI", flag[1]))
        rest += 2 + strspn(flag + 2, SPACES);
    int flag_length = rest > flag ? 2 : 0;
    const char *close = rest > flag && flag[1] == 'I' && *rest && strchr("\"'", *rest)
                            ? strchr(rest + 1, *rest)
                            : NULL;
    const char *end = close ? close : rest + strcspn(rest, SPACES);
    rest += close != NULL;
    *at = end + (close != NULL);
    return g_strdup_printf("%.*s%.*s", flag_length, flag, (int)(end - rest), rest);
}

GStrv gsc_options_parse(const char *options, GError **error)
{
    g_autoptr(GStrvBuilder) accepted = g_strv_builder_new();
    for (const char *at = options ? options : ""; *(at += strspn(at, SPACES));) {
        g_autofree char *word = take_option(&at);
        if (!is_allowed(word)) {
            g_autofree char *shown = gsc_text_excerpt(word);
            gsc_fail(error, GSC_ERROR_INPUT,
                     _("“%s” is not accepted as a build option. Use -D, -U, -I, -cl-…, -w or "
                       "-Werror, with quotes only around a folder."),
                     shown);
            return NULL;
        }
        g_strv_builder_add(accepted, word);
    }
    return g_strv_builder_end(accepted);
}

/* The last one counts, as it does for a compiler. */
static const char *find_standard(GStrv words)
{
    const char *standard = NULL;
    for (char **word = words; word && *word; word++)
        standard = g_str_has_prefix(*word, "-cl-std=") ? *word : standard;
    return standard;
}

gboolean gsc_options_allow_smaller_group(const char *options)
{
    g_auto(GStrv) words = gsc_options_parse(options, NULL);
    const char *standard = find_standard(words);
    return standard && strcmp(standard, "-cl-std=CL2.0") >= 0 &&
           !g_strv_contains((const char *const *)words, "-cl-uniform-work-group-size");
}

/* Newer names count unless the source makes them itself, as older programs do with atomic_load
 * and the like. */
static gboolean needs_newer_standard(const char *source)
{
    if (gsc_source_has_variables(source))
        return TRUE;
    g_auto(GStrv) words = gsc_source_split(source);
    g_autoptr(GRegex) newer_word = g_regex_new(NEWER_WORDS, G_REGEX_RAW, 0, NULL);
    g_autoptr(GRegex) newer_call = g_regex_new(NEWER_CALLS, G_REGEX_RAW, 0, NULL);
    g_autoptr(GHashTable) own = g_hash_table_new(g_str_hash, g_str_equal);
    int depth = 0;
    gboolean in_directive = FALSE, in_typedef = FALSE;
    for (char **at = words; *at; at++) {
        const char *word = *at, *next = at[1] ? at[1] : "";
        in_directive = *word == '#' || (in_directive && *word != '\n');
        gboolean outside = depth == 0 && !in_directive;
        gboolean declared = (outside && *next == '(') || (in_typedef && *next == ';') ||
                            (in_directive && at > words && g_str_equal(at[-1], "define"));
        if (declared)
            g_hash_table_add(own, *at);
        else if (g_regex_match(*next == '(' ? newer_call : newer_word, word, 0, NULL) &&
                 !g_hash_table_contains(own, word))
            return TRUE;
        if (outside)
            in_typedef = (in_typedef && *word != ';') || g_str_equal(word, "typedef");
        if (!in_directive)
            depth += (strchr("({", *word) != NULL) - (strchr(")}", *word) != NULL);
    }
    return FALSE;
}

/* Links are followed first, so that none leads out of the folder. */
static char *resolve_folder(const char *name, const char *given_home, gboolean trusted,
                            GError **error)
{
    g_autofree char *home = given_home ? realpath(given_home, NULL) : NULL;
    g_autofree char *path = g_canonicalize_filename(name, home);
    g_autofree char *real = realpath(path, NULL);
    const char *folder = real ? real : path;
    gboolean inside = home && g_str_has_prefix(folder, home) &&
                      (folder[strlen(home)] == '/' || folder[strlen(home)] == '\0');
    if (inside || trusted)
        return g_strconcat("-I", folder, NULL);
    g_autofree char *shown = gsc_text_excerpt(name);
    gsc_fail(error, GSC_ERROR_INPUT,
             _("“-I %s” is outside the file’s own folder. To allow it, give the options yourself."),
             shown);
    return NULL;
}

GStrv gsc_options_resolve(const char *options, const char *source, const char *home,
                          gboolean trusted, GError **error)
{
    g_auto(GStrv) words = gsc_options_parse(options, error);
    if (!words)
        return NULL;
    g_autoptr(GStrvBuilder) resolved = g_strv_builder_new();
    for (char **word = words; *word; word++) {
        g_autofree char *whole = g_str_has_prefix(*word, "-I")
                                     ? resolve_folder(*word + 2, home, trusted, error)
                                     : g_strdup(*word);
        if (!whole)
            return NULL;
        g_strv_builder_add(resolved, whole);
    }
    if (!find_standard(words))
        g_strv_builder_add(resolved,
                           needs_newer_standard(source) ? "-cl-std=CL2.0" : "-cl-std=CL1.2");
    return g_strv_builder_end(resolved);
}
