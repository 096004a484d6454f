#pragma once

#include "model/gsc-request.h"
#include "workers/device/gsc-platform.h"

/* Carries out a request, and sends a trace for each of its runs. */
gboolean gsc_job_run(GscClDevice *target, const GscRequest *request, gboolean logged,
                     GError **error);
