#pragma once

#include "core/gsc-request.h"
#include "device/gsc-platform.h"

/* Carries out a request, and sends a trace for each of its runs. */
gboolean gsc_job_run(GscTarget *target, const GscRequest *request, GError **error);
