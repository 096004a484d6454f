/* What people paste in place of a kernel, and how to make a kernel of it. */
#pragma once

#include <glib.h>

typedef struct {
    guint line;    /* where it shows */
    char *message; /* what the text is, and what to do; NULL if the error says so already */
    char *source;  /* the text mended, or NULL */
    char *option;  /* or else a build option that may help, or NULL */
    char *action;  /* for a button that does either, or NULL */
} GscPaste;

/* For a source that does not compile, or has no kernel. `log` is the compiler's, or NULL. Returns
 * NULL if there is nothing to add to that. */
GscPaste *gsc_paste_diagnose(const char *source, const char *log);
void gsc_paste_free(GscPaste *self);

/* Puts the diagnosis, if there is one, into a GSC_ERROR_COMPILE or GSC_ERROR_INPUT that was set for
 * such a source. `name` is its file's, or NULL. */
void gsc_paste_explain_error(GError **error, const char *source, const char *name);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(GscPaste, gsc_paste_free)
