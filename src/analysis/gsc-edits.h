/* Changes to a text, each stated by its place in the original. */
#pragma once

#include <glib.h>

typedef struct GscEdits GscEdits;

GscEdits *gsc_edits_new(void);
void gsc_edits_free(GscEdits *self);

/* Replaces the bytes from `start` to `end`. Edits that start at one place keep their order. Lends
 * the new text, which may be added to. */
GString *gsc_edits_add(GscEdits *self, guint start, guint end, const char *format, ...)
    G_GNUC_PRINTF(4, 5);
/* NULL if two edits overlap. */
char *gsc_edits_apply(GscEdits *self, const char *text);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(GscEdits, gsc_edits_free)
