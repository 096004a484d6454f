/* The OpenCL C that goes in front of a source to give it PROBE(), WIDEN() and GIVE_UP(); see
 * docs/recording.md. */
#pragma once

#include "model/gsc-description.h"
#include "model/gsc-experiment.h"

/* In a wired build, each launched kernel takes three more arguments after its own: the buffer of
 * gsc-log.h, the number of entries that it has room for, and WIDEN()'s turns. */
#define GSC_WIRED_ARGS 3
/* In place of the turns: count how often a delay is passed. */
#define GSC_COUNT_DELAYS 0xffffffffu

/* Defines gsc_pause(log, turns), the delay behind WIDEN(). */
extern const char gsc_prelude_pause[];

char *gsc_prelude_new(const GscExperiment *experiment, const GscDevice *device, gboolean wired);
