/* From launches of a capture to an experiment. */
#pragma once

#include "model/gsc-capture.h"
#include "model/gsc-experiment.h"

#include <gio/gio.h>

/* The launches among the commands `first` to `last`, starting from the buffers as they were. They
 * must be of one program, with no transfer to their buffers in between. It blocks, as the simulator
 * is asked about the kernels; nothing runs on a device.
 *
 * The experiment's buffers are in the order in which the launches first bind them. `to_judge` keeps
 * the program's own line numbers. */
GscExperiment *gsc_watched_launch_build(const GscCapture *capture, guint first, guint last,
                                        gboolean to_judge, GCancellable *cancellable,
                                        GError **error);
