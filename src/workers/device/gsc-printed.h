/* What kernels and drivers print. None of it reaches the user's terminal. */
#pragma once

#include "model/gsc-trace.h"

/* Call before the driver is loaded. With $GROUPSCOPE_DEBUG set, standard error is left alone. */
void gsc_printed_capture(void);
/* Moves what was printed since the last call into `trace`, or drops it if that is NULL. */
void gsc_printed_collect(GscTrace *trace);
