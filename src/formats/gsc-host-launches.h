/* An experiment's launches as C, with repeats rolled into loops. */
#pragma once

#include "model/gsc-experiment.h"

/* `depth` is how far the lines are indented. */
char *gsc_host_launches_write(const GscExperiment *experiment, guint depth);

/* The variables that those lines use. */
char *gsc_host_name_buffer(const GscExperiment *experiment, guint buffer);
char *gsc_host_name_kernel(const char *kernel);
/* A constant of C. */
char *gsc_host_write_value(const GscArray *values, gsize index);
