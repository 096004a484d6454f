/* Text files. Every failure is a GSC_ERROR_INPUT that names the file. */
#pragma once

#include <glib.h>

/* Valid UTF-8 with no byte order mark, and with "\n" for every kind of line end. */
char *gsc_text_load(const char *path, gsize max_bytes, GError **error);
/* The same cleaning, for text from elsewhere. */
char *gsc_text_clean(const char *text);
/* Atomic: after a failure or a crash, the old file is whole. */
gboolean gsc_text_save(const char *path, const char *text, GError **error);

/* Puts the file's name in front of an error that is set. */
void gsc_text_prefix_error(GError **error, const char *path);
/* Enough of a word from a file to show in a message. */
char *gsc_text_excerpt(const char *text);
