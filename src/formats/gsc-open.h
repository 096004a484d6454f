/* Opening any file that describes an experiment: .groupscope, Oclgrind's .sim, or bare .cl source.
 * The last two need the kernels' signatures, so the calls may block on a compiler. They never run a
 * kernel. */
#pragma once

#include "analysis/gsc-open.h"
#include "model/gsc-draft.h"

/* A .cl file that does not compile still opens, without launches, so that it can be mended. */
GscDraft *gsc_open_draft(const char *path, GCancellable *cancellable, GError **error);
GscExperiment *gsc_open_experiment(const char *path, GCancellable *cancellable, GError **error);
