/* Oclgrind's .sim files: a kernel, one launch of it, and its arguments. */
#pragma once

#include "model/gsc-draft.h"

/* The path of the source that the text names, as it is written there. */
char *gsc_oclgrind_get_source_name(const char *text, GError **error);

/* Adds the launch, its buffers and an output for each dumped one to a draft that has none. */
gboolean gsc_oclgrind_read(const char *text, GPtrArray *signatures, GscDraft *draft,
                           GError **error);
