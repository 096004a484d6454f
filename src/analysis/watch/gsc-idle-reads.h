/* Library kernels often let idle items read local memory that nothing has set, and then drop the
 * value. That is no mistake that their user could mend, or need know of. */
#pragma once

#include "engine/gsc-engine.h"

/* `checked` is the check of `request`, whose experiment has all that it writes as outputs. Its
 * reads of unset local memory become a note, if the outputs are the same whatever that memory
 * holds. */
void gsc_idle_reads_excuse(const GscRequest *request, GscTrace *checked, GCancellable *cancellable);
