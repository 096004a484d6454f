#include "formats/gsc-key-file.h"

#include "base/gsc-error.h"
#include "base/gsc-text.h"
#include "model/gsc-formula.h"

#include <glib/gi18n.h>

/* Sections and keys are searched in order, so their number has a limit. */
#define MAX_LINES 10000u

typedef struct {
    const char *key, *value;
    guint line;
    gboolean taken;
} Entry;

struct GscSection {
    GscKeyFile *file;
    const char *kind, *name;
    guint line;
    gboolean known; /* somebody has asked for it */
    GArray *entries;
};

struct GscKeyFile {
    GStrv lines; /* cut up in place, for the texts above */
    GPtrArray *sections;
    GError *error;
};

static void section_free(gpointer data)
{
    g_array_unref(((GscSection *)data)->entries);
    g_free(data);
}

static GscSection *add_section(GscKeyFile *self, const char *kind, const char *name, guint line)
{
    GscSection *section = g_new(GscSection, 1);
    *section = (GscSection){self, kind, name, line, FALSE, g_array_new(FALSE, TRUE, sizeof(Entry))};
    g_ptr_array_add(self->sections, section);
    return section;
}

static void fail_at(GscKeyFile *self, guint line, const char *cause)
{
    if (!self->error && line > 0)
        gsc_fail(&self->error, GSC_ERROR_INPUT, _("Line %u: %s"), line, cause);
    else if (!self->error)
        gsc_fail(&self->error, GSC_ERROR_INPUT, "%s", cause);
}

static Entry *find_entry(const GscSection *self, const char *key)
{
    for (guint i = 0; key && i < self->entries->len; i++) {
        if (g_str_equal(g_array_index(self->entries, Entry, i).key, key))
            return &g_array_index(self->entries, Entry, i);
    }
    return NULL;
}

static GscSection *find_section(const GscKeyFile *self, const char *kind, const char *name)
{
    for (guint i = 0; i < self->sections->len; i++) {
        GscSection *section = g_ptr_array_index(self->sections, i);
        if (g_ascii_strcasecmp(section->kind, kind) == 0 &&
            g_str_equal(section->name, name ? name : ""))
            return section;
    }
    return NULL;
}

static GscSection *read_heading(GscKeyFile *self, char *text, guint line)
{
    text[strlen(text) - 1] = '\0';
    char *kind = g_strstrip(text + 1), *name = kind + strcspn(kind, " \t");
    if (*name)
        *name++ = '\0';
    if (find_section(self, kind, g_strchug(name)))
        fail_at(self, line, _("This section is given twice."));
    return add_section(self, kind, name, line);
}

GscKeyFile *gsc_key_file_new(const char *text)
{
    GscKeyFile *self = g_new(GscKeyFile, 1);
    *self = (GscKeyFile){g_strsplit(text, "\n", MAX_LINES + 1),
                         g_ptr_array_new_with_free_func(section_free)};
    GscSection *section = NULL;
    for (guint i = 0; self->lines[i] && !self->error; i++) {
        char *line = g_strstrip(self->lines[i]), *sign = strchr(line, '=');
        if (i == MAX_LINES && *line) {
            fail_at(self, i + 1, _("The file has too many lines."));
        } else if (*line == '\0' || *line == '#') {
            continue;
        } else if (*line == '[' && g_str_has_suffix(line, "]")) {
            section = read_heading(self, line, i + 1);
        } else if (!section || !sign || sign == line) {
            fail_at(self, i + 1,
                    _("This must be a [Section], a Key=Value under one, or a # comment."));
        } else {
            *sign = '\0';
            Entry entry = {g_strchomp(line), g_strchug(sign + 1), i + 1};
            if (find_entry(section, entry.key))
                fail_at(self, i + 1, _("This key is given twice."));
            g_array_append_val(section->entries, entry);
        }
    }
    return self;
}

void gsc_key_file_free(GscKeyFile *self)
{
    g_strfreev(self->lines);
    g_ptr_array_unref(self->sections);
    g_clear_error(&self->error);
    g_free(self);
}

gboolean gsc_key_file_failed(const GscKeyFile *self)
{
    return self->error != NULL;
}

gboolean gsc_key_file_finish(GscKeyFile *self, GError **error)
{
    for (guint s = 0; s < self->sections->len; s++) {
        GscSection *section = g_ptr_array_index(self->sections, s);
        if (!section->known)
            gsc_section_fail(section, NULL, _("This section is unknown, or nothing uses it."));
        for (guint i = 0; i < section->entries->len; i++) {
            const Entry *entry = &g_array_index(section->entries, Entry, i);
            if (!entry->taken && !strchr(entry->key, '['))
                gsc_section_fail(section, entry->key,
                                 _("This key is unknown, or does not belong with the others."));
        }
    }
    if (self->error)
        g_propagate_error(error, g_error_copy(self->error));
    return !self->error;
}

GscSection *gsc_key_file_find(GscKeyFile *self, const char *kind, const char *name)
{
    GscSection *section = find_section(self, kind, name);
    if (section)
        section->known = TRUE;
    return section;
}

GscSection *gsc_key_file_require(GscKeyFile *self, const char *kind)
{
    GscSection *section = gsc_key_file_find(self, kind, NULL);
    if (section)
        return section;
    section = add_section(self, g_intern_string(kind), "", 0);
    gsc_section_fail(section, NULL, _("This section is missing."));
    return section;
}

GPtrArray *gsc_key_file_list(GscKeyFile *self, const char *kind)
{
    GPtrArray *list = g_ptr_array_new();
    for (guint i = 0; i < self->sections->len; i++) {
        GscSection *section = g_ptr_array_index(self->sections, i);
        if (g_ascii_strcasecmp(section->kind, kind) == 0) {
            section->known = TRUE;
            g_ptr_array_add(list, section);
        }
    }
    return list;
}

GscKeyFile *gsc_section_get_file(const GscSection *self)
{
    return self->file;
}

const char *gsc_section_get_name(const GscSection *self)
{
    return self->name;
}

GStrv gsc_section_list_keys(const GscSection *self)
{
    g_autoptr(GStrvBuilder) keys = g_strv_builder_new();
    for (guint i = 0; i < self->entries->len; i++) {
        const char *key = g_array_index(self->entries, Entry, i).key;
        if (!strchr(key, '['))
            g_strv_builder_add(keys, key);
    }
    return g_strv_builder_end(keys);
}

gboolean gsc_section_has(const GscSection *self, const char *key)
{
    return find_entry(self, key) != NULL;
}

void gsc_section_fail(GscSection *self, const char *key, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *heading = g_strconcat(self->kind, *self->name ? " " : "", self->name, NULL);
    g_autofree char *section = gsc_text_excerpt(heading), *shown = gsc_text_excerpt(key ? key : "");
    g_autofree char *message =
        g_strdup_printf("[%s]%s%s: %s", section, key ? " " : "", shown, cause);
    const Entry *entry = find_entry(self, key);
    fail_at(self->file, entry ? entry->line : self->line, message);
}

gboolean gsc_section_check(GscSection *self, const char *key, GError **cause)
{
    if (!*cause)
        return TRUE;
    gsc_section_fail(self, key, "%s", (*cause)->message);
    g_clear_error(cause);
    return FALSE;
}

const char *gsc_section_get(GscSection *self, const char *key)
{
    Entry *entry = find_entry(self, key);
    if (entry)
        entry->taken = TRUE;
    return entry && *entry->value ? entry->value : NULL;
}

const char *gsc_section_take(GscSection *self, const char *key, const char *otherwise)
{
    const char *value = gsc_section_get(self, key);
    if (!value && !otherwise)
        gsc_section_fail(self, key,
                         find_entry(self, key) ? _("This key has no value.")
                                               : _("This key is missing."));
    return value ? value : otherwise ? otherwise : "";
}

guint gsc_section_take_choice(GscSection *self, const char *key, const char *otherwise,
                              const char *const *names)
{
    const char *word = gsc_section_take(self, key, otherwise);
    for (guint i = 0; names[i]; i++) {
        if (g_ascii_strcasecmp(word, names[i]) == 0)
            return i;
    }
    g_autofree char *list = g_strjoinv(", ", (char **)names);
    gsc_section_fail(self, key, _("This must be one of: %s."), list);
    return 0;
}

gboolean gsc_section_take_flag(GscSection *self, const char *key)
{
    return gsc_section_take_choice(self, key, "false",
                                   (const char *const[]){"false", "true", NULL}) == 1;
}

GStrv gsc_section_take_list(GscSection *self, const char *key, const char *otherwise)
{
    g_autofree char *value = g_strdup(gsc_section_take(self, key, otherwise));
    g_auto(GStrv) parts = gsc_formula_split(g_strdelimit(value, ";", ','));
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (char **part = parts; *part; part++) {
        if (**part)
            g_strv_builder_add(builder, *part);
    }
    GStrv list = g_strv_builder_end(builder);
    if (*value && !*list)
        gsc_section_fail(self, key, _("This list is empty."));
    return list;
}

char *gsc_section_take_text(GscSection *self, const char *key, const char *otherwise,
                            gboolean bundled)
{
    const char *plain = gsc_section_take(self, key, otherwise), *local = NULL;
    for (const char *const *language = g_get_language_names(); !local && *language; language++) {
        g_autofree char *local_key = g_strdup_printf("%s[%s]", key, *language);
        local = gsc_section_get(self, local_key);
    }
    GString *text = g_string_new(local ? local : bundled && *plain ? _(plain) : plain);
    g_string_replace(text, "\\n", "\n", 0);
    return g_string_free(text, FALSE);
}

guint gsc_section_take_version(GscSection *self, guint newest)
{
    guint64 version = 1;
    if (!g_ascii_string_to_unsigned(gsc_section_take(self, "Version", NULL), 10, 0, G_MAXUINT,
                                    &version, NULL))
        gsc_section_fail(self, "Version", _("This must be a single number."));
    else if (version < 1 || version > newest)
        gsc_section_fail(self, "Version",
                         _("This file is in version %zu of the format, but this Groupscope reads "
                           "version %d. A newer file needs a newer Groupscope."),
                         (gsize)version, (int)newest);
    return (guint)version;
}
