/* Files of [Sections] with Key=Value lines, whose errors name the line.
 *
 * A reader takes the keys that it knows, so whatever is left at the end is unknown. The first error
 * sticks and the getters go on giving defaults, so a reader looks like its format. A line that
 * starts with `#` is a comment. Whatever a getter returns is lent by the file, unless it says so.
 */
#pragma once

#include <glib.h>

typedef struct GscKeyFile GscKeyFile;
typedef struct GscSection GscSection;

GscKeyFile *gsc_key_file_new(const char *text); /* as gsc_text_load() gives it */
void gsc_key_file_free(GscKeyFile *self);
gboolean gsc_key_file_failed(const GscKeyFile *self);
/* Gives the first error, or else refuses a section or a key that nobody asked for. */
gboolean gsc_key_file_finish(GscKeyFile *self, GError **error);

/* [Kind], or [Kind name]; NULL if there is none. */
GscSection *gsc_key_file_find(GscKeyFile *self, const char *kind, const char *name);
/* [Kind]. If there is none that is an error, and an empty one stands in. */
GscSection *gsc_key_file_require(GscKeyFile *self, const char *kind);
/* GscSection: each of that kind, in the file's order. Unref the array. */
GPtrArray *gsc_key_file_list(GscKeyFile *self, const char *kind);

GscKeyFile *gsc_section_get_file(const GscSection *self);
const char *gsc_section_get_name(const GscSection *self); /* empty for [Kind] */
GStrv gsc_section_list_keys(const GscSection *self);      /* new; translations are left out */
gboolean gsc_section_has(const GscSection *self, const char *key);
/* At the key's line, or the section's if `key` is NULL or missing. */
void gsc_section_fail(GscSection *self, const char *key, const char *format, ...)
    G_GNUC_PRINTF(3, 4);
/* The same with the message of `cause`, unless that is NULL. Frees it, and returns !cause. */
gboolean gsc_section_check(GscSection *self, const char *key, GError **cause);

const char *gsc_section_get(GscSection *self, const char *key); /* NULL if missing or empty */
/* `otherwise` stands in for a missing value; if it is NULL, the key is required. */
const char *gsc_section_take(GscSection *self, const char *key, const char *otherwise);
/* The rest treat `otherwise` in the same way. */
guint gsc_section_take_choice(GscSection *self, const char *key, const char *otherwise,
                              const char *const *names);
gboolean gsc_section_take_flag(GscSection *self, const char *key); /* "true", or "false" */
/* New. Parted by commas or semicolons outside brackets. */
GStrv gsc_section_take_list(GscSection *self, const char *key, const char *otherwise);
/* New. Prose in the user's language: from Key[de] and the like, or with `bundled` from gettext.
 * "\n" starts a new line. */
char *gsc_section_take_text(GscSection *self, const char *key, const char *otherwise,
                            gboolean bundled);
/* Takes `Version`, which must be from 1 to `newest`. */
guint gsc_section_take_version(GscSection *self, guint newest);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(GscKeyFile, gsc_key_file_free)
