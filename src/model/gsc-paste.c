#include "model/gsc-paste.h"

#include "base/gsc-error.h"
#include "model/gsc-source.h"
#include "model/gsc-wrap.h"

#include <glib/gi18n.h>

#define FENCE "^[ \\t]*(?:```|~~~)"
#define KERNEL "\\b((?:__)?kernel)\\s+void\\b"

/* The first group of the first match, or NULL. */
static char *search(const char *pattern, const char *text, guint *line)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    int start = 0;
    if (!g_regex_match(regex, text, 0, &match))
        return NULL;
    g_match_info_fetch_pos(match, 1, &start, NULL);
    *line = 1;
    for (int i = 0; i < start; i++)
        *line += text[i] == '\n';
    return g_match_info_fetch(match, 1);
}

static gboolean is_rich_text(GscPaste *self, const char *source)
{
    g_autofree char *found = search("\\A\\s*(\\{\\\\rtf)", source, &self->line);
    if (found)
        self->message = g_strdup(_("This is an RTF document, not plain text. Save it as plain "
                                   "text, or copy the code out of it."));
    return found != NULL;
}

static gboolean is_markdown(GscPaste *self, const char *source)
{
    g_autofree char *found = search("(" FENCE ")", source, &self->line);
    if (!found)
        return FALSE;
    /* A lone fence has its code on the side where more text is. */
    g_auto(GStrv) parts =
        g_regex_split_simple(FENCE ".*(?:\\n|\\z)", source, G_REGEX_MULTILINE | G_REGEX_RAW, 0);
    guint n_parts = g_strv_length(parts);
    GString *code = g_string_new(NULL);
    for (guint i = n_parts > 2 || (parts[1] && strlen(parts[1]) > strlen(parts[0])); i < n_parts;
         i += 2)
        g_string_append(code, parts[i]);
    self->message = g_strdup(_("This is a Markdown code fence, not OpenCL C. Keep only the code "
                               "between the fences."));
    self->action = g_strdup(_("Keep Only the Code"));
    self->source = g_string_free(code, FALSE);
    return TRUE;
}

/* Shared headers mention both languages, so the compiler must have tripped over CUDA's words. */
static gboolean is_cuda(GscPaste *self, const char *source, const char *log)
{
    static const char words[] =
        "\\b(__global__|__device__|__shared__|__syncthreads|threadIdx|blockIdx|cuda\\w*\\.h)\\b";
    g_autofree char *logged = log ? search(words, log, &self->line) : NULL;
    g_autofree char *found = search(words, source, &self->line);
    g_autofree char *kernel = search(KERNEL, source, &(guint){0});
    if (!found || (kernel && !logged))
        return FALSE;
    self->message = g_strdup(
        _("This is CUDA, not OpenCL C. Write kernel for __global__, global before pointer "
          "parameters, local for __shared__, get_local_id(0) for threadIdx.x, get_group_id(0) for "
          "blockIdx.x, get_local_size(0) for blockDim.x, and barrier(CLK_LOCAL_MEM_FENCE) for "
          "__syncthreads()."));
    return TRUE;
}

/* The text of the adjacent string literals that hold a kernel, or NULL. */
static char *join_literals(const char *source)
{
    g_autoptr(GRegex) regex = g_regex_new("\"((?:[^\"\\\\\\n]++|\\\\[\\s\\S])*+)\"[\\s\\\\+]*(\")?",
                                          G_REGEX_RAW, 0, NULL);
    g_autoptr(GString) text = g_string_new(NULL);
    for (int at = 0;;) {
        g_autoptr(GMatchInfo) match = NULL;
        if (!g_regex_match_full(regex, source, -1, at, 0, &match, NULL))
            return NULL;
        g_autofree char *escaped = g_match_info_fetch(match, 1), *plain = g_strcompress(escaped);
        g_string_append(text, plain);
        gboolean goes_on = g_match_info_get_match_count(match) > 2;
        g_match_info_fetch_pos(match, 0, NULL, &at);
        at -= goes_on;
        if (!goes_on && g_regex_match_simple(KERNEL, text->str, G_REGEX_RAW, 0))
            return g_utf8_make_valid(text->str, -1);
        g_string_truncate(text, goes_on ? text->len : 0);
    }
}

static gboolean is_host_code(GscPaste *self, const char *source)
{
    g_auto(GStrv) parts = g_regex_split_simple("\"{3}|'{3}", source, G_REGEX_RAW, 0);
    for (guint i = 1; !self->source && i < g_strv_length(parts); i += 2) {
        if (g_regex_match_simple(KERNEL, parts[i], G_REGEX_RAW, 0))
            self->source = g_strdup(parts[i] + (*parts[i] == '\n'));
    }
    if (!self->source)
        self->source = join_literals(source);
    if (!self->source)
        return FALSE;
    self->line = 1;
    self->message = g_strdup(_("This is host code, with the kernel in a string. Keep only the text "
                               "of that string."));
    self->action = g_strdup(_("Keep Only the Code"));
    return TRUE;
}

static gboolean is_body(GscPaste *self, const char *source)
{
    g_autofree char *opening = NULL;
    self->source = gsc_wrap_body(source, &opening);
    if (!self->source)
        return FALSE;
    self->line = 1;
    self->message = g_strdup_printf(_("This is a kernel’s body with no signature. This one fits "
                                      "its names; check the types:\n%s"),
                                    opening);
    self->action = g_strdup(_("Wrap It in a Kernel"));
    return TRUE;
}

/* A name in capitals is usually a macro that the host program passes. */
static gboolean lacks_macro(GscPaste *self, const char *source, const char *log)
{
    g_autofree char *name =
        log ? search("(?:undeclared identifier|unknown type name) '(?!CL)([A-Z][A-Z0-9_]*)'$", log,
                     &self->line)
            : NULL;
    if (!name)
        return FALSE;
    g_autofree char *as_type = g_strdup_printf("unknown type name '%s'", name);
    g_autofree char *pattern = g_strdup_printf("\\b(%s)\\b", name);
    g_free(search(pattern, source, &self->line));
    self->option = g_strdup_printf("-D%s=%s", name, strstr(log, as_type) ? "float" : "16");
    self->message = g_strdup_printf(
        _("If your host program defines %s, give it among the build options, such as %s."), name,
        self->option);
    self->action = g_strdup_printf(_("Build with %s"), self->option);
    return TRUE;
}

GscPaste *gsc_paste_diagnose(const char *source, const char *log)
{
    g_autoptr(GscPaste) self = g_new0(GscPaste, 1);
    if (is_rich_text(self, source) || is_markdown(self, source) || is_cuda(self, source, log) ||
        is_host_code(self, source))
        return g_steal_pointer(&self);
    g_autofree char *plain = gsc_source_make_plain(source);
    if (!g_str_equal(plain, source)) {
        self->action = g_strdup(_("Replace All Such Characters"));
        self->source = g_steal_pointer(&plain);
    } else if (!is_body(self, source) && !lacks_macro(self, source, log)) {
        return NULL;
    }
    return g_steal_pointer(&self);
}

void gsc_paste_free(GscPaste *self)
{
    g_free(self->message);
    g_free(self->source);
    g_free(self->option);
    g_free(self->action);
    g_free(self);
}

void gsc_paste_explain_error(GError **error, const char *source, const char *name)
{
    if (!error || !(g_error_matches(*error, GSC_ERROR, GSC_ERROR_COMPILE) ||
                    g_error_matches(*error, GSC_ERROR, GSC_ERROR_INPUT)))
        return;
    g_autofree char *log = g_strchomp(g_strdup((*error)->message));
    g_autoptr(GscPaste) self = gsc_paste_diagnose(source, log);
    if (!self || !self->message)
        return;
    g_clear_error(error);
    /* Of text that is no kernel, the compiler's words only confuse. */
    if (self->option)
        gsc_fail(error, GSC_ERROR_COMPILE, "%s\n%s", log, self->message);
    else
        gsc_fail(error, GSC_ERROR_COMPILE, "%s:%u:1: error: %s", name ? name : "kernel.cl",
                 self->line, self->message);
}
