#include "model/gsc-options.h"

#include "base/gsc-error.h"

#include <glib/gi18n.h>

static gboolean is_allowed(const char *word)
{
    return g_regex_match_simple("^(-D[A-Za-z_][^\"'\\\\]*|-U[A-Za-z_][A-Za-z0-9_]*|"
                                "-cl-[a-z0-9-]+|-cl-std=CL[0-9]\\.[0-9]|-w|-Werror)$",
                                word, G_REGEX_RAW, 0);
}

GStrv gsc_options_split(const char *options, GError **error)
{
    g_auto(GStrv) words = g_strsplit_set(options ? options : "", " \t\r\n\v\f", -1);
    g_autoptr(GStrvBuilder) accepted = g_strv_builder_new();
    gboolean has_standard = FALSE;
    for (char **next = words; *next;) {
        const char *start = *next++, *name = "";
        if (*start == '\0')
            continue;
        while ((g_str_equal(start, "-D") || g_str_equal(start, "-U")) && *next && *name == '\0')
            name = *next++;
        g_autofree char *word = g_strconcat(start, name, NULL);
        if (!is_allowed(word)) {
            gsc_fail(error, GSC_ERROR_INPUT,
                     _("“%s” is not accepted as a build option. Use -D, -U, -cl-…, -w or -Werror, "
                       "without quotes."),
                     word);
            return NULL;
        }
        has_standard |= g_str_has_prefix(word, "-cl-std=");
        g_strv_builder_add(accepted, word);
    }
    if (!has_standard)
        g_strv_builder_add(accepted, "-cl-std=CL1.2");
    return g_strv_builder_end(accepted);
}
