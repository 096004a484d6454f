#include "base/gsc-text.h"

#include "base/gsc-error.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>

#define EXCERPT_CHARS 40

char *gsc_text_clean(const char *text)
{
    char *clean = g_utf8_make_valid(g_str_has_prefix(text, "\uFEFF") ? text + 3 : text, -1);
    char *out = clean;
    for (const char *in = clean; *in; in++) {
        if (in[0] != '\r' || in[1] != '\n')
            *out++ = *in == '\r' ? '\n' : *in;
    }
    *out = '\0';
    return clean;
}

/* A pipe or a device has no size to ask for, so the limit holds while reading as well. */
static gboolean read_text(FILE *file, gsize max_bytes, GString *text, GError **error)
{
    struct stat status = {0};
    fstat(fileno(file), &status);
    char chunk[16384];
    for (gsize got = 1; got > 0;) {
        if (MAX(text->len, (gsize)status.st_size) > max_bytes)
            return gsc_fail(error, GSC_ERROR_INPUT,
                            _("The file is bigger than the limit of %zu MiB."), max_bytes >> 20);
        got = fread(chunk, 1, sizeof chunk, file);
        if (memchr(chunk, '\0', got))
            return gsc_fail(
                error, GSC_ERROR_INPUT,
                _("The file is not UTF-8 text. Save it as plain text or CSV in UTF-8."));
        g_string_append_len(text, chunk, (gssize)got);
    }
    return !ferror(file) || gsc_fail(error, GSC_ERROR_INPUT, "%s", g_strerror(errno));
}

char *gsc_text_load(const char *path, gsize max_bytes, GError **error)
{
    g_autoptr(GString) text = g_string_new(NULL);
    FILE *file = g_fopen(path, "rbe");
    gboolean ok = file ? read_text(file, max_bytes, text, error)
                       : gsc_fail(error, GSC_ERROR_INPUT, "%s", g_strerror(errno));
    if (file)
        fclose(file);
    if (ok)
        return gsc_text_clean(text->str);
    gsc_text_prefix_error(error, path);
    return NULL;
}

gboolean gsc_text_save(const char *path, const char *text, GError **error)
{
    g_autoptr(GError) cause = NULL;
    /* A link stays a link, and a private file stays private. */
    g_autofree char *target = realpath(path, NULL);
    GStatBuf old = {.st_mode = S_IFREG | 0666};
    g_stat(path, &old);
    if (!S_ISREG(old.st_mode))
        gsc_fail(error, GSC_ERROR_INPUT, _("This is not a regular file."));
    else if (g_file_set_contents_full(target ? target : path, text, -1,
                                      G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE,
                                      (int)(old.st_mode & 0777), &cause))
        return TRUE;
    else
        gsc_fail(error, GSC_ERROR_INPUT, "%s", cause->message);
    gsc_text_prefix_error(error, path);
    return FALSE;
}

void gsc_text_prefix_error(GError **error, const char *path)
{
    g_autofree char *name = g_filename_display_name(path);
    g_prefix_error(error, "%s: ", name);
}

char *gsc_text_excerpt(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, (gssize)strnlen(text, 8 * EXCERPT_CHARS));
    for (char *c = valid; *c; c++)
        *c = g_ascii_iscntrl(*c) ? ' ' : *c;
    if (g_utf8_strlen(valid, -1) <= EXCERPT_CHARS)
        return g_steal_pointer(&valid);
    *g_utf8_offset_to_pointer(valid, EXCERPT_CHARS) = '\0';
    return g_strconcat(valid, "…", NULL);
}
