/* A kernel's signature, as far as a driver tells it. */
#pragma once

#include "model/gsc-description.h"
#include "workers/device/gsc-cl.h"

/* A driver gives types by name only, so a struct or a typedef has size 0. */
GscSignature *gsc_reflect_kernel(cl_kernel kernel, cl_device_id id, gboolean *described);
/* How many dimensions the text of a kernel asks about. */
guint gsc_reflect_count_dims(const char *source, const char *kernel);
