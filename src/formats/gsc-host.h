/* The host's side of an experiment, as C. */
#pragma once

#include "model/gsc-experiment.h"

/* Only the part that sets arguments and launches, with repeats rolled into loops. */
char *gsc_host_write_launches(const GscExperiment *experiment);
/* A whole program that needs only OpenCL, and prints the outputs. */
char *gsc_host_write_program(const GscExperiment *experiment, GError **error);
