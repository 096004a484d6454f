/* Opening any file that describes an experiment: .groupscope, Oclgrind's .sim, or bare .cl source.
 * The last two need the kernels' signatures, so the calls may block on a compiler. They never run a
 * kernel. */
#pragma once

#include "model/gsc-draft.h"

typedef enum {
    GSC_FILE_UNKNOWN,
    GSC_FILE_EXPERIMENT,
    GSC_FILE_OCLGRIND,
    GSC_FILE_SOURCE,
} GscFileKind;

/* By the name's ending alone. */
GscFileKind gsc_open_get_kind(const char *path);

/* A .cl file that does not compile still opens, without launches, so that it can be mended. */
GscDraft *gsc_open_draft(const char *path, GCancellable *cancellable, GError **error);
GscExperiment *gsc_open_experiment(const char *path, GCancellable *cancellable, GError **error);
