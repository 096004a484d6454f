/* The OpenCL C that goes in front of a source to give it the macros of gsc-probe.h. */
#pragma once

#include "model/gsc-description.h"
#include "model/gsc-experiment.h"

/* In a wired build, each launched kernel takes three more arguments after its own: the log, the
 * number of probes that the log has room for (0 turns them off), and WIDEN()'s turns (0 too). */
#define GSC_WIRED_ARGS 3
/* The log starts with the next ticket, then scratch space; the GscProbe records follow. */
#define GSC_LOG_HEADER_BYTES 16

/* In place of the turns: count how often a delay is passed. */
#define GSC_COUNT_DELAYS 0xffffffffu

/* Defines gsc_pause(log, turns), the delay behind WIDEN(). */
extern const char gsc_prelude_pause[];

char *gsc_prelude_new(const GscExperiment *experiment, const GscDevice *device, gboolean wired);
