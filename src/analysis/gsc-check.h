/* A whole check of an experiment: the simulator's findings, then the runs that show whether the
 * order or the size of sub-groups can change the result. */
#pragma once

#include "analysis/gsc-series.h"
#include "model/gsc-soundness.h"

/* A request for the most thorough check. Change its time limit, units or record as needed. */
GscRequest gsc_check_request_new(GscExperiment *experiment);

/* Blocks. It is gsc_series_run(), and for a checked run of the simulator it also sets the first
 * trace's `order` and the series' `witness`. Under GSC_CHECK_ALL the further runs count too: their
 * findings join the first trace's, and if one is wrong, so is the verdict. */
GscSeries *gsc_check_run(const GscRequest *request, const GscListener *listener,
                         GCancellable *cancellable, GError **error);

/* Whether it has a finding, or a run that was wrong or never ended. */
gboolean gsc_check_failed(const GscSeries *series);
