/* Which engine a user means. */
#pragma once

#include "engine/gsc-engine.h"

/* The first GPU, else the first device. `devices` holds at least one GscDevice, and lends it. */
GscDevice *gsc_choose_default(GPtrArray *devices);

/* `name` is an index, "cpu", "gpu", or part of the name of one device or of its platform. */
GscDevice *gsc_choose_named(GPtrArray *devices, const char *name, GError **error);

/* A new reference to the engine that `name` means: "simulator", one of the above, or NULL for the
 * default. With no driver the default is the simulator, and `note` is set to say so. */
GscDevice *gsc_choose_engine(const char *name, char **note, GCancellable *cancellable,
                             GError **error);

const char *gsc_device_kind_get_name(GscDeviceKind kind); /* as in JSON */
