/* The experiment file: a draft as JSON. docs/files.md describes it. */
#pragma once

#include "model/gsc-draft.h"

#define GSC_DRAFT_EXTENSION ".groupscope"
#define GSC_DRAFT_FORMAT "groupscope-experiment"
#define GSC_DRAFT_VERSION 1

/* Any draft can be written and read back, also one that does not build yet. Equal drafts give equal
 * text, which tells whether there is unsaved work. */
char *gsc_draft_to_text(const GscDraft *self);
GscDraft *gsc_draft_new_from_text(const char *text, GError **error);

/* Atomic. gsc_open_draft() reads it back. */
gboolean gsc_draft_save(const GscDraft *self, const char *path, GError **error);
