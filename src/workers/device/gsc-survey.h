/* What can be learnt about a device only by running small kernels of our own on it. */
#pragma once

#include "model/gsc-experiment.h"
#include "workers/device/gsc-platform.h"

/* The turns of gsc_pause() that take `seconds`. */
gboolean gsc_survey_count_turns(GscClDevice *target, double seconds, cl_uint *turns,
                                GError **error);

/* The group size that the driver moves for the launch's range when it is given none. */
gboolean gsc_survey_choose_local(GscClDevice *target, const GscLaunch *launch, gsize local[3],
                                 GError **error);
/* The size of a type of the experiment's source, as the device's compiler lays it out. */
gboolean gsc_survey_measure_type(GscClDevice *target, const GscExperiment *experiment,
                                 const char *type, gsize *size, GError **error);
